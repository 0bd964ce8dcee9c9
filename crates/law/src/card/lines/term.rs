//! Joins tokens into the words of a title, such as "S/o", "Petitioner(s)" and "V E R S U S".

use peshkar_text::{Gap, Key, Kind, key, key_of_chars};

use super::vocabulary::{Class, GRADES};
use crate::words::{At, Run, Words};

/// A letter-spaced word this long is no run of initials.
const SPACED: At = 6;

/// A word or a number, without the marks around it.
#[derive(Debug, Clone)]
pub struct Term {
    pub run: Run,
    /// Numbers of one length share a key, as do years.
    pub key: Key,
    pub class: Class,
    pub kind: Kind,
}

pub fn terms(words: &Words, passage: &Run) -> Vec<Term> {
    let mut terms: Vec<Term> = Vec::with_capacity(passage.len());
    let mut at = passage.start;
    while at < passage.end {
        if words.is_mark(at) && words.mark(at) != b'&' {
            at += 1;
            continue;
        }
        let term = read(words, at);
        at = term.run.end;
        terms.push(term);
    }
    for index in (0..terms.len()).rev() {
        terms[index].class = in_context(words, &terms, index);
    }
    terms
}

fn read(words: &Words, at: At) -> Term {
    let kind = words.kind(at);
    let term = |end, key, class| Term { run: at..end, key, class, kind };
    if kind == Kind::Number {
        let end =
            at + 1 + At::from(words.touches(at + 1) && words.is(at + 1, keys!("st nd rd th")));
        let size = if words.year(at).is_some() { 0 } else { words.size(at).min(7) };
        return term(end, (size as Key + 1) << (8 * (end - at)), Class::Number);
    }
    if kind == Kind::Mark {
        return term(at + 1, words.key(at), Class::Joining);
    }
    let joined = |end: At| key_of_chars((at..end).flat_map(|at| words.raw(at).chars()));
    if is_degree(words, at) {
        return term(at + 3, key("llb"), Class::Office);
    }
    if words.size(at) == 1 {
        if words.mark(at + 1) == b'/' && words.is_letters(at + 2) && words.size(at + 2) <= 2 {
            let key = joined(at + 3);
            return term(at + 3, key, if key == V_S { Class::Versus } else { Class::of(key) });
        }
        let is_spaced =
            |&at: &At| words.size(at) == 1 && words.is_letters(at) && words.gap(at) == Gap::Space;
        let end = (at + 1..at + 48).find(|at| !is_spaced(at)).unwrap_or(at + 48);
        let known = (at + 3..=end).rev().find(|&end| Class::of(joined(end)) < Class::Plain);
        if let Some(end) = known.filter(|&end| end > at + 4).or((end >= at + SPACED).then_some(end))
        {
            return term(end, joined(end), Class::of(joined(end)));
        }
    }
    let (key, class) = (words.key(at), Class::of(words.key(at)));
    let is_plural =
        class.is_side() && words.is(at + 1, keys!("( /")) && words.is(at + 2, keys!("s"));
    // "CIT(E)".
    let is_qualified = class >= Class::Revenue
        && words.mark(at + 1) == b'('
        && words.touches(at + 1)
        && words.is_upper(at + 2)
        && words.size(at + 2) <= 3
        && words.mark(at + 3) == b')';
    let end = if is_plural || is_qualified { words.past(at + 3, keys!(")")) } else { at + 1 };
    term(end, key, if words.size(at) == 1 && class == Class::Prose { Class::Plain } else { class })
}

const COUNTS: &[Key] = keys!("one two three four five six seven eight nine ten eleven twelve");
const V_S: Key = key("v/s");

/// "B.Com." or "LL.B.", or "B.A." if a degree in law follows, as initials alone may be a name's.
fn is_degree(words: &Words, at: At) -> bool {
    let is_law = |at: At| {
        words.is(at, keys!("ll llb llm"))
            || words.is(at, keys!("l b m")) && words.reads(at + 1, keys!(". l"))
    };
    words.size(at) <= 2
        && words.mark(at + 1) == b'.'
        && (is_law(at)
            && words.size(at + 2) == 1
            && (!words.is(at, keys!("b m")) || words.reads(at - 2, keys!(". ,")))
            || words.is(at, keys!("b m"))
                && (words.is(at + 2, keys!("com sc phil"))
                    || words.is(at + 2, keys!("a")) && (at..at + 12).any(is_law)))
}

/// The class of a word that has several uses. The terms after it have theirs already.
fn in_context(words: &Words, terms: &[Term], index: usize) -> Class {
    let (term, at) = (&terms[index], terms[index].run.start);
    let next = terms
        .get(index + 1)
        .filter(|next| next.run.start <= term.run.end + 1 && words.gap(next.run.start) < Gap::Wide);
    let before = index.checked_sub(1).map(|index| &terms[index]);
    let follows_initial =
        words.is_initial(at - 1) || words.mark(at - 1) == b'.' && words.is_initial(at - 2);
    let leads = |class| next.is_some_and(|next| next.class == class);
    match () {
        // The fifth item of a list.
        _ if term.class == Class::Versus && words.size(at) == 1 && words.is_closing(at + 1) => {
            Class::Number
        }
        // "Ravi V. Rao" has an initial, and "Rao ... Appellant V. State" a versus.
        _ if term.class == Class::Versus && term.run.len() == 1 && words.is_initial(at) => {
            let is_apart = next.is_none() && words.gap(at) >= Gap::Wide
                || before.is_some_and(|before| before.class.is_side() && !words.opens_line(at))
                    && !words.any(at - 2..at, keys!(": -"));
            if is_apart { Class::Versus } else { Class::Plain }
        }
        _ if term.key == key("j")
            && term.run.len() == 1
            && !follows_initial
            && term.kind == Kind::Upper =>
        {
            let opens_name = next.is_some_and(|next| {
                next.class >= Class::Plain
                    && next.kind != Kind::Lower
                    && !words.opens_line(next.run.start)
            });
            if opens_name && !words.is_leader(at - 1) && !words.is(at - 1, keys!(", .")) {
                Class::Plain
            } else {
                Class::Office
            }
        }
        _ if words.is(at, keys!("opposite opp non"))
            && next.is_some_and(|next| next.class.is_side()) =>
        {
            Class::SecondSide
        }
        _ if term.class == Class::FirstSide
            && before.is_some_and(|before| before.key == key("non")) =>
        {
            Class::SecondSide
        }
        _ if words.is(at, keys!("operational financial corporate")) => {
            next.map(|next| next.class).filter(|class| class.is_side()).unwrap_or(term.class)
        }
        _ if leads(Class::Revenue)
            && (words.is(at, GRADES) || words.reads(at - 1, keys!("commissioner of"))) =>
        {
            Class::Revenue
        }
        _ if term.key == key("officer") && words.is(at - 1, keys!("tax")) => Class::Revenue,
        _ if term.key == key("the") && leads(Class::Judicial) => Class::Judicial,
        _ if term.key == key("the") && leads(Class::Office) => Class::Office,
        _ if leads(Class::Others) && words.is(at, COUNTS) => Class::Others,
        _ if term.key == key("dr") && words.is_upper(at) && !leads(Class::Plain) => Class::Counsel,
        _ if term.key == key("adv") && leads(Class::Plain) => Class::Address,
        _ => term.class,
    }
}
