//! Tesseract's table of words into pages of fragments.

use peshkar_document::UNREADABLE;

use crate::layout::page::{FRAGMENT_GAP, Fragment, Page};
use crate::prose::cues::starts_with_enumerator;

/// Tesseract's confidence, out of 100, below which a line is a seal, a signature or handwriting.
const NOISE: f32 = 35.0;

/// A doubtful line of this many words is writing that could not be read, such as Hindi.
const WORDS_OF_A_LINE: usize = 6;

/// What Tesseract made of a page.
#[derive(Default)]
pub(crate) struct Reading {
    pub page: Page,
    /// Whether it was sure of enough words for the page to be English, and the right way up.
    pub is_legible: bool,
    pub sure_words: usize,
}

impl Reading {
    /// The page, with only a mark on it if it was illegible.
    pub fn into_page(self) -> Page {
        let Page { width, height, .. } = self.page;
        let mark = || {
            vec![Fragment::plain(UNREADABLE.into(), 0.2 * width, 0.8 * width, height / 2.0, 12.0)]
        };
        if self.is_legible { self.page } else { Page { fragments: mark(), ..self.page } }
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

/// Each page of Tesseract's table, scaled to a width in points.
pub(super) fn parse(table: &str, page_width: f32) -> Vec<Reading> {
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
            pages.push((page_width / width.max(1.0), height, Vec::new()));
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
    pages
        .into_iter()
        .map(|(scale, height, words)| lay_out(&words, page_width, height * scale))
        .collect()
}

fn lay_out(words: &[Word], width: f32, height: f32) -> Reading {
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
    for line in words.chunk_by(|a, b| a.line == b.line) {
        let narrowing = letter_width(line) / usual_width;
        let size = page_size * if narrowing < 0.82 && line.len() >= 3 { 0.8 } else { 1.0 };
        let baseline = median(line.iter().map(|word| word.bottom).collect());
        if mean_confidence(line) < NOISE {
            let (left, right) = (line[0].left, line[line.len() - 1].right);
            let is_writing =
                line.iter().filter(|word| word.text.len() > 2).count() >= WORDS_OF_A_LINE;
            fragments.extend(
                is_writing
                    .then(|| Fragment::plain(UNREADABLE.into(), left, right, baseline, page_size)),
            );
            continue;
        }
        for part in line.chunk_by(|a, b| b.left - a.right < FRAGMENT_GAP * size) {
            let text = part
                .iter()
                .enumerate()
                .map(|(at, word)| mended(word.text, part.get(at + 1).map_or("", |next| next.text)))
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(" ");
            let is_speck = text.is_empty()
                || text.chars().count() <= 3
                    && mean_confidence(part) < 2.0 * NOISE
                    && !(part.len() < line.len() && starts_with_enumerator(&text));
            if !is_speck {
                let (left, right) = (part[0].left, part[part.len() - 1].right);
                fragments.push(Fragment::plain(text, left, right, baseline, size));
            }
        }
    }
    let is_sure = |word: &&Word| word.confidence >= 80.0 && word.right - word.left > word.height;
    let long = || words.iter().filter(|word| word.text.len() >= 4);
    let is_legible = long().count() < 5 || long().filter(is_sure).count() * 5 >= long().count() * 2;
    Reading {
        page: Page { width, height, fragments, scanned: true, ..Page::default() },
        is_legible,
        sure_words: long().filter(is_sure).count(),
    }
}

/// Tesseract reads a table's border as a bar, and the judge's "I" too. It does not know the rupee sign.
fn mended(word: &str, next: &str) -> String {
    if word == "|" && next.starts_with(char::is_lowercase) {
        return "I".into();
    }
    let word = word.trim_matches('|');
    match word.strip_prefix('%') {
        Some(amount) if amount.starts_with(|c: char| c.is_ascii_digit()) => format!("₹{amount}"),
        _ => word.to_owned(),
    }
}
