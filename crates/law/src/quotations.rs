//! The document's quotations as runs of tokens, and the precedents that they are taken from.

use peshkar_document::{Document, Source, Span};

use crate::words::{At, Run, Words, only};

/// How many sentences before a quotation may name its case.
const DEPTH: usize = 4;
/// A quotation fewer bytes than this after another goes on from it, if no case is named between.
const BRIDGE: usize = 300;

/// The quotations, in order.
pub struct Quotations(Vec<Run>);

impl Quotations {
    pub fn find(words: &Words) -> Self {
        Self(words.document.quotations.iter().map(|quotation| words.run(&quotation.span)).collect())
    }

    /// The quotation that holds a token.
    pub fn around(&self, at: At) -> Option<&Run> {
        self.0.get(self.0.partition_point(|run| run.end <= at)).filter(|run| run.start <= at)
    }

    /// How many of some tokens are quoted.
    pub fn count_in(&self, tokens: &Run) -> usize {
        let later = &self.0[self.0.partition_point(|run| run.end <= tokens.start)..];
        let inside = later.iter().take_while(|run| run.start < tokens.end);
        inside.map(|run| (run.start.max(tokens.start)..run.end.min(tokens.end)).len()).sum()
    }
}

/// Gives each quotation of a precedent its case, where the words that lead into it name just one.
pub fn link(document: &mut Document) {
    let mut case_of = vec![None; document.entities.len()];
    for (case, precedent) in document.precedents.iter().enumerate() {
        precedent.mentions.iter().for_each(|&mention| case_of[mention] = Some(case));
    }
    let (mut floor, mut last_case) = (0, None);
    for index in 0..document.quotations.len() {
        let Span { start, end } = document.quotations[index].span;
        let before = document.sentences.partition_point(|sentence| sentence.span.start < start);
        let leads = document.sentences[..before].iter().rev().take(DEPTH);
        let leads =
            leads.map(|sentence| sentence.span.start.max(floor)..sentence.span.end.min(start));
        let cases = |lead: Span| document.entities_in(&lead).filter_map(|entity| case_of[entity]);
        let named =
            leads.filter(|lead| !lead.is_empty()).find(|lead| cases(lead.clone()).next().is_some());
        let case =
            named.map_or(last_case.filter(|_| start < floor + BRIDGE), |lead| only(cases(lead)));
        let quotation = &mut document.quotations[index];
        quotation.precedent = case.filter(|_| quotation.source == Some(Source::Precedent));
        (floor, last_case) = (end, quotation.precedent);
    }
}
