//! Reads a date at a token.

pub use peshkar_dates::Date;

use crate::words::{At, Words};

/// The date that starts here, and its end.
pub fn read(words: &Words, at: At) -> Option<(Date, At)> {
    let start = Some(words.span(&(at..at + 1))).filter(|span| !span.is_empty())?.start;
    let (date, length) = Date::read(&words.document.text[start..])?;
    Some((date, words.at_offset(start + length)))
}
