//! A day of the calendar, and the ways in which it is written.

use std::fmt;

use crate::cursor::Cursor;

/// A day of the calendar. It prints as `YYYY-MM-DD`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: u16,
    day: u16,
}

#[rustfmt::skip]
const MONTHS: [&str; 24] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];
#[rustfmt::skip]
const ORDINALS: [&str; 20] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth",
    "eighteenth", "nineteenth", "twentieth",
];
#[rustfmt::skip]
const CARDINALS: [&str; 19] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
pub(crate) const ORDINAL_ENDINGS: &[&str] = &["st", "nd", "rd", "th"];
pub(crate) const SEPARATORS: &[char] = &['.', '-', '/', '–', '‐', '‑', '\u{ad}'];
const FILLERS: &[char] = &[',', '.', '-', '/', '–', '‐', '‑', '\u{ad}', '\'', '’'];
const YEARS: std::ops::Range<u16> = 1770..2100;

/// With nothing else to go by, `49` is 2049 and `50` is 1950.
const LATEST_SHORT_YEAR: u16 = 2049;

impl Date {
    /// The date, if the calendar has it.
    pub fn new(year: u16, month: u16, day: u16) -> Option<Self> {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year == 2000);
        let days = match month {
            2 => 28 + u16::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        (YEARS.contains(&year) && (1..=12).contains(&month) && (1..=days).contains(&day))
            .then_some(Self { year, month, day })
    }

    /// The date with which a text starts, in digits or words, and its length in bytes. Digits are
    /// in the Indian order, day first, or in ISO's.
    pub fn read(text: &str) -> Option<(Self, usize)> {
        Self::read_until(text, LATEST_SHORT_YEAR)
    }

    /// The same, where a year of two digits is the last such year up to `latest`.
    pub(crate) fn read_until(text: &str, latest: u16) -> Option<(Self, usize)> {
        let mut cursor = Cursor { rest: text };
        let date = (cursor.attempt(|cursor| in_digits(cursor, latest)))
            .or_else(|| cursor.attempt(|cursor| day_first(cursor, latest)))
            .or_else(|| cursor.attempt(month_first))
            .or_else(|| cursor.attempt(year_first))?;
        Some((date, text.len() - cursor.rest.len()))
    }

    /// The year.
    pub fn year(self) -> u16 {
        self.year
    }

    /// The date as lawyers write it, such as `4 March 2021`.
    pub fn in_words(self) -> String {
        format!("{} {} {}", self.day, MONTHS[usize::from(self.month) - 1], self.year)
    }

    /// An earlier day that shares this one's month, as "12" does in "12/13.03.2019". In
    /// "31/01.04.2019" it lies in the month before.
    pub(crate) fn earlier(self, day: u16) -> Option<Self> {
        match self.month {
            _ if day < self.day => Self::new(self.year, self.month, day),
            _ if self.day > 1 => None,
            1 => Self::new(self.year - 1, 12, day),
            _ => Self::new(self.year, self.month - 1, day),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// `4.3.2021`, `04/03/21`.
fn in_digits(cursor: &mut Cursor, latest: u16) -> Option<Date> {
    let separator = |cursor: &mut Cursor| {
        cursor.mark(SEPARATORS).inspect(|&mark| {
            cursor.mark(&[mark]);
        })
    };
    let (day, first) = (cursor.number(1..=2)?, separator(cursor)?);
    let (month, second) = (cursor.number(1..=2)?, separator(cursor)?);
    let short = |cursor: &mut Cursor| short_year(cursor, latest).filter(|_| first == second);
    let year = cursor.number(4..=4).or_else(|| cursor.attempt(|cursor| split_year(cursor, latest)));
    Date::new(year.or_else(|| cursor.attempt(short))?, month, day)
}

/// `4th day of March, 2021`, `04-Mar-21`, `the fourth of March two thousand and twenty one`.
fn day_first(cursor: &mut Cursor, latest: u16) -> Option<Date> {
    let day = cursor.number(1..=2).or_else(|| spelt(cursor, &ORDINALS))?;
    cursor.word(ORDINAL_ENDINGS);
    cursor.pass(&["day", "of"], FILLERS);
    let month = month(cursor)?;
    let is_joined = cursor.rest.starts_with(['-', '/', '\'', '’']);
    cursor.pass(&["of"], FILLERS);
    let short = |cursor: &mut Cursor| short_year(cursor, latest).filter(|_| is_joined);
    Date::new(year(cursor).or_else(|| cursor.attempt(short))?, month, day)
}

/// `March 4, 2021`.
fn month_first(cursor: &mut Cursor) -> Option<Date> {
    let month = month(cursor)?;
    cursor.pass(&["the"], &['.', ',']);
    let day = cursor.number(1..=2)?;
    cursor.word(ORDINAL_ENDINGS);
    cursor.pass(&[], FILLERS);
    Date::new(year(cursor)?, month, day)
}

/// `2021-03-04`.
fn year_first(cursor: &mut Cursor) -> Option<Date> {
    let year = cursor.number(4..=4)?;
    let mut part = || cursor.mark(&['-']).and_then(|_| cursor.number(2..=2));
    Date::new(year, part()?, part()?)
}

pub(crate) fn month(cursor: &mut Cursor) -> Option<u16> {
    let named = cursor.word(&MONTHS).map(|place| (place - 1) % 12 + 1);
    named.or_else(|| cursor.word(&["sept"]).map(|_| 9))
}

fn year(cursor: &mut Cursor) -> Option<u16> {
    let in_words = |cursor: &mut Cursor| {
        cursor.word(&["two"]).and_then(|_| cursor.word(&["thousand"]))?;
        let rest = cursor.attempt(|cursor| {
            cursor.word(&["and"]);
            spelt(cursor, &CARDINALS)
        });
        Some(2000 + rest.unwrap_or(0))
    };
    cursor.number(4..=4).or_else(|| cursor.attempt(in_words))
}

/// `20 12`, as a PDF's spacing may leave a year.
fn split_year(cursor: &mut Cursor, latest: u16) -> Option<u16> {
    let written = cursor.rest.get(..5).filter(|year| year.matches(' ').count() == 1)?;
    let digits = written.bytes().filter(u8::is_ascii_digit);
    let year = digits.fold(0, |year, digit| year * 10 + u16::from(digit - b'0'));
    cursor.rest = &cursor.rest[written.len()..];
    let runs_on = cursor.rest.starts_with(|c: char| c.is_ascii_digit() || c == '/');
    ((1900..=latest).contains(&year) && !runs_on).then_some(year)
}

/// Two digits that no further number follows, as one does in a clause's number.
fn short_year(cursor: &mut Cursor, latest: u16) -> Option<u16> {
    let digits = cursor.number(2..=2)?;
    let mut next = cursor.rest.chars();
    let runs_on = next.next().is_some_and(|mark| SEPARATORS.contains(&mark) || mark == ':')
        && next.next().is_some_and(|next| next.is_ascii_digit());
    (!runs_on).then(|| latest - (latest - digits) % 100)
}

/// A number in words, such as "twenty-fifth" or "twenty four".
fn spelt(cursor: &mut Cursor, units: &[&str]) -> Option<u16> {
    let Some(tens) = cursor.word(&["twenty", "thirty"]) else {
        return cursor.word(units).or_else(|| cursor.word(&["thirtieth"]).map(|_| 30));
    };
    let unit = cursor.attempt(|cursor| {
        cursor.mark(&['-']);
        cursor.word(&units[..9])
    });
    Some(tens * 10 + 10 + unit.unwrap_or(0))
}
