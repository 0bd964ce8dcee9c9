//! Decides, for each line, whether it wraps on from the one before, stands under it, or opens a
//! paragraph.

use super::lines::Line;
use crate::prose::{
    Joint, ends_mid_phrase, ends_sentence, lower_case_words, page_mark, push_line,
    starts_lower_case, starts_with_enumerator,
};

/// How many lines on each side tell where a block's right margin is.
const NEIGHBOURS: usize = 3;

/// A line among the others of its column.
#[derive(Clone, Copy)]
struct Placed<'a> {
    column: &'a [Line],
    at: usize,
    /// The column's width, and its usual distance between lines as a multiple of the type size.
    width: f32,
    leading: f32,
}

pub(super) fn join(columns: &[Vec<Line>]) -> String {
    let mut text =
        String::with_capacity(columns.iter().flatten().map(|line| line.text.len() + 2).sum());
    let mut previous: Option<Placed> = None;
    for column in columns {
        let left = column.iter().map(|line| line.left).fold(f32::MAX, f32::min);
        let right = column
            .iter()
            .filter(|line| !line.monospaced || line.right < 600.0)
            .map(|line| line.right)
            .fold(left, f32::max);
        let mut leadings: Vec<f32> = column
            .windows(2)
            .map(|pair| (pair[1].baseline - pair[0].baseline) / pair[1].size)
            .collect();
        leadings.sort_by(f32::total_cmp);
        let leading = leadings.get(leadings.len() * 2 / 5).copied().unwrap_or(1.2);
        for (at, line) in column.iter().enumerate() {
            let placed = Placed { column, at, width: right - left, leading };
            let mark = previous
                .is_none_or(|before| before.line().page != line.page)
                .then(|| page_mark(line.page));
            push_line(
                &mut text,
                previous.map_or(Joint::Line, |before| joint(before, placed)),
                mark,
                &line.text,
            );
            previous = Some(placed);
        }
    }
    text
}

fn joint(before: Placed, after: Placed) -> Joint {
    let (above, below) = (before.line(), after.line());
    let is_apart = after.is_set_apart();
    let is_ended = ends_sentence(&above.text);
    let is_numbered = starts_with_enumerator(&below.text)
        || below.tabbed && below.text.starts_with(|c: char| c.is_ascii_digit());
    let is_prose = before.is_prose();
    let is_full = is_prose && before.is_full(below);
    let runs_on = starts_lower_case(&below.text) && !is_numbered;
    let is_cut = ends_mid_phrase(&above.text);

    let wraps = if starts_with_enumerator(&above.text) && !above.text.contains(' ') {
        // A paragraph's number, alone on its line, unless it only ends the sentence before.
        !is_numbered && before.at.checked_sub(1).is_none_or(|at| joint_is_break(before, at))
    } else if is_versus(&below.text) || is_versus(&above.text) {
        is_full && !is_apart && lower_case_words(&above.text) >= 4
    } else if above.has_cells {
        runs_on && lower_case_words(&above.text) >= 3 && !below.has_cells
    } else if runs_on {
        is_full
            || !is_ended
                && (is_prose || is_cut || lower_case_words(&above.text) >= 3)
                && !below.has_cells
    } else if is_ended {
        let restyled =
            (above.size - below.size).abs() > 1.0 || below.bold && !above.bold && !after.is_prose();
        is_full
            && !is_apart
            && !is_numbered
            && !restyled
            && !after.is_indented(before)
            && !above.text.ends_with([':', '-'])
    } else if is_numbered {
        is_full
            && !is_apart
            && !below.tabbed
            && (is_cut || !after.is_indented(before))
            && !above.text.ends_with([',', ';'])
            && !above.text.ends_with("; and")
            && !above.text.ends_with("; or")
    } else if below.has_cells {
        false
    } else if is_cut {
        is_prose || lower_case_words(&above.text) >= 3 && !is_apart
    } else {
        is_full
            && (!is_apart || lower_case_words(&above.text) >= 4 && after.is_prose() && !below.bold)
    };
    if wraps {
        Joint::Wrap
    } else if is_apart
        || is_ended && lower_case_words(&above.text) >= 2 && (is_prose || after.is_prose())
        || after.is_prose() && (is_numbered || is_ended)
    {
        Joint::Paragraph
    } else {
        Joint::Line
    }
}

fn joint_is_break(line: Placed, at_before: usize) -> bool {
    let before = Placed { at: at_before, ..line };
    line.is_set_apart() || ends_sentence(&before.line().text) || !before.is_prose()
}

fn is_versus(text: &str) -> bool {
    let word = text.trim_matches(|c: char| !c.is_alphabetic());
    ["versus", "vs", "v", "v/s"].iter().any(|versus| word.eq_ignore_ascii_case(versus))
}

impl<'a> Placed<'a> {
    fn line(self) -> &'a Line {
        &self.column[self.at]
    }

    /// The distance from the line above, as a multiple of the type size.
    fn leading_above(self, at: usize) -> Option<f32> {
        let (above, line) = (self.column.get(at.checked_sub(1)?)?, self.column.get(at)?);
        Some((line.baseline - above.baseline) / line.size.max(above.size))
    }

    fn is_set_apart(self) -> bool {
        let Some(own) = self.leading_above(self.at) else { return false };
        let neighbours = [self.leading_above(self.at - 1), self.leading_above(self.at + 1)];
        let closest = neighbours.into_iter().flatten().fold(f32::MAX, f32::min);
        let matches_neighbour =
            neighbours.into_iter().flatten().any(|other| (other - own).abs() < 0.1);
        own > 1.45
            && (own > closest + 0.3 && !(matches_neighbour && self.is_justified())
                || own > self.leading + 0.3 && !self.is_justified())
            || own > 3.6
    }

    /// Whether the line above ends exactly where one of its neighbours does, inside one sentence.
    fn is_justified(self) -> bool {
        let above = Placed { at: self.at - 1, ..self };
        above.is_flush()
            && !ends_sentence(&above.line().text)
            && lower_case_words(&above.line().text) >= 2
    }

    fn neighbours(self, reach: usize) -> impl Iterator<Item = &'a Line> {
        let after = &self.column[self.at + 1..self.column.len().min(self.at + reach + 1)];
        self.column[self.at.saturating_sub(reach)..self.at].iter().chain(after)
    }

    fn is_flush(self) -> bool {
        let line = self.line();
        self.neighbours(2)
            .any(|other| (other.right - line.right).abs() < 0.15 * line.size && !other.has_cells)
    }

    /// Running text, as against a heading, a name or an address.
    fn is_prose(self) -> bool {
        let line = self.line();
        let words = line.text.split(' ').count();
        let share = (line.right - line.left) / self.width;
        !line.has_cells
            && match lower_case_words(&line.text) {
                0 | 1 => {
                    words >= 5
                        && share > 0.55
                        && self.is_flush()
                        && !(line.bold && self.at < 8 && line.page == 1)
                        || words >= 7 && share > 0.85 && !line.bold
                }
                2 => share > 0.6 || words >= 4 && self.is_flush(),
                _ => share > 0.45 || line.text.len() > 40 || self.is_flush(),
            }
    }

    /// Whether the next line's first word would not have fitted on this one.
    fn is_full(self, next: &Line) -> bool {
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
        let slack = if line.monospaced { 6.0 * line.size } else { 0.0 };
        line.right + word + slack > margin || self.is_flush()
    }

    /// Whether the line starts to the right of the lines round it, as a paragraph's first line does.
    fn is_indented(self, before: Self) -> bool {
        let line = self.line();
        if self.at == 0 {
            return self.column.get(1).is_some_and(|next| {
                line.left > next.left + line.size && !ends_sentence(&line.text)
            });
        }
        line.left > before.line().left + line.size
            && !(starts_with_enumerator(&before.line().text) || before.line().tabbed)
    }
}
