//! Reads the numbers of provisions: `13(1)(d)`, `498-A`, `VII`, and lists of them.

use peshkar_text::{Key, Kind};

use crate::numeral::roman_value;
use crate::statute::Statutes;
use crate::table::wording;
use crate::words::{At, Words};

/// A number and its sub-clauses, without their brackets.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Number {
    pub base: String,
    pub clauses: Vec<String>,
}

impl Number {
    pub fn written(&self) -> String {
        self.clauses.iter().fold(self.base.clone(), |text, clause| text + "(" + clause + ")")
    }
}

const COUNTED: &[Key] = wording!("counted");

pub struct Reader<'a> {
    pub words: &'a Words<'a>,
    pub statutes: &'a Statutes,
}

impl Reader<'_> {
    pub fn is_statute(&self, at: At) -> bool {
        self.statutes.starting_at(at).is_some()
    }

    /// Whether "of 2019" follows a number, as it does that of a case.
    pub fn is_dated(&self, end: At) -> bool {
        self.words.is(end, keys!("of /"))
            && self.words.year(end + 1).is_some()
            && !self.is_statute(end + 1)
    }

    /// A list of numbers, and its end. Rules and regulations may be `dotted`, as in `4.2`.
    pub fn list(&self, at: At, dotted: bool) -> Option<(Vec<Number>, At)> {
        let (first, mut end) = self.number(at, dotted)?;
        let mut numbers = vec![first];
        while let Some(next) =
            self.past_separator(self.past_part(end)).filter(|_| numbers.len() < 60)
        {
            let sibling = self.sibling(&numbers[numbers.len() - 1], next);
            let Some((number, after)) = sibling.or_else(|| self.further(next, dotted)) else {
                break;
            };
            numbers.push(number);
            end = after;
        }
        Some((numbers, end))
    }

    /// The position after ",", "and", "read with" or the like.
    pub fn past_separator(&self, at: At) -> Option<At> {
        let words = self.words;
        if words.mark(at) == b'-' && words.touches(at) && words.touches(at + 1) {
            let rises = words.number(at - 1).zip(words.number(at + 1)).is_some_and(|(a, b)| a < b);
            return rises.then_some(at + 1);
        }
        let next = words.past_all(at, keys!(", / & and or to"));
        let next = past_read_with(words, next).unwrap_or(next);
        (next > at).then_some(next)
    }

    /// The position after "Part II", as in "304 Part II".
    pub fn past_part(&self, at: At) -> At {
        let words = self.words;
        let part = words.past(at, keys!(", ( -"));
        let numeral =
            if words.is(part, keys!("part")) { words.past(part + 1, keys!("-")) } else { part };
        let is_part = numeral > part && words.is(numeral, keys!("i ii 1 2"))
            || words.is(at - 1, keys!("304"))
                && words.is(numeral, keys!("i ii"))
                && !self.is_statute(numeral);
        if is_part { numeral + 1 + At::from(words.mark(at) == b'(') } else { at }
    }

    fn further(&self, at: At, dotted: bool) -> Option<(Number, At)> {
        let words = self.words;
        let (number, end) = self.number(at, dotted)?;
        let is_date = !dotted
            && matches!(words.mark(at + 1), b'.' | b'-')
            && words.touches(at + 2)
            && words.is_digits(at + 2);
        let is_count = words.is(end, COUNTED) || words.is(at + 1, COUNTED);
        let opens_sentence = words.opens_line(at) && words.sentence(at).start == at;
        (!is_date && !is_count && !self.is_dated(end) && !opens_sentence).then_some((number, end))
    }

    /// The "(g)" of "19(1)(f) and (g)".
    fn sibling(&self, last: &Number, at: At) -> Option<(Number, At)> {
        let (words, (clauses, end)) = (self.words, self.clauses(at));
        let class = |clause: &String| match clause.as_bytes() {
            [b'0'..=b'9', ..] => 0,
            _ if roman_value(clause).is_some() => 1,
            _ => 2,
        };
        let first = class(clauses.first()?);
        let level = last.clauses.iter().rposition(|clause| class(clause) == first);
        let level = level.or_else(|| {
            last.clauses.iter().rposition(|clause| class(clause).min(1) == first.min(1))
        })?;
        // "Section 5(1), and (2) that ..." goes on with the sentence's own list.
        let goes_on =
            words.is_letters(end) && !words.is(end, keys!("of and or read r are is thereof"));
        if goes_on && !self.is_statute(end) && words.any(at - 2..at, keys!(",")) {
            return None;
        }
        let clauses = last.clauses[..level].iter().cloned().chain(clauses).collect();
        Some((Number { base: last.base.clone(), clauses }, end))
    }

    pub fn number(&self, at: At, dotted: bool) -> Option<(Number, At)> {
        let words = self.words;
        if !words.is_digits(at) || words.size(at) > 3 {
            return None;
        }
        let mut base = words.raw(at).trim_start_matches('0').to_string();
        let mut end = at + 1;
        let is_point = |at| {
            words.mark(at) == b'.'
                && words.touches(at + 1)
                && words.is_digits(at + 1)
                && words.size(at + 1) < 3
        };
        while dotted && is_point(end) && end < at + 7 {
            base = format!("{base}.{}", words.raw(end + 1));
            end += 2;
        }
        for _ in 0..2 {
            let Some(suffix) = self.suffix(end) else { break };
            base.push_str(words.raw(suffix).to_ascii_uppercase().trim_end_matches("IPC"));
            end = suffix + 1;
        }
        let (mut clauses, mut end) = self.clauses(end);
        let is_letter = |&at: &At| words.is_initial(at) && words.touches(at) && !clauses.is_empty();
        if let Some(letter) = self.suffix(end).filter(is_letter) {
            clauses.push(words.raw(letter).into());
            end = letter + 1;
        }
        // A scan reads "9(1)(vi)" as "9(l)(vi)". Only a section of definitions starts with letters.
        if clauses.len() > 1 && clauses[0] == "l" && base != "2" {
            clauses[0] = "1".into();
        }
        // Police papers write 498A as "498(A)".
        let lettered = |clause: &String| matches!(clause.as_bytes(), [b'A'..=b'H']);
        if base.len() == 3 && words.size(at) == 3 && clauses.first().is_some_and(lettered) {
            base.push_str(&clauses.remove(0));
        }
        (!base.is_empty()).then_some((Number { base, clauses }, end))
    }

    /// The position of the "A" in "498A", "498-A" or "498 A".
    pub fn suffix(&self, at: At) -> Option<At> {
        let words = self.words;
        let letters = words.past(at, keys!("-"));
        if !words.is_letters(letters) || words.size(letters) > 4 {
            return None;
        }
        let fits = match (words.touches(letters), words.kind(letters)) {
            (true, Kind::Upper) => true,
            (true, _) => words.size(letters) == 1,
            (false, Kind::Upper) if words.size(letters) <= 3 => {
                let next = letters + 1;
                let is_initial = words.mark(next) == b'.' && words.is_initial(next + 1);
                let goes_on = words.is_mark(next)
                    || words.is(next, keys!("of and or read r"))
                    || self.is_statute(next);
                goes_on
                    && !is_initial
                    && (letters > at || !words.opens_line(letters))
                    && (words.size(letters) == 1 || words.is(next, keys!("of (")))
            }
            _ => false,
        };
        let is_word = || {
            words.is(letters, keys!("of and or to in is the read part it if no as"))
                || past_read_with(words, letters).is_some()
                || self.past_part(at) > at
                || self.is_statute(letters)
        };
        (fits && !is_word()).then_some(letters)
    }

    /// Sub-clauses in brackets, and their end.
    pub fn clauses(&self, mut at: At) -> (Vec<String>, At) {
        let words = self.words;
        let is_short = |at: At| match words.kind(at) {
            Kind::Mark => false,
            Kind::Number => words.size(at) <= 3,
            _ if words.size(at) <= 2 => true,
            _ => {
                words.size(at) <= 6
                    && words.raw(at).starts_with(['i', 'v', 'x', 'z'])
                    && !words.is(at, keys!("ibid infra"))
            }
        };
        let mut clauses = Vec::new();
        while let Some(end) =
            words.past_bracket(at, 6).filter(|_| words.mark(at) == b'(' && clauses.len() < 6)
        {
            let inside = (at + 1..end - 1).filter(|&at| words.mark(at) != b'-');
            let opens_item = words.opens_line(at) && words.sentence(at).start == at;
            if inside.clone().next().is_none() || !inside.clone().all(is_short) || opens_item {
                break;
            }
            clauses.push(inside.map(|at| words.raw(at)).collect());
            at = end;
        }
        (clauses, at)
    }
}

/// The position after "read with", "r/w" or "r.w.".
pub fn past_read_with(words: &Words, at: At) -> Option<At> {
    if words.is(at, keys!("read")) {
        let with = words.past(at + 1, keys!("along together"));
        return words.is(with, keys!("with alongwith")).then_some(with + 1);
    }
    let short =
        words.is(at, keys!("r")) && words.is(at + 1, keys!("/ .")) && words.is(at + 2, keys!("w"));
    let end = if short { at + 3 } else { words.past(at, keys!("rw")) };
    (end > at).then(|| words.past(end, keys!(".")))
}
