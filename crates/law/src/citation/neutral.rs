//! Citations that number a judgment and not a page: the courts' own, and those of databases.

use super::reporters::{self, Style};
use super::standard::{Citation, Cite};
use crate::courts;
use crate::words::{At, Run, Words};

/// The citation that opens at `at`.
pub fn read(words: &Words, at: At) -> Option<Cite> {
    if words.is(at, keys!("manu")) {
        return manupatra(words, at);
    }
    let year = words.year(at)?;
    dashed(words, at, year).or_else(|| courts_own(words, at, year))
}

fn cite(run: Run, text: String, key: String, reporter: String, year: u16) -> Cite {
    let (series, year) = (reporter.clone(), Some(year));
    let citation = Citation { text, key, reporter, series, year, volume: None, is_neutral: false };
    Cite { run, citation, is_listed: true }
}

/// `MANU/SC/0272/2021`.
fn manupatra(words: &Words, at: At) -> Option<Cite> {
    let fits = [1, 3, 5].iter().all(|step| words.mark(at + step) == b'/');
    let (number, year) = (words.number(at + 4)?, words.year(at + 6).filter(|_| fits)?);
    let reporter = format!("MANU/{}", words.raw(at + 2).to_uppercase());
    let text = format!("{reporter}/{number:04}/{year}");
    Some(cite(at..at + 7, text, format!("{reporter}/{number}/{year}"), reporter, year))
}

/// `2019-TIOL-221-SC-CX`, where the court tells one number from another and the branch does not.
fn dashed(words: &Words, at: At, year: u16) -> Option<Cite> {
    let is_dash = |at| words.mark(at) == b'-';
    let (name, style) = is_dash(at + 1).then(|| reporters::series_named(words.raw(at + 2)))??;
    let number = words.number(at + 4).filter(|_| style == Style::Dashed && is_dash(at + 3))?;
    let (mut text, mut end) = (format!("{year}-{name}-{number}"), at + 5);
    let mut key = text.clone();
    while is_dash(end) && words.is_upper(end + 1) && end < at + 11 {
        text = format!("{text}-{}", words.raw(end + 1));
        if end == at + 5 {
            key.clone_from(&text);
        }
        end += 2;
    }
    Some(cite(at..end, text, key, name.into(), year))
}

/// `2024:AHC-LKO:47402-DB`, and the same with slashes, dashes or spaces.
fn courts_own(words: &Words, at: At, year: u16) -> Option<Cite> {
    let separator = words.mark(at + 1);
    let code = words.past(at + 1, keys!(": / -"));
    let name = words.raw(code);
    // Without colons, "2023 KHC 44" is a page of a Kerala reporter.
    let is_plain = matches!(separator, b':' | b'/')
        || words.is_upper(code) && name.ends_with("HC") && reporters::series_named(name).is_none();
    courts::of_code(is_plain.then_some(name)?)?;
    let has_seat = words.mark(code + 1) == b'-' && words.is_letters(code + 2);
    let after = if has_seat { code + 3 } else { code + 1 };
    let digits = words.past(after, keys!(": / -"));
    let number =
        words.number(digits).filter(|_| code == at + 1 || words.mark(after) == separator)?;

    let mut reporter = name.to_uppercase();
    if has_seat {
        reporter = format!("{reporter}-{}", words.raw(code + 2).to_uppercase());
    }
    let has_bench = words.mark(digits + 1) == b'-' && words.is(digits + 2, keys!("db fb"));
    let end = digits + if has_bench { 3 } else { 1 };
    let (text, key) = if reporter == "INSC" {
        (format!("{year} INSC {number}"), format!("{year} INSC {number}"))
    } else {
        let rest: String = (digits..end).map(|at| words.raw(at).to_uppercase()).collect();
        (format!("{year}:{reporter}:{rest}"), format!("{year}:{reporter}:{number}"))
    };
    let mut cite = cite(at..end, text, key, reporter, year);
    cite.citation.is_neutral = true;
    Some(cite)
}
