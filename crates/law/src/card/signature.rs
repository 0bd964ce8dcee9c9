//! The judges' signatures at the end of an opinion.

use peshkar_text::Key;

use super::{Answer, person};
use crate::cues::{Cue, Cues};
use crate::words::{At, Run, Words};

pub const SIGNATURE_CUES: &[Key] = keys!("j cji cj");

/// The Supreme Court's form: a dotted line, "J.", and the name under it.
pub fn find(words: &Words, cues: &Cues) -> Vec<Answer> {
    let is_signed = |&at: &At| {
        let rank = if words.reads(at - 2, keys!("c .")) { at - 2 } else { at };
        words.is_upper(at)
            && (rank - 3..rank)
                .rev()
                .take_while(|&at| words.is_mark(at))
                .any(|at| words.is_leader(at) || words.reads(at - 2, keys!(". . .")))
    };
    let ranks = cues.of(Cue::Signature).filter(|&at| at >= words.title).filter(is_signed);
    let name = |rank: At| {
        let next = words.past_all(rank + 1, keys!(". i ,"));
        // The place and the date may stand in the column beside.
        let bracket = (next..next + 12)
            .take_while(|&at| !words.is_lower(at))
            .find(|&at| words.is_opening(at));
        let unbracketed = words.is_capital(next) && !words.is(next, keys!("new"));
        let start = if unbracketed && bracket.is_none_or(|at| words.any(next..at, keys!(".."))) {
            next
        } else {
            bracket? + 1
        };
        let Some(end) = words.past_bracket(start - 1, 20) else {
            return person::read(words, start, start + 12);
        };
        let first =
            (start..end).find(|&at| words.is_letters(at) && !words.is(at, person::TITLES))?;
        let last = (first..end).rfind(|&at| {
            words.is_letters(at) && !(words.is(at, keys!("j")) && words.mark(at - 1) == b',')
        })?;
        (first..=last)
            .all(|at| !words.is_digits(at) && !words.is_lower(at))
            .then_some(first..last + 1)
    };
    ranks.filter_map(name).map(|run| Answer::written(words, run)).collect()
}

/// The High Courts' forms, in the last lines: "(A. Rao, J.)" and "(A. Rao) Judge".
pub fn closing(words: &Words) -> Vec<Answer> {
    let tail = (words.notes - 120).max(words.title)..words.notes;
    let ranks = tail
        .filter(|&at| words.is_capital(at) && words.is(at, keys!("j judge cj acj member chief")));
    let is_set_apart = |run: &Run| {
        words.is_opening(run.start - 1)
            || words.opens_line(run.start) && words.is_upper(run.end - 1)
    };
    let names = ranks.filter(|&at| words.is(at - 1, keys!(", ) ]")) || words.is_closing(at + 2));
    let names = names.filter_map(|at| person::before(words, at)).filter(is_set_apart);
    names.map(|run| Answer::written(words, run)).collect()
}
