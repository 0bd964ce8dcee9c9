//! PDF: the text layer where there is a usable one, and OCR where there is not.

mod content;
mod covers;
mod deadline;
mod fonts;
mod fragments;
mod gaps;
mod graphics;
mod losses;
mod pictures;
mod scans;
mod state;
mod streams;
mod tags;

use std::sync::Arc;

use hayro_font::hayro_syntax::object::Dict;
use hayro_font::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use memchr::memmem;
use peshkar_document::Judgment;

use crate::layout::page::Page;
use crate::problem::{Problem, Result};
use crate::{language, layout, limits};
use content::Drawn;
use deadline::Guard;

/// A judgment for each case in the file.
pub(crate) fn read(bytes: Vec<u8>, ocr: bool) -> Result<Vec<Judgment>> {
    check_end(&bytes)?;
    deadline::guarded(bytes, limits::PAGE_TIME, |guard| {
        let pdf = open(&guard)?;
        let scanner = scans::Scanner { pdf: &pdf, guard: &guard, enabled: ocr };
        let typed = judgments(scanner.fill_in(gaps::find(draw(&pdf, &guard)?))?);
        if ocr && typed.as_ref().is_err_and(|problem| problem.kind == "gibberish") {
            // A text layer from bad OCR has no passage to blame, but its pages may read well.
            let pages = draw(&pdf, &guard)?.into_iter().map(gaps::whole_page).collect();
            return scanner.fill_in(pages).and_then(judgments).or(typed);
        }
        typed
    })
}

fn judgments(pages: Vec<Page>) -> Result<Vec<Judgment>> {
    if pages.iter().all(|page| page.fragments.is_empty()) {
        return Err(Problem::empty("the PDF has no text on any page"));
    }
    let judgments = layout::judgments(pages)?;
    language::check(&judgments[0].text).map(|()| judgments)
}

fn draw(pdf: &Pdf, guard: &Guard) -> Result<Vec<Drawn>> {
    if pdf.pages().len() > limits::PAGES {
        let message = format!(
            "the PDF has {} pages, more than the limit of {}",
            pdf.pages().len(),
            limits::PAGES
        );
        return Err(Problem::new("too_large", message));
    }
    let (mut fonts, mut streams) = (fonts::Fonts::new(), streams::Streams::default());
    let mut drawn = Vec::with_capacity(pdf.pages().len());
    for page in pdf.pages().iter() {
        guard.allow(limits::PAGE_TIME);
        drawn.push(content::draw(page, &mut fonts, &mut streams, guard)?);
    }
    fonts.check(&mut streams)?;
    streams.check().map(|()| drawn)
}

/// The parser would rebuild what it can of a cut file, and the end of the judgment would be lost unseen.
fn check_end(bytes: &[u8]) -> Result<()> {
    // A server may add a web page after the end, which opens no object.
    let opens_object =
        |tail: &[u8]| memmem::find_iter(tail, b" obj").any(|at| tail[..at].ends_with(b" 0"));
    if memmem::rfind(bytes, b"%%EOF").is_none_or(|at| opens_object(&bytes[at..])) {
        let message = "the PDF is truncated: its end is missing; download or copy it again";
        return Err(Problem::new("damaged", message));
    }
    Ok(())
}

fn open(guard: &Arc<Guard>) -> Result<Pdf> {
    let pdf = Pdf::new(guard.clone()).map_err(|error| match error {
        LoadPdfError::Decryption(
            DecryptionError::PasswordProtected | DecryptionError::UnsupportedAlgorithm,
        ) => Problem::encrypted("PDF"),
        _ => Problem::damaged("PDF", "its pages cannot be found"),
    })?;
    let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id());
    // Without the list, the parser gathers what pages it can find, in any order.
    let list = catalog.and_then(|catalog| catalog.get::<Dict>(b"Pages"));
    let list = list.ok_or_else(|| Problem::damaged("PDF", "its list of pages cannot be found"))?;
    let promised = list.get::<usize>(b"Count").unwrap_or(0);
    if promised > pdf.pages().len() {
        return Err(Problem::damaged(
            "PDF",
            format!("only {} of its {promised} pages can be found", pdf.pages().len()),
        ));
    }
    Ok(pdf)
}
