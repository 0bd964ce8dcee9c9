//! Serialises documents and failures.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{Offsets, VERSION};
use crate::{Document, Failure};

/// A confidence or salience as every format writes it: to four decimal places.
pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1e4).round() / 1e4
}

#[derive(Serialize)]
struct SentenceRow<'a> {
    start: usize,
    end: usize,
    role: &'a str,
    confidence: f64,
    paragraph: Option<&'a str>,
    page: Option<u32>,
    salience: Option<f64>,
    quoted: bool,
}

#[derive(Serialize)]
struct EntityRow<'a> {
    start: usize,
    end: usize,
    label: &'a str,
    text: &'a str,
    confidence: f64,
}

#[derive(Serialize)]
struct FootnoteRow {
    start: usize,
    end: usize,
    anchor: Option<usize>,
}

/// An array whose rows are made as they are written.
struct Rows<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Rows<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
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
            role: &sentence.role,
            confidence: rounded(sentence.confidence),
            paragraph: sentence.paragraph.as_deref(),
            page: sentence.page,
            salience: sentence.salience.map(rounded),
            quoted: sentence.quoted,
        });
        let entities = self.entities.iter().map(|entity| EntityRow {
            start: offsets.to_char(entity.span.start),
            end: offsets.to_char(entity.span.end),
            label: &entity.label,
            text: self.slice(&entity.span),
            confidence: rounded(entity.confidence),
        });
        let mut case = self.case.clone();
        for evidence in &mut case.evidence {
            evidence.span = offsets.to_chars(&evidence.span);
        }
        let (mut quotations, mut opinions) = (self.quotations.clone(), self.opinions.clone());
        let spans = quotations.iter_mut().map(|quotation| &mut quotation.span);
        for span in spans.chain(opinions.iter_mut().map(|opinion| &mut opinion.span)) {
            *span = offsets.to_chars(span);
        }

        let mut object = serializer.serialize_struct("Document", 15)?;
        object.serialize_field("version", &VERSION)?;
        object.serialize_field("id", &self.id)?;
        object.serialize_field("text", &self.text)?;
        object.serialize_field("title_end", &offsets.to_char(self.title_end))?;
        object.serialize_field("footnotes", &Rows(footnotes))?;
        object.serialize_field("sentences", &Rows(sentences))?;
        object.serialize_field("entities", &Rows(entities))?;
        object.serialize_field("case", &case)?;
        object.serialize_field("statutes", &self.statutes)?;
        object.serialize_field("provisions", &self.provisions)?;
        object.serialize_field("precedents", &self.precedents)?;
        object.serialize_field("summary", &self.summary)?;
        object.serialize_field("quotations", &quotations)?;
        object.serialize_field("opinions", &opinions)?;
        object.serialize_field("people", &self.people)?;
        object.end()
    }
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Cause<'a> {
            kind: &'a str,
            message: &'a str,
        }

        let mut object = serializer.serialize_struct("Failure", 2)?;
        object.serialize_field("id", &self.id)?;
        object.serialize_field("error", &Cause { kind: self.kind, message: &self.message })?;
        object.end()
    }
}
