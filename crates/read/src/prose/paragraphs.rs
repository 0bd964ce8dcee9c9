//! Paragraphs and table cells, as Word and HTML give them, joined into one text.

use peshkar_document::{Block, REDACTED, UNREADABLE};

use super::cues::{is_role, is_versus};
use super::garble::{is_latin_code, is_legacy_font};
use super::setting::{Family, Setting};
use super::symbols;
use super::typing::{Joint, push_plain};

/// A cell longer than this holds paragraphs, not a name or a figure.
const LONGEST_FIELD: usize = 200;

/// A paragraph at least this long shows how the body is set.
const SHORTEST_PROSE: usize = 120;

#[derive(Debug, Default)]
pub(crate) struct Paragraph {
    pub text: String,
    pub cell: Option<Cell>,
    pub setting: Setting,
    /// For a web page's picture, which has no text yet: its address.
    pub picture: Option<String>,
    /// How many bytes more of it are in italics than not, and the same for bold.
    italic_lead: isize,
    bold_lead: isize,
    /// The bytes of the run that gave the setting its size and family.
    longest_run: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    /// Counted through the whole file.
    pub row: usize,
    pub column: usize,
}

/// How a run of text looks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Face<'a> {
    pub font: &'a str,
    /// In points.
    pub size: f32,
    pub italic: bool,
    pub bold: bool,
    /// Whether it is black on black.
    pub redacted: bool,
}

impl Paragraph {
    /// Appends text, with each run of white space as one space.
    pub fn push(&mut self, text: &str) {
        let mut plain = String::with_capacity(text.len());
        push_plain(&mut plain, text);
        for (index, word) in plain.split(' ').enumerate() {
            if index > 0 && !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
                self.text.push(' ');
            }
            self.text.push_str(word);
        }
    }

    /// Appends text as it prints in a face.
    pub fn push_run(&mut self, text: &str, face: Face) {
        let bytes = text.trim().len();
        if bytes > 0 && face.redacted {
            self.push_mark(text, REDACTED);
        } else if is_legacy_font(face.font) && is_latin_code(text) {
            self.push_mark(text, UNREADABLE);
        } else {
            self.push(
                &text.chars().map(|own| symbols::in_font(face.font, own)).collect::<String>(),
            );
        }
        let lead = |holds: bool| if holds { bytes as isize } else { -(bytes as isize) };
        self.italic_lead += lead(face.italic);
        self.bold_lead += lead(face.bold);
        (self.setting.italic, self.setting.bold) = (self.italic_lead > 0, self.bold_lead > 0);
        if bytes > self.longest_run {
            self.longest_run = bytes;
            (self.setting.size, self.setting.family) = (face.size, Family::named(face.font));
        }
    }

    fn push_mark(&mut self, text: &str, mark: &str) {
        if !self.text.trim_end().ends_with(mark) {
            self.push(&text[..text.len() - text.trim_start().len()]);
            self.push(mark);
        }
        self.push(&text[text.trim_end().len()..]);
    }

    pub fn break_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Text that is already mended, such as an embedded file's.
    pub fn finished(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// The text, and how each paragraph of it was set.
pub(crate) fn join(mut paragraphs: Vec<Paragraph>) -> (String, Vec<Block>) {
    move_roles_up(&mut paragraphs);
    paragraphs.retain(|paragraph| !paragraph.text.trim().is_empty());
    let samples = |shortest: usize| -> Vec<_> {
        let long =
            paragraphs.iter().filter(|own| own.text.len() >= shortest && own.setting.size > 0.0);
        long.map(|own| (own.setting, own.text.len())).collect()
    };
    let prose = samples(SHORTEST_PROSE);
    let body = Setting::of_body(&if prose.is_empty() { samples(0) } else { prose });
    let (mut text, mut layout) = (String::new(), Vec::new());
    for (at, paragraph) in paragraphs.iter().enumerate() {
        let before = paragraphs[..at].last();
        text.push_str(match before.map(|before| joint(before, paragraph)) {
            None => "",
            Some(Joint::Wrap) => " ",
            Some(Joint::Line) => "\n",
            Some(Joint::Paragraph) => "\n\n",
        });
        let start = text.len();
        text.push_str(paragraph.text.trim());
        // A table with one cell to a row, or with prose in its cells, only frames the page.
        let table_row = paragraph.text.len() <= LONGEST_FIELD
            && before
                .into_iter()
                .chain(paragraphs.get(at + 1))
                .any(|other| is_beside(paragraph, other));
        let size = if paragraph.setting.size > 0.0 { paragraph.setting.size } else { body.size };
        layout.push(
            Setting { table_row, size, ..paragraph.setting }.against(&body, start..text.len()),
        );
    }
    (text, layout)
}

fn is_beside(a: &Paragraph, b: &Paragraph) -> bool {
    a.cell.zip(b.cell).is_some_and(|(a, b)| a.row == b.row && a.column != b.column)
}

fn joint(before: &Paragraph, after: &Paragraph) -> Joint {
    if before.cell.is_none() || after.cell.is_none() {
        return Joint::Paragraph;
    }
    if is_beside(before, after)
        && before.text.len() <= LONGEST_FIELD
        && !is_versus(&before.text)
        && !is_versus(&after.text)
    {
        Joint::Wrap
    } else if before.text.len().max(after.text.len()) > LONGEST_FIELD {
        Joint::Paragraph
    } else {
        Joint::Line
    }
}

/// Tribunals set the parties side by side, with a row of their roles underneath.
fn move_roles_up(paragraphs: &mut [Paragraph]) {
    const REACH: usize = 40;
    for at in 0..paragraphs.len() {
        let Some(cell) = paragraphs[at].cell.filter(|_| is_role(&paragraphs[at].text)) else {
            continue;
        };
        let near = at.saturating_sub(REACH)..paragraphs.len().min(at + REACH);
        let mut row = paragraphs[near.clone()]
            .iter()
            .filter(|paragraph| paragraph.cell.is_some_and(|other| other.row == cell.row));
        if row.all(|paragraph| paragraph.text.trim().is_empty() || is_role(&paragraph.text)) {
            let is_above = |paragraph: &Paragraph| {
                paragraph
                    .cell
                    .is_some_and(|other| other.row + 1 == cell.row && other.column == cell.column)
            };
            if let Some(party) = (near.start..at).rfind(|&other| {
                is_above(&paragraphs[other]) && !paragraphs[other].text.trim().is_empty()
            }) {
                let role = std::mem::take(&mut paragraphs[at].text);
                paragraphs[party].push(&format!(" {role}"));
            }
        }
    }
}
