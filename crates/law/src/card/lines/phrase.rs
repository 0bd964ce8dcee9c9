//! Cuts lines into phrases at every place where a name may start or end. A line often holds
//! several things, and a text may have lost its line breaks.

use std::ops::Range;

use peshkar_text::{Gap, Kind};

use super::term::Term;
use super::vocabulary::Class;
use crate::words::{At, Run, Words};

pub const COMMA: u16 = 1;
pub const COLON: u16 = 2;
pub const OPENING: u16 = 4;
pub const CLOSING: u16 = 8;
pub const LEADER: u16 = 16;
const DASH: u16 = 32;
const STOP: u16 = 64;
const OTHER: u16 = 128;

/// The white space and marks between two terms.
#[derive(Debug, Clone, Copy)]
pub struct Break {
    pub gap: Gap,
    /// The marks before the first wide space or line break, and those after it.
    pub trailing: u16,
    pub leading: u16,
}

impl Break {
    /// The break over these marks, up to the token after them.
    fn over(words: &Words, marks: Run) -> Self {
        let mut found = Self { gap: Gap::None, trailing: 0, leading: 0 };
        for at in marks.clone() {
            found.gap = found.gap.max(words.gap(at));
            if words.mark(at) == b'|' {
                found.gap = found.gap.max(Gap::Wide);
                continue;
            }
            let is_joined = words.touches(at) && words.touches(at + 1);
            let bit = match words.mark(at) {
                b',' | b';' => COMMA,
                b':' => COLON,
                b'(' | b'[' | b'{' => OPENING,
                b')' | b']' | b'}' => CLOSING,
                b'.' if !words.touches(at) || words.mark(at - 1) == b'.' => LEADER,
                b'.' if words.size(at - 1) > 4 && !words.touches(at + 1) => STOP,
                b'.' if words.is(at - 1, keys!("ltd ors anr")) => STOP,
                b'-' | b'/' if !is_joined => DASH,
                b'.' | b'-' | b'/' | b'\'' | b'@' => 0,
                // Markdown's emphasis and headings.
                _ if words.is(at, keys!("* ** # ## _ __ `")) && words.size(at) <= 3 => 0,
                _ if words.is_leader(at) => LEADER,
                _ => OTHER,
            };
            *(if found.gap < Gap::Wide { &mut found.trailing } else { &mut found.leading }) |= bit;
        }
        Self { gap: found.gap.max(words.gap(marks.end)), ..found }
    }

    pub fn has(&self, marks: u16) -> bool {
        (self.trailing | self.leading) & marks != 0
    }

    pub fn is_line(&self) -> bool {
        self.gap >= Gap::Line
    }
}

#[derive(Debug, Clone)]
pub struct Phrase {
    pub run: Run,
    pub terms: Range<usize>,
    /// [`Class::Plain`] stands for all the classes that may share a phrase.
    pub class: Class,
    /// The classes of its terms, as bits.
    pub classes: u32,
    pub before: Break,
    pub after: Break,
}

pub fn phrases(words: &Words, passage: &Run, terms: &[Term]) -> Vec<Phrase> {
    let mut phrases: Vec<Phrase> = Vec::with_capacity(terms.len() / 2);
    let mut end = passage.start;
    for (index, term) in terms.iter().enumerate() {
        let before = Break::over(words, end..term.run.start);
        let class = term.class.min(Class::Plain);
        end = term.run.end;
        if let Some(last) = phrases.last_mut() {
            if before.gap < Gap::Wide
                && !before.has(!0)
                && goes_on(words, last, &terms[index - 1], term)
            {
                (last.run.end, last.terms.end) = (end, index + 1);
                last.classes |= term.class.bit();
                continue;
            }
            last.after = before;
        }
        let (run, terms) = (term.run.clone(), index..index + 1);
        phrases.push(Phrase {
            run,
            terms,
            class,
            classes: term.class.bit(),
            before,
            after: before,
        });
    }
    if let Some(last) = phrases.last_mut() {
        last.after = Break::over(words, end..words.past_marks(end));
    }
    phrases
}

/// Whether a term belongs to the phrase before it, from which no mark parts it.
fn goes_on(words: &Words, phrase: &Phrase, last: &Term, term: &Term) -> bool {
    let at: At = term.run.start;
    let is_coded = words.touches(at) && words.mark(at - 1) != b'.';
    match (last.class == Class::Number, term.class == Class::Number) {
        (true, true) => words.touches(at),
        // "No. 12 of 2019" and "ITA 12/Mum/2019" are one phrase, but "2.Rao" is two.
        (false, true) => {
            phrase.class == Class::Plain
                && (is_coded || words.is(last.run.start, keys!("no nos of")))
        }
        (true, false) => term.class >= Class::Plain && (is_coded || words.is(at, keys!("of to"))),
        // Prose ends where a name starts, as in "Heard Anil Rao".
        _ if phrase.classes & Class::Prose.bit() != 0
            && last.kind == Kind::Lower
            && term.kind != Kind::Lower =>
        {
            false
        }
        // An old record's list has lost a line break: "RAO, K. MENON A.B."
        _ if phrase.before.has(COMMA)
            && phrase.run.clone().all(|at| words.size(at) == 1)
            && words.is_upper(at)
            && words.size(at) > 2
            && words.is_initial(at + 1) =>
        {
            false
        }
        _ if words.is(at - 1, keys!("ltd limited llp")) && term.kind != Kind::Lower => false,
        _ if words.reads(at, keys!("m / s")) => false,
        _ if words.reads(at, keys!("new delhi")) && last.class == Class::Plain => false,
        _ if words.reads(at - 2, keys!("court of")) => false,
        _ if term.class == Class::Case
            && last.class == Class::Plain
            && !words.is(at, keys!("no nos")) =>
        {
            false
        }
        _ if words.is(at, keys!("on")) && term.kind == Kind::Lower => false,
        _ => {
            last.class.min(Class::Plain) == term.class.min(Class::Plain)
                && term.class != Class::Versus
        }
    }
}
