//! The brief, grouped as a lawyer reads it.

use crate::labels::{self, Part};
use crate::{Document, Opinion, Sentence};

/// The sentences of the brief under one heading.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BriefSection {
    /// `Facts`, `Issues`, `Arguments`, `Reasoning`, `Decision`, or `Key sentences` for roles of
    /// the user's own.
    pub heading: &'static str,
    /// The part of the judgment; `None` for roles of the user's own.
    pub part: Option<Part>,
    /// Indices of the document's sentences, in order.
    pub sentences: Vec<usize>,
}

const HEADINGS: [(&str, Option<Part>); 6] = [
    ("Facts", Some(Part::Facts)),
    ("Issues", Some(Part::Issues)),
    ("Arguments", Some(Part::Arguments)),
    ("Reasoning", Some(Part::Reasoning)),
    ("Key sentences", None),
    ("Decision", Some(Part::Decision)),
];

impl Sentence {
    /// The part of the judgment that its role belongs to; `None` for a role of the user's own.
    pub fn part(&self) -> Option<Part> {
        labels::term(&self.role)?.part
    }

    /// The part under which a brief sets it. A formal sentence is there only to state the case.
    pub fn part_in_brief(&self) -> Option<Part> {
        self.part().map(|part| if part == Part::Formal { Part::Facts } else { part })
    }
}

impl Document {
    /// The index of the sentence that gives the outcome.
    pub fn outcome_sentence(&self) -> Option<usize> {
        self.sentence_at(self.case.evidence_for("outcome", 0)?.start)
    }

    /// The sentences of `summary` under their headings. Empty headings are left out.
    pub fn brief(&self) -> Vec<BriefSection> {
        let outcome = self.outcome_sentence();
        let part_of = |index: usize| {
            if outcome == Some(index) {
                Some(Part::Decision)
            } else {
                self.sentences[index].part_in_brief()
            }
        };
        let known = self.summary.iter().copied().filter(|&index| index < self.sentences.len());
        let section = |(heading, part)| {
            let sentences: Vec<_> = known.clone().filter(|&index| part_of(index) == part).collect();
            (!sentences.is_empty()).then_some(BriefSection { heading, part, sentences })
        };
        HEADINGS.into_iter().filter_map(section).collect()
    }

    /// The opinions that have a brief of their own, to be shown after the court's: each one's
    /// `summary` under its [`heading`](Opinion::heading).
    pub fn separate_briefs(&self) -> impl Iterator<Item = &Opinion> {
        self.opinions.iter().filter(|opinion| {
            !opinion.summary.is_empty()
                && opinion.summary.iter().all(|&index| index < self.sentences.len())
        })
    }

    /// A sentence without its paragraph's number, and where to find it: `para 12`, or `page 3`.
    pub fn quotation(&self, index: usize) -> (&str, Option<String>) {
        let sentence = &self.sentences[index];
        let words = self.slice(&sentence.span);
        let Some(number) = &sentence.paragraph else {
            return (words, sentence.page.map(|page| format!("page {page}")));
        };
        let rest = words.trim_start_matches(['(', '[']).strip_prefix(number.as_str());
        let rest = rest.map(|rest| rest.trim_start_matches(['.', ')', ']']).trim_start());
        let rest = rest.filter(|rest| rest.starts_with(|c: char| c.is_uppercase() || c == '('));
        (rest.unwrap_or(words), Some(format!("para {number}")))
    }
}
