//! The name of a case, and whether two names mean one case.

use std::sync::LazyLock;

use peshkar_text::section;

use super::name::{self, VERSUS};
use crate::names::{Likeness, Party};
use crate::spelling::{alike, fold};
use crate::words::{Run, Words};

/// The name of a case, ready to be compared.
///
/// ```
/// use peshkar_law::{CaseName, Likeness};
///
/// let printed = CaseName::parse("Smt. Leela Nair & Ors. vs. The State of Goa");
/// assert_eq!(printed.likeness(&CaseName::parse("Lila Nair v. State of Goa")), Likeness::Same);
/// assert_eq!(printed.likeness(&CaseName::parse("Leela Nair")), Likeness::Shortened);
/// ```
#[derive(Debug, Clone)]
pub struct CaseName {
    first: Party,
    second: Option<Party>,
}

impl CaseName {
    /// Reads "A v. B", "In re A" or a short name, in any case of letters.
    pub fn parse(name: &str) -> Self {
        Words::of_text(name, |words| {
            let pivots = (1..words.end - 1).filter(|&at| words.is(at, VERSUS));
            let pivots = pivots.filter_map(|at| name::pivot(words, at));
            let pivot = pivots.min_by_key(|pivot| name::may_be_initial(words, pivot));
            // The "V." of "K. V. Rao" sets nothing apart.
            let is_initial = |pivot: &Run| {
                name::may_be_initial(words, pivot) && words.size(words.word_before(pivot.start)) < 3
            };
            match pivot.filter(|pivot| pivot.end < words.end && !is_initial(pivot)) {
                Some(pivot) => Self {
                    first: name::party(words, &(0..pivot.start)),
                    second: Some(name::party(words, &(pivot.end..words.end))),
                },
                None => Self { first: name::party(words, &(0..words.end)), second: None },
            }
        })
    }

    /// The name of the case between these two.
    pub fn of_parties(petitioner: &str, respondent: &str) -> Self {
        Self { first: Party::new(petitioner), second: Some(Party::new(respondent)) }
    }

    /// How closely the two agree. A name of one party is at best a shortening of a name of two.
    pub fn likeness(&self, other: &Self) -> Likeness {
        let shortens = |short: &Self, full: &Self| {
            let fits = !short.first.is_common && full.parties().any(|own| own.holds(&short.first));
            if fits { Likeness::Shortened } else { Likeness::Different }
        };
        match (&self.second, &other.second) {
            (Some(own), Some(second)) => {
                likeness_of_pairs([&self.first, own], [&other.first, second])
            }
            (None, None) => self.first.likeness(&other.first),
            (None, Some(_)) => shortens(self, other),
            (Some(_), None) => shortens(other, self),
        }
    }

    /// Whether they have any telling word in common, on either side and however it is spelt.
    /// Names that have none are surely of different cases.
    pub fn shares_a_name(&self, other: &Self) -> bool {
        share_a_name(self.parties(), other.parties())
    }

    /// The words by which to find it among many, with the differences of spelling ironed out.
    /// Those of the State and its officers are left out, unless there are no others.
    pub fn index_words(&self) -> Vec<String> {
        let all_common = self.parties().all(|party| party.is_common);
        let telling = self.parties().filter(|party| all_common || !party.is_common);
        telling.flat_map(|party| party.words.clone()).collect()
    }

    fn parties(&self) -> impl Iterator<Item = &Party> + Clone {
        std::iter::once(&self.first).chain(&self.second)
    }
}

/// How closely two pairs of parties agree, side by side.
pub fn likeness_of_pairs(own: [&Party; 2], other: [&Party; 2]) -> Likeness {
    let sides = [0, 1].map(|side| own[side].likeness(other[side]));
    let least = sides[0].min(sides[1]);
    // "State v. Ram" and "State of Bihar v. Ram Lal" agree too loosely.
    let tells = |side: usize| sides[side] == Likeness::Same && !other[side].is_common;
    let shared = |side: usize| {
        if other[side].is_common { 0 } else { own[side].words.len().min(other[side].words.len()) }
    };
    let is_enough = tells(0) || tells(1) || least == Likeness::Same || shared(0) + shared(1) >= 2;
    if is_enough { least } else { Likeness::Different }
}

/// Whether any party of one case has a telling word like one of the other's.
pub fn share_a_name<'a>(
    own: impl Iterator<Item = &'a Party> + Clone,
    other: impl IntoIterator<Item = &'a Party, IntoIter: Clone>,
) -> bool {
    let other = other.into_iter();
    let all_common =
        own.clone().all(|party| party.is_common) || other.clone().all(|party| party.is_common);
    own.filter(|party| all_common || !party.is_common).any(|own| {
        let mut others = other.clone().filter(|party| all_common || !party.is_common);
        others.any(|other| own.likeness(other) > Likeness::Different || share_a_word(own, other))
    })
}

/// Words that countless names have, folded.
static COUNTLESS: LazyLock<Vec<String>> = LazyLock::new(|| {
    section(include_str!("../../data/names.txt"), "common").split_whitespace().map(fold).collect()
});

fn share_a_word(own: &Party, other: &Party) -> bool {
    let telling = |word: &&String| word.len() > 2 && !COUNTLESS.contains(word);
    own.words.iter().filter(telling).any(|own| {
        let starts_alike = |word: &String| own.bytes().take(4).eq(word.bytes().take(4));
        other.words.iter().filter(telling).any(|word| starts_alike(word) || alike(own, word))
    })
}
