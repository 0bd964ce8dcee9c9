//! How closely two names of cases agree, across judgments that cut and spell them as they please.

use peshkar_law::{CaseName, Likeness};

use crate::words;

/// Words that unrelated cases often have in common.
const FREQUENT: &str = "bai bank chand chandra co commissioner company corporation das devi \
    industries khan kumar lal limited ltd mills mohd nath patel prasad ram rao reddy shah sharma singh";

/// Telling words of fewer letters in all may agree by chance.
const FEWEST_LETTERS: usize = 8;
/// So many do not, even with a slip or two.
const MANY_LETTERS: usize = 20;

/// The share of the shorter name's runs of three letters that the longer has, if they are one name
/// misspelt, and if they are at least akin.
const MISSPELT: f32 = 0.75;
const AKIN: f32 = 0.55;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    None,
    /// Enough only if their years agree too.
    Loose,
    /// Both parties agree, though one name says less.
    Close,
    Same,
}

#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub printed: String,
    pub parsed: CaseName,
    /// Its telling words, run together.
    letters: String,
}

impl Name {
    pub fn new(printed: &str) -> Self {
        let parsed = CaseName::parse(printed);
        Self { printed: printed.into(), letters: parsed.index_words().concat(), parsed }
    }

    pub fn fit(&self, other: &Self) -> Fit {
        let is_long = self.letters.len().min(other.letters.len()) >= FEWEST_LETTERS;
        let has_two = |name: &Self| name.printed.contains(" v. ");
        match self.parsed.likeness(&other.parsed) {
            Likeness::Same => Fit::Same,
            Likeness::Shortened if is_long && has_two(self) && has_two(other) => Fit::Close,
            Likeness::Shortened => Fit::Loose,
            Likeness::Different if is_long && self.overlap(other) >= AKIN => {
                self.fit_by_sides(other)
            }
            Likeness::Different => Fit::None,
        }
    }

    /// Each side must agree on its own, or any two suits against one tribunal would.
    fn fit_by_sides(&self, other: &Self) -> Fit {
        let sides =
            |name: &Self| name.printed.split_once(" v. ").map(|(a, b)| [a, b].map(Self::new));
        let Some((own, others)) = sides(self).zip(sides(other)) else { return Fit::None };
        let overlaps = [0, 1].map(|side| match own[side].parsed.likeness(&others[side].parsed) {
            Likeness::Different => own[side].overlap(&others[side]),
            _ => 1.0,
        });
        let is_long = self.letters.len().min(other.letters.len()) >= MANY_LETTERS;
        match overlaps[0].min(overlaps[1]) {
            _ if !self.shares_a_rare_word(other) => Fit::None,
            MISSPELT.. if is_long => Fit::Close,
            AKIN.. if self.overlap(other) >= MISSPELT => Fit::Loose,
            _ => Fit::None,
        }
    }

    /// Whether they have nothing in common.
    pub fn is_unrelated(&self, other: &Self) -> bool {
        self.overlap(other) < AKIN
            && !self.parsed.shares_a_name(&other.parsed)
            && self.fit(other) == Fit::None
    }

    /// Whether they have nothing in common but words that many names have.
    pub fn is_of_another_case(&self, other: &Self) -> bool {
        let (own, rare) = (self.without_frequent_words(), other.without_frequent_words());
        let is_alike = || self.fit(other) > Fit::None || self.overlap(other) >= MISSPELT;
        self.is_unrelated(other) || !is_alike() && own.is_unrelated(&rare)
    }

    pub fn starts_like(&self, other: &Self) -> bool {
        self.letters.get(..2) == other.letters.get(..2)
    }

    /// Whether a text has every word of it.
    pub fn stands_in(&self, text: &str) -> bool {
        let known = words::trail(text);
        words::trail(&self.printed).iter().all(|mark| known.contains(mark))
    }

    fn shares_a_rare_word(&self, other: &Self) -> bool {
        self.without_frequent_words().overlap(&other.without_frequent_words()) >= MISSPELT
    }

    fn overlap(&self, other: &Self) -> f32 {
        let mut both = [self, other].map(|name| name.letters.as_bytes());
        both.sort_by_key(|letters| letters.len());
        let shared = both[0].windows(3).filter(|run| both[1].windows(3).any(|other| other == *run));
        shared.count() as f32 / both[0].windows(3).len().max(1) as f32
    }

    fn without_frequent_words(&self) -> Self {
        let is_frequent =
            |word: &str| FREQUENT.split_whitespace().any(|it| it.eq_ignore_ascii_case(word));
        let mut rest = self.printed.clone();
        for span in
            words::spans(&self.printed).filter(|span| is_frequent(&self.printed[span.clone()]))
        {
            rest.replace_range(span.clone(), &" ".repeat(span.len()));
        }
        Self::new(&rest)
    }
}
