//! Takes footnotes off the foot of each page, and their markers off the words before them.

use super::lines::{Line, RAISED_END, RAISED_START};
use super::page::Rule;
use crate::prose::marks::{anchor_mark, page_mark};
use crate::prose::typing::push_wrapped;

/// As shares of the body's size: notes are set smaller than the first, and never larger than the second.
const NOTE_TYPE: f32 = 0.93;
const LARGEST_NOTE_TYPE: f32 = 1.05;

/// Type is smaller than other type by at least this many points.
const SIZE_STEP: f32 = 0.5;

/// The rule over the notes is this many ems under the body's last baseline, and over their first.
const UNDER_BODY: f32 = 0.3;
const OVER_NOTES: f32 = 0.5;

/// It starts within this many ems of the margin, and is shorter than this many points.
const NEAR_MARGIN: f32 = 4.0;
const SHORT_RULE: f32 = 220.0;

/// Without a rule, this many ems part the notes from the body.
const SPACE_OVER_NOTES: f32 = 1.5;

/// A note of fewer bytes than this does not run on to the next page.
const LONG_NOTE: usize = 60;

#[derive(Default)]
pub(super) struct Notes {
    texts: Vec<String>,
    /// The last number that a note had, and the page that it ended on.
    last: Option<(u32, u32)>,
}

impl Notes {
    pub fn into_texts(self) -> Vec<String> {
        self.texts
    }

    pub fn take_from(&mut self, lines: &mut Vec<Line>, rules: &[Rule], body_size: f32) {
        let foot =
            lines.split_off(self.start_of_notes(lines, rules, body_size).unwrap_or(lines.len()));
        let mut unanchored: Vec<(&str, usize)> = Vec::new();
        let mut page = self.last.map(|(_, page)| page);
        for line in &foot {
            let mut number = self.last.map_or(0, |(number, _)| number);
            let opening = opening_marker(line).filter(|&(marker, _, is_raised)| {
                is_raised
                    || self.texts.is_empty()
                    || marker.parse() == Ok(number + 1)
                    || has_marker(lines, marker)
                        && unanchored.iter().all(|(seen, _)| *seen != marker)
            });
            match (opening, self.texts.last_mut()) {
                (None, Some(note)) => {
                    let mark = (page != Some(line.page)).then(|| page_mark(line.page));
                    push_wrapped(note, mark, &resolve(&line.text, |_| None));
                }
                (opening, _) => {
                    let (marker, rest, _) = opening.unwrap_or(("", &line.text, false));
                    unanchored.push((marker, self.texts.len()));
                    number = marker.parse().unwrap_or(number);
                    let text = format!("{marker} {}", resolve(rest, |_| None));
                    self.texts.push(format!("{}{}", page_mark(line.page), text.trim()));
                }
            }
            page = Some(line.page);
            self.last = Some((number, line.page));
        }
        for line in lines.iter_mut().filter(|line| line.text.contains(RAISED_START)) {
            line.text = resolve(&line.text, |marker| {
                unanchored.iter().find(|(own, _)| *own == marker).map(|(_, note)| *note)
            });
        }
    }

    fn start_of_notes(&self, lines: &[Line], rules: &[Rule], body_size: f32) -> Option<usize> {
        const MOST_LINES: usize = 80;
        let margin = lines.iter().map(|line| line.left).fold(f32::MAX, f32::min);
        let (mut start, mut largest) = (None, 0.0f32);
        for at in (1..lines.len()).rev().take(MOST_LINES) {
            let (above, line) = (&lines[at - 1], &lines[at]);
            largest = largest.max(line.size);
            let is_small = largest < NOTE_TYPE * body_size;
            let is_between = |rule: &&Rule| {
                rule.y > above.baseline + UNDER_BODY * above.size
                    && rule.y < line.baseline - OVER_NOTES * line.size
            };
            let rule = rules
                .iter()
                .filter(is_between)
                .find(|rule| (rule.left - margin).abs() < NEAR_MARGIN * body_size);
            let is_short_rule = rule.is_some_and(|rule| rule.right - rule.left < SHORT_RULE)
                && rules
                    .iter()
                    .filter(is_between)
                    .all(|rule| rule.left < margin + NEAR_MARGIN * body_size);
            let opens = opening_marker(line).is_some_and(|(marker, _, is_raised)| {
                let is_answer = has_marker(&lines[..at], marker);
                // A scan has neither raised markers nor rules, so there the count must do.
                let is_next = marker.parse() == Ok(self.last.map_or(1, |(number, _)| number + 1))
                    && line.text.strip_prefix(marker).is_some_and(|rest| rest.starts_with(' '))
                    && above.size > line.size + SIZE_STEP
                    && line.baseline - above.baseline > SPACE_OVER_NOTES * line.size;
                is_answer && (is_small || is_raised || is_short_rule)
                    || is_short_rule && (is_small || is_raised)
                    || is_small && is_next
            });
            let runs_on = rule.is_some()
                && is_small
                && self.last.is_some_and(|(_, page)| page + 1 == line.page)
                && (start.is_some()
                    || self
                        .texts
                        .last()
                        .is_some_and(|note| note.len() > LONG_NOTE && !note.ends_with('.')))
                && above.size > line.size + SIZE_STEP;
            if opens || runs_on {
                start = Some(at);
                if rule.is_some() {
                    break;
                }
            } else if largest > LARGEST_NOTE_TYPE * body_size
                || start.is_some() && !is_small && largest > lines[start?].size + SIZE_STEP
            {
                break;
            }
        }
        start
    }
}

fn has_marker(lines: &[Line], marker: &str) -> bool {
    let raised = format!("{RAISED_START}{marker}{RAISED_END}");
    // A marker that opens a line is a note's own number.
    lines.iter().any(|line| line.text.find(&raised).is_some_and(|at| at > 0))
}

/// The number or sign that a line opens with, the rest of the line, and whether it is raised.
fn opening_marker(line: &Line) -> Option<(&str, &str, bool)> {
    let raised = line.text.strip_prefix(RAISED_START).and_then(|rest| rest.split_once(RAISED_END));
    let (marker, rest) = raised.unwrap_or_else(|| {
        line.text.split_at(
            line.text.find(|c: char| !c.is_ascii_digit() && c != '*').unwrap_or(line.text.len()),
        )
    });
    let rest = rest.strip_prefix(". ").unwrap_or(rest).trim_start();
    (1..=4).contains(&marker.len()).then_some((marker, rest, raised.is_some()))
}

/// Turns each raised marker into an anchor if a note answers to it, and into plain text if not.
fn resolve(text: &str, note_for: impl Fn(&str) -> Option<usize>) -> String {
    let mut parts = text.split(RAISED_START);
    let mut resolved = parts.next().unwrap_or_default().to_owned();
    for (marker, rest) in parts.filter_map(|part| part.split_once(RAISED_END)) {
        match note_for(marker) {
            Some(note) => {
                resolved.truncate(resolved.trim_end().len());
                resolved.push(anchor_mark(note));
                if rest.starts_with(char::is_alphanumeric) {
                    resolved.push(' ');
                }
            }
            None => {
                let word = resolved.rsplit(' ').next().unwrap_or_default();
                let is_unit = word.len() <= 2 && !word.ends_with(|c: char| c.is_ascii_digit());
                resolved.push_str(if is_unit { "" } else { " " });
                resolved.push_str(marker);
            }
        }
        resolved.push_str(rest);
    }
    resolved
}
