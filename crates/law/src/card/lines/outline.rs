//! Sums up each phrase and line in a few numbers, from which the features are made.

use peshkar_text::{Gap, Key, Kind};

use super::landmark::Landmark;
use super::phrase::{Break, CLOSING, OPENING, Phrase};
use super::term::Term;
use super::vocabulary::Class;
use crate::words::Words;

/// A bracket that is still open after this many phrases was never closed.
const LONGEST_BRACKET: usize = 16;

/// A phrase in a few numbers.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    /// Its class, told more finely.
    pub sort: u64,
    pub first: Key,
    pub last: Key,
    pub before: u64,
    pub after: u64,
    pub line: usize,
    pub landmark: Landmark,
    pub may_name: bool,
    pub is_detail: bool,
    pub in_brackets: bool,
}

/// A line in a few numbers.
#[derive(Clone, Copy, Default)]
pub struct Line {
    pub start: usize,
    pub opening: Outline,
    pub closing: Outline,
    pub classes: u32,
    /// Its first landmark that tells of a side.
    pub landmark: Landmark,
    pub landmark_at: usize,
}

pub fn outline(words: &Words, phrases: &[Phrase], terms: &[Term]) -> (Vec<Outline>, Vec<Line>) {
    let (mut outlines, mut lines) = (Vec::with_capacity(phrases.len()), Vec::<Line>::new());
    let (mut serial, mut bracket_end) = (0, 0);
    for (index, phrase) in phrases.iter().enumerate() {
        let opens_line = phrase.before.is_line() || index == 0;
        if phrase.before.has(CLOSING) {
            bracket_end = 0;
        }
        if phrase.before.has(OPENING) {
            bracket_end = index + LONGEST_BRACKET;
        }
        let own = Outline {
            sort: sort(words, phrase, terms, &mut serial),
            first: terms[phrase.terms.start].key,
            last: terms[phrase.terms.end - 1].key,
            before: signature(phrase.before),
            after: signature(phrase.after),
            line: lines.len() - usize::from(!opens_line),
            landmark: Landmark::of(phrases, terms, index),
            in_brackets: index < bracket_end,
            may_name: phrase.classes
                & !(Class::Plain.bit() | Class::Body.bit() | Class::Revenue.bit())
                == 0,
            is_detail: phrase.classes & (Class::Detail.bit() | Class::Place.bit()) != 0,
        };
        if opens_line {
            lines.push(Line { start: index, opening: own, ..Line::default() });
        }
        let line = &mut lines[own.line];
        (line.closing, line.classes) = (own, line.classes | phrase.classes);
        let tells_side = own.landmark.is_of_sides() || own.landmark.is_of_counsel();
        if line.landmark == Landmark::None && tells_side {
            (line.landmark, line.landmark_at) = (own.landmark, index);
        }
        outlines.push(own);
    }
    (outlines, lines)
}

/// `serial` is the number of the last item of a list.
fn sort(words: &Words, phrase: &Phrase, terms: &[Term], serial: &mut u32) -> u64 {
    const TELLING: [Class; 7] = [
        Class::Prose,
        Class::Forum,
        Class::Month,
        Class::Case,
        Class::Body,
        Class::Place,
        Class::Number,
    ];
    let finer = match phrase.class {
        Class::Number if phrase.run.len() > 1 => 2,
        Class::Number => {
            let number = words.number(phrase.run.start).unwrap_or(0);
            let is_next = (number == 1 || number == serial.saturating_add(1))
                && (phrase.before.gap >= Gap::Wide || words.is(phrase.run.end, keys!(". ) ]")))
                && !words.is(words.word_before(phrase.run.start), keys!("no nos to and"));
            *serial = if is_next { number } else { *serial };
            if is_next { 1 } else { 3 * usize::from(phrase.before.is_line()) }
        }
        Class::Plain => match TELLING.iter().position(|class| phrase.classes & class.bit() != 0) {
            Some(place) => place + 2,
            None => usize::from(terms[phrase.terms.start].kind == Kind::Lower),
        },
        _ => usize::from(terms[phrase.terms.start].kind == Kind::Lower),
    };
    1 + phrase.class as u64 * 16 + finer as u64
}

/// The lowest three bits are the broad form.
fn signature(at: Break) -> u64 {
    let space = match at.gap {
        Gap::None | Gap::Space => 0,
        Gap::Wide => 1,
        Gap::Line => 2,
        Gap::Blank => 3,
    };
    space
        | u64::from(at.trailing != 0) << 2
        | u64::from(at.trailing) << 8
        | u64::from(at.leading) << 24
}
