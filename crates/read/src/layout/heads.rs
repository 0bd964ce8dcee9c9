//! Running heads and feet, and page numbers: rows at a page's edge that the pages near it repeat.

use peshkar_document::UNREADABLE;

use super::cases::Case;
use super::lines::{self, Row};
use super::page::{Fragment, Page};
use crate::prose::cues::{has_neutral_citation, is_date};

/// How many rows in from each edge may be furniture.
const DEPTH: usize = 7;

/// How many pages before and after are compared. Opinions bound in one file have their own heads.
const NEAR: usize = 4;

/// A row near the top or bottom of a page.
struct EdgeRow {
    index: usize,
    /// Its distance from that edge.
    inset: f32,
    size: f32,
    letters: String,
    /// Its letters and digits, for a rough comparison.
    characters: Vec<u8>,
    numbers: Vec<i64>,
    /// Those that are parts of dates, which never count pages.
    dates: Vec<String>,
    is_repeated: bool,
}

/// The rows near one edge of every page.
struct Edge<'a> {
    is_top: bool,
    pages: &'a [Page],
    rows: Vec<Vec<EdgeRow>>,
    body_size: f32,
}

/// The cause title is no head, though later pages repeat it. Nor is an order that follows it on each sheet.
pub(super) fn remove(rows: &mut [Vec<Row>], case: &Case, body_size: f32) {
    let Case { pages, title_top, is_order_sheet, .. } = case;
    let mut citation = None;
    for is_top in [true, false] {
        let edge_rows =
            rows.iter().zip(pages).map(|(rows, page)| edge_rows(rows, page, is_top)).collect();
        let mut edge = Edge { is_top, pages, rows: edge_rows, body_size };
        edge.mark_repeats();
        for (page, rows) in rows.iter_mut().enumerate() {
            let (furniture, mut index) = (edge.furniture(page, rows), 0..);
            let title_top =
                title_top.filter(|_| is_top && (page == 0 || *is_order_sheet)).unwrap_or(f32::MAX);
            rows.retain_mut(|row| {
                if !furniture.contains(&index.next().unwrap_or_default()) {
                    return true;
                }
                let is_number =
                    || !row.text().contains(char::is_alphabetic) && row.text().len() < 8;
                if row.baseline > title_top && !is_number() || row.text() == UNREADABLE {
                    return true;
                }
                // Courts stamp the neutral citation on every page. It stays once, at the top.
                row.fragments.retain(|fragment| has_neutral_citation(&fragment.text));
                if !row.fragments.is_empty() && (page > 0 || !is_top) {
                    citation.get_or_insert_with(|| row.fragments.remove(0));
                }
                page == 0 && is_top && !row.fragments.is_empty()
            });
        }
    }
    if let (Some(citation), Some(first)) = (citation, rows.first_mut())
        && !first.iter().any(|row| has_neutral_citation(&row.text()))
    {
        let baseline = first.first().map_or(0.0, |row| row.baseline) - 3.0 * citation.size;
        first.splice(..0, lines::rows(vec![Fragment { baseline, ..citation }]));
    }
}

impl Edge<'_> {
    /// The pages near one, each with how many pages on it lies.
    fn near(&self, page: usize) -> impl Iterator<Item = (&[EdgeRow], i64)> {
        let others = (page.saturating_sub(NEAR)..self.pages.len().min(page + NEAR + 1))
            .filter(move |&other| other != page);
        others.map(move |other| (&self.rows[other][..], other as i64 - page as i64))
    }

    fn mark_repeats(&mut self) {
        for (page, Page { scanned, .. }) in self.pages.iter().enumerate() {
            for depth in 0..self.rows[page].len() {
                let row = &self.rows[page][depth];
                let is_repeated = self.near(page).any(|(others, on)| {
                    others.iter().any(|other| row.is_twin(other, on, *scanned))
                });
                self.rows[page][depth].is_repeated = is_repeated;
            }
        }
    }

    /// The indices of a page's rows that are furniture.
    fn furniture(&self, page: usize, rows: &[Row]) -> Vec<usize> {
        let (mut furniture, mut passed) = (Vec::new(), Vec::new());
        for (depth, edge) in self.rows[page].iter().enumerate() {
            let row = &rows[edge.index];
            if holds_page_number(row, edge, page, &self.pages[page], passed.len()) {
                // Only a head can stand above the page's number.
                furniture
                    .extend(passed.extract_if(.., |_| self.is_top && page > 0).chain([edge.index]));
            } else if self.is_running(page, depth)
                || self.is_drifting(page, depth)
                || self.is_lone(page, depth, row)
            {
                furniture.push(edge.index);
            } else {
                passed.push(edge.index);
            }
            if passed.len() > 1 {
                break;
            }
        }
        furniture
    }

    /// A line of the body can recur by chance, but then other body lines share its height.
    fn is_running(&self, page: usize, depth: usize) -> bool {
        let row = &self.rows[page][depth];
        let level = self
            .near(page)
            .flat_map(|(others, _)| others)
            .filter(|other| (other.inset - row.inset).abs() < 0.5 * row.size);
        let (repeated, all) = level.fold((1, 1), |(repeated, all), other| {
            (repeated + usize::from(other.is_repeated), all + 1)
        });
        row.is_repeated
            && repeated * 3 >= all * 2
            && (repeated > 2 || self.pages.len() <= 5 || depth == 0)
    }

    /// A head that was typed by hand on each page drifts up and down.
    fn is_drifting(&self, page: usize, depth: usize) -> bool {
        let row = &self.rows[page][depth];
        let twins = self
            .near(page)
            .filter(|(others, on)| {
                others.get(depth).is_some_and(|other| row.has_words_of(other, *on))
            })
            .count();
        twins >= 2 && twins * 4 >= self.near(page).count() * 3
            || twins >= 1 && depth == 0 && row.inset < 0.05 * self.pages[page].height
    }

    /// Furniture that shows itself without being repeated, as it must in a file of a page or two.
    fn is_lone(&self, page: usize, depth: usize, row: &Row) -> bool {
        let (edge, next) = (&self.rows[page][depth], self.rows[page].get(depth + 1));
        let inset = edge.inset / self.pages[page].height;
        let is_small = edge.size < 0.9 * self.body_size;
        let is_tagged =
            page > 0 && row.fragments.iter().all(|fragment| fragment.style.tagged_furniture);
        let is_download_stamp = is_small && inset < 0.08 && is_time_or_address(&row.text());
        let is_in_margin =
            || is_small && inset < 0.055 && !row.text().starts_with(|c: char| c.is_ascii_digit());
        let echoes_title = || {
            next.is_some_and(|next| {
                next.size > edge.size
                    && next.letters.len() > 5
                    && edge.letters.starts_with(&next.letters)
            })
        };
        let repeats_case_number = || {
            let in_title = |other: &EdgeRow| {
                edge.numbers.len() >= 2 && other.numbers.starts_with(&edge.numbers[..2])
            };
            inset < 0.1
                && edge.letters.len() < 30
                && self.rows[0].iter().any(in_title)
                && next.is_some_and(|next| next.inset - edge.inset > 2.0 * edge.size)
        };
        is_tagged
            || is_download_stamp
            || match self.pages.len() {
                1 => is_in_margin() || self.is_top && depth == 0 && echoes_title(),
                2 => self.is_top && page == 1 && repeats_case_number(),
                _ => false,
            }
    }
}

fn edge_rows(rows: &[Row], page: &Page, is_top: bool) -> Vec<EdgeRow> {
    let edge_row = |depth: usize| {
        let index = if is_top { depth } else { rows.len() - 1 - depth };
        let Row { baseline, size, .. } = rows[index];
        let text = rows[index].text();
        let numbers =
            text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).take(32).collect();
        let letters = text.chars().filter(|c| c.is_alphabetic()).take(200).collect();
        let characters = text.bytes().filter(u8::is_ascii_alphanumeric).take(120).collect();
        EdgeRow {
            characters,
            dates: text
                .split(' ')
                .filter(|word| is_date(word) && !word.contains(char::is_alphabetic))
                .map(str::to_owned)
                .collect(),
            index,
            inset: if is_top { baseline } else { page.height - baseline },
            size,
            letters,
            numbers,
            is_repeated: false,
        }
    };
    (0..rows.len().min(DEPTH))
        .map(edge_row)
        .take_while(|row| row.inset < 0.27 * page.height)
        .collect()
}

impl EdgeRow {
    /// Whether another page's row is this one again, with only its page number moved on.
    fn is_twin(&self, other: &Self, pages_on: i64, rough: bool) -> bool {
        if (self.inset - other.inset).abs() > self.size * if rough { 3.0 } else { 1.0 } {
            return false;
        }
        if rough && self.characters.len() >= 8 {
            let shared = self
                .characters
                .windows(2)
                .filter(|pair| other.characters.windows(2).any(|own| own == *pair));
            return shared.count() * 10
                >= (self.characters.len().max(other.characters.len()) - 1) * 7;
        }
        self.has_words_of(other, pages_on)
    }

    fn has_words_of(&self, other: &Self, pages_on: i64) -> bool {
        let moves_on = |(own, later): (&i64, &i64)| own == later || later - own == pages_on;
        self.letters == other.letters
            && self.dates == other.dates
            && self.numbers.len() == other.numbers.len()
            && self.numbers.iter().zip(&other.numbers).all(moves_on)
    }
}

/// For short files, where nothing repeats: "2", "- 2 -" or "Page 2 of 3", alone or ending a row.
fn holds_page_number(
    row: &Row,
    edge: &EdgeRow,
    index: usize,
    page: &Page,
    rows_outside: usize,
) -> bool {
    let is_number = |text: &str| {
        let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_filler = |word: &&str| {
            ["page", "no", "of"].iter().any(|filler| word.eq_ignore_ascii_case(filler))
        };
        words.find(|word| !is_filler(word)).is_some_and(|word| word.parse() == Ok(index + 1))
            && words
                .filter(|word| !is_filler(word))
                .all(|total| total.parse::<usize>().is_ok_and(|total| total > index))
    };
    let last = &row.fragments[row.fragments.len() - 1];
    let is_initialled = page.scanned
        && rows_outside == 0
        && edge.letters.len() <= 6
        && edge.numbers == [index as i64 + 1]
        && row.left() > 0.3 * page.width;
    let is_worded = last.text.contains(" of ") || last.text.starts_with("Page");
    if is_initialled || edge.letters.len() <= 8 && is_number(&row.text()) {
        edge.inset < 0.18 * page.height && (rows_outside == 0 || row.left() > 0.3 * page.width)
    } else {
        is_number(&last.text)
            && last.left > 0.45 * page.width
            && edge.inset < page.height * if is_worded { 0.2 } else { 0.08 }
    }
}

/// Footnotes cite web addresses too, but open with their number or run on from a note above.
fn is_time_or_address(text: &str) -> bool {
    text.split(' ').any(|word| {
        word.split(':').filter(|part| part.len() == 2 && part.parse::<u8>().is_ok()).count() == 3
    }) || text.starts_with("http") && text.len() < 45
}
