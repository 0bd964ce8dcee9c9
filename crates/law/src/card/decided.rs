//! Tells the date of decision from those of hearing, upload and the order below.

use peshkar_text::Key;

use super::Answer;
use super::date::{self, Date};
use super::head::{BELOW, Head};
use crate::words::{At, Run, Words};

const DECIDING: &[Key] = keys!(
    "pronounced pronouncement pronouncing delivered delivery decided decision announced disposal dod"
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
        _ if words.is(last, keys!("passed"))
            && is_ruling(second)
            && words.any(last..date, keys!(":")) =>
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
        _ if is_dated && words.is(second, keys!("delhi")) => Label::Dated,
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

/// One place that gives a date, and how surely that place holds the date of decision.
struct Vote {
    weight: u32,
    date: Date,
    run: Run,
}

pub fn find(words: &Words, head: &Head, signatures: &[Answer]) -> Option<Answer> {
    let mut votes =
        collect(words, 0..head.reach, |label, run| weight_in_head(words, head, label, run));
    for bench in signatures.chunk_by(|a, b| a.run.end + 60 > b.run.start).take(20) {
        let around = bench[0].run.start - 4..bench[bench.len() - 1].run.end + 24;
        votes.extend(collect(words, around, |label, _| if label == Label::Other { 0 } else { 8 }));
    }
    let tail = (words.notes - TAIL).max(head.reach)..words.notes;
    votes.extend(collect(words, tail, |label, run| weight_in_tail(words, head, label, run)));

    // The surest place wins, with a little help from others that agree; then the later date.
    let standing = |vote: &&Vote| {
        let weights =
            votes.iter().filter(|other| other.date == vote.date).map(|other| other.weight);
        let (top, sum) = (weights.clone().max().unwrap_or(0), weights.sum::<u32>());
        (top + sum.min(top + 8) / 8 * 4, vote.date, vote.weight)
    };
    let winner = votes.iter().max_by_key(standing)?;
    Some(Answer { value: winner.date.to_string(), run: winner.run.clone() })
}

fn collect(words: &Words, within: Run, weigh: impl Fn(Label, &Run) -> u32) -> Vec<Vote> {
    let mut votes = Vec::new();
    let mut floor = 0;
    for at in within {
        if at >= floor
            && votes.len() < 40
            && let Some((date, end)) = date::read(words, at)
        {
            let has_time =
                words.is_digits(end) && words.mark(end + 1) == b':' && words.is_digits(end + 2);
            let label = label(words, at, floor);
            let is_short = words.is_digits(end - 1) && words.size(end - 1) == 2;
            let weight = match label {
                _ if has_time => 0,
                // With no label, "12/3/14" may as well be a case's number.
                Label::Bare if is_short && words.mark(end - 2) != b'.' => 0,
                // It may also be a longer year that was cut.
                _ if is_short => weigh(label, &(at..end)).div_ceil(2),
                _ => weigh(label, &(at..end)),
            };
            votes.extend((weight > 0).then_some(Vote { weight, date, run: at..end }));
            floor = end;
        }
    }
    votes
}

fn stands_alone(words: &Words, date: &Run) -> bool {
    words.line(date.start, 4).start >= date.start - 2
        && words.line(date.end - 1, 4).end <= date.end + 2
}

fn weight_in_head(words: &Words, head: &Head, label: Label, date: &Run) -> u32 {
    let (at, title) = (date.start, head.run.end);
    // An order sheet opens each order with its serial number and date.
    let opens_order = words.opens_line(at - 1)
        && (words.is_digits(at - 1) && at < title + 24 || (title..title + 6).contains(&at));
    let opens_body = words.opens_line(at) && at >= title - 2 && words.is_capital(date.end);
    match label {
        _ if head.in_caption(at) => 7 * u32::from(head.captions[0].contains(&at)),
        Label::Decision if at < title + 3 || words.any(at - 3..at, keys!(":")) => 10,
        Label::Dated => 6,
        Label::Bare if stands_alone(words, date) || opens_order => 3,
        Label::Bare if words.is_closing(at - 1) && words.is_opening(date.end) || opens_body => 2,
        _ => 0,
    }
}

fn weight_in_tail(words: &Words, head: &Head, label: Label, date: &Run) -> u32 {
    let (at, end, has_title) = (date.start, date.end, head.reach > 0);
    let closes = words.mark(end) == b'/' || end + 12 > words.notes && !words.is_lower(end);
    match label {
        Label::Decision if words.any(at - 12..at, keys!("open : today")) => 5,
        Label::Dated if has_title || words.opens_line(end) => 3,
        Label::Bare if has_title && words.is(words.word_before(at), keys!("delhi")) => 4,
        Label::Bare if has_title && (stands_alone(words, date) || closes) => 2,
        _ => 0,
    }
}
