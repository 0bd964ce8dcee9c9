//! Text placed on a page, as a PDF or OCR gives it.

use crate::prose::setting::Family;

/// A gap of this many ems ends a fragment.
pub(crate) const FRAGMENT_GAP: f32 = 0.9;

#[derive(Debug, Default)]
pub(crate) struct Page {
    pub width: f32,
    pub height: f32,
    pub fragments: Vec<Fragment>,
    pub rules: Vec<Rule>,
    /// Whether it came through OCR, so that positions and spellings are rough.
    pub scanned: bool,
}

/// Words of one size, close together on one baseline.
#[derive(Debug, Clone)]
pub(crate) struct Fragment {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub monospaced: bool,
    /// Its place in the order of drawing.
    pub order: usize,
    pub style: Style,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Style {
    pub bold: bool,
    pub italic: bool,
    pub family: Family,
    /// Pale or translucent.
    pub faint: bool,
    /// Drawn in a small box of its own, laid over the page.
    pub in_stamp: bool,
    /// The file itself calls it a head, foot or watermark.
    pub tagged_furniture: bool,
    /// It is a whole cell of a table, which may have had several lines.
    pub in_cell: bool,
}

/// A horizontal line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rule {
    pub left: f32,
    pub right: f32,
    pub y: f32,
}
