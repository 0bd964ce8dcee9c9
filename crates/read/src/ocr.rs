//! Pictures of pages into positioned text, through the Tesseract program.

use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::layout::{FRAGMENT_GAP, Fragment, Page, Style};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::prose::starts_with_enumerator;

#[cfg(feature = "pdf")]
pub(crate) const DOTS_PER_INCH: f32 = 300.0;

/// Tesseract's confidence, out of 100, below which a line is a seal, a signature or handwriting.
const NOISE: f32 = 35.0;

/// Pages of any size are scaled to this width, in points.
const PAGE_WIDTH: f32 = 595.0;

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

struct Word<'a> {
    /// The block, paragraph and line.
    line: [f32; 3],
    left: f32,
    right: f32,
    bottom: f32,
    height: f32,
    confidence: f32,
    text: &'a str,
}

/// Each page of Tesseract's table, and whether it was legible.
fn parse(table: &str) -> Vec<(Page, bool)> {
    let mut pages: Vec<(f32, f32, Vec<Word>)> = Vec::new();
    for row in table.lines() {
        let Some((numbers, text)) = row.rsplit_once('\t') else { continue };
        let numbers: Vec<f32> = numbers.split('\t').flat_map(str::parse).collect();
        let [level, _, block, paragraph, line, _, left, top, width, height, confidence] =
            numbers[..]
        else {
            continue;
        };
        if level == 1.0 {
            pages.push((PAGE_WIDTH / width.max(1.0), height, Vec::new()));
        } else if let Some(&mut (scale, _, ref mut words)) =
            pages.last_mut().filter(|_| !text.trim().is_empty())
        {
            let [left, right, bottom, height] =
                [left, left + width, top + height, height].map(|dots| dots * scale);
            words.push(Word {
                line: [block, paragraph, line],
                left,
                right,
                bottom,
                height,
                confidence,
                text: text.trim(),
            });
        }
    }
    pages.into_iter().map(|(scale, height, words)| lay_out(&words, height * scale)).collect()
}

fn lay_out(words: &[Word], height: f32) -> (Page, bool) {
    let median = |mut values: Vec<f32>| {
        values.sort_by(f32::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or(0.0)
    };
    let mean_confidence =
        |words: &[Word]| words.iter().map(|word| word.confidence).sum::<f32>() / words.len() as f32;
    // A word's box says little about its type size, so a line has the page's size unless its letters are clearly narrower.
    let page_size = (median(words.iter().map(|word| word.height).collect()) * 1.3).max(4.0);
    let letter_width = |words: &[Word]| {
        median(
            words
                .iter()
                .map(|word| (word.right - word.left) / word.text.chars().count() as f32)
                .collect(),
        )
    };
    let usual_width = letter_width(words);
    let mut fragments = Vec::new();
    for line in
        words.chunk_by(|a, b| a.line == b.line).filter(|line| mean_confidence(line) >= NOISE)
    {
        let narrowing = letter_width(line) / usual_width;
        let size = page_size * if narrowing < 0.82 && line.len() >= 3 { 0.8 } else { 1.0 };
        let baseline = median(line.iter().map(|word| word.bottom).collect());
        for part in line.chunk_by(|a, b| b.left - a.right < FRAGMENT_GAP * size) {
            let text = part
                .iter()
                .map(|word| mended(word.text))
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(" ");
            let is_speck = text.is_empty()
                || text.chars().count() <= 3
                    && mean_confidence(part) < 2.0 * NOISE
                    && !(part.len() < line.len() && starts_with_enumerator(&text));
            if !is_speck {
                let (left, right) = (part[0].left, part[part.len() - 1].right);
                fragments.push(Fragment {
                    text,
                    left,
                    right,
                    baseline,
                    size,
                    monospaced: false,
                    order: 0,
                    style: Style::default(),
                });
            }
        }
    }
    let is_sure = |word: &&Word| word.confidence >= 80.0 && word.right - word.left > word.height;
    let long = || words.iter().filter(|word| word.text.len() >= 4);
    let is_legible = long().count() < 5 || long().filter(is_sure).count() * 5 >= long().count() * 2;
    (Page { width: PAGE_WIDTH, height, fragments, rules: Vec::new(), scanned: true }, is_legible)
}

/// Tesseract reads a table's border as a bar, and does not know the rupee sign.
fn mended(word: &str) -> String {
    let word = word.trim_matches('|');
    match word.strip_prefix('%') {
        Some(amount) if amount.starts_with(|c: char| c.is_ascii_digit()) => format!("₹{amount}"),
        _ => word.to_owned(),
    }
}
