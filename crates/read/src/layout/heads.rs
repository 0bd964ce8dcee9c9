//! Running heads and feet, and page numbers: rows at a page's edge that the pages near it repeat.

use peshkar_document::UNREADABLE;

use super::cases::Case;
use super::edges::{EdgeRow, edge_rows, holds_page_number};
use super::lines::{self, Row};
use super::page::{Fragment, Page, SMALL_TYPE};
use crate::prose::cues::has_neutral_citation;

/// Rows within this many ems of one height are level.
const LEVEL: f32 = 0.5;

/// Shares of the page's height from its edge, within which a row needs less and less proof.
const CASE_NUMBER_ZONE: f32 = 0.1;
const DOWNLOAD_STAMP_ZONE: f32 = 0.08;
const SMALL_PRINT_ZONE: f32 = 0.055;
const OUTERMOST_ZONE: f32 = 0.05;

/// A case number in a head has fewer letters than this, and stands this many ems clear of the body.
const CASE_NUMBER_LETTERS: usize = 30;
const CLEAR_OF_BODY: f32 = 2.0;

/// A site's own address is shorter than this, and one that a footnote cites is longer.
const SITE_ADDRESS_BYTES: usize = 45;

/// How many pages before and after are compared. Opinions bound in one file have their own heads.
const NEAR: usize = 4;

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
            .filter(|other| (other.inset - row.inset).abs() < LEVEL * row.size);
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
            || twins >= 1 && depth == 0 && row.inset < OUTERMOST_ZONE * self.pages[page].height
    }

    /// Furniture that shows itself without being repeated, as it must in a file of a page or two.
    fn is_lone(&self, page: usize, depth: usize, row: &Row) -> bool {
        let (edge, next) = (&self.rows[page][depth], self.rows[page].get(depth + 1));
        let inset = edge.inset / self.pages[page].height;
        let is_small = edge.size < SMALL_TYPE * self.body_size;
        let is_tagged =
            page > 0 && row.fragments.iter().all(|fragment| fragment.style.tagged_furniture);
        let is_download_stamp =
            is_small && inset < DOWNLOAD_STAMP_ZONE && is_time_or_address(&row.text());
        let is_in_margin = || {
            is_small
                && inset < SMALL_PRINT_ZONE
                && !row.text().starts_with(|c: char| c.is_ascii_digit())
        };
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
            inset < CASE_NUMBER_ZONE
                && edge.letters.len() < CASE_NUMBER_LETTERS
                && self.rows[0].iter().any(in_title)
                && next.is_some_and(|next| next.inset - edge.inset > CLEAR_OF_BODY * edge.size)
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

/// Footnotes cite web addresses too, but open with their number or run on from a note above.
fn is_time_or_address(text: &str) -> bool {
    text.split(' ').any(|word| {
        word.split(':').filter(|part| part.len() == 2 && part.parse::<u8>().is_ok()).count() == 3
    }) || text.starts_with("http") && text.len() < SITE_ADDRESS_BYTES
}
