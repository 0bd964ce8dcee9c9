//! Takes off what is glued to a labelled entity but is no part of it.
//!
//! Copies of OpenNyAI's training set that went through a table of words have each span widened to
//! whole words: "9.Murugan", "dt.03-07-2020", "Kamal Nath97". A model learns that, and so does a
//! teacher. Only the built-in types are touched, since only their conventions are known.

use peshkar_document::Span;

use super::Dataset;
use crate::entities::edges::pair_brackets;

const PEOPLE: [&str; 4] = ["JUDGE", "LAWYER", "OTHER_PERSON", "WITNESS"];
const BODIES: [&str; 3] = ["ORG", "PETITIONER", "RESPONDENT"];
const OTHERS: [&str; 7] =
    ["CASE_NUMBER", "COURT", "DATE", "GPE", "PRECEDENT", "PROVISION", "STATUTE"];

/// Marks with which no entity starts, and marks with which none ends.
const NEVER_FIRST: &[char] = &['-', '\u{ad}', '.', ',', ':', ';', '&', '\'', '"'];
const NEVER_LAST: &[char] = &['-', '\u{ad}', ',', ':', ';', '/', '"', '‟'];
const BEFORE_DATES: [&str; 5] = ["dated", "date", "dtd", "dt", "pre"];
const BEFORE_NAMES: [&str; 11] =
    ["m/s", "mr", "mrs", "ms", "dr", "smt", "sri", "shri", "sh", "thiru", "tmt"];
/// A word this long before a full stop is no abbreviation, so the stop is the sentence's.
const WHOLE_WORD: usize = 6;

impl Dataset {
    /// The same documents, with each entity narrowed to its own words. What a person has checked
    /// in a review stays as it is.
    pub fn repaired(mut self) -> Self {
        for labelled in self.documents.iter_mut().filter(|labelled| labelled.checked.is_none()) {
            let document = &mut labelled.document;
            for entity in &mut document.entities {
                entity.span = narrowed(&document.text, &entity.span, &entity.label);
            }
            pair_brackets(&document.text, &mut document.entities);
        }
        self
    }
}

fn narrowed(text: &str, span: &Span, label: &str) -> Span {
    let is_name = PEOPLE.contains(&label) || BODIES.contains(&label);
    if !is_name && !OTHERS.contains(&label) {
        return span.clone();
    }
    let mut words = &text[span.clone()];
    if is_name || label == "PRECEDENT" {
        words = after_serial_number(words);
    }
    if is_name {
        words = after_any(words, &BEFORE_NAMES);
    } else if label == "DATE" {
        words = after_any(words, &BEFORE_DATES);
    }
    words = words.trim_start_matches(NEVER_FIRST).trim_start();
    let start = span.end - words.len();

    words = before_open_bracket(words);
    if is_name || label == "PRECEDENT" {
        words = before_footnote_mark(words);
    }
    if PEOPLE.contains(&label) {
        words = ["'s", "’s", "‟s"].iter().find_map(|it| words.strip_suffix(it)).unwrap_or(words);
    } else if label == "GPE" {
        words = before_postal_code(words);
    }
    words = before_full_stop(words.trim_end_matches(NEVER_LAST).trim_end());
    if words.is_empty() { span.clone() } else { start..start + words.len() }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn after_serial_number(words: &str) -> &str {
    let rest = words.trim_start_matches(is_digit);
    let name =
        rest.strip_prefix(['.', ')']).filter(|_| (1..=3).contains(&(words.len() - rest.len())));
    name.filter(|name| name.starts_with(char::is_alphabetic)).unwrap_or(words)
}

/// What follows one of some short words and the marks that tie it on.
fn after_any<'a>(words: &'a str, prefixes: &[&str]) -> &'a str {
    let after = |prefix: &&str| {
        let (head, rest) = words.split_at_checked(prefix.len())?;
        let is_tied =
            rest.starts_with(['.', ':', '-']) || prefix.contains('/') && rest.starts_with(' ');
        // "MS." and "SH." before a name are as likely to be initials.
        let is_initials = prefix.len() == 2 && head.chars().all(char::is_uppercase);
        (head.eq_ignore_ascii_case(prefix) && is_tied && !is_initials).then_some(rest)
    };
    prefixes.iter().find_map(after).unwrap_or(words)
}

/// "Thomas(supra" has taken in the start of an aside.
fn before_open_bracket(words: &str) -> &str {
    let is_glued = |(name, aside): &(&str, &str)| {
        !name.ends_with(char::is_whitespace) && aside.chars().all(char::is_alphanumeric)
    };
    words.rsplit_once('(').filter(is_glued).map_or(words, |(name, _)| name)
}

fn before_footnote_mark(words: &str) -> &str {
    let name = words.trim_end_matches(is_digit);
    let is_mark = words.len() - name.len() <= 3
        && name.ends_with(|c: char| c.is_alphabetic() || c == '.')
        && !name.contains(is_digit)
        && !name.to_lowercase().ends_with("no.");
    if is_mark { name } else { words }
}

fn before_postal_code(words: &str) -> &str {
    words.trim_end_matches(is_digit).strip_suffix(['-', '\u{ad}']).unwrap_or(words)
}

fn before_full_stop(words: &str) -> &str {
    let Some(rest) = words.strip_suffix('.') else { return words };
    let last_word = rest.chars().rev().take_while(|c| c.is_alphabetic()).count();
    if last_word >= WHOLE_WORD || rest.ends_with(is_digit) { rest } else { words }
}
