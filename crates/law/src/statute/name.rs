//! An Act's name, reduced so that its spellings compare equal.

use std::ops::Range;

use peshkar_text::{Key, key};

use crate::table::words_of;
use crate::words::{STATES, year_in};

/// What sort of instrument a name ends in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Act,
    Code,
    Rules,
    Regulations,
    Ordinance,
    Order,
    Constitution,
    Other,
}

/// The words that [`Sort::of`] knows.
pub const SORT_WORDS: &[Key] = keys!(
    "act adhiniyam code sanhita samhita rules niyam regulation regulations ordinance order
     constitution"
);

impl Sort {
    pub fn of(word: Key) -> Option<Self> {
        const SORTS: [(&[Key], Sort); 7] = [
            (keys!("act adhiniyam"), Sort::Act),
            (keys!("code sanhita samhita"), Sort::Code),
            (keys!("rules niyam"), Sort::Rules),
            (keys!("regulation regulations"), Sort::Regulations),
            (keys!("ordinance"), Sort::Ordinance),
            (keys!("order"), Sort::Order),
            (keys!("constitution"), Sort::Constitution),
        ];
        SORTS.iter().find(|(words, _)| words.contains(&word)).map(|&(_, sort)| sort)
    }

    /// The sort of a written name: that of its last such word.
    pub fn of_name(name: &str) -> Self {
        words_of(name).rev().find_map(|word| Self::of(key(word))).unwrap_or(Self::Other)
    }
}

/// A hash of a name, built from its last word back, so that one walk tries every possible start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Print(u64);

impl Print {
    pub fn of(name: &str) -> Self {
        words_of(name).rev().fold(Self::default(), Self::after)
    }

    /// The print with one more word in front.
    pub fn after(self, word: &str) -> Self {
        let mix = |hash: u64, byte: u8| {
            (hash ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(0x0000_0100_0000_01b3)
        };
        Self(stem(word).bytes().rev().fold(self.0, mix))
    }
}

/// A word without its plural; nothing for a word that citations add and drop freely.
fn stem(word: &str) -> &str {
    const IDLE: [&str; 5] = ["the", "of", "and", "indian", "said"];
    match word.len() {
        // "Bharatiya", which is "Indian", has a dozen spellings.
        7..=11
            if word.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("bhar"))
                && word.ends_with(['a', 'A']) =>
        {
            ""
        }
        _ if word == "s" || IDLE.iter().any(|idle| word.eq_ignore_ascii_case(idle)) => "",
        0..5 => word,
        // "IndianPenal" has lost its space.
        9.. if word.starts_with("Indian") && word[6..].starts_with(char::is_uppercase) => {
            stem(&word[6..])
        }
        _ => word.strip_suffix(['s', 'S']).unwrap_or(word),
    }
}

/// Parts a full name from its year.
pub fn split_year(name: &str) -> (&str, Option<u16>) {
    match name.rsplit_once([' ', ',']) {
        Some((title, last)) if last.len() == 4 && year_in(last).is_some() => {
            (title.trim_end_matches([' ', ',']), year_in(last))
        }
        _ => (name, None),
    }
}

/// The telling words of a name, in lower case.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    words: Vec<String>,
    letters: String,
    /// The words in the first brackets, which initials often leave out.
    bracketed: Range<usize>,
    pub amends: bool,
}

impl Terms {
    pub fn of(name: &str) -> Self {
        let stems = words_of(name).map(stem).filter(|stem| !stem.is_empty());
        let words: Vec<_> = stems.map(str::to_lowercase).collect();
        let amends = words.iter().any(|word| word.starts_with("amend") || word == "repeal");
        let count_before = |mark| {
            let before = name.split(mark).next().unwrap_or(name);
            words_of(before).filter(|word| !stem(word).is_empty()).count()
        };
        Self {
            letters: words.concat(),
            bracketed: count_before('(')..count_before(')'),
            words,
            amends,
        }
    }

    /// The same without "Act", "Code" or the like.
    pub fn without_last(&self) -> Self {
        let words = self.words[..self.words.len().saturating_sub(1)].to_vec();
        Self { letters: words.concat(), words, ..self.clone() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    /// Whether the two differ by a slip of spelling, and no more.
    pub fn resembles(&self, other: &Self) -> bool {
        let (a, b) = (&self.letters, &other.letters);
        let slips = (a.len().min(b.len()) / 14).min(3);
        slips > 0
            && a.len().abs_diff(b.len()) <= slips
            && a.as_bytes()[..3] == b.as_bytes()[..3]
            && !self.amends
            && strsim::levenshtein(a, b) <= slips
    }

    /// Whether `full` is this name with a State in front.
    pub fn is_state_form(&self, full: &Self) -> bool {
        let Some(state) = full.letters.strip_suffix(&self.letters) else { return false };
        !state.is_empty()
            && (STATES.contains(&key(state))
                || full.words.len() <= self.words.len() + 2
                    && STATES.contains(&key(&full.words[0])))
    }

    /// Whether this is `full` cut short: some of its words in order, or their initials.
    pub fn shortens(&self, full: &Self) -> bool {
        if self.amends != full.amends || self.letters.len() >= full.letters.len() {
            return false;
        }
        let mut rest = full.words.iter();
        let picks = self.words.iter().all(|word| rest.any(|other| other == word));
        picks && self.words.len() > 1 || self.abbreviates(full)
    }

    /// "MRTP Act", "DRCA", "U.P. Excise Act" and "SICA Repeal Act".
    fn abbreviates(&self, full: &Self) -> bool {
        let mut rest = self.letters.as_str();
        let mut initials = 0;
        for (index, word) in full.words.iter().enumerate() {
            let optional = ["from", "for", "to", "in", "on", "at", "with"].contains(&word.as_str())
                || initials >= 3 && full.bracketed.contains(&index);
            // The "A" of "SICA" stands for a last word that comes only later.
            let after_acronym = rest.strip_prefix('a').filter(|_| initials >= 3);
            if let Some(after) = [Some(rest), after_acronym]
                .into_iter()
                .flatten()
                .find_map(|rest| rest.strip_prefix(word.as_str()))
            {
                rest = after;
            } else if let Some(after) = word.chars().next().and_then(|c| rest.strip_prefix(c)) {
                (rest, initials) = (after, initials + 1);
            } else if !optional && index + 1 < full.words.len() {
                return false;
            }
        }
        rest.is_empty() && initials >= 2
    }
}
