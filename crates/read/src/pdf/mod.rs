//! PDF: the text layer where there is a usable one, and OCR where there is not.

mod content;
mod fonts;
mod fragments;
mod losses;
mod scans;
mod stack;
mod streams;
mod tags;
mod watchdog;

use hayro_font::hayro_syntax::object::Dict;
use hayro_font::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use memchr::memmem;
use peshkar_document::Judgment;

use crate::problem::{Problem, Result};
use crate::{language, layout, limits};
use watchdog::Watchdog;

pub(crate) fn read(bytes: Vec<u8>, ocr: bool) -> Result<Judgment> {
    watchdog::watched(limits::PAGE_TIME, move |watchdog| extract(bytes, ocr, watchdog))
}

fn extract(bytes: Vec<u8>, ocr: bool, watchdog: &Watchdog) -> Result<Judgment> {
    let pdf = open(bytes)?;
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
        watchdog.allow(limits::PAGE_TIME)?;
        drawn.push(content::draw(page, &mut fonts, &mut streams)?);
    }
    fonts.check(&mut streams)?;
    streams.check()?;
    let has_text_layer = drawn.iter().any(|drawn| !drawn.page.fragments.is_empty());
    let scanner = scans::Scanner { pdf: &pdf, watchdog, enabled: ocr };
    let pages = scanner.fill_in(drawn)?;
    watchdog.allow(limits::PAGE_TIME * (1 + pages.len() as u32 / 1000))?;
    let judgment = layout::judgment(pages);
    if judgment.text.is_empty() {
        return Err(Problem::empty("the PDF has no text on any page"));
    }
    match language::check(&judgment.text) {
        Err(problem) if problem.kind == "gibberish" && has_text_layer => {
            scanner.whole_if_english().ok_or(problem)
        }
        checked => checked.map(|()| judgment),
    }
}

fn open(bytes: Vec<u8>) -> Result<Pdf> {
    // The parser would rebuild what it can of a cut file, and the end of the judgment would be lost unseen.
    let tail = memmem::rfind(&bytes, b"%%EOF").map(|at| &bytes[at..]);
    if tail.is_none_or(|tail| memmem::find(tail, b" obj").is_some()) {
        return Err(Problem::new(
            "damaged",
            "the PDF is truncated: its end is missing; download or copy it again",
        ));
    }
    let pdf = Pdf::new(stack::guarded(bytes)).map_err(|error| match error {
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
