//! The few passages that the line model reads: the title, the signatures, and the places where
//! the body introduces counsel.

use peshkar_text::{Gap, Key, section, terms::ADDRESS};

use super::phrase::{self, Phrase};
use super::term::{self, Term};
use crate::card::table::TABLE;
use crate::cues::{Cue, Cues};
use crate::words::{At, Run, Words};

pub const SIGNATURE_CUES: &[Key] = keys!(section(TABLE, "signs"));
pub const COUNSEL_CUES: &[Key] = keys!(section(TABLE, "appears"));

/// In tokens: how far from the end a rank may stand and still be a signature's,
const SIGN_OFF: At = 200;
/// how far from its rank a judge's name may stand,
const AROUND_RANK: At = 16;
/// and how far from "counsel" the name and the side.
const AROUND_COUNSEL: At = 18;
/// Counsel are introduced early, and then only named again.
const INTRODUCTIONS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// With the token at which the title seems to end.
    Title(At),
    SignOff,
    Body,
}

pub struct Passage {
    pub place: Place,
    pub terms: Vec<Term>,
    pub phrases: Vec<Phrase>,
}

impl Passage {
    pub fn new(words: &Words, run: Run, place: Place) -> Self {
        let terms = term::terms(words, &run);
        Self { place, phrases: phrase::phrases(words, &run, &terms), terms }
    }
}

/// What may be signatures after `start`, or the line with which a separate opinion opens.
pub fn sign_offs(words: &Words, cues: &Cues, start: At) -> Vec<Passage> {
    let is_rank = |&at: &At| {
        let next = words.past_marks(at + 1);
        let ends_line = (at + 1..=next).any(|at| words.opens_line(at));
        let is_ruled = (at - 5..at)
            .any(|at| words.is_leader(at) || words.reads(at - 2, keys!(". . .")))
            && words.is_mark(at - 1);
        let is_short = words.size(at) <= 3;
        let is_opinions = words.opens_line(words.line(at, 12).start)
            && !(words.line(at, 12).start..at).any(|at| words.is_lower(at) || words.is_quote(at))
            && words.any(next..next + 6, keys!("agree concur concurring dissenting"));
        words.is_capital(at)
            && (!words.is(at, keys!("justice")) || words.is(at - 1, keys!("chief")))
            && (at + SIGN_OFF > words.notes && (ends_line || !words.is_lower(next))
                || is_short && (is_ruled || is_opinions))
    };
    let ranks =
        cues.of(Cue::Signature).filter(|at| (start..words.notes).contains(at)).filter(is_rank);
    around(words, ranks, AROUND_RANK, start, Place::SignOff)
}

/// The first few sentences after `start` with something like "Mr. Rao, learned counsel".
pub fn introductions(words: &Words, cues: &Cues, start: At) -> Vec<Passage> {
    let quotations = &words.document.quotations;
    let is_quoted = |at: At| {
        let offset = words.span(&(at..at + 1)).start;
        let next = quotations.partition_point(|quotation| quotation.span.end <= offset);
        quotations.get(next).is_some_and(|quotation| quotation.span.start <= offset)
    };
    let names_someone = |&at: &At| {
        (at - 12..at).any(|at| words.is(at, ADDRESS) && words.is_capital(at))
            || words.is(at, keys!("adv advs")) && words.any(at..at + 4, keys!("for"))
    };
    let counsel = cues.of(Cue::Counsel).filter(|&at| at >= start).filter(names_someone);
    let counsel = counsel.filter(|&at| !is_quoted(at)).take(INTRODUCTIONS);
    around(words, counsel, AROUND_COUNSEL, start, Place::Body)
}

fn around(
    words: &Words,
    cues: impl Iterator<Item = At>,
    reach: At,
    floor: At,
    place: Place,
) -> Vec<Passage> {
    let mut runs: Vec<Run> = Vec::new();
    for at in cues {
        // A name at the edge is not cut in two.
        let is_edge = |at: At| words.gap(at) >= Gap::Line || words.is_lower(at);
        let start = (at - 4 * reach..at - reach).rfind(|&at| is_edge(at)).unwrap_or(at - reach);
        let end = (at + reach..at + 2 * reach).find(|&at| is_edge(at)).unwrap_or(at + reach);
        let run = start.max(floor)..end.min(words.notes);
        match runs.last_mut() {
            Some(last) if run.start <= last.end => last.end = run.end,
            _ => runs.push(run),
        }
    }
    runs.into_iter().map(|run| Passage::new(words, run, place)).collect()
}
