//! Whose words stand at a place in a document.

use crate::{Document, Opinion, Quotation, Source, Voice};

impl Document {
    /// The quotation that holds a byte offset.
    pub fn quotation_at(&self, offset: usize) -> Option<&Quotation> {
        let index = self.quotations.partition_point(|quotation| quotation.span.end <= offset);
        self.quotations.get(index).filter(|quotation| quotation.span.start <= offset)
    }

    /// The opinion that holds a byte offset.
    pub fn opinion_at(&self, offset: usize) -> Option<&Opinion> {
        self.opinions.iter().find(|opinion| opinion.span.contains(&offset))
    }

    /// Whose words a sentence holds, given its index.
    pub fn voice(&self, sentence: usize) -> Voice {
        let sentence = &self.sentences[sentence];
        if sentence.quoted {
            return Voice::Quotation;
        }
        self.opinion_at(sentence.span.start).map_or(Voice::Court, Opinion::voice)
    }

    /// What a quotation is, for people: `Quoted from Nair v. Union of India`, `Quoted from a
    /// statute`, or just `Quotation`.
    pub fn quoted_from(&self, quotation: &Quotation) -> String {
        let precedent = quotation.precedent.and_then(|index| self.precedents.get(index));
        let name = precedent.and_then(|case| case.name.as_ref().or(case.citations.first()));
        match name.map(String::as_str).or(quotation.source.map(Source::plain_name)) {
            Some(source) => format!("Quoted from {source}"),
            None => Voice::Quotation.plain_name().into(),
        }
    }
}
