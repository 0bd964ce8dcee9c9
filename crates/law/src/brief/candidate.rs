//! Which sentences may stand in a brief, and how much each is worth there.

use peshkar_document::labels::Part;
use peshkar_document::{Opinion, Voice};

use super::opening;
use super::passage::Passage;
use crate::card::Closing;
use crate::words::Words;

/// The worth of the outcome's sentence, and of the others that no brief is without.
pub const OUTCOME: f32 = f32::MAX;
pub const ESSENTIAL: f32 = 1000.0;
/// So many overrulings are essential, from the last back.
const MOST_OVERRULINGS: usize = 3;
/// A fact needs this many words, and so does a reason that is not likely to be a holding.
const SHORT: usize = 13;
const LIKELY: f32 = 0.04;

pub struct Candidate<'a> {
    index: usize,
    /// Whether the sentence before comes with it.
    hangs: bool,
    pub role: &'a str,
    /// `None` for a role of the user's own.
    pub part: Option<Part>,
    pub length: usize,
    pub worth: f32,
}

impl<'a> Candidate<'a> {
    pub fn sentences(&self) -> std::ops::RangeInclusive<usize> {
        self.index - usize::from(self.hangs)..=self.index
    }

    /// A sentence that is taken whatever it looks like.
    fn essential(words: &Words<'a>, passage: &Passage, part: Option<Part>, worth: f32) -> Self {
        let role = &words.document.sentences[passage.index].role;
        Self { index: passage.index, hangs: false, role, part, length: passage.length, worth }
    }

    fn ordinary(words: &Words<'a>, passages: &[Passage], passage: &Passage) -> Option<Self> {
        let mut candidate = Self::essential(words, passage, passage.part, worth(words, passage));
        if passage.hangs {
            let before = &passages[passage.index.checked_sub(1)?];
            let is_same_voice =
                words.document.voice(before.index) == words.document.voice(passage.index);
            if !before.may_stand() || before.hangs || before.part != passage.part || !is_same_voice
            {
                return None;
            }
            candidate.hangs = true;
            candidate.length += before.length;
            candidate.worth = 0.6 * candidate.worth + 0.2 * worth(words, before);
        }
        // A short sentence is apt to be taken only because it fits.
        let says_enough = match passage.part {
            Some(Part::Reasoning) => passage.length >= SHORT || passage.holding >= LIKELY,
            Some(Part::Facts) => passage.length >= SHORT || candidate.role != "FAC",
            _ => true,
        };
        (passage.may_stand() && says_enough).then_some(candidate)
    }
}

/// The candidates for the court's brief. Where no opinion is the court's, the first still tells
/// what the case is about.
pub fn of_court<'a>(words: &Words<'a>, passages: &[Passage]) -> Vec<Candidate<'a>> {
    let document = words.document;
    let has_reasons = document
        .opinions
        .iter()
        .take(document.opinions.len().max(2) - 1)
        .any(|opinion| opinion.voice() == Voice::Court)
        || document
            .opinions
            .last()
            .is_some_and(|last| last.voice() == Voice::Court && last.author.is_some());
    let is_courts = |passage: &&Passage| {
        let opinion = document.opinion_at(words.span(&passage.run).start);
        let tells_case = matches!(passage.part, Some(Part::Facts | Part::Issues | Part::Arguments));
        // Before the first opinion stand a reporter's notes.
        opinion.map_or(document.opinions.is_empty(), |opinion| {
            opinion.voice() == Voice::Court
                || !has_reasons && tells_case && *opinion == document.opinions[0]
        })
    };
    let own: Vec<_> = passages.iter().filter(is_courts).collect();
    let outcome = document.outcome_sentence();
    let opening = opening::find(words, &own);
    let overruling = own
        .iter()
        .rev()
        .filter(|passage| passage.overrules && !passage.is_quoted && passage.length >= 4);
    let overrulings: Vec<_> =
        overruling.take(MOST_OVERRULINGS).map(|passage| passage.index).collect();
    let candidate = |passage: &&Passage| match passage.index {
        index if outcome == Some(index) => None,
        index if opening.contains(&Some(index)) => Some(Candidate::essential(
            words,
            passage,
            document.sentences[index].part_in_brief(),
            ESSENTIAL,
        )),
        index if overrulings.contains(&index) => {
            Some(Candidate::essential(words, passage, passage.part, 2.0 * ESSENTIAL))
        }
        _ => Candidate::ordinary(words, passages, passage),
    };
    let outcome = outcome
        .map(|index| Candidate::essential(words, &passages[index], Some(Part::Decision), OUTCOME));
    own.iter().filter_map(candidate).chain(outcome).collect()
}

/// The candidates for a separate opinion's brief: its reasons, and the order that it would make.
pub fn of_separate<'a>(
    closing: &Closing<'a>,
    passages: &[Passage],
    opinion: &Opinion,
) -> Vec<Candidate<'a>> {
    let (words, run) = (closing.words, closing.words.run(&opinion.span));
    let order = closing.of(&run).map(|outcome| outcome.run.start);
    let own = &passages[passages.partition_point(|passage| passage.run.start < run.start)..];
    let candidate = |passage: &Passage| match passage.part {
        part if order == Some(passage.run.start) => {
            Some(Candidate::essential(words, passage, part, OUTCOME))
        }
        Some(Part::Facts | Part::Issues | Part::Arguments) => None,
        _ => Candidate::ordinary(words, passages, passage),
    };
    own.iter().take_while(|passage| passage.run.start < run.end).filter_map(candidate).collect()
}

/// Reasons are worth their chance of being a holding, less for each word that they cost. The rest
/// are worth their salience.
fn worth(words: &Words, passage: &Passage) -> f32 {
    let salience = words.document.sentences[passage.index].salience.unwrap_or(0.0);
    let length = passage.length as f32;
    let as_holding =
        if passage.may_be_quoted { 2.0 } else { 12.0 } * passage.holding / length.max(20.0).sqrt();
    match passage.part {
        Some(Part::Reasoning) => as_holding + 0.05 * salience,
        Some(Part::Decision) if passage.gives_relief => as_holding + salience,
        _ => as_holding + 0.5 * salience * (length / 16.0).min(1.0),
    }
}
