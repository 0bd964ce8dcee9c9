//! Pictures of pages into positioned text, through the Tesseract program.

pub(crate) mod bitmap;
mod pictures;
mod tsv;

use std::io::Write;
use std::process::Command;
use std::sync::OnceLock;

use crate::layout::page::Page;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::program::{self, Ending};
use bitmap::Bitmap;
pub(crate) use tsv::Reading;

/// A picture is taken to be as wide as an A4 page, in points.
const PAGE_WIDTH: f32 = 595.0;

/// This many clear words show that a page is the right way up.
const FEWEST_SURE_WORDS: usize = 3;

/// Fails unless OCR is allowed and Tesseract is there. `subject` says what needs it.
pub(crate) fn require(enabled: bool, subject: &str) -> Result<()> {
    static INSTALLED: OnceLock<bool> = OnceLock::new();
    let remedy = if !enabled {
        ", and OCR is turned off"
    } else if *INSTALLED.get_or_init(|| Command::new("tesseract").arg("--version").output().is_ok())
    {
        return Ok(());
    } else {
        "; install Tesseract and put it on the PATH: `sudo apt install tesseract-ocr` (Debian, Ubuntu), \
         `brew install tesseract` (macOS) or `winget install UB-Mannheim.TesseractOCR` (Windows)"
    };
    Err(Problem::new("needs_ocr", format!("{subject}{remedy}")))
}

/// The pages of a picture file.
pub(crate) fn file(bytes: &[u8], enabled: bool, subject: &str) -> Result<Vec<Page>> {
    let mut readings = Vec::new();
    let is_decoded = pictures::decode(bytes, |bitmap| {
        require(enabled, subject)?;
        page(bitmap, PAGE_WIDTH).map(|reading| readings.push(reading))
    })?;
    if !is_decoded {
        require(enabled, subject)?;
        readings = tsv::parse(&tesseract(bytes)?, PAGE_WIDTH);
    }
    if readings.iter().filter(|reading| reading.is_legible).count() * 2 < readings.len() {
        return Err(illegible());
    }
    Ok(readings.into_iter().map(Reading::into_page).collect())
}

/// Whether a picture of this size, in points, can hold a line of a judgment.
pub(crate) fn has_room_for_words(width: f32, height: f32) -> bool {
    width >= 130.0 && height >= 8.0
}

/// Whether, without OCR, unread words may be marked and the file still read: they are an extract
/// that a sentence leads in, or a small part of a page, and the typed judgment goes on after them.
pub(crate) fn may_be_marked(is_led_in: bool, is_small: bool, bytes_after: usize) -> bool {
    const BYTES_AFTER_EXTRACT: usize = 300;
    const BYTES_AFTER_SMALL_PART: usize = 3000;
    is_led_in && bytes_after > BYTES_AFTER_EXTRACT
        || is_small && bytes_after > BYTES_AFTER_SMALL_PART
}

/// The width and height, in points, at which a picture shows in a column of text. `None` for a small one.
pub(crate) fn size_on_screen(bytes: &[u8]) -> Option<(f32, f32)> {
    /// A narrower picture, in dots, is a logo or a button.
    const NARROWEST: usize = 480;
    let mut size = None;
    let measure = |bitmap: Bitmap| {
        size = (bitmap.width >= NARROWEST)
            .then(|| (PAGE_WIDTH, PAGE_WIDTH * bitmap.height as f32 / bitmap.width as f32));
        Ok(())
    };
    pictures::decode(bytes, measure).ok().and(size)
}

/// Whether a picture that is printed `width` points wide shows words. `None` if it cannot be decoded.
pub(crate) fn shows_words(bytes: &[u8], width: f32) -> Option<bool> {
    let mut shows = false;
    let is_decoded = pictures::decode(bytes, |bitmap| {
        let scale = bitmap.width as f32 / width;
        shows |= bitmap.shows_words(scale);
        Ok(())
    });
    is_decoded.unwrap_or(false).then_some(shows)
}

/// Reads a page that is `width` points wide, turning it if it is sideways or upside down.
pub(crate) fn page(mut bitmap: Bitmap, width: f32) -> Result<Reading> {
    bitmap.even_light();
    let scale = bitmap.width as f32 / width;
    let sideways = bitmap.turned();
    let ways = [bitmap, sideways];
    let lines = ways.each_ref().map(|way| way.strips_of_lines(scale));
    let mut readings = Vec::new();
    for turns in if lines[1] > 2 * lines[0] { [1, 3, 0, 2] } else { [0, 2, 1, 3] } {
        let way = &ways[turns % 2];
        let file = if turns < 2 { way.file() } else { way.turned().turned().file() };
        let mut reading =
            tsv::parse(&tesseract(&file)?, way.width as f32 / scale).pop().unwrap_or_default();
        reading.page.turns = turns;
        let is_blank = lines == [0, 0] && reading.page.fragments.is_empty();
        if reading.is_legible && (reading.sure_words >= FEWEST_SURE_WORDS || is_blank) {
            return Ok(reading);
        }
        readings.push(reading);
    }
    Ok(readings.into_iter().rev().max_by_key(|reading| reading.sure_words).unwrap_or_default())
}

pub(crate) fn illegible() -> Problem {
    Problem::new("not_english", "the scan is not in English, or is too faint or blurred to read")
}

fn tesseract(image: &[u8]) -> Result<String> {
    let mut input = tempfile::NamedTempFile::new()?;
    input.write_all(image)?;
    let input = input.into_temp_path();
    let mut command = Command::new("tesseract");
    // Mode 6 reads the page as one block. The automatic modes lose paragraph numbers in the margin.
    command.arg(&input).args(["stdout", "-l", "eng", "--psm", "6", "-c", "tessedit_create_tsv=1"]);
    match program::run(command.env("OMP_THREAD_LIMIT", "1"), limits::OCR_PAGE_TIME)? {
        Ending::Done(table) => Ok(table),
        Ending::Failed(errors) => {
            let message = format!("Tesseract failed: {:.300}", errors.trim().replace('\n', " "));
            Err(Problem::new("ocr_failed", message))
        }
        Ending::TooSlow => Err(Problem::new("timeout", "Tesseract took too long over one page")),
    }
}
