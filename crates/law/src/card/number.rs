//! The numbers of the cases decided, as against those of the cases below.

use peshkar_text::{Gap, Key};

use super::head::{BELOW, Head};
use super::{Answer, date};
use crate::words::{At, Run, Words};

const MOST: usize = 100;
/// Words that stand before a case's type and are no part of it.
const BEFORE_TYPE: &[Key] = keys!(
    "jurisdiction reportable india with and in of the out side bench afr connected nc for between at
     vs versus"
);
/// What else has a number and a year.
const NOT_CASES: &[Key] =
    keys!("fir crime act ps police year ay dated date rules notification cnr id unique u section");

pub fn find(words: &Words, head: &Head, parties: &[Run]) -> Vec<Answer> {
    let (mut own, mut below): (Vec<Answer>, Vec<Answer>) = (Vec::new(), Vec::new());
    let mut seen = Vec::new();
    let mut floor = 0;
    let mut in_prayer = false;
    for at in head.run.clone() {
        in_prayer = (in_prayer || words.is(at, keys!("prayer praying filed")))
            && words.gap(at) != Gap::Blank
            || words.is(at, keys!("prayer"));
        let is_case_year = words.year(at).is_some()
            && words.is(at - 1, keys!("of / -"))
            && !(words.is_mark(at + 1) && words.year(at + 2).is_some());
        let Some(run) = is_case_year.then(|| ending_at(words, at, floor)).flatten() else {
            continue;
        };
        floor = at + 1;
        let digits: Vec<_> = run.clone().filter_map(|at| words.number(at)).collect();
        let in_address =
            parties.iter().any(|block| block.contains(&run.start)) && !words.opens_line(run.start);
        if seen.contains(&digits)
            || in_address
            || in_prayer
            || head.in_caption(at) && head.captions.len() > 1
        {
            continue;
        }
        let lead = words.word_before(run.start);
        let is_parent = words.is(lead, keys!("in")) && !own.is_empty();
        let is_below = is_parent
            || words.any(run.start - 4..run.start, keys!("@ arising"))
            || words.any(words.line(run.start, 10).start..run.start, BELOW);
        let list = if is_below { &mut below } else { &mut own };
        if list.len() < MOST {
            seen.push(digits);
            list.push(Answer::written(words, run));
        }
    }
    if own.is_empty() {
        own.extend(
            head.run
                .clone()
                .find_map(|at| with_short_year(words, at, parties))
                .map(|run| Answer::written(words, run)),
        );
    }
    // An appeal that has no number yet is known by its petition for leave.
    below.retain(|answer| {
        own.is_empty() && words.any(answer.run.clone(), keys!("slp special s diary"))
    });
    own.into_iter().chain(below).collect()
}

/// "Suit No. 194/12" or "CC No.: 276/1/06", if its line starts at `start`. Addresses have such
/// numbers too.
fn with_short_year(words: &Words, start: At, parties: &[Run]) -> Option<Run> {
    const ADDRESS: &[Key] =
        keys!("house h plot shop flat gali room ward khasra survey sy door at r old rc");
    if !words.opens_line(start) || parties.iter().any(|block| block.contains(&start)) {
        return None;
    }
    let start = words.past_all(start, keys!("( in re :"));
    let is_type = |&at: &At| {
        (words.is_capital(at) || words.is(at, keys!(". ( ) no")))
            && (at == start || !words.opens_line(at))
    };
    let no = (start..start + 12).take_while(is_type).find(|&at| words.is(at, keys!("no")))?;
    let number = words.past_all(no + 1, keys!(". : -"));
    let end = (number + 1..number + 10)
        .find(|&at| !words.touches(at) || words.is_mark(at) && words.mark(at) != b'/')?;
    let is_dated = words.is_digits(number)
        && words.mark(end - 2) == b'/'
        && words.is_digits(end - 1)
        && words.size(end - 1) == 2;
    let is_case = no > start && !words.any(start..no, NOT_CASES) && !words.any(start..no, ADDRESS);
    (is_dated && is_case).then_some(start..end)
}

/// "Crl.A. Nos. 12-14 of 2019", "W.P.(C) 1294/2022", "ITA No.2207/Bang/2024" or "CRA-S-3231-2024".
fn ending_at(words: &Words, year: At, floor: At) -> Option<Run> {
    let mut at = year - 2;
    let has_bench = words.is_capital(at) && words.mark(at - 1) == b'/';
    at -= 2 * At::from(has_bench);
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
