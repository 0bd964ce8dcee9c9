//! Fragments into rows by their baselines, and rows into lines of text.

use super::page::{FRAGMENT_GAP, Fragment, SMALL_TYPE, WORD_GAP};
use crate::prose::cues::{lower_case_words, starts_with_enumerator};
use crate::prose::setting::Family;

/// Baselines within this many ems are one row's, so that a raised marker stays with its line.
const SAME_ROW: f32 = 0.52;

/// How many ems a second printing is offset at most, and a raised marker is raised at least.
const OVERPRINT: f32 = 0.2;
const RAISED: f32 = 0.12;

/// A tab is this many times wider than any other gap of its line, and in typescript this many ems.
const TAB: f32 = 1.3;

/// The ems between two cells. Justified prose has wide gaps of its own, so it needs more.
const CELL_GAP: f32 = 2.5;
const CELL_GAP_IN_PROSE: f32 = 6.0;

/// A line is bold, italic or typewritten if more than this many tenths of it are.
const MOST_TENTHS: usize = 7;

/// These enclose a raised number until it is known whether a footnote answers to it.
pub(super) const RAISED_START: char = '\u{1}';
pub(super) const RAISED_END: char = '\u{2}';

/// Fragments that stand side by side, from left to right.
pub(super) struct Row {
    pub fragments: Vec<Fragment>,
    pub baseline: f32,
    pub size: f32,
    /// It was moved out of a table, so it stays a line of its own.
    pub in_table: bool,
}

/// A page's rows, from top to bottom.
pub(super) fn rows(mut fragments: Vec<Fragment>) -> Vec<Row> {
    fragments.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut rows: Vec<Row> = Vec::new();
    let mut heaviest = 0.0;
    for fragment in fragments {
        let weight = fragment.size.powi(3) * fragment.text.len().min(4) as f32;
        match rows.last_mut() {
            Some(row)
                if fragment.baseline - row.baseline
                    < SAME_ROW * row.size.max(fragment.size).min(2.0 * row.size) =>
            {
                if weight > heaviest {
                    (heaviest, row.baseline, row.size) = (weight, fragment.baseline, fragment.size);
                }
                row.fragments.push(fragment);
            }
            _ => {
                heaviest = weight;
                rows.push(Row {
                    baseline: fragment.baseline,
                    size: fragment.size,
                    fragments: vec![fragment],
                    in_table: false,
                });
            }
        }
    }
    for row in &mut rows {
        row.fragments.sort_by(|a, b| a.left.total_cmp(&b.left));
        // Bold is sometimes faked by printing twice.
        row.fragments.dedup_by(|b, a| a.text == b.text && b.left - a.left < OVERPRINT * a.size);
    }
    rows
}

impl Row {
    pub fn left(&self) -> f32 {
        self.fragments[0].left
    }

    pub fn right(&self) -> f32 {
        self.fragments.iter().map(|fragment| fragment.right).fold(f32::MIN, f32::max)
    }

    pub fn text(&self) -> String {
        self.fragments.iter().map(|fragment| fragment.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

#[derive(Debug)]
pub(super) struct Line {
    pub text: String,
    pub page: u32,
    pub page_width: f32,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub bold: bool,
    pub italic: bool,
    pub family: Family,
    pub monospaced: bool,
    pub lower_case_words: usize,
    /// Its first word is set off by a tab.
    pub tabbed: bool,
    /// It has cells, as a table's row or a party with its role has.
    pub has_cells: bool,
    /// It is known to be a row of a table.
    pub in_table: bool,
}

impl Line {
    pub fn new(row: Row, page: u32, page_width: f32) -> Self {
        let mut text = String::with_capacity(
            row.fragments.iter().map(|fragment| fragment.text.len() + 1).sum(),
        );
        let (mut right, mut first_gap, mut widest_gap, mut wide_gaps) =
            (row.left(), 0.0f32, 0.0f32, 0);
        for (index, fragment) in row.fragments.iter().enumerate() {
            let gap = (fragment.left - right) / row.size;
            let is_raised = fragment.size < SMALL_TYPE * row.size
                && row.baseline - fragment.baseline > RAISED * row.size;
            let is_ordinal =
                is_raised && matches!(fragment.text.as_str(), "st" | "nd" | "rd" | "th");
            if index == 1
                && !text.contains(' ')
                && (starts_with_enumerator(&text) || text.len() <= 3)
            {
                first_gap = gap;
            } else {
                widest_gap = widest_gap.max(gap);
                wide_gaps += usize::from(gap > FRAGMENT_GAP);
            }
            if index > 0 && (gap > WORD_GAP || fragment.style.in_cell) && !is_ordinal {
                text.push(' ');
            }
            if is_raised {
                push_raised(&mut text, &fragment.text)
            } else {
                text.push_str(&fragment.text)
            }
            right = right.max(fragment.right);
        }
        let tabbed = first_gap > FRAGMENT_GAP
            && first_gap > TAB * widest_gap
            && (first_gap > TAB || !row.fragments[0].monospaced);
        let lower_case_words = lower_case_words(&text);
        let share = |test: fn(&Fragment) -> bool| {
            row.fragments
                .iter()
                .filter(|fragment| test(fragment))
                .map(|fragment| fragment.text.len())
                .sum::<usize>()
                * 10
                > text.len() * MOST_TENTHS
        };
        // Justification widens every gap alike; cells widen only some.
        let is_uneven = wide_gaps == 1 || wide_gaps * 4 < text.matches(' ').count() * 3;
        let has_cells = is_uneven
            && widest_gap > if lower_case_words >= 4 { CELL_GAP_IN_PROSE } else { CELL_GAP };
        let in_table = row.in_table || row.fragments.iter().any(|fragment| fragment.style.in_cell);
        let (bold, monospaced) =
            (share(|fragment| fragment.style.bold), share(|fragment| fragment.monospaced));
        let longest = row.fragments.iter().max_by_key(|fragment| fragment.text.len());
        Self {
            italic: share(|fragment| fragment.style.italic),
            family: longest.map(|fragment| fragment.style.family).unwrap_or_default(),
            text,
            page,
            page_width,
            left: row.left(),
            right,
            baseline: row.baseline,
            size: row.size,
            bold,
            monospaced,
            tabbed,
            lower_case_words,
            has_cells: has_cells || in_table,
            in_table,
        }
    }
}

fn push_raised(text: &mut String, mut raised: &str) {
    let is_marker = |c: char| c.is_ascii_digit() || matches!(c, '*' | '†' | '‡' | '#');
    while let Some(start) = raised.find(is_marker) {
        let end =
            raised[start..].find(|c| !is_marker(c)).map_or(raised.len(), |length| start + length);
        if !(text.ends_with(RAISED_END) && raised[..start].trim() == ",") {
            text.push_str(&raised[..start]);
        }
        text.extend([RAISED_START]);
        text.push_str(&raised[start..end]);
        text.push(RAISED_END);
        raised = &raised[end..];
    }
    text.push_str(raised);
}
