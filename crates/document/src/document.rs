//! An analysed judgment.

use crate::{
    Case, Footnote, Label, Opinion, Person, Precedent, Provision, Quotation, Span, Statute,
};

/// A judgment with its structure. The same shape serves as training data.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Document {
    /// The file's path, or the row's own id.
    pub id: String,
    /// The text that every span indexes.
    pub text: String,
    /// The byte offset at which the cause title ends; 0 when there is none.
    pub title_end: usize,
    /// Footnotes, whose text follows the body.
    pub footnotes: Vec<Footnote>,
    /// Sentences, in order and apart.
    pub sentences: Vec<Sentence>,
    /// Entities, in order and apart.
    pub entities: Vec<Entity>,
    /// Who, where, when, and who won.
    pub case: Case,
    /// The Acts cited.
    pub statutes: Vec<Statute>,
    /// The provisions cited.
    pub provisions: Vec<Provision>,
    /// The cases cited.
    pub precedents: Vec<Precedent>,
    /// The court's brief, as indices of `sentences`.
    pub summary: Vec<usize>,
    /// Passages taken from elsewhere, in order and apart.
    pub quotations: Vec<Quotation>,
    /// The opinions of the bench, in order and apart.
    pub opinions: Vec<Opinion>,
    /// The people named, each once.
    pub people: Vec<Person>,
}

/// A sentence and its rhetorical role.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    /// Where it stands in the text.
    pub span: Span,
    /// Its role, such as `FAC`.
    pub role: Label,
    /// The probability that the role is right.
    pub confidence: f32,
    /// The judgment's own number for the paragraph.
    pub paragraph: Option<Label>,
    /// The page on which it starts, counted from 1.
    pub page: Option<u32>,
    /// Its rank for a summary: higher is more important.
    pub salience: Option<f32>,
    /// Whether most of its words lie in a quotation.
    pub quoted: bool,
}

/// A name, date, provision or other legal entity.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entity {
    /// Where it stands in the text.
    pub span: Span,
    /// Its type, such as `STATUTE`.
    pub label: Label,
    /// The probability that both its extent and its type are right.
    pub confidence: f32,
}

impl Document {
    /// The words of a span.
    pub fn slice(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    /// The index of the sentence that holds a byte offset.
    pub fn sentence_at(&self, offset: usize) -> Option<usize> {
        let index = self.sentences.partition_point(|sentence| sentence.span.end <= offset);
        self.sentences.get(index).filter(|sentence| sentence.span.start <= offset).map(|_| index)
    }

    /// The indices of the entities that start within a span.
    pub fn entities_in(&self, span: &Span) -> std::ops::Range<usize> {
        let before = |offset| self.entities.partition_point(|entity| entity.span.start < offset);
        before(span.start)..before(span.end)
    }
}
