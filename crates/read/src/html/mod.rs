//! Web pages as browsers save them: the judgment, without the site round it.

mod article;
mod look;
mod page;
mod parse;
mod source;
mod survey;
mod tags;

use peshkar_document::Judgment;

use crate::problem::{Problem, Result};
use crate::prose::draft::Draft;
use crate::prose::paragraphs::{Paragraph, join};
use crate::{error_page, ocr, pasted};
use page::Page;
use source::Saved;
pub(crate) use source::is_web_archive;

/// A page with a frame and less text than this only shows a judgment that is kept elsewhere.
const SHORTEST_BESIDE_FRAME: usize = 600;

/// `is_misnamed` is for a file that is called a PDF or Word file.
pub(crate) fn read(bytes: &[u8], is_misnamed: bool, ocr: bool) -> Result<Judgment> {
    let chosen = |html: &String| {
        let mut page = parse::page(html);
        (article::select(std::mem::take(&mut page.passages), &page.elements), page)
    };
    let length =
        |paragraphs: &[Paragraph]| paragraphs.iter().map(|own| own.text.len()).sum::<usize>();
    let saved = source::open(bytes)?;
    let (mut paragraphs, page) =
        saved.pages.iter().rev().map(chosen).max_by_key(|(own, _)| length(own)).unwrap_or_default();
    if page.frames_document && length(&paragraphs) < SHORTEST_BESIDE_FRAME {
        return Err(Problem::empty(
            "the page shows the judgment in a frame, which was not saved with it; save the frame or the PDF",
        ));
    }
    read_pictures(&mut paragraphs, &saved, ocr)?;
    let title = page.title.clone();
    let judgment = finish(paragraphs, page, true)?;
    error_page::check(&title, &judgment.text, is_misnamed).map(|()| judgment)
}

/// All of a page that has no site round it.
pub(crate) fn read_whole(bytes: &[u8], ocr: bool) -> Result<Judgment> {
    let saved = source::open(bytes)?;
    let mut page = parse::page(saved.pages.first().map_or("", String::as_str));
    let mut paragraphs: Vec<_> = page.passages.drain(..).map(|passage| passage.paragraph).collect();
    read_pictures(&mut paragraphs, &saved, ocr)?;
    finish(paragraphs, page, false)
}

fn read_pictures(paragraphs: &mut [Paragraph], saved: &Saved, ocr: bool) -> Result<()> {
    for place in 0..paragraphs.len() {
        let bytes = paragraphs[place].picture.as_ref().and_then(|address| saved.picture(address));
        if let Some((size, bytes)) =
            bytes.and_then(|bytes| Some((ocr::size_on_screen(&bytes)?, bytes)))
        {
            paragraphs[place].text =
                pasted::text(&bytes, size, ocr, pasted::is_extract(place, paragraphs))?;
        }
    }
    Ok(())
}

fn finish(paragraphs: Vec<Paragraph>, page: Page, is_reprint: bool) -> Result<Judgment> {
    let (body, layout) = join(paragraphs);
    Draft { body, layout, notes: page.notes, is_reprint }.finish()
}
