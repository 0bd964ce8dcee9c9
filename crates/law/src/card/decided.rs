//! Tells the date of decision from those of hearing, upload and the order below.

use peshkar_text::{Key, section};

use super::Answer;
use super::date::{self, Date};
use super::head::Head;
use super::table::TABLE;
use crate::words::{At, Run, Words};

const DECIDING: &[Key] = keys!(section(TABLE, "deciding"));
const OTHER_EVENTS: &[Key] = keys!(section(TABLE, "other events"));
const BELOW: &[Key] = keys!(section(TABLE, "below"));
const RULINGS: &[Key] = keys!(section(TABLE, "rulings"));
const WEEKDAYS: &[Key] = keys!(section(TABLE, "weekdays"));
const SEATS: &[Key] = keys!(section(TABLE, "seats"));

/// How surely each place holds the date of decision.
mod weight {
    pub const DECIDED_IN_TITLE: u32 = 10;
    pub const BY_SIGNATURE: u32 = 8;
    pub const IN_CAPTION: u32 = 7;
    pub const DATED_IN_TITLE: u32 = 6;
    pub const ANNOUNCED_AT_END: u32 = 5;
    pub const AFTER_SEAT: u32 = 4;
    pub const ALONE_IN_TITLE: u32 = 3;
    pub const DATED_AT_END: u32 = 3;
    pub const FAINT: u32 = 2;
    /// A date gains half of this for each such sum of its votes, up to one beyond its best.
    pub const AGREEMENT: u32 = 8;
}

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
    let is_ruling = |at| words.is(at, RULINGS);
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
                || words.is_capital(last)
                    && words.mark(last - 1) == b','
                    && words.line(last, 4).start > last - 4
                || words.any(last..date, keys!(": this"))) =>
        {
            Label::Dated
        }
        _ if is_dated && words.is(second, SEATS) => Label::Dated,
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
/// How far after a signature its date may stand, and how far apart two signatures of one bench.
const AFTER_SIGNATURE: At = 24;
const BETWEEN_SIGNATURES: At = 60;
/// A place with more dates than this is a table, and the rest of it is passed over.
const MOST_VOTES: usize = 40;

/// One place that gives a date, and how surely that place holds the date of decision.
struct Vote {
    weight: u32,
    date: Date,
    run: Run,
}

pub fn find(words: &Words, head: &Head, signatures: &[&Answer]) -> Option<Answer> {
    let mut votes =
        collect(words, 0..head.reach, |label, run| weight_in_head(words, head, label, run));
    for bench in
        signatures.chunk_by(|a, b| a.run.end + BETWEEN_SIGNATURES > b.run.start).take(MOST_VOTES)
    {
        let around = bench[0].run.start - 4..bench[bench.len() - 1].run.end + AFTER_SIGNATURE;
        votes.extend(collect(words, around, |label, _| {
            if label == Label::Other { 0 } else { weight::BY_SIGNATURE }
        }));
    }
    let tail = (words.notes - TAIL).max(head.reach)..words.notes;
    votes.extend(collect(words, tail, |label, run| weight_in_tail(words, head, label, run)));

    // The surest place wins, with a little help from others that agree; then the later date.
    let standing = |vote: &&Vote| {
        let weights =
            votes.iter().filter(|other| other.date == vote.date).map(|other| other.weight);
        let (top, sum) = (weights.clone().max().unwrap_or(0), weights.sum::<u32>());
        (
            top + sum.min(top + weight::AGREEMENT) / weight::AGREEMENT * weight::AGREEMENT / 2,
            vote.date,
            vote.weight,
        )
    };
    let winner = votes.iter().max_by_key(standing)?;
    Some(Answer { value: winner.date.to_string(), run: winner.run.clone() })
}

fn collect(words: &Words, within: Run, weigh: impl Fn(Label, &Run) -> u32) -> Vec<Vote> {
    let mut votes = Vec::new();
    let mut floor = 0;
    for at in within {
        if at >= floor
            && votes.len() < MOST_VOTES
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
    let (at, title) = (date.start, head.lines_end);
    // An order sheet opens each order with its serial number and date.
    let opens_order = words.opens_line(at - 1)
        && (words.is_digits(at - 1) && at < title + 24 || (title..title + 6).contains(&at));
    let opens_body = words.opens_line(at)
        && at >= title - 2
        && words.is_capital(words.past_all(date.end, keys!(": -")));
    match label {
        _ if head.in_caption(at) => weight::IN_CAPTION * u32::from(head.captions[0].contains(&at)),
        Label::Decision if at < title + 3 || words.any(at - 3..at, keys!(":")) => {
            weight::DECIDED_IN_TITLE
        }
        Label::Dated => weight::DATED_IN_TITLE,
        Label::Bare if stands_alone(words, date) || opens_order => weight::ALONE_IN_TITLE,
        Label::Bare if words.is_closing(at - 1) && words.is_opening(date.end) || opens_body => {
            weight::FAINT
        }
        _ => 0,
    }
}

fn weight_in_tail(words: &Words, head: &Head, label: Label, date: &Run) -> u32 {
    let (at, end, has_title) = (date.start, date.end, head.reach > 0);
    let closes = words.mark(end) == b'/' || end + 12 > words.notes && !words.is_lower(end);
    match label {
        Label::Decision if words.any(at - 12..at, keys!("open : today this")) => {
            weight::ANNOUNCED_AT_END
        }
        Label::Dated if has_title || words.opens_line(end) => weight::DATED_AT_END,
        Label::Bare if has_title && words.is(words.word_before(at), SEATS) => weight::AFTER_SEAT,
        Label::Bare if has_title && (stands_alone(words, date) || closes) => weight::FAINT,
        _ => 0,
    }
}
