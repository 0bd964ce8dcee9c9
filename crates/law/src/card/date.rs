//! Reads a date at a token.

pub use peshkar_dates::Date;

use crate::words::{At, Words};

/// The date that starts here, and its end.
pub fn read(words: &Words, at: At) -> Option<(Date, At)> {
    // Most words are spared the parser: a date opens with a number, a month or "Twenty-first".
    let ending = words.raw(at).get(words.size(at).saturating_sub(2)..).unwrap_or_default();
    let may_open = words.is_digits(at)
        || words.is_letters(at)
            && words.size(at) > 2
            && ((at + 1..at + 4).any(|at| words.is_digits(at))
                || ["st", "nd", "rd", "th", "ty"].iter().any(|it| it.eq_ignore_ascii_case(ending)));
    let start = Some(words.span(&(at..at + 1))).filter(|_| may_open)?.start;
    let (date, length) = Date::read(&words.document.text[start..])?;
    Some((date, words.at_offset(start + length)))
}
