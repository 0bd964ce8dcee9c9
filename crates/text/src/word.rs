//! What is known of a distinct word, worked out once however often it occurs.

use std::ops::Range;

use crate::lexicon::{self, Class};

/// A hash of a word in lower case. Model files depend on its values.
pub type Key = u64;

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;

pub(crate) const SOFT_HYPHEN: char = '\u{ad}';

/// The full stop of Hindi quotations.
pub(crate) const DANDA: Key = extend(FNV_OFFSET, '।' as u32);

const fn extend(key: Key, c: u32) -> Key {
    (key ^ c as u64).wrapping_mul(0x0000_0100_0000_01b3)
}

/// The [`Key`] of an ASCII word, for use in constants and patterns.
pub const fn key(word: &str) -> Key {
    let (bytes, mut at, mut key) = (word.as_bytes(), 0, FNV_OFFSET);
    while at < bytes.len() {
        key = extend(key, bytes[at].to_ascii_lowercase() as u32);
        at += 1;
    }
    key
}

/// The [`Key`] of any characters. Case and the style of quotes and dashes make no difference.
pub fn key_of_chars(chars: impl Iterator<Item = char>) -> Key {
    chars.fold(FNV_OFFSET, |key, c| extend(key, plain(c) as u32))
}

fn plain(c: char) -> char {
    match c {
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        '‘' | '’' | '‛' | '′' | '´' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '\u{ad}' | '‐'..='―' | '−' => '-',
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

/// Combining accents, Indic signs and joiners belong to the word that carries them.
pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphabetic()
        || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{970}'..='\u{dff}')
        || matches!(c, '\u{200c}' | '\u{200d}')
}

/// Whether a character is never printed within a word.
pub(crate) fn is_unseen(c: char) -> bool {
    matches!(c, SOFT_HYPHEN | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

/// The broad form of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Letters, of which the first is not a capital.
    Lower,
    /// A capital, then at least one small letter.
    Capitalised,
    /// Capitals only, one or more.
    Upper,
    /// Digits.
    Number,
    /// One mark, or a run of the same mark.
    Mark,
}

/// What a spelling says of a quotation mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    None,
    Opening,
    Closing,
    /// A double mark that only its spacing can place.
    Straight,
    Single,
    /// The bar that some fonts give for an opening mark.
    Bar,
}

impl Form {
    pub(crate) fn of(spelling: &str) -> Self {
        match spelling {
            "“" | "““" | "``" | "‘‘" => Self::Opening,
            "”" | "””" | "’’" | "‖" => Self::Closing,
            "\"" | "''" | "″" => Self::Straight,
            "'" | "‘" | "’" | "`" => Self::Single,
            "―" => Self::Bar,
            _ => Self::None,
        }
    }
}

/// A distinct spelling in one text.
#[derive(Debug, Clone)]
pub struct Word {
    /// The byte range of its first occurrence.
    pub span: Range<usize>,
    /// Its hash in lower case. Every run of one mark has the key of that mark doubled.
    pub key: Key,
    /// Its broad form.
    pub kind: Kind,
    /// For a single mark, its ASCII form; otherwise 0.
    pub mark: u8,
    pub(crate) class: Class,
    pub(crate) quote: Form,
}

impl Word {
    pub(crate) fn new(text: &str, span: Range<usize>) -> Self {
        let spelling = &text[span.clone()];
        let first = spelling.chars().next().unwrap_or(' ');
        let kind = match first {
            '0'..='9' => Kind::Number,
            _ if !is_letter(first) => Kind::Mark,
            _ if !first.is_uppercase() => Kind::Lower,
            _ if spelling.chars().any(char::is_lowercase) => Kind::Capitalised,
            _ => Kind::Upper,
        };
        let (key, mark) = match kind {
            Kind::Mark if first == '…' => (key(".."), 0),
            Kind::Mark if spelling.len() > first.len_utf8() => {
                (key_of_chars(spelling.chars().take(2)), 0)
            }
            Kind::Mark => (key_of_chars(spelling.chars()), u8::try_from(plain(first)).unwrap_or(0)),
            _ => (key_of_chars(spelling.chars().filter(|&c| !is_unseen(c))), 0),
        };
        let class = lexicon::classify(spelling, key, kind);
        let quote = if kind == Kind::Mark { Form::of(spelling) } else { Form::None };
        Self { span, key, kind, mark, class, quote }
    }

    /// Whether it starts with a capital letter.
    pub fn is_capitalised(&self) -> bool {
        matches!(self.kind, Kind::Capitalised | Kind::Upper)
    }

    /// Whether it is made of letters.
    pub fn is_alphabetic(&self) -> bool {
        self.kind == Kind::Lower || self.is_capitalised()
    }
}
