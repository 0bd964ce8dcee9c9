//! A judgment's tokens, each with what the tagger, the lexicon and the user say of it.

use std::ops::Range;

use peshkar_document::{Document, Span};
use peshkar_text::{Gap, Key, Segments};
use rustc_hash::FxHashSet;

use crate::lexicon::{self, Usage};
use crate::options::Options;
use crate::secret::{Category, Secret};

/// Some tokens, one after another.
pub(crate) type Run = Range<usize>;

/// What the entity that holds a token makes of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    None,
    /// A party, a witness or another person.
    Private(Category),
    /// A judge or an advocate.
    Official,
    Body,
    Place,
    CitedCase,
    /// A court, an Act, a provision, a date or a case's number.
    Formal,
}

impl Tag {
    fn of(label: &str, words: &str) -> Self {
        // What follows a comma is an address or a post.
        let is_body = || peshkar_law::names::is_body(words.split(',').next().unwrap_or_default());
        match label {
            "PETITIONER" | "RESPONDENT" if is_body() => Self::Body,
            "PETITIONER" => Self::Private(Category::Petitioner),
            "RESPONDENT" => Self::Private(Category::Respondent),
            "WITNESS" => Self::Private(Category::Witness),
            "OTHER_PERSON" => Self::Private(Category::Person),
            "JUDGE" | "LAWYER" => Self::Official,
            "ORG" => Self::Body,
            "GPE" => Self::Place,
            "PRECEDENT" => Self::CitedCase,
            "COURT" | "STATUTE" | "PROVISION" | "DATE" | "CASE_NUMBER" => Self::Formal,
            _ => Self::None,
        }
    }
}

pub(crate) struct Words<'a> {
    pub(crate) document: &'a Document,
    pub(crate) segments: Segments,
    pub(crate) tags: Vec<Tag>,
    /// Where the user's phrases to mask stand whole, in order.
    pub(crate) masked_by_user: Vec<Run>,
    /// The words of each phrase to mask, and of each to keep.
    pub(crate) to_mask: Vec<Vec<Key>>,
    pub(crate) to_keep: Vec<Vec<Key>>,
    kept_by_user: Vec<Span>,
    /// For each distinct word.
    usages: Vec<Usage>,
    in_small_letters: FxHashSet<Key>,
}

impl<'a> Words<'a> {
    pub(crate) fn new(document: &'a Document, options: &Options) -> Self {
        let segments = Segments::new(&document.text);
        let mut tags = vec![Tag::None; segments.tokens.len()];
        for entity in &document.entities {
            tags[segments.tokens_in(&entity.span)]
                .fill(Tag::of(&entity.label, document.slice(&entity.span)));
        }
        let small = segments.words.iter().filter(|word| word.kind == peshkar_text::Kind::Lower);
        let phrases = |phrases: &[String]| phrases.iter().map(|it| keys_of(it)).collect::<Vec<_>>();
        let (to_mask, to_keep) = (phrases(&options.mask), phrases(&options.keep));
        Self {
            document,
            tags,
            masked_by_user: occurrences(&segments, &to_mask),
            kept_by_user: occurrences(&segments, &to_keep)
                .iter()
                .map(|it| segments.span(it))
                .collect(),
            to_mask,
            to_keep,
            usages: segments.words.iter().map(|word| lexicon::usage(word.key)).collect(),
            in_small_letters: small.map(|word| word.key).collect(),
            segments,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.tags.len()
    }

    pub(crate) fn key(&self, at: usize) -> Key {
        self.segments.word(at).key
    }

    pub(crate) fn spelling(&self, at: usize) -> &'a str {
        &self.document.text[self.segments.tokens[at].span()]
    }

    pub(crate) fn usage(&self, at: usize) -> Usage {
        self.usages[self.segments.tokens[at].word as usize]
    }

    /// Whether this judgment also has the word in small letters.
    pub(crate) fn is_also_small(&self, at: usize) -> bool {
        self.in_small_letters.contains(&self.key(at))
    }

    /// False past either end of the text, as are the other tests.
    pub(crate) fn is(&self, at: usize, keys: &[Key]) -> bool {
        self.segments.get(at).is_some_and(|word| keys.contains(&word.key))
    }

    pub(crate) fn is_alphabetic(&self, at: usize) -> bool {
        self.segments.get(at).is_some_and(|word| word.is_alphabetic())
    }

    pub(crate) fn is_capitalised(&self, at: usize) -> bool {
        self.segments.get(at).is_some_and(|word| word.is_capitalised())
    }

    pub(crate) fn is_number(&self, at: usize) -> bool {
        self.segments.get(at).is_some_and(|word| word.kind == peshkar_text::Kind::Number)
    }

    pub(crate) fn is_initial(&self, at: usize) -> bool {
        self.is_capitalised(at) && self.spelling(at).len() == 1
    }

    pub(crate) fn is_in_title(&self, at: usize) -> bool {
        self.segments.tokens[at].start() < self.document.title_end
    }

    pub(crate) fn starts_line(&self, at: usize) -> bool {
        self.segments.gap(at) >= Gap::Line
    }

    pub(crate) fn ends_line(&self, at: usize) -> bool {
        self.starts_line(at + 1)
    }

    pub(crate) fn is_kept_by_user(&self, span: &Span) -> bool {
        let after = self.kept_by_user.partition_point(|kept| kept.start <= span.start);
        after > 0 && span.end <= self.kept_by_user[after - 1].end
    }

    pub(crate) fn secret(&self, run: &Run, kind: Category) -> Secret {
        Secret::spelt(&self.document.text, self.segments.span(run), kind)
    }

    /// The runs of words in other scripts than the Latin, with the marks and numbers inside them.
    pub(crate) fn in_other_scripts(&self) -> impl Iterator<Item = Run> {
        let is_foreign =
            |at| self.spelling(at).starts_with(|c: char| c > '\u{52f}' && c < '\u{1e00}');
        let mut letters = (0..self.len()).filter(|&at| self.is_alphabetic(at)).peekable();
        std::iter::from_fn(move || {
            let first = letters.find(|&at| is_foreign(at))?;
            let last = std::iter::from_fn(|| letters.next_if(|&at| is_foreign(at))).last();
            Some(first..last.unwrap_or(first) + 1)
        })
    }
}

/// The words and numbers of a phrase, without its marks.
pub(crate) fn keys_of(phrase: &str) -> Vec<Key> {
    let segments = Segments::new(phrase);
    unmarked(&segments).map(|at| segments.word(at).key).collect()
}

fn unmarked(segments: &Segments) -> impl Iterator<Item = usize> {
    (0..segments.tokens.len()).filter(|&at| segments.word(at).kind != peshkar_text::Kind::Mark)
}

/// Where some phrases stand, whatever their case, spacing and marks.
fn occurrences(segments: &Segments, phrases: &[Vec<Key>]) -> Vec<Run> {
    if phrases.is_empty() {
        return Vec::new();
    }
    let tokens: Vec<usize> = unmarked(segments).collect();
    let keys: Vec<Key> = tokens.iter().map(|&at| segments.word(at).key).collect();
    let longest_at = |at: usize| {
        let found = phrases.iter().filter(|phrase| keys[at..].starts_with(phrase));
        let length = found.map(Vec::len).max().filter(|&length| length > 0)?;
        Some(tokens[at]..tokens[at + length - 1] + 1)
    };
    (0..keys.len()).filter_map(longest_at).collect()
}
