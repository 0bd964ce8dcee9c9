//! The rows near a page's top or bottom, how they compare with another page's, and which hold its number.

use super::lines::Row;
use super::page::Page;
use crate::prose::cues::is_date;

/// How many rows in from each edge may be furniture.
const DEPTH: usize = 7;

/// Shares of the page's height from its edge. Any furniture lies within the first.
const EDGE_ZONE: f32 = 0.27;
const WORDED_NUMBER_ZONE: f32 = 0.2;
const NUMBER_ZONE: f32 = 0.18;
const TRAILING_NUMBER_ZONE: f32 = 0.08;

/// Shares of the page's width from its left. A paragraph's number stands before the first.
const OFF_MARGIN: f32 = 0.3;
const RIGHT_HALF: f32 = 0.45;

/// How many ems a head may move from page to page.
const DRIFT: f32 = 1.0;
const SCANNED_DRIFT: f32 = 3.0;

/// Scanned rows of at least this length are the same if they share this many of their pairs of characters.
const FEWEST_CHARACTERS: usize = 8;
const SHARED_PERCENT: usize = 70;

/// How much of a row is compared.
const MOST_NUMBERS: usize = 32;
const MOST_LETTERS: usize = 200;
const MOST_CHARACTERS: usize = 120;

/// The letters that OCR makes of a judge's initials beside the page's number.
const MOST_INITIALS: usize = 6;

/// A row near the top or bottom of a page.
pub(super) struct EdgeRow {
    pub index: usize,
    /// Its distance from that edge.
    pub inset: f32,
    pub size: f32,
    pub letters: String,
    /// Its letters and digits, for a rough comparison.
    characters: Vec<u8>,
    pub numbers: Vec<i64>,
    /// Those that are parts of dates, which never count pages.
    dates: Vec<String>,
    pub is_repeated: bool,
}

pub(super) fn edge_rows(rows: &[Row], page: &Page, is_top: bool) -> Vec<EdgeRow> {
    let edge_row = |depth: usize| {
        let index = if is_top { depth } else { rows.len() - 1 - depth };
        let Row { baseline, size, .. } = rows[index];
        let text = rows[index].text();
        let numbers = text
            .split(|c: char| !c.is_ascii_digit())
            .flat_map(str::parse)
            .take(MOST_NUMBERS)
            .collect();
        let letters = text.chars().filter(|c| c.is_alphabetic()).take(MOST_LETTERS).collect();
        let characters =
            text.bytes().filter(u8::is_ascii_alphanumeric).take(MOST_CHARACTERS).collect();
        EdgeRow {
            characters,
            dates: text
                .split(' ')
                .filter(|word| is_date(word) && !word.contains(char::is_alphabetic))
                .map(str::to_owned)
                .collect(),
            index,
            inset: if is_top { baseline } else { page.height - baseline },
            size,
            letters,
            numbers,
            is_repeated: false,
        }
    };
    (0..rows.len().min(DEPTH))
        .map(edge_row)
        .take_while(|row| row.inset < EDGE_ZONE * page.height)
        .collect()
}

impl EdgeRow {
    /// Whether another page's row is this one again, with only its page number moved on.
    pub fn is_twin(&self, other: &Self, pages_on: i64, rough: bool) -> bool {
        if (self.inset - other.inset).abs() > self.size * if rough { SCANNED_DRIFT } else { DRIFT }
        {
            return false;
        }
        if rough && self.characters.len() >= FEWEST_CHARACTERS {
            let shared = self
                .characters
                .windows(2)
                .filter(|pair| other.characters.windows(2).any(|own| own == *pair));
            return shared.count() * 100
                >= (self.characters.len().max(other.characters.len()) - 1) * SHARED_PERCENT;
        }
        self.has_words_of(other, pages_on)
    }

    pub fn has_words_of(&self, other: &Self, pages_on: i64) -> bool {
        let moves_on = |(own, later): (&i64, &i64)| own == later || later - own == pages_on;
        self.letters == other.letters
            && self.dates == other.dates
            && self.numbers.len() == other.numbers.len()
            && self.numbers.iter().zip(&other.numbers).all(moves_on)
    }
}

/// For short files, where nothing repeats: "2", "- 2 -" or "Page 2 of 3", alone or ending a row.
pub(super) fn holds_page_number(
    row: &Row,
    edge: &EdgeRow,
    index: usize,
    page: &Page,
    rows_outside: usize,
) -> bool {
    let is_number = |text: &str| {
        let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_filler = |word: &&str| {
            ["page", "no", "of"].iter().any(|filler| word.eq_ignore_ascii_case(filler))
        };
        words.find(|word| !is_filler(word)).is_some_and(|word| word.parse() == Ok(index + 1))
            && words
                .filter(|word| !is_filler(word))
                .all(|total| total.parse::<usize>().is_ok_and(|total| total > index))
    };
    let last = &row.fragments[row.fragments.len() - 1];
    let is_initialled = page.scanned
        && rows_outside == 0
        && edge.letters.len() <= MOST_INITIALS
        && edge.numbers == [index as i64 + 1]
        && row.left() > OFF_MARGIN * page.width;
    let is_worded = last.text.contains(" of ") || last.text.starts_with("Page");
    if is_initialled || edge.letters.len() <= "PageNoof".len() && is_number(&row.text()) {
        edge.inset < NUMBER_ZONE * page.height
            && (rows_outside == 0 || row.left() > OFF_MARGIN * page.width)
    } else {
        is_number(&last.text)
            && last.left > RIGHT_HALF * page.width
            && edge.inset
                < page.height * if is_worded { WORDED_NUMBER_ZONE } else { TRAILING_NUMBER_ZONE }
    }
}
