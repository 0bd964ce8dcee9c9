//! Finds the cause titles on a page.

use super::lines::{Row, rows};
use super::page::Page;
use crate::prose::cues::{is_versus, lower_case_words};
use crate::prose::title_cues::{case_numbers, is_order, is_signature, names_court, names_parties};

/// How many rows of stamps and heads may stand above a cause title.
const ROWS_ABOVE_TITLE: usize = 10;

/// How many rows a site's running title takes.
const HEAD_ROWS: usize = 3;

/// Within how many rows a title names its case and a party.
const TITLE_ROWS: usize = 40;

/// A row with this many lower-case words is running text.
const PROSE_WORDS: usize = 5;

/// A cut this many ems above a baseline falls between two rows.
const ABOVE_BASELINE: f32 = 0.6;

/// A row's words, and the top of its letters.
pub(super) struct TextRow {
    pub text: String,
    pub top: f32,
}

/// A cause title, and the rest of its page.
pub(super) struct Title {
    pub page: usize,
    pub rows: Vec<TextRow>,
    /// The rows above it on its page.
    pub above: Vec<String>,
    /// Whether a web site's copy of a judgment begins here, or has just ended.
    pub is_other_copy: bool,
}

pub(super) fn text_rows(page: &Page) -> Vec<TextRow> {
    let text_row =
        |row: &Row| TextRow { text: row.text(), top: row.baseline - ABOVE_BASELINE * row.size };
    rows(page.fragments.clone()).iter().map(text_row).collect()
}

pub(super) fn is_prose(line: &str) -> bool {
    lower_case_words(line) >= PROSE_WORDS
}

pub(super) fn find(pages: &[Page]) -> Vec<Title> {
    let addresses: Vec<_> = pages.iter().map(address).collect();
    let is_stamped = |index: usize| {
        addresses[index].is_some() && addresses.get(index + 1) == Some(&addresses[index])
    };
    let mut titles = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        let is_other_file =
            index > 0 && addresses[index].is_some() && addresses[index] != addresses[index - 1];
        let may_open = |text: &str| is_versus(text) || names_court(text);
        if !is_other_file && !page.fragments.iter().any(|fragment| may_open(&fragment.text)) {
            continue;
        }
        let mut rows = text_rows(page);
        let head: Vec<&str> =
            rows.iter().take(HEAD_ROWS).flat_map(|row| row.text.split(' ')).collect();
        // A footnote may cite an address too, but not on the next page as well, nor under "A vs B on DATE".
        let is_copy = is_stamped(index) && head.iter().any(|word| is_versus(word))
            || index > 1 && is_stamped(index - 2) && head.contains(&"on")
            || head.contains(&"vs")
                && head.windows(4).any(|four| {
                    four[0] == "on" && four[2].ends_with(',') && four[3].parse::<u16>().is_ok()
                });
        let starts = if is_other_file && is_copy { vec![0] } else { starts(&rows) };
        let follows_copy = index > 1 && is_stamped(index - 2) && addresses[index].is_none();
        let is_other_copy = is_other_file && is_copy || follows_copy && starts.len() == 1;
        let title = |&start: &usize| {
            let own = rows.split_off(start);
            Title {
                page: index,
                rows: own,
                above: rows.iter().map(|row| row.text.clone()).collect(),
                is_other_copy,
            }
        };
        let found: Vec<Title> = starts.iter().rev().map(title).collect();
        titles.extend(found.into_iter().rev());
    }
    titles
}

/// The web address at the foot of a page that was printed from a site.
fn address(page: &Page) -> Option<&str> {
    let lowest = page.fragments.iter().map(|fragment| fragment.baseline).fold(0.0, f32::max);
    let foot = page.fragments.iter().filter(|fragment| fragment.baseline > lowest - fragment.size);
    foot.flat_map(|fragment| fragment.text.split(' ')).find(|word| word.contains("://"))
}

/// The rows at which titles start: at the top of the page, or under another case's signature.
fn starts(rows: &[TextRow]) -> Vec<usize> {
    let is_at_top =
        |at: usize| at < ROWS_ABOVE_TITLE && !rows[..at].iter().any(|row| is_prose(&row.text));
    let mut starts: Vec<usize> = Vec::new();
    for at in (0..rows.len()).filter(|&at| names_court(&rows[at].text)) {
        let since = &rows[starts.last().copied().unwrap_or(0)..at];
        let is_after_text = since.iter().any(|row| is_prose(&row.text) || is_order(&row.text));
        let is_signed =
            || since.iter().rev().take(ROWS_ABOVE_TITLE).any(|row| is_signature(&row.text));
        let mut title = rows[at..].iter().take_while(|row| !is_prose(&row.text));
        if (is_after_text && is_signed() || starts.is_empty() && is_at_top(at))
            && title.any(|row| names_parties(&row.text) || !case_numbers(&row.text).is_empty())
        {
            starts.push(at);
        }
    }
    // The court's name may be a picture, or stand on the first sheet alone.
    if starts.is_empty()
        && (0..rows.len()).take_while(|&at| is_at_top(at)).any(|at| is_versus(&rows[at].text))
    {
        starts.push(0);
    }
    starts
}

impl Title {
    /// Its rows, up to the first of running text.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.text.as_str()).take_while(|line| !is_prose(line))
    }

    pub fn case_number(&self) -> Option<(u32, u32)> {
        self.lines().flat_map(case_numbers).next()
    }

    pub fn names_parties(&self) -> bool {
        self.rows.iter().take(TITLE_ROWS).any(|row| names_parties(&row.text))
    }

    pub fn follows_text(&self) -> bool {
        let is_after_order = || self.above.iter().any(|line| is_order(line));
        let is_signed =
            || self.above.last().is_some_and(|line| is_signature(line) && !line.contains(':'));
        self.above.iter().any(|line| is_prose(line)) || is_after_order() || is_signed()
    }

    pub fn is_record_of_proceedings(&self) -> bool {
        self.lines().any(|line| line.replace(' ', "").contains("RECORDOFPROCEEDINGS"))
    }
}
