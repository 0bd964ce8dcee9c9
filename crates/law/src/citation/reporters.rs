//! The series of law reports in `data/reporters.txt`, and their years in `data/volumes.txt`.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use peshkar_text::{Key, key};
use rustc_hash::FxHashMap;

use crate::table::{rows, words_of};
use crate::words::{At, Words};

/// The order of a citation's parts. The table gives an example of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Round,
    Square,
    Leading,
    Serial,
    Dashed,
}

/// A series' standard name, and its style.
pub type Series<'a> = (&'a str, Style);

#[derive(Default)]
struct Reporters {
    series: FxHashMap<u64, Series<'static>>,
    courts: FxHashMap<u64, &'static str>,
    serial_starts: Vec<Key>,
}

fn extend(hash: u64, word: &str) -> u64 {
    word.bytes().fold(hash, |hash, byte| {
        hash.wrapping_mul(131).wrapping_add(byte.to_ascii_lowercase().into())
    })
}

static REPORTERS: LazyLock<Reporters> = LazyLock::new(|| {
    let mut table = Reporters::default();
    for mut row in rows(include_str!("../../data/reporters.txt")) {
        let style = match row.next() {
            Some("round") => Some(Style::Round),
            Some("square") => Some(Style::Square),
            Some("leading") => Some(Style::Leading),
            Some("serial") => Some(Style::Serial),
            Some("dashed") => Some(Style::Dashed),
            _ => None,
        };
        for names in row {
            let standard = names.split(',').next().unwrap_or(names);
            if style == Some(Style::Serial) {
                // "ITR" is also written "I.T.R."
                let firsts = names.split(',').filter_map(|name| words_of(name).next());
                table.serial_starts.extend(firsts.flat_map(|word| [key(word), key(&word[..1])]));
            }
            for hash in names.split(',').map(|name| words_of(name).fold(0, extend)) {
                match style {
                    Some(style) => drop(table.series.insert(hash, (standard, style))),
                    None => drop(table.courts.insert(hash, standard)),
                }
            }
        }
    }
    table
});

/// The words that open a citation which may have no year, or none near its start.
pub fn keywords() -> Vec<Key> {
    REPORTERS.serial_starts.iter().chain(keys!("manu ilr")).copied().collect()
}

/// The series whose name starts here, and the name's end.
pub fn series_at(words: &Words, at: At) -> Option<(Series<'static>, At)> {
    name_at(words, at, &REPORTERS.series)
}

/// The court or sub-series whose name starts here, and the name's end.
pub fn court_at(words: &Words, at: At) -> Option<(&'static str, At)> {
    name_at(words, at, &REPORTERS.courts)
}

/// The series that one word names.
pub fn series_named(word: &str) -> Option<Series<'static>> {
    REPORTERS.series.get(&extend(0, word)).copied()
}

/// The court that one word names.
pub fn court_named(word: &str) -> Option<&'static str> {
    REPORTERS.courts.get(&extend(0, word)).copied()
}

/// The longest name in a table that starts here, and its end.
fn name_at<T: Copy>(words: &Words, mut at: At, table: &FxHashMap<u64, T>) -> Option<(T, At)> {
    // In small letters, these are far more often words than names.
    const WORDS: &[Key] = keys!(
        "all us supreme crimes scale tax civil criminal tribunal company law labour current recent
         service consumer divorce accident ad ch er ia ex sot cr rent weekly judgments appeal"
    );
    let is_word = || words.is(at, WORDS) || words.size(at) == 1 && words.mark(at + 1) != b'.';
    if words.is_lower(at) && is_word() {
        return None;
    }
    let (mut hash, mut found) = (0, None);
    for _ in 0..8 {
        if !words.is_letters(at) {
            break;
        }
        hash = extend(hash, words.raw(at));
        at = words.past(at + 1, keys!(". &"));
        found = table.get(&hash).map(|&name| (name, at)).or(found);
    }
    found
}

/// Some years of a series, and the volumes that one of those years may have.
pub struct Period {
    pub years: RangeInclusive<u16>,
    pub volumes: RangeInclusive<u32>,
}

static PERIODS: LazyLock<FxHashMap<&str, Vec<Period>>> = LazyLock::new(|| {
    let period = |cell: &str| {
        let (years, volumes) = cell.split_once(' ').unwrap_or((cell, "-"));
        let ((first, last), (least, most)) = (years.split_once('-')?, volumes.split_once('-')?);
        let years = first.parse().ok()?..=last.parse().unwrap_or(u16::MAX);
        Some(Period {
            years,
            volumes: least.parse().unwrap_or(0)..=most.parse().unwrap_or(u32::MAX),
        })
    };
    let table = rows(include_str!("../../data/volumes.txt"));
    table.filter_map(|mut row| Some((row.next()?, row.filter_map(period).collect()))).collect()
});

/// The life of a series, in order, if it is known.
pub fn periods(series: &str) -> Option<&'static [Period]> {
    PERIODS.get(series).map(Vec::as_slice)
}
