//! Reads dates, and tells the date of decision from those of hearing, upload and the order below.

use peshkar_text::Key;

use super::Answer;
use super::head::{BELOW, Head};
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
    let (year, end) = year_at(words, words.past_all(next, keys!(", - / .")))?;
    let days = match month {
        2 if year % 4 == 0 => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    ((1..=12).contains(&month) && (1..=days).contains(&day))
        .then_some((Date { year, month, day }, end))
}

const DECIDING: &[Key] = keys!(
    "pronounced pronouncement pronouncing delivered delivery decided decision announced disposal"
);
const OTHER_EVENTS: &[Key] = keys!(
    "reserved reserving reserve reservation hearing heard argument arguments institution instituted
     filing filed presented presentation registered registration offence uploaded uploading
     downloaded signing signed birth cav transmission next list till until corrected committal
     assignment receipt concluded conclusion fir complaint w letter notice"
);
const WEEKDAYS: &[Key] = keys!("monday tuesday wednesday thursday friday saturday sunday");

/// What the words before a date say of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Label {
    Decision,
    /// "Dated" or "Date", with no event named.
    Dated,
    /// Nothing but a place, or nothing at all.
    Bare,
    Other,
}

fn label(words: &Words, date: At, floor: At) -> Label {
    let mut label = Vec::new();
    for at in (floor.max(date - 16)..date).rev() {
        if words.is_digits(at) {
            break;
        }
        label.extend(words.is_letters(at).then_some(at));
        if words.opens_line(at) && !label.is_empty() || label.len() == 8 {
            break;
        }
    }
    let idle = |at: &&At| !words.is(**at, keys!("on the this of today court open in is at day s"));
    let mut telling = label.iter().filter(idle).copied();
    let (last, second) = (telling.next().unwrap_or(-1), telling.next().unwrap_or(-1));
    let has = |keys: &[Key]| label.iter().any(|&at| words.is(at, keys));
    let is_ruling = |at| words.is(at, keys!("judgment judgement order award orders"));
    let is_dated = words.is(last, keys!("date dated dt"));
    let on_own_line = words.opens_line(date) && !words.is(date - 1, keys!(": - on dated of the"));
    match () {
        _ if words.is(last, DECIDING) && (!has(BELOW) || words.is_capital(last)) => Label::Decision,
        _ if is_ruling(last)
            && has(keys!("date"))
            && (!has(OTHER_EVENTS) || words.any(last - 1..last, keys!("and & /"))) =>
        {
            Label::Decision
        }
        _ if (is_ruling(last) || is_dated) && words.is(second, DECIDING) => Label::Decision,
        _ if on_own_line => Label::Bare,
        _ if has(OTHER_EVENTS) || has(BELOW) => Label::Other,
        _ if is_dated
            && is_ruling(second)
            && words.is_capital(last)
            && words.any(last..date, keys!(":")) =>
        {
            Label::Decision
        }
        _ if is_dated
            && (words.is_capital(last) && words.opens_line(last)
                || words.any(last..date, keys!(": this"))) =>
        {
            Label::Dated
        }
        _ if has(WEEKDAYS)
            || words.is(second, keys!("dated")) && words.opens_line(second)
            || has(keys!("this")) && has(keys!("dated")) =>
        {
            Label::Dated
        }
        _ if label
            .iter()
            .take(3)
            .any(|&at| words.is_lower(at) && words.size(at) > 2 && !words.is(at, keys!("the")))
            || is_dated =>
        {
            Label::Other
        }
        _ => Label::Bare,
    }
}

/// How many tokens from the end the closing date may stand.
const TAIL: At = 160;

/// Each place that gives a date votes for it, by how surely that place holds the date of decision.
pub fn of_decision(words: &Words, head: &Head, signatures: &[Answer]) -> Option<Answer> {
    let mut votes: Vec<(u32, Date, At, At)> = Vec::new();
    let mut scan = |from: At, to: At, weigh: &dyn Fn(Label, At, At) -> u32| {
        let (mut at, mut floor) = (from.max(0), 0);
        while at < to {
            let Some((date, end)) = read(words, at) else {
                at += 1;
                continue;
            };
            let is_stamp =
                words.is_digits(end) && words.mark(end + 1) == b':' && words.is_digits(end + 2);
            if !is_stamp && votes.len() < 200 {
                votes.push((weigh(label(words, at, floor), at, end), date, at, end));
            }
            (at, floor) = (end, end);
        }
    };
    let stands_alone = |at: At, end: At| {
        words.line(at, 4).start >= at - 2 && words.line(end - 1, 4).end <= end + 2
    };
    scan(0, head.reach, &|label, at, end| match label {
        _ if head.in_caption(at) => {
            if head.captions[0].contains(&at) {
                7
            } else {
                0
            }
        }
        Label::Decision if at < head.run.end + 3 || words.any(at - 3..at, keys!(":")) => 10,
        Label::Dated => 6,
        Label::Bare
            if stands_alone(at, end)
                || (head.run.end..head.run.end + 6).contains(&at) && words.opens_line(at - 1) =>
        {
            3
        }
        Label::Bare
            if words.is_digits(at - 1) && words.opens_line(at - 1) && at < head.run.end + 24 =>
        {
            3
        }
        Label::Bare
            if words.is_closing(at - 1) && words.is_opening(end)
                || words.opens_line(at) && at >= head.run.end - 2 && words.is_capital(end) =>
        {
            2
        }
        _ => 0,
    });
    for bench in signatures.chunk_by(|a, b| a.run.end + 60 > b.run.start).take(20) {
        let (start, end) = (bench[0].run.start, bench[bench.len() - 1].run.end);
        scan(start - 4, end + 24, &|label, _, _| if label == Label::Other { 0 } else { 8 });
    }
    let has_title = head.reach > 0;
    scan((words.notes - TAIL).max(head.reach), words.notes, &|label, at, end| match label {
        Label::Decision if words.any(at - 12..at, keys!("open : today")) => 5,
        Label::Dated if has_title || words.opens_line(end) => 3,
        Label::Bare if words.is(words.word_before(at), keys!("delhi")) && has_title => 4,
        Label::Bare
            if has_title
                && (stands_alone(at, end)
                    || words.mark(end) == b'/'
                    || end + 12 > words.notes && !words.is_lower(end)) =>
        {
            2
        }
        _ => 0,
    });
    let total = |date: Date| {
        votes
            .iter()
            .filter(|vote| vote.1 == date)
            .map(|vote| vote.0)
            .fold((0, 0), |(top, sum), weight| (weight.max(top), sum + weight))
    };
    let &(_, Date { year, month, day }, start, end) =
        votes.iter().filter(|vote| vote.0 > 0).max_by_key(|vote| {
            let (top, sum) = total(vote.1);
            (top + sum.min(top + 8) / 8 * 4, vote.1, vote.0)
        })?;
    Some(Answer { value: format!("{year}-{month:02}-{day:02}"), run: start..end })
}
