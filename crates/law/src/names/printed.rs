//! The words of a name as it is printed.

use peshkar_text::{Key, key_of_chars, section, terms};

pub(super) const TABLE: &str = include_str!("../../data/names.txt");
/// "Ors", "another" and the like.
pub const OTHERS: &[Key] = keys!(section(TABLE, "others"));
/// "Ltd", "State", "Commissioner" and the like.
pub const BODIES: &[Key] = keys!(section(TABLE, "body"));

/// How closely two names agree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// They cannot be one.
    Different,
    /// One leaves out a part of the other.
    Shortened,
    /// They differ only in titles, spelling or initials.
    Same,
}

/// A run of letters or of digits.
#[derive(Debug, Clone, Copy)]
pub(super) struct Word<'a> {
    /// The marks and spaces since the last word.
    pub before: &'a str,
    pub text: &'a str,
    pub start: usize,
    pub key: Key,
}

impl Word<'_> {
    pub fn is(&self, keys: &[Key]) -> bool {
        keys.contains(&self.key)
    }

    pub fn is_upper(&self) -> bool {
        self.text.chars().all(char::is_uppercase)
    }

    /// "K", or "KS" and "SVN", whose dots are left out.
    pub fn is_initials(&self) -> bool {
        let is_vowel = |c| "AEIOUY".contains(c);
        match self.text.chars().count() {
            1 => self.text.starts_with(char::is_alphabetic),
            2 => self.is_upper() && !self.is(keys!("om de ul al ud ur ji")),
            3 | 4 => self.is_upper() && self.text.is_ascii() && !self.text.contains(is_vowel),
            _ => false,
        }
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub(super) fn words(name: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + name[end..].find(char::is_alphanumeric)?;
        let is_number = name[start..].starts_with(char::is_numeric);
        let ends = |c: char| !c.is_alphanumeric() || c.is_numeric() != is_number;
        let text = name[start..].split(ends).next()?;
        let before = &name[end..start];
        end = start + text.len();
        Some(Word { before, text, start, key: key_of_chars(text.chars()) })
    })
}

/// A name without the "Smt.", "Late" or "Hon'ble Mr. Justice" before it.
pub fn without_titles(name: &str) -> &str {
    // "MS Rao" has initials, and "MS. RAO" a title.
    let is_initials = |word: &Word| {
        word.text.len() == 2
            && word.is_upper()
            && name[word.end()..].starts_with(' ')
            && name.contains(char::is_lowercase)
    };
    let is_title = |word: &Word| {
        (terms::is_honorific(word.key) || word.is(keys!("the late"))) && !is_initials(word)
    };
    words(name).find(|word| !is_title(word)).map_or("", |first| name[first.start..].trim_end())
}

/// Whether a name is a firm's, a State's, an office's or an institution's, and so no person's.
pub fn is_body(name: &str) -> bool {
    let name = name.trim_start();
    name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("m/s"))
        || words(without_titles(name)).any(|word| word.is(BODIES))
}
