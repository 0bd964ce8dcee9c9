//! Reads dates, in digits or in words.

use peshkar_text::Key;

use crate::words::{At, Words};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    year: u16,
    month: u32,
    day: u32,
}

const MONTHS: &[Key] = keys!(
    "january february march april may june july august september october november december
     jan feb mar apr may jun jul aug sep oct nov dec"
);
const ORDINALS: &[Key] = keys!(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
     fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
);
const CARDINALS: &[Key] = keys!(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
     sixteen seventeen eighteen nineteen"
);

fn place_in(words: &Words, at: At, list: &[Key]) -> Option<u32> {
    let key = words.key(at);
    list.iter().position(|&word| word == key).map(|index| index as u32 + 1)
}

fn month_at(words: &Words, at: At) -> Option<u32> {
    place_in(words, at, MONTHS)
        .map(|place| (place - 1) % 12 + 1)
        .or(words.is(at, keys!("sept")).then_some(9))
}

/// A number in words, such as "twenty-fifth" or "twenty four", and its end.
fn spelt(words: &Words, at: At, units: &[Key]) -> Option<(u32, At)> {
    let tens = place_in(words, at, keys!("twenty thirty")).map_or(0, |place| place * 10 + 10);
    let unit = if tens > 0 { words.past(at + 1, keys!("-")) } else { at };
    match place_in(words, unit, units) {
        Some(value) => Some((tens + value, unit + 1)),
        None if words.is(at, keys!("thirtieth")) => Some((30, at + 1)),
        None => (tens > 0).then_some((tens, at + 1)),
    }
}

fn year_at(words: &Words, at: At) -> Option<(u16, At)> {
    if words.reads(at, keys!("two thousand")) {
        let (rest, end) =
            spelt(words, words.past(at + 2, keys!("and")), CARDINALS).unwrap_or((0, at + 2));
        return Some((2000 + rest as u16, end));
    }
    words.year(at).map(|year| (year, at + 1))
}

/// The date that starts here, and its end. Digits are in the Indian order: day, month, year.
pub fn read(words: &Words, at: At) -> Option<(Date, At)> {
    let past_ordinal = |at| words.past(at, keys!("st nd rd th"));
    let (day, month, next) = if words.is_digits(at) {
        let day = words.number(at).filter(|_| words.size(at) <= 2)?;
        if words.is(at + 1, keys!(". .. - /")) && words.is_digits(at + 2) {
            words.is(at + 3, keys!(". .. - /")).then_some((day, words.number(at + 2)?, at + 4))?
        } else {
            let month = words.past_all(past_ordinal(at + 1), keys!("day of - / , ."));
            (day, month_at(words, month)?, month + 1)
        }
    } else if !words.is_letters(at) {
        return None;
    } else if let Some(month) = month_at(words, at) {
        let day = words.past_all(at + 1, keys!(". , the"));
        (words.number(day)?, month, past_ordinal(day + 1))
    } else {
        let (day, end) = spelt(words, at, ORDINALS)?;
        let month = words.past_all(end, keys!("day of"));
        (day, month_at(words, month)?, month + 1)
    };
    let short_year = || {
        let is_short = next == at + 4
            && words.is_digits(at + 2)
            && words.key(at + 1) == words.key(at + 3)
            && words.size(next) == 2;
        let year = words
            .number(next)
            .filter(|_| is_short && !(words.is_mark(next + 1) && words.touches(next + 2)))?
            as u16;
        Some((year + if year < 50 { 2000 } else { 1900 }, next + 1))
    };
    let (year, end) = year_at(words, words.past_all(next, keys!(", - / ."))).or_else(short_year)?;
    let days = match month {
        2 if year % 4 == 0 => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    ((1..=12).contains(&month) && (1..=days).contains(&day))
        .then_some((Date { year, month, day }, end))
}

/// As `YYYY-MM-DD`.
impl std::fmt::Display for Date {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
