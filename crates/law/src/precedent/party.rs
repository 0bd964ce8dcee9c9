//! The name of a party to a cited case, and whether two names mean one party.

use peshkar_text::Key;

use crate::spelling::{alike, fold};
use crate::words::{At, Run, STATES, Words};

pub const OTHERS: &[Key] = keys!("ors others anr another other etc ano anrs oths");
const IDLE: &[Key] = keys!(
    "the of and for to ms mr mrs dr smt shri sri sh kum messrs ltd limited pvt private co company
     inc re in by"
);
/// Words of parties so common that they tell no case from another.
const COMMON: &[Key] = keys!(
    "state union india uoi government govt commissioner income tax cit central excise collector
     cbi bureau investigation emperor king queen r rex administration directorate enforcement"
);

#[derive(Debug, Clone, Default)]
pub struct Party {
    /// The name as printed, without "& Ors."
    pub name: String,
    /// A person's initials, run together.
    initials: String,
    /// The telling words, folded. Initials inside the name make one word.
    pub words: Vec<String>,
    /// Whether it is the State, the Union or one of their usual officers.
    pub is_common: bool,
}

/// How closely two names agree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Different,
    /// One is the start or the end of the other.
    Shortened,
    Same,
}

impl Party {
    pub fn is_in_re(&self) -> bool {
        self.name.starts_with("In re ")
    }

    pub fn read(words: &Words, run: &Run) -> Self {
        let others = (run.start + 1..run.end).find(|&at| words.is(at, OTHERS)).unwrap_or(run.end);
        let is_trailing = |at: At| {
            words.is(at, keys!("and & , - ( :")) || words.is_digits(at) && others < run.end
        };
        let end = (run.start..others).rfind(|&at| !is_trailing(at)).map_or(others, |last| last + 1);
        let mut party =
            Self { name: words.written(&(run.start..end)), is_common: true, ..Self::default() };
        let mut at = if words.reads(run.start, keys!("m / s")) { run.start + 3 } else { run.start };
        let mut after_initial = false;
        while at < end && !words.is(at, keys!("through thr represented rep dead deceased lrs")) {
            if let Some(after) = words
                .past_bracket(at, 10)
                .filter(|_| !words.is(at + 1, STATES) && !words.is(at - 1, keys!("state")))
            {
                at = after;
                continue;
            }
            let (word, is_initial) = (words.raw(at), words.is_initial(at));
            let is_possessive = words.is(at, keys!("s")) && words.mark(at - 1) == b'\'';
            if !words.is_mark(at) && !words.is(at, IDLE) && !is_possessive {
                let is_initials = is_initial
                    || word.len() == 2
                        && words.is_upper(at)
                        && words.is_capital(at + 1)
                        && at + 1 < end;
                match party.words.last_mut() {
                    None if is_initials => party.initials.push_str(&word.to_lowercase()),
                    Some(last) if is_initial && after_initial => {
                        last.push_str(&word.to_lowercase())
                    }
                    _ => party.words.push(fold(word)),
                }
                party.is_common &= is_initial || words.is(at, COMMON) || words.is(at, STATES);
                after_initial = is_initial;
            }
            at += 1;
        }
        if party.words.is_empty() && !party.initials.is_empty() {
            party.words.push(std::mem::take(&mut party.initials));
        }
        party
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        let (a, b) = (&self.words[..], &other.words[..]);
        let initials_differ = !self.initials.is_empty()
            && !other.initials.is_empty()
            && !self.initials.ends_with(&other.initials)
            && !other.initials.ends_with(&self.initials);
        if a.is_empty() || b.is_empty() || initials_differ {
            return Likeness::Different;
        }
        let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        let ends_alike = || short.iter().rev().zip(long.iter().rev()).all(|(a, b)| alike(a, b));
        match common_start(a, b) {
            ([], []) => Likeness::Same,
            _ if long.len() > 1 && is_misprint(a, b) => Likeness::Same,
            ([], _) | (_, []) => Likeness::Shortened,
            _ if ends_alike() => Likeness::Shortened,
            _ => Likeness::Different,
        }
    }

    /// Whether every word of a short name stands in this one, in order.
    pub fn holds(&self, short: &Self) -> bool {
        let mut own = self.words.iter();
        let picks = short.words.iter().all(|word| own.any(|own| alike(own, word)));
        let initials_agree = short.initials.is_empty()
            || self.initials.is_empty()
            || self.initials.ends_with(&short.initials);
        !short.words.is_empty()
            && (picks && initials_agree || self.likeness(short) == Likeness::Same)
    }
}

/// Whether two names differ only in their spaces or, if they are long, in one letter.
fn is_misprint(a: &[String], b: &[String]) -> bool {
    let size = |words: &[String]| words.iter().map(String::len).sum::<usize>();
    let slips = usize::from(size(a) >= 24);
    size(a).abs_diff(size(b)) <= slips && strsim::levenshtein(&a.concat(), &b.concat()) <= slips
}

/// What is left of two names after the words that they share, spelt out or as initials.
fn common_start<'a>(mut a: &'a [String], mut b: &'a [String]) -> (&'a [String], &'a [String]) {
    let spells = |short: &str, long: &[String]| {
        let mut initials = short.bytes().zip(long);
        (2..=long.len()).contains(&short.len())
            && initials.all(|(letter, word)| word.as_bytes()[0] == letter)
    };
    while let ([first, ..], [other, ..]) = (a, b) {
        let (taken, other_taken) = match () {
            _ if alike(first, other) => (1, 1),
            _ if first == "uoi" && spells("ui", b) => (1, 2),
            _ if other == "uoi" && spells("ui", a) => (2, 1),
            _ if spells(first, b) => (1, first.len()),
            _ if spells(other, a) => (other.len(), 1),
            _ if is_contraction(first, other) || is_contraction(other, first) => (1, 1),
            _ => break,
        };
        (a, b) = (&a[taken..], &b[other_taken..]);
    }
    (a, b)
}

/// "Corpn" for "Corporation". Only long words count, since "Ram" is not short for "Raman".
fn is_contraction(short: &str, long: &str) -> bool {
    let mut letters = long.bytes();
    long.len() >= 10
        && (3..=5).contains(&short.len())
        && short.as_bytes()[..2] == long.as_bytes()[..2]
        && short.bytes().all(|letter| letters.any(|other| other == letter))
}
