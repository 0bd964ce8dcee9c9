//! From text placed on pages to the judgment's own words, in reading order.
//!
//! The steps: part the [`cases`], drop [`stamps`], group fragments into [`lines`], drop running [`heads`], part
//! [`columns`], set [`footnotes`] aside, and join lines into [`paragraphs`]. Lengths are in points
//! from the page's top left corner.

mod cases;
mod columns;
mod edges;
mod footnotes;
mod heads;
mod lines;
mod measures;
pub(crate) mod page;
mod paragraphs;
mod placed;
mod stamps;
mod tables;
mod titles;
mod typescript;

use peshkar_document::Judgment;

use crate::problem::Result;
use crate::prose::draft::Draft;
use cases::Case;
use page::{Page, usual_size};
pub(crate) use typescript::typescript;

/// A judgment for each case in the pages.
pub(crate) fn judgments(pages: Vec<Page>) -> Result<Vec<Judgment>> {
    cases::split(pages).into_iter().map(judgment).collect()
}

fn judgment(mut case: Case) -> Result<Judgment> {
    let pages = &mut case.pages;
    let body_size = usual_size(pages.iter().flat_map(|page| &page.fragments));
    stamps::remove(pages, body_size, case.is_order_sheet);
    let mut rows: Vec<_> =
        pages.iter_mut().map(|page| lines::rows(std::mem::take(&mut page.fragments))).collect();
    // A web page that was printed to PDF has its address at the foot.
    let has_address =
        |rows: &Vec<lines::Row>| rows.last().is_some_and(|row| row.text().contains("://"));
    let is_reprint = rows.iter().filter(|rows| !rows.is_empty()).all(has_address);
    heads::remove(&mut rows, &case, body_size);

    let mut notes = footnotes::Notes::default();
    let (mut body, mut stands_alone) = (Vec::new(), Vec::new());
    for (number, (page, rows)) in (case.first_page..).zip(case.pages.iter().zip(rows)) {
        let columns = columns::split(rows, page.width);
        stands_alone.extend(columns.iter().map(|_| page.scanned || columns.len() > 1));
        for mut column in columns {
            tables::stack_parties(&mut column);
            let column = if page.scanned { column } else { tables::join_cells(column) };
            let mut lines: Vec<_> =
                column.into_iter().map(|row| lines::Line::new(row, number, page.width)).collect();
            notes.take_from(&mut lines, &page.rules, body_size);
            body.push(lines);
        }
    }
    let (body, printed) = paragraphs::join(&body);
    let layout = measures::blocks(&printed, &stands_alone);
    Draft { body, layout, notes: notes.into_texts(), is_reprint }.finish()
}
