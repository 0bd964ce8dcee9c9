//! What a reader hands to the analyser.

use crate::Span;

/// A judgment's text, with what its file said about the layout.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Judgment {
    /// The file's path, or the row's own id.
    pub id: String,
    /// The text. Paragraphs rebuilt from a layout are set apart by blank lines.
    pub text: String,
    /// Where the page changes, in order of offset. Empty when the source has no pages.
    pub pages: Vec<PageStart>,
    /// Footnotes, in order. Their text follows the whole body.
    pub footnotes: Vec<Footnote>,
    /// Sentences chosen by the caller, in order and apart. Only these get roles.
    pub sentences: Option<Vec<Span>>,
}

/// The text from `offset` up to the next `PageStart` was printed on page `number`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PageStart {
    /// A byte offset of the text.
    pub offset: usize,
    /// The page, counted from 1.
    pub number: u32,
}

/// A footnote, moved out of the sentence that it interrupted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Footnote {
    /// The note, with its number.
    pub span: Span,
    /// The byte offset in the body at which its marker stood, if the marker was found.
    pub anchor: Option<usize>,
}

impl Judgment {
    /// A judgment that came as plain text.
    pub fn from_text(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }
}
