//! A segmented text, with each distinct word's form worked out once for both tasks.

use std::ops::Range;

use peshkar_document::{Footnote, Span};
use peshkar_text::{Key, Kind, Segments, Word, key, key_of_chars};

/// What features say of a word.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Form {
    pub(crate) key: Key,
    pub(crate) kind: Kind,
    pub(crate) shape: Shape,
    pub(crate) prefix: Key,
    pub(crate) suffix: Key,
}

/// A word's look, whatever its letters. Model files depend on these numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Edge = 0,
    Small = 1,
    SmallLetter = 2,
    Initial = 3,
    ShortCapitalised = 4,
    Capitalised = 5,
    ShortCapitals = 6,
    Capitals = 7,
    Digit = 8,
    TwoDigits = 9,
    ThreeDigits = 10,
    Year = 11,
    LongNumber = 12,
    Mark = 13,
}

impl Shape {
    fn of(spelling: &str, kind: Kind) -> Self {
        match (kind, spelling.len()) {
            (Kind::Mark, _) => Self::Mark,
            (Kind::Lower, 1) => Self::SmallLetter,
            (Kind::Lower, _) => Self::Small,
            (Kind::Upper, 1) => Self::Initial,
            (Kind::Upper, ..=3) => Self::ShortCapitals,
            (Kind::Upper, _) => Self::Capitals,
            (Kind::Capitalised, ..=3) => Self::ShortCapitalised,
            (Kind::Capitalised, _) => Self::Capitalised,
            (Kind::Number, 1) => Self::Digit,
            (Kind::Number, 2) => Self::TwoDigits,
            (Kind::Number, 3) => Self::ThreeDigits,
            (Kind::Number, 4) if ("1800".."2100").contains(&spelling) => Self::Year,
            (Kind::Number, _) => Self::LongNumber,
        }
    }

    /// The labelled cause titles have had their capitals folded, so no model may rely on them there.
    pub(crate) fn folded(self) -> Self {
        match self {
            Self::ShortCapitals => Self::ShortCapitalised,
            Self::Capitals => Self::Capitalised,
            other => other,
        }
    }

    pub(crate) fn plain_name(self) -> &'static str {
        match self {
            Self::Edge => "nothing",
            Self::Small => "a word in small letters",
            Self::SmallLetter => "a small letter",
            Self::Initial => "an initial",
            Self::ShortCapitalised => "a short capitalised word",
            Self::Capitalised => "a capitalised word",
            Self::ShortCapitals => "a short word in capitals",
            Self::Capitals => "a word in capitals",
            Self::Digit => "a digit",
            Self::TwoDigits => "a two-digit number",
            Self::ThreeDigits => "a three-digit number",
            Self::Year => "a year",
            Self::LongNumber => "a long number",
            Self::Mark => "a mark",
        }
    }
}

impl Form {
    /// What stands past either end of a passage.
    pub(crate) const EDGE: Self =
        Self { key: 0, kind: Kind::Mark, shape: Shape::Edge, prefix: 0, suffix: 0 };

    fn of(spelling: &str, word: &Word) -> Self {
        let shape = Shape::of(spelling, word.kind);
        // One year or long number is like another, and later years are in no training data.
        let key =
            if matches!(shape, Shape::Year | Shape::LongNumber) { shape as Key } else { word.key };
        let (prefix, suffix) = match spelling.len() {
            _ if !word.is_alphabetic() => (key, key),
            length if spelling.is_ascii() => (
                self::key(&spelling[..length.min(3)]),
                self::key(&spelling[length.saturating_sub(3)..]),
            ),
            _ => (
                key_of_chars(spelling.chars().take(3)),
                key_of_chars(spelling.chars().rev().take(3)),
            ),
        };
        Self { key, kind: word.kind, shape, prefix, suffix }
    }

    pub(crate) fn is_capitalised(&self) -> bool {
        matches!(self.kind, Kind::Capitalised | Kind::Upper)
    }
}

/// A text with its tokens and sentences.
pub struct Text<'a> {
    /// The text itself.
    pub source: &'a str,
    /// Its tokens, cause title, sentences and paragraphs.
    pub segments: Segments,
    forms: Vec<Form>,
}

impl<'a> Text<'a> {
    /// Segments a text.
    pub fn new(source: &'a str, footnotes: &[Footnote]) -> Self {
        let starts: Vec<_> = footnotes.iter().map(|note| note.span.start).collect();
        let segments = Segments::with_notes(source, &starts);
        let forms = segments.words.iter().map(|word| Form::of(&source[word.span.clone()], word));
        Self { source, forms: forms.collect(), segments }
    }

    #[inline(always)]
    pub(crate) fn form(&self, token: usize) -> &Form {
        &self.forms[self.segments.tokens[token].word as usize]
    }

    pub(crate) fn span(&self, token: usize) -> Span {
        self.segments.tokens[token].span()
    }

    pub(crate) fn spelling(&self, token: usize) -> &'a str {
        &self.source[self.span(token)]
    }

    /// Parts the sentences of the body from those of the footnotes that follow it.
    pub(crate) fn split_notes(
        &self,
        mut sentences: Vec<Range<usize>>,
        notes: &[Footnote],
    ) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
        let first =
            notes.first().map_or(usize::MAX, |note| self.segments.tokens_in(&note.span).start);
        let notes =
            sentences.split_off(sentences.partition_point(|sentence| sentence.start < first));
        (sentences, notes)
    }

    /// The units in which entities are found: the whole cause title, then each sentence.
    pub(crate) fn passages(&self) -> impl Iterator<Item = Range<usize>> {
        let title = self.segments.title;
        let body = self.segments.sentences.iter().filter(move |sentence| sentence.start >= title);
        (title > 0).then_some(0..title).into_iter().chain(body.cloned())
    }
}
