//! Serialises documents and failures.

use serde::{Serialize, Serializer};

use super::shape::{Cause, DocumentRow, EntityRow, FailureRow, FootnoteRow, SentenceRow};
use super::{Offsets, VERSION};
use crate::{Document, Failure};

/// A confidence or salience as every format writes it: to four decimal places.
pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1e4).round() / 1e4
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let offsets = Offsets::new(&self.text);
        let footnotes = self.footnotes.iter().map(|footnote| FootnoteRow {
            start: offsets.to_char(footnote.span.start),
            end: offsets.to_char(footnote.span.end),
            anchor: footnote.anchor.map(|anchor| offsets.to_char(anchor)),
        });
        let sentences = self.sentences.iter().map(|sentence| SentenceRow {
            start: offsets.to_char(sentence.span.start),
            end: offsets.to_char(sentence.span.end),
            role: sentence.role.clone(),
            confidence: Some(rounded(sentence.confidence)),
            paragraph: sentence.paragraph.clone(),
            page: sentence.page,
            salience: sentence.salience.map(rounded),
            quoted: sentence.quoted,
        });
        let entities = self.entities.iter().map(|entity| EntityRow {
            start: offsets.to_char(entity.span.start),
            end: offsets.to_char(entity.span.end),
            label: entity.label.clone(),
            text: self.slice(&entity.span).into(),
            confidence: Some(rounded(entity.confidence)),
        });
        let mut row = DocumentRow {
            version: VERSION,
            id: (&self.id).into(),
            text: (&self.text).into(),
            title_end: offsets.to_char(self.title_end),
            footnotes: footnotes.collect(),
            sentences: sentences.collect(),
            entities: entities.collect(),
            case: self.case.clone(),
            statutes: (&self.statutes).into(),
            provisions: (&self.provisions).into(),
            precedents: (&self.precedents).into(),
            summary: (&self.summary).into(),
            quotations: self.quotations.clone(),
            opinions: self.opinions.clone(),
            people: (&self.people).into(),
        };
        row.spans_mut().for_each(|(_, span)| *span = offsets.to_chars(span));
        row.serialize(serializer)
    }
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let error = Cause { kind: self.kind, message: &self.message };
        FailureRow { id: &self.id, error }.serialize(serializer)
    }
}
