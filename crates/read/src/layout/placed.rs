//! What the lines round a line say about it.

use super::lines::Line;
use super::page::{FLUSH, SAME_SIZE};
use crate::prose::cues::{ends_sentence, starts_with_enumerator};

/// Distances between baselines, in ems: single spacing, the least that can part paragraphs, and what always does.
const SINGLE_SPACING: f32 = 1.2;
const LEAST_PARAGRAPH_SPACING: f32 = 1.45;
const SURE_PARAGRAPH_SPACING: f32 = 3.6;

/// How many ems more than between its lines there are above a paragraph.
const EXTRA_SPACING: f32 = 0.3;

/// Shares of the column. The fewer lower-case words a line has, the more it must fill to be prose.
const PROSE_WIDTH: f32 = 0.45;
const JUSTIFIED_CAPITALS_WIDTH: f32 = 0.55;
const HEADING_WIDTH: f32 = 0.6;
const RAGGED_CAPITALS_WIDTH: f32 = 0.85;

/// A line of more bytes than this is prose in a column of any width.
const PROSE_BYTES: usize = 40;

/// A line that starts this many ems further left belongs to another block.
const OTHER_BLOCK: f32 = 8.0;

/// A word's width is judged from letters no wider than this many ems, and made this much wider for safety.
const WIDEST_LETTER: f32 = 0.75;
const WORD_ALLOWANCE: f32 = 1.15;

/// How many ems short of the margin a full line of typescript may stop.
const TYPESCRIPT_SLACK: f32 = 6.0;

/// How many lines on each side tell where a block's right margin is.
const NEIGHBOURS: usize = 3;

/// A line among the others of its column.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    column: &'a [Line],
    at: usize,
    /// The column's width, and its usual distance between lines as a multiple of the type size.
    width: f32,
    leading: f32,
}

pub(super) fn place(column: &[Line]) -> impl Iterator<Item = Placed<'_>> {
    const A4_WIDTH: f32 = 595.0;
    let left = column.iter().map(|line| line.left).fold(f32::MAX, f32::min);
    let on_paper = column.iter().filter(|line| !line.monospaced || line.right < A4_WIDTH);
    let right = on_paper.map(|line| line.right).fold(left, f32::max);
    let mut leadings: Vec<f32> = column
        .windows(2)
        .map(|pair| (pair[1].baseline - pair[0].baseline) / pair[1].size)
        .collect();
    leadings.sort_by(f32::total_cmp);
    let leading = leadings.get(leadings.len() * 2 / 5).copied().unwrap_or(SINGLE_SPACING);
    (0..column.len()).map(move |at| Placed { column, at, width: right - left, leading })
}

impl<'a> Placed<'a> {
    pub fn line(self) -> &'a Line {
        &self.column[self.at]
    }

    pub fn opens_column(self) -> bool {
        self.at == 0
    }

    pub fn next(self) -> Option<Self> {
        (self.at + 1 < self.column.len()).then_some(Self { at: self.at + 1, ..self })
    }

    pub fn share_of_width(self) -> f32 {
        (self.line().right - self.line().left) / self.width
    }

    pub fn is_numbered(self) -> bool {
        let line = self.line();
        starts_with_enumerator(&line.text)
            || line.tabbed && line.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// A short line that the next one does not go on from.
    pub fn is_heading(self) -> bool {
        let line = self.line();
        let is_short =
            self.share_of_width() < HEADING_WIDTH && line.text.starts_with(char::is_uppercase);
        let is_label = line.text.ends_with(':')
            && line.lower_case_words == 0
            && !line.text.contains(char::is_numeric);
        let is_over_text = |next: Self| next.is_numbered() || line.bold && !next.line().bold;
        is_short
            && (is_label
                || line.text.ends_with(char::is_alphanumeric)
                    && self.next().is_some_and(is_over_text))
    }

    /// The distance from the line above, as a multiple of the type size.
    fn leading_above(self, at: usize) -> Option<f32> {
        let (above, line) = (self.column.get(at.checked_sub(1)?)?, self.column.get(at)?);
        Some((line.baseline - above.baseline) / line.size.max(above.size))
    }

    /// Whether there is more space above the line than between the lines of a paragraph.
    pub fn is_set_apart(self, is_after_wrapped_line: bool) -> bool {
        let Some(own) = self.leading_above(self.at) else { return false };
        let (before, after) = (self.leading_above(self.at - 1), self.leading_above(self.at + 1));
        let usual = match before {
            Some(before) if is_after_wrapped_line => before,
            _ => before.into_iter().chain(after).fold(self.leading, f32::min),
        };
        own > LEAST_PARAGRAPH_SPACING && own > usual + EXTRA_SPACING || own > SURE_PARAGRAPH_SPACING
    }

    fn neighbours(self, reach: usize) -> impl Iterator<Item = &'a Line> {
        let after = &self.column[self.at + 1..self.column.len().min(self.at + reach + 1)];
        self.column[self.at.saturating_sub(reach)..self.at].iter().chain(after)
    }

    /// Whether it ends exactly where a line near it does, as justified lines do.
    pub fn is_flush(self) -> bool {
        let line = self.line();
        self.neighbours(2)
            .any(|other| (other.right - line.right).abs() < FLUSH * line.size && !other.has_cells)
    }

    /// Running text, as against a heading, a name or an address.
    pub fn is_prose(self) -> bool {
        let (line, share) = (self.line(), self.share_of_width());
        let words = || line.text.split(' ').count();
        !line.has_cells
            && match line.lower_case_words {
                0 | 1 => {
                    share > JUSTIFIED_CAPITALS_WIDTH && words() >= 5 && self.is_flush()
                        || share > RAGGED_CAPITALS_WIDTH && words() >= 7 && !line.bold
                }
                2 => share > HEADING_WIDTH || words() >= 4 && self.is_flush(),
                _ => share > PROSE_WIDTH || line.text.len() > PROSE_BYTES || self.is_flush(),
            }
    }

    /// Whether the next line's first word would not have fitted on this one.
    pub fn is_full(self, next: &Line) -> bool {
        let line = self.line();
        let is_alike = |other: &&Line| {
            (other.size - line.size).abs() < SAME_SIZE
                && !other.has_cells
                && other.left > line.left - OTHER_BLOCK * line.size
        };
        let margin = self
            .neighbours(NEIGHBOURS)
            .filter(is_alike)
            .map(|other| other.right)
            .fold(line.right, f32::max);
        let letter = (next.right - next.left) / next.text.len().max(1) as f32;
        let word = (next.text.find(' ').unwrap_or(next.text.len()) + 2) as f32
            * letter.min(WIDEST_LETTER * next.size)
            * WORD_ALLOWANCE;
        // Typewriter text that was copied from a proportional original has a very ragged edge.
        let slack = if line.monospaced { TYPESCRIPT_SLACK * line.size } else { 0.0 };
        line.right + word + slack > margin || self.is_flush()
    }

    /// Whether the line starts to the right of the lines round it, as a paragraph's first line does.
    pub fn is_indented(self, before: Self) -> bool {
        let line = self.line();
        if self.opens_column() {
            return self.next().is_some_and(|next| {
                line.left > next.line().left + line.size && !ends_sentence(&line.text)
            });
        }
        line.left > before.line().left + line.size && !before.is_numbered()
    }
}
