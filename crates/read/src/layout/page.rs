//! Text placed on a page, as a PDF or OCR gives it.

use crate::prose::setting::Family;

/// A gap of this many ems ends a fragment.
pub(crate) const FRAGMENT_GAP: f32 = 0.9;

/// A gap of this many ems, beyond the line's letter spacing, parts two words.
pub(crate) const WORD_GAP: f32 = 0.13;

/// Justified lines end within this many ems of one another.
pub(super) const FLUSH: f32 = 0.15;

/// How far capitals rise above their baseline, and the width of a usual letter, in ems.
pub(super) const ASCENT: f32 = 0.8;
pub(super) const LETTER_WIDTH: f32 = 0.6;

/// Type below this share of the size round it is small.
pub(super) const SMALL_TYPE: f32 = 0.9;

/// Sizes that differ by less than this many points are one size.
pub(super) const SAME_SIZE: f32 = 1.0;

#[derive(Debug, Default)]
pub(crate) struct Page {
    pub width: f32,
    pub height: f32,
    pub fragments: Vec<Fragment>,
    pub rules: Vec<Rule>,
    /// Whether it came through OCR, so that positions and spellings are rough.
    pub scanned: bool,
    /// How many quarter turns clockwise its text is from upright on the paper.
    pub turns: usize,
}

impl Page {
    pub fn text_bytes(&self) -> usize {
        self.fragments.iter().map(|fragment| fragment.text.len()).sum()
    }

    /// Cuts off what stands above a height, as a page of its own.
    pub fn take_above(&mut self, y: f32) -> Self {
        let fragments = self.fragments.extract_if(.., |fragment| fragment.baseline < y).collect();
        Self { fragments, rules: self.rules.clone(), ..*self }
    }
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

impl Fragment {
    pub fn plain(text: String, left: f32, right: f32, baseline: f32, size: f32) -> Self {
        Self {
            text,
            left,
            right,
            baseline,
            size,
            monospaced: false,
            order: 0,
            style: Style::default(),
        }
    }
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

/// The size in which most of the text is set.
pub(crate) fn usual_size<'a>(fragments: impl IntoIterator<Item = &'a Fragment>) -> f32 {
    let mut bytes_by_half_point = [0; 128];
    for fragment in fragments {
        bytes_by_half_point[((fragment.size * 2.0).round() as usize).min(127)] +=
            fragment.text.len();
    }
    (1..128).max_by_key(|&size| bytes_by_half_point[size]).unwrap_or(24) as f32 / 2.0
}
