//! What the line model sees of a phrase: its words, the marks and space around it, its line, and
//! the landmarks before and after. A change here needs a new model.

use peshkar_learn::Input;
use peshkar_text::{Key, Kind};
use rustc_hash::FxHashMap;

use super::landmark::Landmark;
use super::outline::{Line, Outline, outline};
use super::passage::{Passage, Place};
use super::phrase::{CLOSING, OPENING, Phrase};
use super::term::Term;
use super::vocabulary::Class;
use crate::words::Words;

/// How many of a phrase's words are features on their own.
const MOST_WORDS: usize = 5;

/// The nearest landmarks in one direction.
#[derive(Clone, Copy, Default)]
struct Bearings {
    nearest: Landmark,
    /// The nearest that is of another kind.
    second: Landmark,
    line: usize,
    of_sides: Landmark,
    sides_line: usize,
    of_counsel: Landmark,
    counsel_line: usize,
    /// How many "versus" there are, up to two.
    versus: u64,
    /// How many phrases with words of a name, and how many of an address, stand before the
    /// nearest landmark.
    names: u64,
    details: u64,
}

impl Bearings {
    fn pass(&mut self, outline: &Outline) {
        let Outline { landmark, line, .. } = *outline;
        if landmark != Landmark::None {
            self.second = if landmark == self.nearest { self.second } else { self.nearest };
            (self.nearest, self.line) = (landmark, line);
        }
        if landmark.is_of_sides() {
            (self.of_sides, self.sides_line) = (landmark, line);
        } else if landmark.is_of_counsel() {
            (self.of_counsel, self.counsel_line) = (landmark, line);
        }
        if landmark == Landmark::None {
            self.names += u64::from(outline.may_name);
            self.details += u64::from(outline.is_detail);
        } else {
            (self.names, self.details) = (0, 0);
        }
        self.versus = (self.versus + u64::from(landmark == Landmark::Versus)).min(2);
    }
}

/// Describes the passages of one text, in order.
#[derive(Default)]
pub struct Features {
    pub input: Input,
    /// The landmarks among which each word of a name was first seen.
    first_seen: FxHashMap<Key, u64>,
}

impl Features {
    /// Adds a sequence with a position for each phrase, and one more for the end.
    pub fn add(&mut self, words: &Words, passage: &Passage) {
        let Passage { phrases, terms, place } = passage;
        let (outlines, lines) = outline(words, phrases, terms);
        let mut ahead = vec![Bearings::default(); phrases.len() + 1];
        for index in (1..phrases.len()).rev() {
            ahead[index - 1] = ahead[index];
            ahead[index - 1].pass(&outlines[index]);
        }
        let mut behind = Bearings::default();
        for (index, phrase) in phrases.iter().enumerate() {
            let near =
                |step| outlines.get(index.wrapping_add_signed(step)).copied().unwrap_or_default();
            let own = &outlines[index];
            let place = match place {
                Place::Title(end) if phrase.run.start >= *end => 1,
                Place::Title(_) => 0,
                Place::SignOff => 2,
                Place::Body => 3,
            };
            self.describe_words(words, own, phrase, &terms[phrase.terms.clone()], &behind, place);
            self.describe_neighbours([-2, -1, 0, 1, 2].map(near));
            self.describe_line(own, index, &lines);
            self.describe_bearings(own, &behind, &ahead[index], place);
            self.input.end_position();
            behind.pass(own);
        }
        self.input.end_position();
        self.input.end_sequence();
    }

    #[inline]
    fn push<const N: usize>(&mut self, template: u64, facts: [u64; N]) {
        let mix = |hash: u64, fact: u64| {
            (hash.rotate_left(29) ^ fact).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = facts.into_iter().fold(mix(0, template), mix);
        self.input.named.push((mix(hash, hash >> 32) >> 32) as u32, 1.0);
    }

    fn describe_words(
        &mut self,
        words: &Words,
        own: &Outline,
        phrase: &Phrase,
        terms: &[Term],
        behind: &Bearings,
        place: u64,
    ) {
        self.push(1, [own.sort, place]);
        self.push(2, [own.first]);
        self.push(3, [own.sort, own.before]);
        self.push(4, [own.sort, own.after]);
        if terms.len() > 1 {
            self.push(5, [own.last]);
            self.push(6, [phrase.classes.into()]);
            self.push(7, [own.first, terms[1].key]);
            terms[1..].iter().take(MOST_WORDS).for_each(|term| self.push(8, [term.key]));
        }
        if phrase.class != Class::Plain {
            self.push(9, [own.last, own.before & 7, own.after]);
            return;
        }
        let count = |kind| terms.iter().filter(|term| term.kind == kind).count().min(2) as u64;
        let initials = terms.iter().filter(|term| words.is_initial(term.run.start)).count();
        let size = (terms.len() - initials).min(6) as u64;
        self.push(10, [size, u64::from(initials > 0), count(Kind::Lower), count(Kind::Number)]);
        let is_upper = terms.iter().all(|term| term.kind == Kind::Upper);
        let brackets = [phrase.before.has(OPENING), phrase.after.has(CLOSING)].map(u64::from);
        self.push(12, [own.sort, brackets[0], brackets[1], u64::from(is_upper), place]);
        let is_telling =
            |term: &&Term| term.class == Class::Plain && words.size(term.run.start) > 3;
        if let Some(word) = terms.iter().find(is_telling) {
            let here = 1 + behind.nearest as u64;
            let seen = self.first_seen.get(&word.key).copied();
            self.first_seen.entry(word.key).or_insert(here);
            self.push(11, [seen.unwrap_or(0), place]);
        }
    }

    fn describe_neighbours(&mut self, [far_before, before, own, after, far_after]: [Outline; 5]) {
        // Only the broad form of a break: its white space, and whether it has marks.
        let (opens, closes) = (own.before & 7, own.after & 7);
        self.push(20, [before.sort, own.before, own.sort]);
        self.push(21, [own.sort, own.after, after.sort]);
        self.push(22, [before.last, opens]);
        self.push(23, [after.first, closes]);
        self.push(24, [far_before.sort, before.sort, own.sort, opens]);
        self.push(25, [own.sort, after.sort, far_after.sort, closes]);
        self.push(26, [far_before.last]);
        self.push(27, [far_after.first]);
    }

    fn describe_line(&mut self, own: &Outline, index: usize, lines: &[Line]) {
        let near =
            |step| lines.get(own.line.wrapping_add_signed(step)).copied().unwrap_or_default();
        let (above, line, below) = (near(-1), near(0), near(1));
        let place = (index - line.start).min(3) as u64;
        self.push(30, [line.opening.first, place.min(2)]);
        self.push(31, [line.opening.sort, line.closing.sort, place]);
        self.push(32, [line.classes.into()]);
        let side = |line: &Line| line.landmark as u64;
        let telling =
            [Class::Prose, Class::Case, Class::Place, Class::Detail, Class::Number, Class::Body];
        let form =
            |line: &Line| u64::from(line.classes & telling.map(Class::bit).iter().sum::<u32>());
        self.push(
            35,
            [side(&line), u64::from(index < line.landmark_at), place, own.may_name.into()],
        );
        self.push(36, [own.in_brackets.into(), own.sort]);
        if place < 2 {
            self.push(37, [form(&line), side(&line), side(&below), place]);
            self.push(
                38,
                [form(&above), side(&above), above.closing.after >> 8 & 0xff, own.may_name.into()],
            );
            self.push(39, [form(&line), form(&below)]);
            self.push(33, [above.opening.sort, above.closing.sort, line.opening.before & 7]);
            self.push(34, [below.opening.first]);
        }
    }

    fn describe_bearings(
        &mut self,
        own: &Outline,
        behind: &Bearings,
        ahead: &Bearings,
        place: u64,
    ) {
        let distance = |landmark: Landmark, line: usize| match line.abs_diff(own.line) {
            _ if landmark == Landmark::None => 0,
            lines => {
                landmark as u64 * 8
                    + u64::from(lines.checked_ilog2().map_or(0, |log| log.min(3) + 1))
            }
        };
        self.push(40, [distance(behind.nearest, behind.line), own.sort]);
        self.push(41, [distance(ahead.nearest, ahead.line), own.sort]);
        self.push(42, [behind.nearest as u64, ahead.nearest as u64, own.landmark as u64]);
        self.push(43, [behind.second as u64, behind.nearest as u64]);
        self.push(44, [ahead.nearest as u64, ahead.second as u64]);
        self.push(45, [behind.of_sides as u64, ahead.of_sides as u64]);
        self.push(46, [distance(behind.of_sides, behind.sides_line)]);
        self.push(47, [distance(ahead.of_sides, ahead.sides_line)]);
        self.push(48, [behind.versus, ahead.versus, place]);
        self.push(49, [distance(behind.of_counsel, behind.counsel_line), ahead.of_counsel as u64]);
        self.push(50, [distance(ahead.of_counsel, ahead.counsel_line)]);
        let between =
            |way: &Bearings| way.nearest as u64 * 16 + way.names.min(3) * 2 + way.details.min(1);
        self.push(51, [between(behind), u64::from(own.may_name), own.before & 2]);
        self.push(52, [between(ahead), u64::from(own.may_name), own.before & 2]);
        if own.may_name && behind.details == 0 {
            self.push(53, [between(behind), between(ahead)]);
        }
    }
}
