//! Decides, for each line, whether it wraps on from the one before, stands under it, or opens a
//! paragraph.

use super::lines::Line;
use crate::prose::{
    Joint, ends_mid_phrase, ends_sentence, is_versus, lower_case_words, page_mark, push_line,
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
    /// Whether it wrapped on from the line before.
    in_flow: bool,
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
            let placed = Placed { column, at, width: right - left, leading, in_flow: false };
            let mark = (previous.map_or(0, |before| before.line().page) != line.page)
                .then(|| page_mark(line.page));
            let joint = previous.map_or(Joint::Line, |before| joint(before, placed));
            push_line(&mut text, joint, mark, &line.text);
            previous = Some(Placed { in_flow: joint == Joint::Wrap, ..placed });
        }
    }
    text
}

fn joint(before: Placed, after: Placed) -> Joint {
    let above = before.line();
    let is_ended = ends_sentence(&above.text);
    if wraps(before, after) {
        Joint::Wrap
    } else if above.in_table && after.line().in_table {
        Joint::Line
    } else if after.is_set_apart()
        || before.in_flow && lower_case_words(&above.text) >= 1 && !above.text.ends_with(',')
        || is_ended && before.is_prose() && lower_case_words(&above.text) >= 3
        || after.is_prose() && (after.is_numbered() || is_ended)
    {
        Joint::Paragraph
    } else {
        Joint::Line
    }
}

fn wraps(before: Placed, after: Placed) -> bool {
    let (above, below) = (before.line(), after.line());
    if above.in_table || below.in_table || is_divider(&above.text) || is_divider(&below.text) {
        return false;
    }
    if !above.text.contains(' ') && !before.in_flow && starts_with_enumerator(&above.text) {
        // A paragraph's number, alone on its line.
        return !after.is_numbered();
    }
    let words = lower_case_words(&above.text);
    let is_apart = after.is_set_apart();
    let is_prose = before.is_prose()
        || before.in_flow && !above.has_cells && (before.is_flush() || words >= 1);
    let is_full = is_prose && before.is_full(below);
    let is_cut = ends_mid_phrase(&above.text);
    // A sentence that is under way in running text goes on, however the page is spaced.
    let is_under_way = is_prose && (words >= 4 || before.in_flow);

    if is_versus(&below.text) || is_versus(&above.text) {
        !is_apart && (before.in_flow || words >= 4)
    } else if starts_lower_case(&below.text) && !after.is_numbered() {
        let is_joined =
            is_prose || is_cut || words >= 2 || before.in_flow || after.is_prose() && !is_apart;
        is_full
            || !ends_sentence(&above.text)
                && is_joined
                && (!above.has_cells && !below.has_cells || words >= 3)
    } else if ends_sentence(&above.text) {
        let is_restyled = (above.size - below.size).abs() > 1.0 || after.is_heading();
        let is_moved = after.is_indented(before)
            || after.at > 0 && before.in_flow && below.left < above.left - 2.0 * above.size;
        is_full
            && words >= 2
            && !(is_apart
                || after.is_numbered()
                || below.has_cells
                || is_restyled
                || is_moved
                || above.text.ends_with([':', '-']))
    } else if after.is_numbered() {
        let ends_item = above.text.ends_with([';', ','])
            || [" and", " or"].iter().any(|word| above.text.ends_with(word));
        is_full
            && !below.tabbed
            && if is_cut && !ends_item {
                true
            } else {
                !is_apart
                    && !after.is_indented(before)
                    && !(ends_item && below.text.starts_with('('))
            }
    } else if above.has_cells && !is_cut || below.has_cells && !is_under_way {
        false
    } else if is_cut {
        is_under_way
            || !is_apart
                && (is_prose
                    || words >= 2
                    || (below.left - above.left).abs() < 1.0 && above.text.contains(','))
            || above.text.ends_with('.') && !is_apart
    } else {
        let is_capitals = before.in_flow
            && words == 0
            && above.text.len() > 40
            && below.text.len() > 30
            && !is_apart
            && !above.bold;
        let is_new_matter = after.is_heading() || below.text.starts_with(['“', '"']) && is_apart;
        is_capitals
            || is_full
                && !is_new_matter
                && (!is_apart || is_under_way && (after.is_prose() || before.is_flush()))
                && (words > 0 || !has_label(&below.text) && !is_in_list(above, below))
    }
}

/// A row of dashes or of x's, or an entry of a table of contents with its dots.
fn is_divider(text: &str) -> bool {
    !text.contains(|c: char| c.is_alphanumeric() && c != 'x' && c != 'X')
        && text.len() >= 3
        && !text.contains(['”', '"'])
        || text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').ends_with("........")
}

/// "Date of order: …"
fn has_label(text: &str) -> bool {
    text.find(':').is_some_and(|at| at < 35)
}

/// Lines that open alike, as case numbers and counsel do.
fn is_in_list(above: &Line, below: &Line) -> bool {
    above.text.split(' ').next() == below.text.split(' ').next()
}

impl<'a> Placed<'a> {
    fn line(self) -> &'a Line {
        &self.column[self.at]
    }

    fn is_numbered(self) -> bool {
        let line = self.line();
        starts_with_enumerator(&line.text)
            || line.tabbed && line.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// A short line that the next one does not go on from.
    fn is_heading(self) -> bool {
        let line = self.line();
        let is_short =
            line.right - line.left < 0.6 * self.width && line.text.starts_with(char::is_uppercase);
        let next = self.column.get(self.at + 1).map(|_| Self { at: self.at + 1, ..self });
        let is_label = line.text.ends_with(':')
            && lower_case_words(&line.text) == 0
            && !line.text.contains(char::is_numeric);
        is_short
            && (is_label
                || !line.text.ends_with(['.', ',', ';', '”', '"', ')', '-', ':'])
                    && next
                        .is_some_and(|next| next.is_numbered() || line.bold && !next.line().bold))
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
        line.left > before.line().left + line.size && !before.is_numbered()
    }
}
