//! Where one party's name ends, and its parentage, address or counsel begins.

use peshkar_text::{Gap, Key};

use super::head::side_at;
use super::{Answer, person};
use crate::names::OTHERS;
use crate::words::{At, Run, Words};

const DESCRIBING: &[Key] = keys!(
    "aged age resident residing having occ occupation rep represented reptd thr thru through pan
     registered regd address"
);
const LINKING: &[Key] = keys!("of and & for to the @ alias -");
const CORPORATE: &[Key] = keys!(
    "ltd limited pvt private co company corporation inc llp society association trust board
     authority commission bank department industries"
);
/// Bodies and officers that are told apart by the place after a comma.
const PLACED: &[Key] = keys!(
    "commissioner collector officer director manager secretary cit corporation trust board
     committee council"
);

/// The words by which the Revenue's officers go in a cause title.
pub const TAX_OFFICERS: &[Key] =
    keys!("commissioner cit pcit acit dcit jcit dit adit ddit ito cce income");

/// Whether "S/o", "aged" or the like stands here.
pub fn is_description(words: &Words, at: At) -> bool {
    words.is(at, DESCRIBING)
        || words.is(at, keys!("s w d r c h"))
            && words.mark(at + 1) == b'/'
            && words.is(at + 2, keys!("o at"))
        || words.is(at, keys!("son wife daughter widow sons proprietor"))
            && words.is(at + 1, keys!("of"))
}

/// Whether "... Petitioner", or the dots alone, stand here.
pub fn is_marker(words: &Words, at: At) -> bool {
    let spaced = words.is_initial(at)
        && words.is_initial(at + 1)
        && words.is(at, keys!("a r p"))
        && words.is(at + 1, keys!("p e"))
        && words.is_upper(at + 2)
        && words.is_mark(at - 1);
    words.is_leader(at) || side_at(words, at).is_some() || spaced || words.is(at, keys!("non"))
}

/// The number of an item such as "2." or "(2)" that starts here, and the position after it.
pub fn item_at(words: &Words, at: At) -> Option<(u32, At)> {
    let digits = words.past(at, keys!("( [ a"));
    let number = words.number(digits).filter(|_| words.size(digits) <= 3)?;
    let next = words.past_all(digits + 1, keys!(". ) ] -"));
    words
        .is_letters(next)
        .then_some((number, next))
        .filter(|_| next > digits + 1 || !words.touches(next))
}

/// The party whose name starts at `start`.
pub fn read(words: &Words, start: At, limit: At, label: &str) -> Option<Answer> {
    let limit = limit.min(start + 48);
    let is_deceased = |end: At| words.any(start..end, keys!("dead deceased d died"));
    let stops = |at: At| {
        let joined = words.past(at, keys!("and & ,"));
        let is_heirs = words.is(at, keys!("thr through thru")) && is_deceased(at);
        is_marker(words, at) && (at > start + 1 || !words.is_letters(at))
            || is_description(words, at) && !is_heirs
            || words.is(joined, OTHERS)
            || joined > at
                && (words.is_digits(joined)
                    || words.is(joined + 1, OTHERS) && words.is_lower(joined))
            || words.is(at, keys!("by")) && !is_deceased(at)
            || words.is(at, keys!(": ; date coram")) && !words.is(at - 1, keys!("re"))
            || words.reads(at, keys!("to be"))
            || words.reads(at, keys!("fir no"))
            || words.raw(at) == "on" && words.is_digits(at + 1)
            || words.is_opening(at)
                && (words.is(at + 1, keys!("by in"))
                    || words.is_digits(at + 1) && !words.touches(at))
    };
    let hard_end = (start + 1..limit).find(|&at| stops(at)).unwrap_or(limit);
    // A name with no address runs on to its "& Ors." or "... Appellant".
    let is_bare = hard_end < start + 40
        && !is_description(words, hard_end)
        && !(start..hard_end)
            .any(|at| words.is_digits(at) || words.mark(at) == b',' && words.opens_line(at + 1));
    let lines = (start + 1..hard_end).filter(|&at| words.opens_line(at)).count();
    let spanned = |at: At| words.tagged_at(at, label).is_some_and(|run| run.start < at);
    let ends = |&at: &At| {
        if words.mark(at) == b',' {
            if spanned(at) && !words.opens_line(at + 1) {
                return false;
            }
            let is_placed = words.any(start..at, PLACED)
                && !words.any(start..at, keys!(","))
                && !words.opens_line(at + 1);
            let next = (at + 1..hard_end)
                .find(|&at| words.mark(at) == b',' || words.opens_line(at))
                .unwrap_or(hard_end);
            return !(words.is(at + 1, keys!("inc ltd"))
                || at == start + 1 && words.size(start) <= 2
                || is_placed && next < at + 6 && !(at..next).any(|at| words.is_digits(at)));
        }
        let continues = words.is(at - 1, LINKING)
            || words.is(at, LINKING)
            || words.is(at, CORPORATE)
            || spanned(at)
            || at <= start + 2 && words.is(start, person::TITLES);
        match words.gap(at) {
            Gap::Wide => !continues && !is_bare || words.is_digits(at),
            Gap::Line | Gap::Blank => {
                let wraps = is_bare && lines == 1 && words.is_upper(at) == words.is_upper(start);
                !continues && (!wraps || words.any(at - 2..at, keys!("ltd limited")))
            }
            _ => {
                words.is_digits(at)
                    && words.span(&(start..at)).len() > 3
                    && !words.touches(at)
                    && !spanned(at)
                    && words.year(at).is_none()
                    && !words.is(at - 1, keys!("- ."))
            }
        }
    };
    let end = (start + 1..hard_end).find(ends).unwrap_or(hard_end);
    let run = trimmed(words, start..end)?;
    let mut name = Answer::written(words, run);
    if let Some(rest) = after_marker(words, end, limit).filter(|_| end == hard_end) {
        name.value = format!("{} {}", words.written(&(start..end)), words.written(&rest));
    }
    Some(name)
}

/// The second line of a name whose first line ends in "... Appellant".
fn after_marker(words: &Words, marker: At, limit: At) -> Option<Run> {
    let start = words.line(marker, 16).end;
    let is_cut =
        words.is(marker - 1, LINKING) || words.is(start, CORPORATE) || words.is(start, keys!("of"));
    if !is_cut
        || start >= limit
        || words.opens_line(marker)
        || !is_marker(words, words.past(marker, keys!(".")))
    {
        return None;
    }
    let ends = |&at: &At| {
        words.opens_line(at) && at > start
            || words.is(at, OTHERS)
            || words.mark(at) == b','
            || is_description(words, at)
    };
    trimmed(words, start..(start..limit).find(ends).unwrap_or(limit))
}

fn trimmed(words: &Words, run: Run) -> Option<Run> {
    let mut last = run
        .clone()
        .rfind(|&at| (!words.is_mark(at) || words.is_closing(at)) && !words.is(at, LINKING))?;
    let opened = (run.start..last).rfind(|&at| words.is_opening(at));
    match (opened, (opened.unwrap_or(run.start)..=last).any(|at| words.is_closing(at))) {
        (Some(opening), false) => last = opening - 1,
        (None, true) if words.is_closing(last) => last -= 1,
        _ => {}
    }
    let is_short = words.is_initial(last) || words.is(last, keys!("ltd co inc lrs"));
    let run = run.start..last + 1 + At::from(is_short && words.mark(last + 1) == b'.');
    run.clone().any(|at| words.is_letters(at)).then_some(run)
}
