//! Whether a text is English at all. Labels on anything else would be confident nonsense.
//!
//! A text is refused only on evidence against it. A cause title, a list of names or one short
//! sentence has little evidence either way, and passes.

use rustc_hash::FxHashSet;

use crate::problem::{Problem, Result};

/// Windows spread over the text, and the bytes in each, for the quick look and for the careful one.
const GLANCE: (usize, usize) = (4, 300);
const STUDY: (usize, usize) = (64, 1000);

#[derive(Debug, Default)]
struct Census {
    words: usize,
    /// "the", "of" and their kind: about four words in ten of English prose.
    grammar: usize,
    other_script: usize,
    lower_case: usize,
    /// Letters mixed with signs, as bad OCR and wrongly mapped fonts give.
    junk: usize,
    letters: usize,
    vowels: usize,
}

pub(crate) fn check(text: &str) -> Result<()> {
    let glance = Census::of(sample(text, GLANCE));
    if glance.is_prose() {
        return Ok(());
    }
    let census = Census::of(sample(text, STUDY));
    // An English judgment may quote at length in another script, or in a font that maps to nothing.
    let tokens: Vec<&str> = sample(text, STUDY).collect();
    let prose = tokens.chunks(50).filter(|passage| Census::of(passage.iter().copied()).is_prose());
    if prose.map(<[_]>::len).sum::<usize>() * 4 >= tokens.len() {
        return Ok(());
    }
    let percent = |count: usize| count * 100 / census.words.max(1);
    if census.other_script >= 4 && percent(census.other_script) >= 50 && percent(census.grammar) < 9
    {
        return Err(Problem::new(
            "not_english",
            "the text is not in English, and only English judgments can be analysed",
        ));
    }
    if tokens.iter().collect::<FxHashSet<_>>().len() < 40 || census.words < 40 {
        return Ok(());
    }
    let is_unpronounceable = percent(census.grammar) < 3
        && census.letters > 3 * census.words
        && census.vowels * 4 < census.letters;
    if percent(census.junk) >= 22 || is_unpronounceable {
        let message = "the text is gibberish, as from bad OCR or a font for another script; find a cleaner copy";
        return Err(Problem::new("gibberish", message));
    }
    if percent(census.lower_case) >= 55 && census.grammar * 12 < census.lower_case {
        return Err(other_script());
    }
    Ok(())
}

pub(crate) fn other_script() -> Problem {
    Problem::new(
        "not_english",
        "the text is not in English, or was typed in a font for another script",
    )
}

fn sample(text: &str, (windows, bytes): (usize, usize)) -> impl Iterator<Item = &str> {
    let windows = if text.len() <= windows * bytes { 1 } else { windows };
    let (stride, bytes) = (text.len() / windows, if windows == 1 { text.len() } else { bytes });
    (0..windows).flat_map(move |window| {
        let start = window * stride + (stride - bytes) / 2;
        text[text.floor_char_boundary(start)..text.floor_char_boundary(start + bytes)]
            .split_whitespace()
    })
}

impl Census {
    fn is_prose(&self) -> bool {
        self.grammar * 4 > self.words && (self.junk + self.other_script) * 12 < self.words
    }

    fn of<'a>(tokens: impl Iterator<Item = &'a str>) -> Self {
        let mut census = Self::default();
        for token in tokens {
            let word =
                token.trim_matches(|c: char| c.is_ascii_punctuation() || "“”‘’…–—।".contains(c));
            if word.chars().all(|c| c.is_numeric() || c.is_ascii_punctuation()) {
                continue;
            }
            census.words += 1;
            if is_grammar_word(word) {
                census.grammar += 1;
            } else if word.chars().any(|c| {
                c.is_alphabetic()
                    && c >= '\u{370}'
                    && !matches!(c, '\u{1e00}'..='\u{1eff}' | '\u{fb00}'..='\u{fb06}')
            }) {
                census.other_script += 1;
            } else if is_junk(word) {
                census.junk += 1;
            }
            census.lower_case += usize::from(word.starts_with(char::is_lowercase));
            census.letters += word.bytes().filter(u8::is_ascii_alphabetic).count();
            census.vowels += word.bytes().filter(|byte| b"aeiouyAEIOUY".contains(byte)).count();
        }
        census
    }
}

pub(crate) fn is_grammar_word(word: &str) -> bool {
    const WORDS: [&str; 34] = [
        "the", "of", "and", "to", "in", "that", "is", "was", "by", "for", "be", "it", "as", "not",
        "has", "this", "with", "on", "or", "which", "have", "are", "from", "under", "been", "at",
        "an", "he", "his", "we", "were", "any", "had", "shall",
    ];
    word.len() <= 5 && WORDS.iter().any(|own| own.eq_ignore_ascii_case(word))
}

fn is_junk(word: &str) -> bool {
    let is_stray = |c: char| match c {
        '.' | ',' | '-' | '/' | '(' | ')' | '&' | '\'' | ':' | '@' | '_' | '’' | '‘' | '“'
        | '”' | '–' | '—' | '…' | '₹' | '•' => false,
        // Soft hyphens and joiners, which text copied from a page keeps unseen.
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => false,
        _ => !c.is_alphanumeric(),
    };
    let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|ending| word.ends_with(ending));
    let odd_changes = word.as_bytes().windows(2).filter(|pair| {
        pair[0].is_ascii_lowercase()
            && !pair[1].is_ascii_lowercase()
            && pair[1].is_ascii_alphanumeric()
            || matches!(pair[0], b':' | b'0'..=b'9') && pair[1].is_ascii_lowercase() && !is_ordinal
    });
    word.contains(is_stray)
        || odd_changes.count() > 0
        || word.chars().filter(|c| !c.is_ascii() && c.is_alphabetic()).count() * 2
            > word.chars().count()
}
