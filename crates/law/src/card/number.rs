//! The numbers of the cases decided, as against those of the cases below.

use peshkar_text::{Key, section, terms::VERSUS};
use rustc_hash::FxHashSet;

use super::lines::{Labelled, Region};
use super::table::TABLE;
use super::{Answer, date};
use crate::words::{At, Run, Words};

const BEFORE_TYPE: &[Key] = keys!(section(TABLE, "before a case type"));
const NOT_CASES: &[Key] = keys!(section(TABLE, "not cases"));
const BELOW: &[Key] = keys!(section(TABLE, "below"));
const LEAVE: &[Key] = keys!(section(TABLE, "leave"));

pub fn find(words: &Words, title: &[Labelled]) -> Vec<Answer> {
    let lines = |region| {
        let runs = title.chunk_by(|a, b| a.label == b.label);
        runs.filter(move |lines| lines[0].label.region() == region)
    };
    let mut numbers: Vec<Run> =
        lines(Region::Number).flat_map(|own| with_years(words, own)).collect();
    if numbers.is_empty() {
        let heading = lines(Region::Number).chain(lines(Region::Below));
        let mut printed =
            heading.flat_map(|lines| lines.chunk_by(|_, next| !next.phrase.before.is_line()));
        numbers.extend(printed.find_map(|line| up_to_year(words, line)));
    }
    if numbers.is_empty() {
        let below = lines(Region::Below).flat_map(|below| with_years(words, below));
        numbers.extend(below.filter(|run| words.any(run.clone(), LEAVE)));
    }
    let mut seen = FxHashSet::default();
    numbers.retain(|run| {
        seen.insert(run.clone().filter_map(|at| words.number(at)).collect::<Vec<_>>())
    });
    numbers.into_iter().map(|run| Answer::written(words, run)).collect()
}

fn with_years(words: &Words, lines: &[Labelled]) -> Vec<Run> {
    let (mut floor, end) = (0, lines[lines.len() - 1].phrase.run.end);
    let is_year = |&at: &At| {
        words.year(at).is_some()
            && words.is(at - 1, keys!("of / - )"))
            && !(words.is_mark(at + 1) && words.year(at + 2).is_some())
    };
    let number = |year: At| ending_at(words, year, floor).inspect(|_| floor = year + 1);
    (lines[0].phrase.run.start..end).filter(is_year).filter_map(number).collect()
}

/// "Suit No. 194/12" or "CP No.4/Chd/Pb/2019": a line up to a stroke and a year.
fn up_to_year(words: &Words, line: &[Labelled]) -> Option<Run> {
    let is_dated = |&end: &At| {
        words.is_digits(end - 1)
            && matches!(words.size(end - 1), 2 | 4)
            && words.mark(end - 2) == b'/'
            && (words.is_digits(end - 3) || words.year(end - 1).is_some())
    };
    let run = line[0].phrase.run.start..line.iter().map(|it| it.phrase.run.end).find(is_dated)?;
    let is_case = words.is_capital(run.start)
        && !words.any(run.clone(), NOT_CASES)
        && !words.any(run.clone(), BELOW);
    is_case.then_some(run)
}

/// "Crl.A. Nos. 12-14 of 2019", "W.P.(C) 1294/2022", "ITA No.2207/Bang/2024" or "CRA-S-3231-2024".
fn ending_at(words: &Words, year: At, floor: At) -> Option<Run> {
    // The bench stands between number and year: "12/Mum/2019", "12(AHM)2019" or "12/(MB)/2019".
    let bench = words.word_before(year);
    let has_bench =
        words.is_letters(bench) && words.is(bench - 1, keys!("/ (")) && words.touches(bench);
    let mut at = if has_bench { words.word_before(bench) } else { year - 2 };
    at -= At::from(words.is_initial(at) && words.touches(at) && words.is_digits(at - 1));
    // A table of appeals gives the type once, in its heading.
    if has_bench
        && words.opens_line(at - 2)
        && words.is_digits(at - 2)
        && words.mark(at - 1) == b'.'
    {
        return Some(at..year + 1);
    }
    if !words.is_digits(at) || date::read(words, at - 2).is_some() {
        return None;
    }
    while at - 2 >= floor
        && words.is(at - 1, keys!("- , & and to"))
        && words.is_digits(at - 2)
        && words.year(at - 2).is_none_or(|_| !words.is(at - 3, keys!("of /")))
    {
        at -= 2;
    }
    let number = at;
    let (mut start, mut at) = (number, number - 1);
    while at >= floor.max(number - 24) {
        let has_type =
            (start..number).any(|at| words.is_capital(at) && !words.is(at, keys!("no nos s")));
        if words.opens_line(at + 1) && has_type && words.mark(at + 1) != b'(' {
            break;
        }
        let is_part = words.is_letters(at) && words.any(at - 1..at + 2, keys!("( ) ."))
            || words.is(at, keys!("no nos"));
        let is_type = words.is_capital(at)
            && (words.is_initial(at) || !words.is(at, VERSUS))
            && (!words.is(at, BEFORE_TYPE) || words.reads(at, keys!("jurisdiction case")))
            || words.is_lower(at) && is_part && !words.is(at, BEFORE_TYPE);
        if let Some(opening) =
            words.opening_of(at, 6).filter(|&opening| words.is_letters(opening + 1))
        {
            at = opening;
        } else if is_type {
            start = at;
        } else if words.reads(at - 1, keys!("notice of motion")) {
            start = at - 1;
        } else if !(words.is(at, keys!(". - / .. _ __")) || words.mark(at) == b':' && !has_type)
            || words.is(at - 1, keys!(":")) && has_type
        {
            break;
        }
        at -= 1;
    }
    let has_type = (start..number).any(|at| words.is_capital(at) && !words.is(at, keys!("no nos")));
    // "DLWT03-001289-2023" is the registry's number.
    let is_registry =
        words.size(start) == 4 && words.size(number) == 2 && words.size(year - 2) == 6;
    let is_case = has_type && !is_registry && !words.any(start..number, NOT_CASES);
    let start = if words.reads(start, keys!("c / w")) { start + 3 } else { start };
    is_case.then_some(start..year + 1)
}
