//! Decides, for each line, whether it wraps on from the one before, stands under it, or opens a
//! paragraph.

use super::lines::Line;
use super::measures::Printed;
use super::page::SAME_SIZE;
use super::placed::{Placed, place};
use crate::prose::cues::{ends_mid_phrase, ends_sentence, is_versus, starts_lower_case};
use crate::prose::marks::page_mark;
use crate::prose::title_cues::{case_numbers, names_court};
use crate::prose::typing::{Joint, push_line};

/// The shares of its column that a wide line and a half line take.
const WIDE: f32 = 0.8;
const OVER_HALF: f32 = 0.6;

/// A line that starts this many ems left of the one above opens a paragraph.
const OUTDENT: f32 = 2.0;

/// Lines that start within this many points are aligned.
const ALIGNED: f32 = 1.0;

/// In bytes: a line too long to be a heading, one of capitals that may wrap, and one that surely does.
const LONGER_THAN_HEADING: usize = 25;
const LINE_OF_CAPITALS: usize = 30;
const FULL_LINE_OF_CAPITALS: usize = 40;

/// The most bytes in a label such as "For the petitioner:".
const LONGEST_LABEL: usize = 35;

/// The cause title is over once a paragraph has wrapped with this many lower-case words.
const FIRST_PARAGRAPH_WORDS: usize = 14;

/// The place where one line ends and the next begins.
struct Seam<'a> {
    before: Placed<'a>,
    after: Placed<'a>,
    /// Whether `before` itself wrapped on from the line above it.
    in_flow: bool,
    /// In the cause title, lines are kept unless they plainly wrap.
    in_title: bool,
    is_apart: bool,
}

pub(super) fn join(columns: &[Vec<Line>]) -> (String, Vec<Printed<'_>>) {
    let mut printed = Vec::new();
    let mut text =
        String::with_capacity(columns.iter().flatten().map(|line| line.text.len() + 2).sum());
    let mut previous: Option<Placed> = None;
    let (mut in_flow, mut in_title, mut words) = (false, true, 0);
    let placed = columns
        .iter()
        .enumerate()
        .flat_map(|(at, column)| place(column).map(move |line| (at, line)));
    for (column, after) in placed {
        let line = after.line();
        if previous.is_some_and(|before| is_reporter_page(before, after)) {
            continue;
        }
        let mark = (previous.map_or(0, |before| before.line().page) != line.page)
            .then(|| page_mark(line.page));
        let is_apart = after.is_set_apart(in_flow);
        let joint = previous.map_or(Joint::Line, |before| {
            Seam { before, after, in_flow, in_title, is_apart }.joint()
        });
        push_line(&mut text, joint, mark, &line.text);
        in_flow = joint == Joint::Wrap;
        let span = text.len() - line.text.len()..text.len();
        printed.push(Printed { line, column, span, wraps: in_flow });
        words = line.lower_case_words + if in_flow { words } else { 0 };
        in_title &= words < FIRST_PARAGRAPH_WORDS;
        previous = Some(after);
    }
    (text, printed)
}

/// Old reports were typed out with the printed page's number on a line of its own, in mid-sentence.
fn is_reporter_page(before: Placed, own: Placed) -> bool {
    let line = own.line();
    let number = line.text.trim_start_matches("PG NO ");
    let is_number =
        line.monospaced && number.len() <= 4 && number.bytes().all(|byte| byte.is_ascii_digit());
    let is_in_prose = before.line().lower_case_words >= 2
        || own.next().is_some_and(|next| next.line().lower_case_words >= 3);
    let is_inserted = number.len() == 3 && !before.line().text.ends_with("No.")
        || own.next().is_some_and(|next| starts_lower_case(&next.line().text));
    is_number && (number.len() < line.text.len() || is_in_prose && is_inserted)
}

impl Seam<'_> {
    fn joint(&self) -> Joint {
        let (above, below) = (self.before.line(), self.after.line());
        if self.wraps() {
            return Joint::Wrap;
        }
        let is_ended = ends_sentence(&above.text);
        let closes_paragraph = self.in_flow && !self.in_title
            || is_ended && above.lower_case_words >= 3 && self.before.is_prose();
        let opens_paragraph = self.after.is_prose()
            && (self.after.is_numbered() || is_ended)
            && below.lower_case_words >= 3;
        let is_in_table = above.in_table && below.in_table;
        if !is_in_table && (self.is_apart || closes_paragraph || opens_paragraph) {
            Joint::Paragraph
        } else {
            Joint::Line
        }
    }

    fn wraps(&self) -> bool {
        let (above, below) = (self.before.line(), self.after.line());
        if above.in_table
            || below.in_table
            || is_divider(&above.text)
            || is_divider(&below.text)
            || is_contents_entry(&above.text)
            || self.in_title && is_court_over_case(&above.text, &below.text)
            || ends_sentence(&above.text)
                && below.lower_case_words == 0
                && below.text.ends_with(", J.")
        {
            false
        } else if !self.in_flow && !above.text.contains(' ') && self.before.is_numbered() {
            // A paragraph's number, alone on its line.
            !self.after.is_numbered()
        } else if is_versus(&below.text) || is_versus(&above.text) {
            !self.is_apart && !self.in_title && self.in_flow
        } else if self.after.is_numbered() {
            self.number_is_in_sentence()
        } else if starts_lower_case(&below.text) {
            self.runs_on_in_lower_case()
        } else if ends_sentence(&above.text) {
            self.paragraph_goes_on()
        } else {
            self.sentence_goes_on()
        }
    }

    fn is_prose(&self) -> bool {
        let above = self.before.line();
        self.before.is_prose()
            || self.in_flow
                && (self.before.is_flush()
                    || above.lower_case_words >= 1 && (!above.has_cells || !self.in_title))
    }

    fn is_full(&self) -> bool {
        self.is_prose() && self.before.is_full(self.after.line())
    }

    /// "… under Section" and then "302. The …"
    fn number_is_in_sentence(&self) -> bool {
        let (above, below) = (self.before.line(), self.after.line());
        if ends_sentence(&above.text) || below.tabbed || !self.is_full() {
            return false;
        }
        let ends_item = [";", ",", " and", " or"].iter().any(|end| above.text.ends_with(end));
        let is_next_item = ends_item
            && !below.text.starts_with(|c: char| c.is_ascii_digit())
            && below.text.contains(' ');
        ends_mid_phrase(&above.text) && !ends_item
            || !(self.is_apart
                || self.in_title
                || is_next_item
                || self.after.is_indented(self.before))
    }

    fn runs_on_in_lower_case(&self) -> bool {
        let (above, below) = (self.before.line(), self.after.line());
        let is_running = self.is_prose()
            || self.in_flow
            || above.lower_case_words >= 2
            || ends_mid_phrase(&above.text)
            || self.after.is_prose() && !self.is_apart;
        let is_across_cells = (above.has_cells || below.has_cells)
            && above.lower_case_words < 3
            && !(self.in_flow || self.after.is_prose());
        let is_ended = ends_sentence(&above.text) && !above.text.ends_with(" J.");
        self.is_full() || !is_ended && is_running && !is_across_cells
    }

    fn paragraph_goes_on(&self) -> bool {
        let (above, below) = (self.before.line(), self.after.line());
        let is_restyled = (above.size - below.size).abs() > SAME_SIZE
            || self.after.is_heading()
            || below.has_cells && !self.after.is_flush();
        let turns_to_capitals = above.lower_case_words > 0
            && !below.text.contains(char::is_lowercase)
            && below.text.ends_with(char::is_alphabetic);
        let is_outdented = self.in_flow
            && !self.after.opens_column()
            && below.left < above.left - OUTDENT * above.size;
        let is_running = if self.in_title {
            above.lower_case_words >= 6
        } else {
            self.in_flow || above.lower_case_words >= 2
        };
        is_running
            && self.is_full()
            && !(self.is_apart
                || is_restyled
                || turns_to_capitals
                || is_outdented
                || self.after.is_indented(self.before)
                || above.text.ends_with([':', '-']))
    }

    /// The cases in a cause title that its words settle, whatever the margins say.
    fn title_line_wraps(&self) -> Option<bool> {
        let (above, below) = (self.before.line(), self.after.line());
        let opening = below.text.split([',', ':']).next().unwrap_or_default();
        let opens_briefly_with = |mark: char| {
            below.text[opening.len()..].starts_with(mark) && opening.split(' ').count() <= 3
        };
        if opens_briefly_with(':')
            && !opening.contains(char::is_numeric)
            && above.lower_case_words < 6
        {
            return Some(false);
        }
        let is_broken_name = (opens_briefly_with(',') || below.text.starts_with("and "))
            && above.text.ends_with(char::is_lowercase)
            && ["Mr. ", "Ms. ", "Mrs. "].iter().any(|title| above.text.contains(title))
            && !opening.contains('.')
            && !below.has_cells;
        let is_long_heading = self.before.share_of_width() > WIDE
            && above.bold
            && below.bold
            && (above.text.contains(" vs ") || above.text.matches(", ").count() >= 3);
        (!self.is_apart && (is_broken_name || is_long_heading)).then_some(true)
    }

    /// The line stops short of a full stop, and the next opens with a capital or a figure.
    fn sentence_goes_on(&self) -> bool {
        let (above, below) = (self.before.line(), self.after.line());
        let words = above.lower_case_words;
        if self.in_title
            && let Some(wraps) = self.title_line_wraps()
        {
            return wraps;
        }
        let is_under_way = self.is_prose() && (words >= 4 || self.in_flow && !self.in_title);
        let goes_on_with_figure =
            below.text.trim_start_matches(['(', '[']).starts_with(|c: char| c.is_ascii_digit())
                && !below.has_cells
                && below.lower_case_words >= 2;
        if is_under_way
            && !self.in_title
            && (goes_on_with_figure || self.before.is_flush() && !self.is_apart)
        {
            return true;
        }
        if ends_mid_phrase(&above.text) {
            let is_name_in_list = above.text.ends_with(['.', '&'])
                || above.text.contains(',') && (below.left - above.left).abs() < ALIGNED;
            return is_under_way
                || !self.is_apart
                    && !below.has_cells
                    && (self.is_prose() || words >= 2 || is_name_in_list);
        }
        if (above.has_cells || below.has_cells) && !is_under_way {
            return false;
        }
        let is_capitals = |line: &Line| {
            line.lower_case_words == 0 && line.text.len() > LINE_OF_CAPITALS && !line.bold
        };
        let is_new_matter =
            self.is_apart && (self.after.is_heading() || below.text.starts_with(['“', '"']));
        let is_listed = words == 0
            && below.text.find(':').is_some_and(|at| at < LONGEST_LABEL)
            && !self.in_flow
            || above.text.split(' ').next() == below.text.split(' ').next() && words < 3;
        if is_new_matter || is_listed {
            false
        } else if self.is_apart {
            is_under_way && self.is_full() && (self.after.is_prose() || self.before.is_flush())
        } else if self.in_title {
            let is_justified = self.before.is_flush()
                && (self.before.share_of_width() > OVER_HALF
                    || (below.left - above.left).abs() < above.size);
            let is_wide = (self.before.share_of_width() > WIDE || is_justified)
                && (words > 0 || !above.text.ends_with(')'));
            self.is_full() && (is_wide && (!above.bold || words >= 1) || self.in_flow && words >= 4)
                || self.in_flow && is_capitals(above) && above.text.len() > FULL_LINE_OF_CAPITALS
        } else {
            self.is_full()
                || is_under_way
                    && above.text.len() > LONGER_THAN_HEADING
                    && !self.after.is_heading()
                    && !above.text.ends_with([';', ')', '-'])
                || self.in_flow && is_capitals(above) && is_capitals(below)
        }
    }
}

fn is_court_over_case(above: &str, below: &str) -> bool {
    above.starts_with("IN THE") && names_court(above) && !case_numbers(below).is_empty()
}

/// A row of dashes or of x's.
fn is_divider(text: &str) -> bool {
    text.len() >= 3
        && !text
            .contains(|c: char| c.is_alphanumeric() && c != 'x' && c != 'X' || c == '”' || c == '"')
}

fn is_contents_entry(text: &str) -> bool {
    text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').ends_with(".....")
        && text.ends_with(|c: char| c.is_ascii_digit())
}
