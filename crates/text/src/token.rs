//! Splits text between letters, digits and marks, since entities start and end inside
//! space-separated words ("No.302", "Mr.Rao").

use std::cell::LazyCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::word::{SOFT_HYPHEN, Word, is_letter, is_unseen};

/// The white space before a token, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// The token touches the one before.
    None,
    /// One or two spaces.
    Space,
    /// A tab, or three spaces or more.
    Wide,
    /// One line break.
    Line,
    /// A blank line, or the start of the text.
    Blank,
}

/// A run of letters, a run of digits, or a mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    // Tokens take more memory than anything else, so their offsets are short.
    start: u32,
    end: u32,
    /// The index of its distinct word.
    pub word: u32,
    /// The white space before it.
    pub gap: Gap,
}

impl Token {
    /// The byte offset of its start.
    #[inline]
    pub fn start(&self) -> usize {
        self.start as usize
    }

    /// The byte offset of its end.
    #[inline]
    pub fn end(&self) -> usize {
        self.end as usize
    }

    /// Its byte range.
    #[inline]
    pub fn span(&self) -> Range<usize> {
        self.start()..self.end()
    }
}

pub(crate) fn tokenise(text: &str) -> (Vec<Token>, Vec<Word>) {
    assert!(u32::try_from(text.len()).is_ok(), "a text must be under 4 GB");
    let bytes = text.as_bytes();
    let mut tokens = Vec::with_capacity(text.len() / 4);
    let expected_words = (text.len() / 12).min(1 << 13);
    let mut words = Vec::with_capacity(expected_words);
    // Most spellings fit in one number, which is quicker to hash and to compare.
    let mut short = FxHashMap::with_capacity_and_hasher(expected_words, Default::default());
    let mut long = FxHashMap::with_capacity_and_hasher(expected_words / 4, Default::default());
    let (mut at, mut spaces, mut lines) = (0, 0usize, 2usize);
    let prints_hyphens = LazyCell::new(|| prints_soft_hyphens(text));
    let joins = |c: char| is_unseen(c) && (c != SOFT_HYPHEN || !*prints_hyphens);
    while let Some(c) = text[at..].chars().next() {
        let start = at;
        at += c.len_utf8();
        match c {
            ' ' => spaces += 1,
            'a'..='z' | 'A'..='Z' => at = end_of_letters(text, at, joins),
            '0'..='9' => at += bytes[at..].iter().take_while(|b| b.is_ascii_digit()).count(),
            '\r' if bytes.get(at) == Some(&b'\n') => continue,
            '\n' | '\r' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                lines += 1;
                continue;
            }
            '\t' => {
                spaces += 3;
                continue;
            }
            '\u{feff}' | '\u{200b}' | '\u{2060}' => continue,
            _ if c.is_whitespace() || c.is_control() => {
                spaces += 1;
                continue;
            }
            _ if is_letter(c) => at = end_of_letters(text, at, joins),
            // "(a))" closes two things, but a row of dots or dashes is one.
            '(' | ')' | '[' | ']' | '"' => {}
            _ => at = text.len() - text[at..].trim_start_matches(c).len(),
        }
        if c == ' ' {
            continue;
        }
        let gap = match (lines, spaces) {
            (0, 0) => Gap::None,
            (0, 1 | 2) => Gap::Space,
            (0, _) => Gap::Wide,
            (1, _) => Gap::Line,
            _ => Gap::Blank,
        };
        let new_word = || {
            words.push(Word::new(text, start..at));
            words.len() as u32 - 1
        };
        let word = match packed(&bytes[start..], at - start) {
            Some(spelling) => *short.entry(spelling).or_insert_with(new_word),
            None => *long.entry(&bytes[start..at]).or_insert_with(new_word),
        };
        tokens.push(Token { start: start as u32, end: at as u32, word, gap });
        (spaces, lines) = (0, 0);
    }
    (tokens, words)
}

/// The first `length` bytes as a number, if they fit. No token holds a zero byte.
#[inline]
fn packed(bytes: &[u8], length: usize) -> Option<u64> {
    let spare = size_of::<u64>().checked_sub(length)?;
    let padded = || std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
    let eight = bytes.first_chunk().copied().unwrap_or_else(padded);
    Some(u64::from_le_bytes(eight) & u64::MAX >> (8 * spare))
}

/// Some PDFs give every hyphen as a soft one. It then stands also where no word could break.
fn prints_soft_hyphens(text: &str) -> bool {
    text.match_indices(SOFT_HYPHEN).any(|(at, hyphen)| {
        let (before, after) =
            (text[..at].chars().next_back(), text[at + hyphen.len()..].chars().next());
        !before.is_some_and(is_letter) || after.is_some_and(|c| c.is_ascii_digit())
    })
}

fn end_of_letters(text: &str, mut at: usize, joins: impl Fn(char) -> bool) -> usize {
    let bytes = text.as_bytes();
    loop {
        at += bytes[at..].iter().take_while(|b| b.is_ascii_alphabetic()).count();
        if bytes.get(at).is_none_or(u8::is_ascii) {
            return at;
        }
        match text[at..].chars().next() {
            Some(c) if is_letter(c) => at += c.len_utf8(),
            Some(c) if joins(c) && text[at + c.len_utf8()..].starts_with(is_letter) => {
                at += c.len_utf8()
            }
            _ => return at,
        }
    }
}
