//! From text placed on pages to the judgment's own words, in reading order.
//!
//! The steps: drop [`stamps`], group fragments into [`lines`], drop running [`heads`], part
//! [`columns`], set [`footnotes`] aside, and join lines into [`paragraphs`]. Lengths are in points
//! from the page's top left corner.

mod columns;
mod footnotes;
mod heads;
mod lines;
mod paragraphs;
mod placed;
mod stamps;
mod tables;
mod typescript;

use peshkar_document::Judgment;

use crate::prose::Draft;
pub(crate) use typescript::typescript;

/// A gap of this many ems ends a fragment.
pub(crate) const FRAGMENT_GAP: f32 = 0.9;

#[derive(Debug, Default)]
pub(crate) struct Page {
    pub width: f32,
    pub height: f32,
    pub fragments: Vec<Fragment>,
    pub rules: Vec<Rule>,
    /// Whether it came through OCR, so that positions and spellings are rough.
    pub scanned: bool,
}

/// Words of one size, close together on one baseline.
#[derive(Debug, Clone)]
pub(crate) struct Fragment {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub monospaced: bool,
    /// Its place in the order of drawing.
    pub order: usize,
    pub style: Style,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Style {
    pub bold: bool,
    /// Pale or translucent.
    pub faint: bool,
    /// Drawn in a small box of its own, laid over the page.
    pub in_stamp: bool,
    /// The file itself calls it a head, foot or watermark.
    pub tagged_furniture: bool,
    /// It is a whole cell of a table, which may have had several lines.
    pub in_cell: bool,
}

/// A horizontal line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rule {
    pub left: f32,
    pub right: f32,
    pub y: f32,
}

pub(crate) fn judgment(mut pages: Vec<Page>) -> Judgment {
    let body_size = usual_size(pages.iter().flat_map(|page| &page.fragments));
    stamps::remove(&mut pages, body_size);
    let mut rows: Vec<_> =
        pages.iter_mut().map(|page| lines::rows(std::mem::take(&mut page.fragments))).collect();
    // A web page that was printed to PDF has its address at the foot.
    let has_address =
        |rows: &Vec<lines::Row>| rows.last().is_some_and(|row| row.text().contains("://"));
    let is_reprint = rows.iter().all(has_address);
    heads::remove(&mut rows, &pages, body_size);

    let mut notes = footnotes::Notes::default();
    let mut body = Vec::new();
    for (number, (page, rows)) in (1..).zip(pages.iter().zip(rows)) {
        for mut column in columns::split(rows, page.width) {
            tables::stack_parties(&mut column);
            let column = if page.scanned { column } else { tables::join_cells(column) };
            let mut lines: Vec<_> =
                column.into_iter().map(|row| lines::Line::new(row, number)).collect();
            notes.take_from(&mut lines, &page.rules, body_size);
            body.push(lines);
        }
    }
    Draft { body: paragraphs::join(&body), notes: notes.into_texts(), is_reprint }.finish()
}

/// The size in which most of the text is set.
fn usual_size<'a>(fragments: impl IntoIterator<Item = &'a Fragment>) -> f32 {
    let mut bytes_by_half_point = [0; 128];
    for fragment in fragments {
        bytes_by_half_point[((fragment.size * 2.0).round() as usize).min(127)] +=
            fragment.text.len();
    }
    (1..128).max_by_key(|&size| bytes_by_half_point[size]).unwrap_or(24) as f32 / 2.0
}
