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
    /// How each paragraph or lone line was set, in order and apart. Empty for plain text.
    pub layout: Vec<Block>,
}

/// How a paragraph, or a line that stands alone, was set against the judgment's body text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Block {
    /// Where it stands in the text.
    pub span: Span,
    /// How far its lines start inside the body's left margin, in ems of the body's type. A first
    /// line's own indent counts only if there is no second.
    pub left: f32,
    /// How far its longest line stops short of the body's right margin, in ems; 0 if unknown.
    pub right: f32,
    /// How much larger its type is than the body's: 0 for the same, -0.1 for a tenth smaller.
    pub larger: f32,
    /// Whether its lines stand clearly closer together than the body's.
    pub tight: bool,
    /// Whether most of it is in italics.
    pub italic: bool,
    /// Whether most of it is bold.
    pub bold: bool,
    /// Whether it is centred.
    pub centred: bool,
    /// Whether most of it is in another family of type than the body.
    pub other_font: bool,
    /// Whether it is a row of a table.
    pub table_row: bool,
    /// Whether the file itself marks it as a quotation, by a tag or a style.
    pub block_quote: bool,
}

/// What stands in the text for words that could not be read, such as those of a legacy Hindi font.
pub const UNREADABLE: &str = "[unreadable text]";

/// What stands in the text for words that the court hid under a black box.
pub const REDACTED: &str = "[redacted]";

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
