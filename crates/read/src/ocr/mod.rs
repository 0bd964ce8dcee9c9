//! Pictures of pages into positioned text, through the Tesseract program.

mod table;

use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::layout::page::Page;
use crate::limits;
use crate::problem::{Problem, Result};
use table::parse;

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

/// The pages of a PNG, JPEG or TIFF file.
pub(crate) fn image(bytes: &[u8]) -> Result<Vec<Page>> {
    let pages = parse(&tesseract(bytes)?);
    if pages.iter().filter(|(_, is_legible)| *is_legible).count() * 2 < pages.len() {
        return Err(illegible());
    }
    Ok(pages.into_iter().map(|(page, _)| page).collect())
}

#[cfg(feature = "pdf")]
pub(crate) struct Bitmap {
    pub width: usize,
    pub grey: Vec<u8>,
}

/// Reads a rendered page, turning it if it was scanned sideways or upside down.
/// Also tells whether any way up was legible as English.
#[cfg(feature = "pdf")]
pub(crate) fn page(mut bitmap: Bitmap) -> Result<(Page, bool)> {
    let mut first = None;
    for _ in 0..4 {
        let (width, height) = (bitmap.width, bitmap.grey.len() / bitmap.width.max(1));
        let file = [format!("P5 {width} {height} 255\n").as_bytes(), &bitmap.grey].concat();
        let (page, is_legible) = parse(&tesseract(&file)?).pop().unwrap_or_default();
        if is_legible {
            return Ok((page, true));
        }
        first.get_or_insert(page);
        let grey = (0..width * height)
            .map(|at| bitmap.grey[(height - 1 - at % height) * width + at / height])
            .collect();
        bitmap = Bitmap { width: height, grey };
    }
    Ok((first.unwrap_or_default(), false))
}

pub(crate) fn illegible() -> Problem {
    Problem::new("not_english", "the scan is not in English, or is too faint or blurred to read")
}

fn tesseract(image: &[u8]) -> Result<String> {
    // Files rather than pipes, so that neither side can block the other.
    let [mut output, mut errors] = [tempfile::tempfile()?, tempfile::tempfile()?];
    let mut input = tempfile::NamedTempFile::new()?;
    input.write_all(image)?;
    let input = input.into_temp_path();
    // Mode 6 reads the page as one block. The automatic modes lose paragraph numbers in the margin.
    let mut child = Command::new("tesseract")
        .arg(&input)
        .args(["stdout", "-l", "eng", "--psm", "6", "-c", "tessedit_create_tsv=1"])
        .env("OMP_THREAD_LIMIT", "1")
        .stdin(Stdio::null())
        .stdout(Stdio::from(output.try_clone()?))
        .stderr(Stdio::from(errors.try_clone()?))
        .spawn()?;
    // Tesseract names each page of a TIFF file on standard error, which restarts the clock.
    let mut progress = (0, Instant::now());
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        let written = errors.metadata()?.len();
        if written != progress.0 {
            progress = (written, Instant::now());
        } else if progress.1.elapsed() > limits::OCR_PAGE_TIME {
            child.kill().and_then(|()| child.wait())?;
            return Err(Problem::new("timeout", "Tesseract took too long over one page"));
        }
        std::thread::sleep(Duration::from_millis(20));
    };
    let (mut bytes, file) = (Vec::new(), if status.success() { &mut output } else { &mut errors });
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    if status.success() {
        Ok(text)
    } else {
        Err(Problem::new(
            "ocr_failed",
            format!("Tesseract failed: {:.300}", text.trim().replace('\n', " ")),
        ))
    }
}
