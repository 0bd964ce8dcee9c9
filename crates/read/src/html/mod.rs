//! Web pages as browsers save them: the judgment, without the site round it.

mod article;
mod look;
mod page;
mod parse;
mod source;
mod survey;
mod tags;

use peshkar_document::Judgment;

use crate::error_page;
use crate::problem::{Problem, Result};
use crate::prose::draft::Draft;
use crate::prose::paragraphs::{Paragraph, join};
use page::Page;
pub(crate) use source::is_web_archive;

/// A page with a frame and less text than this only shows a judgment that is kept elsewhere.
const SHORTEST_BESIDE_FRAME: usize = 600;

/// `is_misnamed` is for a file that is called a PDF or Word file.
pub(crate) fn read(bytes: &[u8], is_misnamed: bool) -> Result<Judgment> {
    let chosen = |html: &String| {
        let mut page = parse::page(html);
        (article::select(std::mem::take(&mut page.passages), &page.elements), page)
    };
    let length =
        |paragraphs: &[Paragraph]| paragraphs.iter().map(|own| own.text.len()).sum::<usize>();
    let frames = source::pages(bytes)?;
    let (paragraphs, page) =
        frames.iter().rev().map(chosen).max_by_key(|(own, _)| length(own)).unwrap_or_default();
    if page.frames_document && length(&paragraphs) < SHORTEST_BESIDE_FRAME {
        return Err(Problem::empty(
            "the page shows the judgment in a frame, which was not saved with it; save the frame or the PDF",
        ));
    }
    let title = page.title.clone();
    let judgment = finish(paragraphs, page, true)?;
    error_page::check(&title, &judgment.text, is_misnamed).map(|()| judgment)
}

/// All of a page that has no site round it.
pub(crate) fn read_whole(bytes: &[u8]) -> Result<Judgment> {
    let mut page = parse::page(source::pages(bytes)?.first().map_or("", String::as_str));
    let paragraphs = page.passages.drain(..).map(|passage| passage.paragraph).collect();
    finish(paragraphs, page, false)
}

fn finish(paragraphs: Vec<Paragraph>, page: Page, is_reprint: bool) -> Result<Judgment> {
    let (body, layout) = join(paragraphs);
    Draft { body, layout, notes: page.notes, is_reprint }.finish()
}
