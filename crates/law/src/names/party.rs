//! Whether two names mean one party, who may be a person, a firm or a State.

use peshkar_text::{Key, section, terms};

use super::printed::{self, Likeness, OTHERS, TABLE, Word};
use crate::spelling::{alike, fold};
use crate::words::STATES;

const IDLE: &[Key] = keys!(section(TABLE, "idle"));
const AFTER_NAME: &[Key] = keys!(section(TABLE, "after"));
const OFFICIAL: &[Key] = keys!(section(TABLE, "official"));

/// The name of a party to a case.
#[derive(Debug, Clone, Default)]
pub struct Party {
    /// The name as printed, without "& Ors."
    pub name: String,
    /// A person's initials, run together.
    initials: String,
    /// The telling words, in a spelling that is only for comparing. Initials inside the name make
    /// one word.
    pub words: Vec<String>,
    /// Whether it is the State, the Union or one of their usual officers.
    pub is_common: bool,
}

impl Party {
    /// Reads a name that stands on one line.
    pub fn new(printed: &str) -> Self {
        let name = without_others(printed.trim());
        let mut party = Self { name: name.into(), is_common: true, ..Self::default() };
        let is_firm = name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("m/s"));
        let words = printed::words(&name[if is_firm { 3 } else { 0 }..]);
        let mut words = words.take_while(|word| !word.is(AFTER_NAME)).peekable();
        let (mut after_initial, mut after_state, mut is_aside) = (false, false, false);
        while let Some(word) = words.next() {
            is_aside &= !word.before.contains([')', ']']);
            is_aside |= word.before.contains(['(', '[']) && !word.is(STATES) && !after_state;
            after_state = word.is(keys!("state"));
            let is_possessive = word.is(keys!("s")) && word.before.ends_with(['\'', '’']);
            if is_aside || is_possessive || word.is(IDLE) || word.is(terms::ADDRESS) {
                continue;
            }
            let is_initial = word.text.len() == 1 && word.is_upper();
            let leads =
                |next: &Word| next.before == " " && next.text.starts_with(char::is_uppercase);
            let is_initials = is_initial
                || word.text.len() == 2 && word.is_upper() && words.peek().is_some_and(leads);
            match party.words.last_mut() {
                None if is_initials => party.initials.push_str(&word.text.to_lowercase()),
                Some(last) if is_initial && after_initial => {
                    last.push_str(&word.text.to_lowercase())
                }
                _ => party.words.push(fold(word.text)),
            }
            party.is_common &= is_initial || word.is(OFFICIAL) || word.is(STATES);
            after_initial = is_initial;
        }
        if party.words.is_empty() && !party.initials.is_empty() {
            party.words.push(std::mem::take(&mut party.initials));
        }
        party
    }

    /// Equal for names that differ only in titles, initials, case, "Ltd." and usual changes of
    /// spelling. Parties with one key may still be [different](Self::likeness).
    pub fn key(&self) -> String {
        self.words.join(" ")
    }

    /// Whether it is the one party of an "In re" matter.
    pub fn is_in_re(&self) -> bool {
        self.name.starts_with("In re ")
    }

    /// How closely it agrees with another. "U.O.I." is the same as "Union of India".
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

/// "Meera Rao" of "Meera Rao and 3 others".
fn without_others(name: &str) -> &str {
    let others = printed::words(name).skip(1).find(|word| word.is(OTHERS));
    let name = &name[..others.map_or(name.len(), |word| word.start)];
    let is_count = |word: &Word| others.is_some() && word.text.starts_with(char::is_numeric);
    let mut end = name.len();
    while let Some(last) = printed::words(&name[..end]).skip(1).last()
        && (last.is(keys!("and")) || is_count(&last))
    {
        end = last.start;
    }
    name[..end].trim_end_matches([' ', '&', ',', '-', '–', '(', ':'])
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
