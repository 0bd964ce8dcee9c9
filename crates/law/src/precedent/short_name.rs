//! Finds the extent of a name that has only one party.

use super::name::start_before;
use crate::names::OTHERS;
use crate::words::{At, Run, STATES, Words};

/// The short name before "(supra)" or "'s case" at `at`.
pub fn before_cue(words: &Words, at: At, floor: At) -> Option<Run> {
    let mut end = at;
    if words.is(at, keys!("supra")) {
        end = (at - 5..at)
            .rfind(|&at| !words.is(at, keys!("cited referred ( [ , case judgment decision")))
            .map_or(at, |last| last + 1);
    }
    end -= At::from(words.is(end - 1, keys!("s")) && words.is_quote(end - 2));
    end -= At::from(words.is_quote(end - 1));
    let ends_name =
        words.is_capital(end - 1) || words.is(end - 1, keys!(". )")) || words.is(end - 1, OTHERS);
    let start = if ends_name { start_before(words, end, floor) } else { end };
    (start < end).then_some(start..end)
}

/// The name of one party before a citation or a note's marker: "in the case of Tara Mills Ltd."
pub fn announced_before(words: &Words, mark: At, floor: At) -> Option<Run> {
    let last = (mark - 5..mark).rfind(|&at| !words.is(at, keys!(", ( [ : ' \" reported in")))?;
    let start = (last >= floor).then(|| start_before(words, last + 1, floor))?;
    let run = start..last + 1;
    let is_announced =
        words.is(start - 1, keys!("in see vide")) || words.reads(start - 2, keys!("case of"));
    let is_name = !words.any(
        run.clone(),
        keys!("court bench act code section rule article constitution tribunal appeal petition"),
    ) && words.sentence(last).end > mark
        && run
            .clone()
            .any(|at| words.is_capital(at) && words.size(at) > 2 && !words.is(at, STATES));
    (start <= last && is_announced && is_name).then_some(run)
}
