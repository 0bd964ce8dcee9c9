//! One judgment as an `<article>`, put together from parts that can be replaced one by one.

use std::ffi::OsStr;
use std::path::Path;

use maud::{Markup, html};
use peshkar_document::json::Offsets;
use peshkar_document::{Document, Span};

use crate::layout::{self, Paragraph};
use crate::palette::{Palette, role_swatches, type_swatches};
use crate::{authorities, card, filters, map, text};

/// Browsers lay out only the leaves on screen, which keeps a long judgment quick.
const LEAF_BYTES: usize = 6000;

/// A document's id, less the folders of an absolute path: a page is often mailed to others.
pub(crate) fn source(id: &str) -> &str {
    let path = Path::new(id);
    path.file_name().and_then(OsStr::to_str).filter(|_| path.has_root()).unwrap_or(id)
}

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
    /// Footnotes whose marker was found, as (anchor, index of the note), in order of anchor.
    pub(crate) markers: Vec<(usize, usize)>,
    pub(crate) id: String,
    paragraphs: Vec<Paragraph>,
}

impl<'a> View<'a> {
    /// The view of a document.
    pub fn new(document: &'a Document) -> Self {
        let roles = || document.sentences.iter().map(|sentence| &sentence.role);
        let types = || document.entities.iter().map(|entity| &entity.label);
        let notes = document.footnotes.iter().enumerate();
        let mut markers: Vec<_> = notes.filter_map(|(i, note)| Some((note.anchor?, i))).collect();
        markers.sort_unstable();
        Self {
            document,
            offsets: Offsets::new(&document.text),
            roles: Palette::new(role_swatches(roles()), roles()),
            types: Palette::new(type_swatches(types()), types()),
            checked_roles: &[],
            checked_entities: &[],
            markers,
            id: "d1".to_owned(),
            paragraphs: layout::paragraphs(document),
        }
    }

    /// Marks the labels that a person has checked. Each list is in order and apart.
    pub fn with_checked(self, roles: &'a [Span], entities: &'a [Span]) -> Self {
        Self { checked_roles: roles, checked_entities: entities, ..self }
    }

    pub(crate) fn with_id(self, id: String) -> Self {
        Self { id, ..self }
    }

    /// The parties, or else the file's name.
    pub fn title(&self) -> String {
        self.document.case.title().unwrap_or_else(|| source(&self.document.id).to_owned())
    }

    /// The whole `<article>`.
    pub fn html(&self) -> String {
        let article = html! {
            article.judgment id=(self.id) data-length=(self.offsets.char_count()) {
                .front { (card::card(self)) (card::brief(self)) }
                (map::map(self))
                .columns {
                    (filters::filters(self))
                    .text id={ (self.id) "-text" } {
                        p.showing role="status" hidden {}
                        @for paragraphs in self.leaves() { (self.leaf(paragraphs)) }
                    }
                    (authorities::authorities(self))
                }
            }
        };
        article.into_string()
    }

    /// The elements that differ from those of the same text with other labels. Each replaces the
    /// element that has its `id`.
    pub fn changes_since(&self, earlier: &View) -> Vec<String> {
        let pairs = self.parts().zip(earlier.parts());
        pairs.filter(|(now, then)| now.0 != then.0).map(|(now, _)| now.into_string()).collect()
    }

    fn parts(&self) -> impl Iterator<Item = Markup> {
        let panels: [fn(&View) -> Markup; 5] =
            [card::card, card::brief, map::map, filters::filters, authorities::authorities];
        let paragraphs = self.paragraphs.iter().map(|paragraph| text::paragraph(self, paragraph));
        panels.into_iter().map(|panel| panel(self)).chain(paragraphs)
    }

    fn leaves(&self) -> impl Iterator<Item = &[Paragraph]> {
        self.paragraphs.chunk_by(|a, b| a.span.start / LEAF_BYTES == b.span.start / LEAF_BYTES)
    }

    fn leaf(&self, paragraphs: &[Paragraph]) -> Markup {
        let span = paragraphs[0].span.start..paragraphs[paragraphs.len() - 1].span.end;
        let chars = self.offsets.to_chars(&span);
        let size = format!("--chars:{};--paragraphs:{}", chars.len(), paragraphs.len());
        html! {
            .leaf data-start=(chars.start) data-end=(chars.end) style=(size) {
                @for paragraph in paragraphs { (text::paragraph(self, paragraph)) "\n" }
            }
        }
    }

    pub(crate) fn sentence_id(&self, index: usize) -> String {
        format!("{}-s{index}", self.id)
    }

    /// An entity is named by its offset, since a correction renumbers the others.
    pub(crate) fn entity_id(&self, index: usize) -> String {
        format!("{}-e{}", self.id, self.document.entities[index].span.start)
    }

    /// Where a sentence stands, as a lawyer would cite it.
    pub(crate) fn pinpoint(&self, index: usize) -> Option<String> {
        let sentence = &self.document.sentences[index];
        let paragraph = sentence.paragraph.as_ref().map(|number| format!("¶\u{a0}{number}"));
        paragraph.or_else(|| sentence.page.map(|page| format!("p.\u{a0}{page}")))
    }
}
