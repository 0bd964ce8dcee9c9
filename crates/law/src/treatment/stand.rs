//! Finds the phrases in which a sentence takes a stand on a case, and whose stand each is.

use std::sync::LazyLock;

use peshkar_text::{Key, key};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::table::{rows, wording};
use crate::words::{At, Run, Words};

/// How many tokens before a phrase a "not" may stand.
const NEGATION_REACH: At = 9;
/// The same for "We do not think that ... is correct".
const CLAUSE_REACH: At = 70;
/// The same for "counsel submitted that", which governs the rest of its sentence.
const REPORT_REACH: At = 300;

/// What a phrase says of a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attitude {
    Overrules,
    Disapproves,
    Approves,
    Distinguishes,
    Applies,
    /// It notes that courts differ.
    Conflicts,
    /// It declines to overrule, disapprove or distinguish.
    Spares,
}

impl Attitude {
    pub fn is_negative(self) -> bool {
        matches!(self, Self::Overrules | Self::Disapproves)
    }

    pub fn is_against(self) -> bool {
        self.is_negative() || self == Self::Distinguishes
    }

    fn negated(self) -> Self {
        match self {
            Self::Approves => Self::Disapproves,
            Self::Applies => Self::Distinguishes,
            _ => Self::Spares,
        }
    }
}

/// Whose stand a phrase gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Court,
    /// "It was overruled in", "the Full Bench held that it was wrong".
    OtherCourt,
    Counsel,
    /// "The question is whether it is good law", or a stand on an argument and not on a case.
    Nobody,
}

#[derive(Debug, Clone)]
pub struct Stand {
    /// The phrase, from any "not" before it.
    pub run: Run,
    /// The phrase alone.
    words: Run,
    pub phrase: &'static Phrase,
    pub is_negated: bool,
    pub attitude: Attitude,
    pub speaker: Speaker,
}

#[derive(Debug)]
pub struct Phrase {
    pub text: &'static str,
    pub key: Key,
    words: Vec<Key>,
    /// Which of the words it is filed under: the longest, which is the rarest.
    cue: At,
    attitude: Attitude,
}

static PHRASES: LazyLock<FxHashMap<Key, Vec<Phrase>>> = LazyLock::new(|| {
    let mut phrases: FxHashMap<Key, Vec<Phrase>> = FxHashMap::default();
    for mut row in rows(include_str!("../../data/treatment.txt")) {
        let attitude = match row.next() {
            Some("overrules") => Attitude::Overrules,
            Some("disapproves") => Attitude::Disapproves,
            Some("approves") => Attitude::Approves,
            Some("distinguishes") => Attitude::Distinguishes,
            Some("applies") => Attitude::Applies,
            _ => Attitude::Conflicts,
        };
        for text in row {
            let lengths = text.split(' ').map(str::len).enumerate();
            let cue = lengths.max_by_key(|&(_, length)| length).map_or(0, |(index, _)| index);
            let words: Vec<Key> = text.split(' ').map(key).collect();
            let filed = phrases.entry(words[cue]).or_default();
            filed.push(Phrase { text, key: key(text), words, cue: cue as At, attitude });
        }
    }
    phrases
});

/// Whether a word is in any of the lists by which a sentence is read. Few are, so this is asked first.
pub fn is_telling(words: &Words, at: At) -> bool {
    static TELLING: LazyLock<FxHashSet<Key>> = LazyLock::new(|| {
        let lists: [&[Key]; 10] = [
            wording!("bench"),
            wording!("holding"),
            wording!("arguing"),
            wording!("advocate"),
            wording!("citing"),
            wording!("ruling"),
            wording!("rulings"),
            wording!("below"),
            wording!("party"),
            keys!("that whether high order objection point ground judge judges lordships bench"),
        ];
        lists.concat().into_iter().collect()
    });
    TELLING.contains(&words.key(at))
}

/// The words under which phrases are filed.
pub fn keywords() -> Vec<Key> {
    PHRASES.keys().copied().collect()
}

impl Phrase {
    /// Its tokens, if its cue stands at `at`. A hyphen may part its words.
    fn around(&self, words: &Words, at: At) -> Option<Run> {
        let start = (0..self.cue).fold(at, |at, _| at - 1 - At::from(words.mark(at - 1) == b'-'));
        let step = |at: At, &word: &Key| {
            let at = words.past(at, keys!("-"));
            (words.key(at) == word).then_some(at + 1)
        };
        Some(start..self.words.iter().try_fold(start, step)?)
    }
}

impl Stand {
    /// Whether its object follows it, as that of "we overrule" or "covered by" does.
    pub fn is_active(&self, words: &Words) -> bool {
        is_verb(words, &self.words)
            || words.is(self.run.end - 1, keys!("with from by following applying"))
            || words.reads(self.run.end - 2, keys!("following the"))
    }

    /// The stand whose cue is at `at`, in a sentence that starts at `floor`.
    pub fn read(words: &Words, at: At, floor: At) -> Option<Self> {
        let phrases = PHRASES.get(&words.key(at))?.iter();
        let found = phrases.filter_map(|phrase| Some((phrase, phrase.around(words, at)?)));
        let (phrase, run) = found.max_by_key(|(_, run)| run.end - run.start)?;

        let negation = negation(words, floor.max(run.start - CLAUSE_REACH)..run.start + 1);
        let attitude = if negation.is_some() { phrase.attitude.negated() } else { phrase.attitude };
        let speaker = speaker(words, floor.max(run.start - REPORT_REACH), &run);
        let start = negation.filter(|&not| not + NEGATION_REACH >= run.start).unwrap_or(run.start);
        Some(Self {
            run: start..run.end,
            words: run,
            phrase,
            is_negated: negation.is_some(),
            attitude,
            speaker,
        })
    }
}

/// The "not" that governs the last of some tokens.
fn negation(words: &Words, before: Run) -> Option<At> {
    let is_not = |at: At| {
        words.is(at, wording!("negation"))
            && !words.is(at + 1, keys!("only doubt hesitation difficulty . but"))
            && !words.is_digits(at + 1)
    };
    let ends_clause = |at: At| words.is(at, keys!("and but that which because since ; : where"));
    // "We cannot, with respect, agree" has an aside, and "not so, and we agree" has none.
    let mut near =
        before.clone().rev().take(NEGATION_REACH as usize + 1).take_while(|&at| !ends_clause(at));
    let is_cut_off =
        |&not: &At| (not..before.end).filter(|&at| words.mark(at) == b',').count() == 1;
    let near = near.find(|&at| is_not(at)).filter(|not| !is_cut_off(not));
    let is_thinking = |at: At| {
        words.is(at, keys!("think consider said say see persuaded satisfied regarded"))
            && words.is(at + 1, keys!("that how the to as"))
    };
    let clause = before.rev().take_while(|&at| !words.is(at, keys!("but ; because")));
    let far = clause
        .filter(|&verb| is_thinking(verb))
        .find_map(|verb| (verb - 4..verb).find(|&at| is_not(at)));
    match (near, far) {
        (Some(near), Some(far)) if near != far && words.any(far..near, keys!("that")) => None,
        _ => near.or(far),
    }
}

/// Whether the phrase is a plain verb, such as "agree" or "over-rule".
fn is_verb(words: &Words, phrase: &Run) -> bool {
    words.any(phrase.clone(), wording!("act-of-judge"))
        && !words.is(phrase.start, keys!("open our"))
}

/// Whether the word is the "that" of "held that", and not of "that decision".
pub fn opens_clause(words: &Words, at: At) -> bool {
    words.is(at, keys!("that")) && !words.is(at + 1, wording!("ruling"))
}

/// Whether the judges speak of themselves, as they don't in "urged before us" or "Gujarat-I".
fn is_bench(words: &Words, at: At) -> bool {
    words.is(at, wording!("bench"))
        && !words.is(at + 1, keys!(". ) attention"))
        && !words.is(at - 1, keys!("before to upon asked invited urged - part"))
}

fn speaker(words: &Words, floor: At, phrase: &Run) -> Speaker {
    let subject = floor.max(phrase.start - 24)..phrase.start;
    let is_subject = |at| {
        is_bench(words, at)
            || words.reads(at, keys!("this court"))
                && words.is(at + 2, keys!("is does cannot finds has respectfully"))
    };
    let is_impersonal = || {
        words.any(phrase.start - 5..phrase.start, keys!("possible difficult impossible necessary"))
    };
    let is_verb = is_verb(words, phrase);
    if is_verb && !subject.rev().any(is_subject) && !is_impersonal() {
        return Speaker::OtherCourt;
    }
    let next = words.past_all(
        phrase.end,
        keys!("with to the this that these those such any either of said learned"),
    );
    let is_of_argument = words.is(next, wording!("arguing"))
        || words.is(next, wording!("advocate"))
        || words.is(next, keys!("mr shri objection"));
    let is_of_clause =
        is_verb && (words.is(phrase.end, keys!("how")) || opens_clause(words, phrase.end));
    if is_of_argument && is_verb || is_of_clause {
        return Speaker::Nobody;
    }
    if words.any(phrase.clone(), wording!("act-of-court")) && is_done_by_another(words, phrase) {
        return Speaker::OtherCourt;
    }
    reporter(words, floor, phrase).unwrap_or(Speaker::Court)
}

/// "It was overruled" and "it stands overruled by the Full Bench", but not "it is overruled".
fn is_done_by_another(words: &Words, phrase: &Run) -> bool {
    let is_enacted = words.any(phrase.start - 7..phrase.start, wording!("enacting"))
        && !words
            .any(phrase.start - 3..phrase.start, keys!("been was were already sought has had"));
    let by_another = words.is(phrase.end, keys!("by")) && !words.is(phrase.end + 1, keys!("us"))
        || words.is(phrase.end, keys!("in")) && words.is_capital(phrase.end + 1)
        || words.is(phrase.start - 1, keys!("impliedly"));
    !is_enacted || by_another
}

/// Whoever the sentence reports as saying the phrase, unless that is the court.
fn reporter(words: &Words, floor: At, phrase: &Run) -> Option<Speaker> {
    let mut is_in_clause = false;
    for at in (floor..phrase.start).rev().filter(|&at| is_telling(words, at)) {
        if is_bench(words, at) && !words.is(at, keys!("respectfully")) {
            break;
        }
        is_in_clause |= opens_clause(words, at);
        let is_reporting = is_in_clause || words.is(at + 1, keys!("to us"));
        let is_holding = words.is(at, wording!("holding"))
            && !words.is(at - 1, keys!("be is the"))
            && !(at - 4..at).any(|at| is_bench(words, at));
        // "The decision in A, which held that ..., is wrong" comes back to the court's own clause.
        let is_aside = || {
            words.any(at - 5..at, keys!("which far extent where wherein"))
                && words
                    .any(phrase.start - 5..phrase.start + 1, keys!("is are does do cannot must"))
        };
        if words.is(at, keys!("whether")) {
            return Some(Speaker::Nobody);
        } else if is_reporting && words.is(at, wording!("arguing")) {
            return Some(Speaker::Counsel);
        } else if is_holding && (is_in_clause && !is_aside() || at + 6 > phrase.start) {
            return Some(Speaker::OtherCourt);
        }
    }
    None
}
