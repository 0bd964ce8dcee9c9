//! Finds passages that are no words at all: an Indian script typed in a legacy font, whose codes
//! read as Latin letters, or English in a font that misnames its characters.

use std::ops::Range;

use peshkar_document::UNREADABLE;

use super::marks::is_mark;
use super::rewriter::Rewriter;
use crate::language;
use crate::problem::Result;

/// How many bits of surprise each letter is after each other. `data/letter_pairs.py` writes it.
static SURPRISE: [[i8; 27]; 27] = {
    let (digits, mut table, mut at) =
        (include_bytes!("../../data/letter_pairs.txt"), [[0; 27]; 27], 0);
    let mut cell = 0;
    while cell < 27 * 27 {
        if let Some(bits) = (digits[at] as char).to_digit(16) {
            table[cell / 27][cell % 27] = bits as i8;
            cell += 1;
        }
        at += 1;
    }
    table
};

/// A pair of letters counts for garble above this surprise. English averages under 4 bits.
const NEUTRAL_BITS: i32 = 5;

/// What a capital or a sign inside a word counts for.
const ODDITY: i32 = 5;

/// The most that one word counts for, and the most for one that may be an abbreviation.
const MOST_FOR_WORD: i32 = 14;
const MOST_FOR_ABBREVIATION: i32 = 2;

/// What one of [`LEGACY_HINDI_WORDS`] counts for.
const KNOWN_HINDI: i32 = 20;

/// A passage opens and closes with a word that counts for this much.
const ODD_WORD: i32 = 5;

/// What a word counts against garble if it is plainly English.
const ENGLISH: i32 = -12;

/// A passage is garbled once its words count for this much.
const PROOF: i32 = 70;

/// The most bytes between two passages that are one.
const LONGEST_LULL: usize = 50;

/// "ke", "mein", "hai" and their kind, as the keys of Kruti Dev and DevLys type them.
const LEGACY_HINDI_WORDS: [&str; 22] = [
    "ds", "esa", "dh", "gS", "gSA", "ls", "dks", "dk", "ij", "vkSj", "fd", "Fkk", "ugha", "Hkh",
    ";k", "x;k", "dgk", "Fkh", "rks", "djus", "fnu", "fd;k",
];

/// How the names of fonts begin that put an Indian script on Latin codes, without spaces or signs.
const LEGACY_FONTS: [&str; 22] = [
    "krutidev",
    "devlys",
    "shusha",
    "shivaji",
    "chanakya",
    "walkmanchanakya",
    "aprdv",
    "dvtt",
    "dvbtt",
    "dvbwtt",
    "dvwtt",
    "mltt",
    "mlwtt",
    "kntt",
    "shreedev",
    "akruti",
    "nudi",
    "brhkan",
    "bamini",
    "vanavil",
    "anmollipi",
    "gurbaniakhar",
];

pub(crate) fn is_legacy_font(name: &str) -> bool {
    let name = name.rsplit('+').next().unwrap_or_default();
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase();
    LEGACY_FONTS.iter().any(|font| name.starts_with(font)) && !name.starts_with("nudiuni")
}

/// Whether a legacy font's text stands for a letter. Its figures and spaces are what they seem.
pub(crate) fn is_latin_code(text: &str) -> bool {
    text.contains(|c: char| {
        !c.is_ascii_digit() && !c.is_whitespace() && !('\u{900}'..'\u{e00}').contains(&c)
    })
}

/// Whether a garbled passage is in another script, so that English OCR would do no better.
#[cfg(feature = "pdf")]
pub(crate) fn is_legacy_script(passage: &str) -> bool {
    let words = || passage.split_ascii_whitespace();
    let is_accented = |word: &str| word.contains(|c| matches!(c, '\u{a1}'..='\u{ff}'));
    let hindi = words().filter(|word| LEGACY_HINDI_WORDS.contains(word)).count();
    hindi * 16 >= words().count()
        || words().filter(|word| is_accented(word)).count() * 2 > words().count()
}

/// The garbled passages, in order.
pub(crate) fn passages(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let (mut open, mut sum, mut best) = (0..0, 0, 0);
    for word in text.split_ascii_whitespace() {
        let count = evidence(word);
        if sum == 0 && count < ODD_WORD {
            continue;
        }
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        if sum == 0 {
            open.start = start;
        }
        sum += count;
        if sum > best && count >= ODD_WORD {
            (best, open.end) = (sum, start + word.len());
        }
        // Two English words end a passage, however strong it was.
        if sum <= 0 || sum <= best + 2 * ENGLISH {
            found.extend((best >= PROOF).then(|| open.clone()));
            (sum, best) = (0, 0);
        }
    }
    found.extend((best >= PROOF).then_some(open));
    // A few words in a row may look English by chance.
    found.dedup_by(|next, passage| {
        let between = &text[passage.end..next.start];
        let is_joined = between.len() < LONGEST_LULL
            && !between.contains('\n')
            && !between.split(' ').any(language::is_grammar_word);
        passage.end = if is_joined { next.end } else { passage.end };
        is_joined
    });
    found
}

/// Whether a text that is too short for [`passages`] to be sure has odd words, and hardly an English one.
#[cfg(feature = "pdf")]
pub(crate) fn is_throughout(text: &str) -> bool {
    let (mut odd, mut english) = (0, 0);
    for count in text.split_ascii_whitespace().map(evidence) {
        (odd, english) = (odd + count.max(0), english + i32::from(count == ENGLISH));
        if english > 2 {
            return false;
        }
    }
    odd >= (1 + english) * PROOF / 3 && !is_legacy_script(text)
}

/// How much a word speaks for garble, or against it.
fn evidence(word: &str) -> i32 {
    let (mut sum, mut letters, mut capitals, mut strange) = (0, 0, 0, 0);
    let (mut previous, mut after_lower_case, mut after_sign, mut is_reference) =
        (0, false, false, false);
    for character in word.trim_end_matches(['.', ',']).chars() {
        match character {
            'a'..='z' | 'A'..='Z' => {
                let letter = usize::from(character as u8 & 31);
                let is_capital = character.is_ascii_uppercase();
                sum += i32::from(SURPRISE[previous][letter]) - NEUTRAL_BITS;
                sum += ODDITY * i32::from(is_capital && after_lower_case || after_sign);
                (previous, after_lower_case, after_sign) = (letter, !is_capital, false);
                (letters, capitals) = (letters + 1, capitals + i32::from(is_capital));
            }
            '0'..='9' | '_' | '@' => is_reference = true,
            '.' | '/' => is_reference |= capitals > 0,
            ';' | '\\' | '+' | '[' | ']' | '{' | '}' | '|' | '~' | '`' | '^' | '$' | '%' | '#' => {
                after_sign = letters > 0
            }
            '\u{900}'..='\u{dff}' => return ENGLISH,
            '\u{fffd}' | '\u{e000}'..='\u{f8ff}' => strange += 1,
            // What Windows-1252 makes of a legacy font's upper codes.
            '\u{a1}'..='\u{2ff}' | '‚' | '„' | '†' | '‡' | '‰' | '‹' | '›' | '™' => {
                strange += 1
            }
            _ => (previous, after_lower_case) = (0, false),
        }
    }
    sum += i32::from(SURPRISE[previous][0]) - NEUTRAL_BITS;
    let is_filler =
        || word.bytes().all(|byte| !byte.is_ascii_alphabetic() || b"xXivIV".contains(&byte));
    // A font that numbers its glyphs in order of use gives mostly signs: !"#$%&.
    let is_sign_soup = || {
        let signs =
            word.bytes().filter(u8::is_ascii_punctuation).fold(0_u128, |set, sign| set | 1 << sign);
        let rare = b"!#$%&*+<>".iter().filter(|&&sign| signs >> sign & 1 == 1).count();
        rare >= 2 && signs.count_ones() >= 4
    };
    let is_rule = || !word.contains('\u{fffd}') && word.chars().all(|own| word.starts_with(own));
    match letters {
        _ if strange >= 2 && !is_rule() => (3 * strange).min(PROOF),
        _ if 2 * letters < word.len() as i32 && is_sign_soup() => {
            (word.len() as i32 * 2).min(PROOF)
        }
        _ if letters <= 5
            && LEGACY_HINDI_WORDS.contains(&word.trim_end_matches(['.', ',', ']'])) =>
        {
            KNOWN_HINDI
        }
        _ if sum <= -4 && letters >= 3 => ENGLISH,
        _ if strange == 1 && letters == 0 => MOST_FOR_ABBREVIATION,
        0..=2 => sum.clamp(-2, 0) - 1,
        3..=5 if word.ends_with('.') || word.starts_with('(') => -1,
        _ if is_reference || sum > 0 && is_filler() => -1,
        3..=5 if capitals * 2 > letters => sum.min(MOST_FOR_ABBREVIATION),
        _ => sum.min(MOST_FOR_WORD),
    }
}

/// The garbled passages and those already marked. Fails if they are nearly all of the text.
pub(super) fn unread(text: &str) -> Result<Vec<Range<usize>>> {
    /// About how many bytes a mark stands for: a printed line.
    const LINE_BYTES: usize = 70;
    let mut runs = passages(text);
    if !runs.is_empty() {
        language::check(text)?;
    }
    let marks: Vec<usize> = memchr::memmem::find_iter(text.as_bytes(), UNREADABLE).collect();
    if marks.len() * LINE_BYTES > 3 * (text.len() - marks.len() * UNREADABLE.len()) {
        return Err(language::other_script());
    }
    runs.extend(marks.into_iter().map(|at| at..at + UNREADABLE.len()));
    Ok(runs)
}

/// Puts one [`UNREADABLE`] for each run of unread passages.
pub(super) fn mark(text: &str, mut runs: Vec<Range<usize>>, out: &mut Rewriter) {
    runs.sort_unstable_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let between = text.get(run.end..next.start).unwrap_or_default();
        let is_joined = between.chars().all(|c| c.is_whitespace() || is_mark(c) || c == ',');
        run.end = if is_joined { run.end.max(next.end) } else { run.end };
        is_joined
    });
    for run in runs {
        let marks = text[run.clone()].chars().filter(|&character| is_mark(character));
        out.replace(run, &UNREADABLE.chars().chain(marks).collect::<String>());
    }
}
