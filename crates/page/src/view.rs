//! What every part of a judgment's page knows: its looks, its paragraphs, and the names of places.

use std::collections::HashMap;

use peshkar_document::json::Offsets;
use peshkar_document::{Document, Opinion, Precedent, Span, Treatment};

use crate::layout::{self, Paragraph};
use crate::palette::{Palette, role_swatches, type_swatches};
use crate::privacy::source;

/// A judgment as HTML.
///
/// The text nodes of a paragraph are exactly the text from its `data-start`, in code points.
/// Names, numbers and other decoration are attributes, which the style sheet shows.
pub struct View<'a> {
    pub(crate) document: &'a Document,
    pub(crate) offsets: Offsets<'a>,
    pub(crate) roles: Palette,
    pub(crate) types: Palette,
    pub(crate) checked_roles: &'a [Span],
    pub(crate) checked_entities: &'a [Span],
    /// For each precedent, where it can be read.
    pub(crate) addresses: &'a [Option<String>],
    /// Footnotes whose marker was found, as (anchor, index of the note), in order of anchor.
    pub(crate) markers: Vec<(usize, usize)>,
    /// The treatment of the case that an entity names.
    pub(crate) treatments: HashMap<usize, Treatment>,
    pub(crate) id: String,
    pub(crate) paragraphs: Vec<Paragraph>,
}

impl<'a> View<'a> {
    /// The view of a document.
    pub fn new(document: &'a Document) -> Self {
        let roles = || document.sentences.iter().map(|sentence| &sentence.role);
        let types = || document.entities.iter().map(|entity| &entity.label);
        let notes = document.footnotes.iter().enumerate();
        let mut markers: Vec<_> = notes.filter_map(|(i, note)| Some((note.anchor?, i))).collect();
        markers.sort_unstable();
        let treated = |case: &'a Precedent| {
            case.mentions
                .iter()
                .map(|&entity| (entity, case.treatment.unwrap_or(Treatment::Referred)))
        };
        Self {
            document,
            offsets: Offsets::new(&document.text),
            roles: Palette::new(role_swatches(roles()), roles()),
            types: Palette::new(type_swatches(types()), types()),
            checked_roles: &[],
            checked_entities: &[],
            addresses: &[],
            markers,
            treatments: document.precedents.iter().flat_map(treated).collect(),
            id: "d1".to_owned(),
            paragraphs: layout::paragraphs(document),
        }
    }

    /// Marks the labels that a person has checked. Each list is in order and apart.
    pub fn with_checked(self, roles: &'a [Span], entities: &'a [Span]) -> Self {
        Self { checked_roles: roles, checked_entities: entities, ..self }
    }

    /// Links each of the document's precedents to the address, if any, at which it can be read.
    pub fn with_addresses(self, addresses: &'a [Option<String>]) -> Self {
        Self { addresses, ..self }
    }

    pub(crate) fn with_id(self, id: String) -> Self {
        Self { id, ..self }
    }

    /// The parties, or else the file's name.
    pub fn title(&self) -> String {
        self.document.case.title().unwrap_or_else(|| source(&self.document.id).to_owned())
    }

    /// Everything is named by its offset, since a correction renumbers the others.
    fn id_at(&self, sort: char, offset: usize) -> String {
        format!("{}-{sort}{}", self.id, self.offsets.to_char(offset))
    }

    pub(crate) fn sentence_id(&self, index: usize) -> String {
        self.id_at('s', self.document.sentences[index].span.start)
    }

    pub(crate) fn entity_id(&self, index: usize) -> String {
        self.id_at('e', self.document.entities[index].span.start)
    }

    pub(crate) fn paragraph_id(&self, start: usize) -> String {
        self.id_at('p', start)
    }

    pub(crate) fn opinion_id(&self, opinion: &Opinion) -> String {
        self.id_at('o', opinion.span.start)
    }

    fn note_at(&self, offset: usize) -> Option<usize> {
        let notes = &self.document.footnotes;
        let index = notes.partition_point(|note| note.span.end <= offset);
        notes.get(index).filter(|note| note.span.start <= offset).map(|_| index)
    }

    pub(crate) fn note_number(&self, note: usize) -> &str {
        let text = self.document.slice(&self.document.footnotes[note].span);
        text.split(|c: char| !c.is_ascii_digit()).next().filter(|n| !n.is_empty()).unwrap_or("*")
    }

    /// Where an offset comes in reading: a footnote stands at its marker.
    pub(crate) fn called_at(&self, offset: usize) -> usize {
        let anchor = self.note_at(offset).and_then(|note| self.document.footnotes[note].anchor);
        anchor.map_or(offset, |anchor| anchor.saturating_sub(1))
    }

    /// Where a sentence stands, as a lawyer would cite it.
    pub(crate) fn pinpoint(&self, index: usize) -> Option<String> {
        let sentence = &self.document.sentences[index];
        let paragraph = sentence.paragraph.as_ref().map(|number| format!("¶\u{a0}{number}"));
        let note = self.note_at(sentence.span.start);
        match (paragraph, note.map(|note| format!("n.\u{a0}{}", self.note_number(note)))) {
            (Some(paragraph), Some(note)) => Some(format!("{paragraph}\u{a0}{note}")),
            (None, None) => sentence.page.map(|page| format!("p.\u{a0}{page}")),
            (paragraph, note) => paragraph.or(note),
        }
    }
}
