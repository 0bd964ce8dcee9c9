//! What one judgment says of a case that it cites.

use peshkar_document::json::Offsets;
use peshkar_document::{Citer, Document, Precedent, Treatment};
use serde::{Deserialize, Serialize};

use super::outline::Stretch;
use crate::card::Passage;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Link {
    pub name: Option<String>,
    pub citations: Vec<String>,
    /// The date of a case that has no citation.
    pub date: Option<String>,
    pub treatment: Treatment,
    pub cited_by: Vec<Citer>,
    /// The sentence that gives the treatment, or else the first that cites the case.
    pub passage: Option<Passage>,
}

pub(crate) fn is_adverse(treatment: Treatment) -> bool {
    matches!(treatment, Treatment::Overruled | Treatment::Disapproved)
}

impl Link {
    pub fn new(document: &Document, offsets: &Offsets, precedent: &Precedent) -> Self {
        let mentions = precedent.mentions.iter().filter_map(|&index| document.entities.get(index));
        let mentions: Vec<_> = mentions.map(|entity| entity.span.clone()).collect();
        let sentence = precedent.treatment_sentence.or(precedent.sentences.first().copied());
        let sentence = sentence.or_else(|| document.sentence_at(mentions.first()?.start));
        let passage = sentence.filter(|&index| index < document.sentences.len()).map(|index| {
            let stretch = Stretch::of_sentence(document, index);
            let focus = mentions.iter().map(|span| span.start).find(|at| stretch.span.contains(at));
            stretch.passage(&document.text, offsets, focus.unwrap_or_default(), &mentions)
        });
        Self {
            name: precedent.name.clone(),
            citations: precedent.citations.clone(),
            date: precedent.date.clone(),
            treatment: precedent.treatment.unwrap_or(Treatment::Referred),
            cited_by: precedent.cited_by.clone(),
            passage,
        }
    }
}
