//! What the lines round a line say about it.

use super::lines::Line;
use crate::prose::cues::{ends_sentence, starts_with_enumerator};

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
    let leading = leadings.get(leadings.len() * 2 / 5).copied().unwrap_or(1.2);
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
        let is_short = self.share_of_width() < 0.6 && line.text.starts_with(char::is_uppercase);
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
        own > 1.45 && own > usual + 0.3 || own > 3.6
    }

    fn neighbours(self, reach: usize) -> impl Iterator<Item = &'a Line> {
        let after = &self.column[self.at + 1..self.column.len().min(self.at + reach + 1)];
        self.column[self.at.saturating_sub(reach)..self.at].iter().chain(after)
    }

    /// Whether it ends exactly where a line near it does, as justified lines do.
    pub fn is_flush(self) -> bool {
        let line = self.line();
        self.neighbours(2)
            .any(|other| (other.right - line.right).abs() < 0.15 * line.size && !other.has_cells)
    }

    /// Running text, as against a heading, a name or an address.
    pub fn is_prose(self) -> bool {
        let (line, share) = (self.line(), self.share_of_width());
        let words = || line.text.split(' ').count();
        !line.has_cells
            && match line.lower_case_words {
                0 | 1 => {
                    share > 0.55 && words() >= 5 && self.is_flush()
                        || share > 0.85 && words() >= 7 && !line.bold
                }
                2 => share > 0.6 || words() >= 4 && self.is_flush(),
                _ => share > 0.45 || line.text.len() > 40 || self.is_flush(),
            }
    }

    /// Whether the next line's first word would not have fitted on this one.
    pub fn is_full(self, next: &Line) -> bool {
        let line = self.line();
        let is_alike = |other: &&Line| {
            (other.size - line.size).abs() < 1.0
                && !other.has_cells
                && other.left > line.left - 8.0 * line.size
        };
        let margin = self
            .neighbours(NEIGHBOURS)
            .filter(is_alike)
            .map(|other| other.right)
            .fold(line.right, f32::max);
        let letter = (next.right - next.left) / next.text.len().max(1) as f32;
        let word = (next.text.find(' ').unwrap_or(next.text.len()) + 2) as f32
            * letter.min(0.75 * next.size)
            * 1.15;
        // Typewriter text that was copied from a proportional original has a very ragged edge.
        let slack = if line.monospaced { 6.0 * line.size } else { 0.0 };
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
