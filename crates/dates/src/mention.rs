//! Finds the dates in a text, by their digits, and tells them from numbers of the same shape.

use peshkar_document::Span;

use crate::Date;
use crate::cursor::Cursor;
use crate::date::{self, ORDINAL_ENDINGS, SEPARATORS};

/// A date where it is written.
#[derive(Debug, Clone)]
pub(crate) struct Mention {
    pub date: Date,
    pub span: Span,
}

/// After these, `4.2.10` or `4/2/2010` numbers something.
#[rustfmt::skip]
const NUMBERING: &[&str] = &[
    "no", "nos", "number", "para", "paras", "paragraph", "paragraphs", "clause", "clauses", "cl",
    "section", "sections", "rule", "rules", "regulation", "article", "item", "exhibit", "ex", "exh",
    "survey", "version", "table", "rs", "pw", "pws", "dw",
];

/// After these, `4.2.10` is a date.
#[rustfmt::skip]
const DATING: &[&str] = &[
    "on", "dated", "dt", "dtd", "date", "from", "to", "till", "until", "upto", "since", "by",
    "before", "after", "between", "f", "e", "of", "was", "is", "for", "and",
];

/// Every date in `text`, in order. A year of two digits is at most `latest`.
pub(crate) fn find(text: &str, latest: u16) -> Vec<Mention> {
    let bytes = text.as_bytes();
    let (mut mentions, mut at) = (Vec::new(), 0);
    while let Some(gap) = bytes[at..].iter().position(u8::is_ascii_digit) {
        let start = at + gap;
        let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let found = mentions.len();
        if matches!(digits, 1 | 2 | 4) {
            read_around(text, start, latest, &mut mentions);
        }
        at = mentions[found..].last().map_or(start + digits, |last: &Mention| last.span.end);
    }
    mentions
}

fn read_around(text: &str, start: usize, latest: u16, mentions: &mut Vec<Mention>) {
    let before = &text[..start];
    let follows_a_date = mentions.last().is_some_and(|last| start - last.span.end <= 1);
    if continues_a_number(before) && !follows_a_date {
        return;
    }
    let (word_start, word) = word_before(before);
    let read = |start: usize| {
        let (date, length) = Date::read_until(&text[start..], latest)?;
        Some(Mention { date, span: start..start + length })
    };
    let is_date = |mention: &Mention| !is_a_number(text, mention, word);
    if let Some(mention) = read(start).filter(is_date) {
        return mentions.push(mention);
    }
    if let Some(shared) = sharing_a_month(text, start, &read) {
        return mentions.extend(shared.into_iter().filter(is_date));
    }
    let is_month = date::month(&mut Cursor { rest: word }).is_some();
    let unpunctuated = || without_marks(text, start).filter(|_| is_one_of(word, DATING));
    mentions.extend(is_month.then(|| read(word_start)).flatten().or_else(unpunctuated));
}

/// "12/13.03.2019", or "12th, 14th and 15th March, 2019".
fn sharing_a_month(
    text: &str,
    start: usize,
    read: &impl Fn(usize) -> Option<Mention>,
) -> Option<Vec<Mention>> {
    let mut cursor = Cursor { rest: &text[start..] };
    let mut days = [0; 4];
    for count in 1..=days.len() {
        days[count - 1] = cursor.number(1..=2)?;
        let is_ordinal = cursor.word(ORDINAL_ENDINGS).is_some();
        let is_slashed = cursor.mark(&['/']).is_some();
        if !is_slashed && !is_ordinal {
            return None;
        }
        cursor.pass(&["and", "to", "or", "the"], &[',', '&', '-']);
        if let Some(last) = read(text.len() - cursor.rest.trim_start().len()) {
            let dates = days[..count].iter().filter_map(|&day| last.date.earlier(day));
            let span = start..last.span.end;
            let mention = |date| Mention { date, span: span.clone() };
            return Some(dates.chain([last.date]).map(mention).collect());
        }
    }
    None
}

/// "4 3 2021", as some collections leave a date when they strip hyphens.
fn without_marks(text: &str, start: usize) -> Option<Mention> {
    let mut cursor = Cursor { rest: &text[start..] };
    let (day, month, year) = (cursor.number(1..=2)?, cursor.number(1..=2)?, cursor.number(4..=4)?);
    Some(Mention {
        date: Date::new(year, month, day)?,
        span: start..text.len() - cursor.rest.len(),
    })
}

/// Whether the digits that follow are the tail of something like `F.14/4/2/2010`.
fn continues_a_number(before: &str) -> bool {
    let mut back = before.chars().rev();
    match (back.next(), back.next()) {
        (Some('/'), Some(earlier)) => earlier.is_alphanumeric(),
        (Some(mark), Some(earlier)) => SEPARATORS.contains(&mark) && earlier.is_ascii_digit(),
        _ => false,
    }
}

/// Whether digits in the shape of a date number a clause or a file.
fn is_a_number(text: &str, mention: &Mention, word_before: &str) -> bool {
    let written = &text[mention.span.clone()];
    if written.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        return false;
    }
    let mut parts = written.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
    let has_full_year = parts.clone().any(|part| part.len() == 4) || parts.clone().count() > 3;
    let mut after = text[mention.span.end..].chars();
    let runs_on =
        matches!(after.next(), Some('/' | '-')) && after.next().is_some_and(char::is_uppercase);
    if is_one_of(word_before, NUMBERING) || runs_on && written.contains('/') {
        return true;
    }
    !has_full_year
        && (written.contains(char::is_whitespace) && !is_one_of(word_before, &DATING[..4])
            || !is_one_of(word_before, DATING) && !parts.any(|part| part.starts_with('0')))
}

/// The word before a place, past its full stop or colon, and where it starts.
pub(crate) fn word_before(before: &str) -> (usize, &str) {
    let end = before.trim_end_matches(|c: char| c.is_whitespace() || ".,:-".contains(c));
    let start = end.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    (start, &end[start..])
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
