//! Tells a change of wording from the ways in which two prints of one judgment differ.

use peshkar_document::{Document, Span};

use crate::alignment::{Change, Source};
use crate::wording::Word;

/// Editors add and drop these freely.
const IDLE: [&str; 10] =
    ["a", "an", "the", "supra", "emphasis", "supplied", "added", "sic", "ors", "anr"];

const PLACES: [&str; 6] = ["at", "in", "page", "pp", "para", "paras"];

/// What turns a word into its opposite.
const NEGATIONS: [&str; 8] = ["not", "non", "un", "in", "im", "il", "ir", "dis"];

/// A side of a change: some words of a document.
pub(crate) struct Side<'a> {
    pub document: &'a Document,
    pub words: &'a [Word],
}

impl Side<'_> {
    pub fn span(&self) -> Option<Span> {
        Some(self.words.first()?.span.start..self.words.last()?.span.end)
    }

    /// Its words without those of citations, margin letters and articles.
    fn telling(&self) -> Vec<&Word> {
        let is_telling = |word: &&Word| {
            let is_letter = word.key.len() == 1 && !word.key.starts_with(char::is_numeric);
            !is_letter && !IDLE.contains(&word.key.as_str()) && !self.is_in_reference(word)
        };
        self.words.iter().filter(is_telling).collect()
    }

    fn is_in_reference(&self, word: &Word) -> bool {
        let entities = &self.document.entities;
        let next =
            entities.get(entities.partition_point(|entity| entity.span.end <= word.span.start));
        next.is_some_and(|entity| {
            entity.span.start <= word.span.start && entity.label == "PRECEDENT"
        })
    }

    /// Whether it is set apart from the sentence: in brackets, or on lines of its own.
    fn is_aside(&self) -> bool {
        let (Some(span), text) = (self.span(), &self.document.text) else { return false };
        let before = &text
            [text[..span.start].trim_end_matches(|c: char| !c.is_alphanumeric()).len()..span.start];
        let after = text[span.end..].split(char::is_alphanumeric).next().unwrap_or_default();
        before.contains(['(', '[']) && after.contains([')', ']'])
            || before.contains('\n') && after.contains('\n')
    }

    fn joined(&self) -> String {
        self.words.iter().map(|word| word.key.as_str()).collect()
    }

    fn is_abbreviated(&self, word: &Word) -> bool {
        self.document.text[word.span.end..].starts_with('.')
    }
}

/// The two sides of a change.
pub(crate) fn sides<'a>(
    change: &Change,
    draft: (&'a Document, &'a [Word]),
    judgment: (&'a Document, &'a Source),
) -> [Side<'a>; 2] {
    let quoted = Side { document: draft.0, words: &draft.1[change.quoted.clone()] };
    [quoted, Side { document: judgment.0, words: &judgment.1.words[change.source.clone()] }]
}

/// Whether what opens or closes a quotation is only a paragraph's number, a page or an aside.
pub(crate) fn is_trimming(quoted: &Side, opens: bool) -> bool {
    let is_number = |word: &Word| word.key.starts_with(char::is_numeric);
    let follows_a_stop = quoted.span().is_some_and(|span| {
        quoted.document.text[..span.start]
            .rsplit(char::is_alphanumeric)
            .next()
            .is_some_and(|marks| marks.contains(['.', '(']))
    });
    let is_trim = |word: &&Word| {
        (opens || follows_a_stop) && (is_number(word) || PLACES.contains(&word.key.as_str()))
    };
    quoted.is_aside() || quoted.telling().iter().all(is_trim)
}

/// Whether a reader would call it another wording.
pub(crate) fn matters([quoted, original]: &[Side; 2], source: &Source) -> bool {
    if quoted.joined() == original.joined()
        || is_expansion(quoted, original)
        || is_expansion(original, quoted)
    {
        return false;
    }
    let [own, other] = [quoted, original].map(|side| {
        if side.is_aside() && side.words.len() > 1 { Vec::new() } else { side.telling() }
    });
    let is_number = |word: &&Word| word.key.starts_with(char::is_numeric);
    let is_figure = |words: &[&Word], side: &Side| {
        words.iter().all(is_number) && !words.is_empty() && !side.is_aside()
    };
    if is_figure(&own, quoted) && is_figure(&other, original) {
        return !own.iter().any(|word| other.iter().any(|other| other.key == word.key));
    }
    // A number on one side alone is of a page, a paragraph or a footnote.
    let [own, other] = [own, other]
        .map(|words| words.into_iter().filter(|word| !is_number(word)).collect::<Vec<_>>());
    let [a, b] =
        [&own, &other].map(|words| words.iter().map(|word| word.key.as_str()).collect::<String>());
    if own.len() != other.len() {
        return a != b && !is_misspelt(&a, &b);
    }
    own.iter().zip(&other).any(|(a, b)| {
        let is_plural = a.key.trim_end_matches('s') == b.key.trim_end_matches('s');
        // A misprint stands once, whereas "employer" and "employee" are both words of the case.
        let are_both_words = source.count(&a.key) > 0 && source.count(&b.key) > 1;
        !is_plural && (are_both_words || !is_misspelt(&a.key, &b.key))
    })
}

/// "s." and "section", "Art." and "Article".
fn is_expansion(short: &Side, long: &Side) -> bool {
    let ([word], [full]) = (short.words, long.words) else { return false };
    let mut letters = full.key.chars();
    short.is_abbreviated(word)
        && word.key.len() <= 4
        && word.key.chars().next() == full.key.chars().next()
        && word
            .key
            .chars()
            .all(|letter| letter.is_alphabetic() && letters.any(|other| other == letter))
}

fn is_misspelt(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let rest = long.strip_suffix(short).or(long.strip_prefix(short));
    let is_opposite = rest.is_some_and(|rest| NEGATIONS.contains(&rest));
    long.len() > 3
        && long.len() < 60
        && !is_opposite
        && strsim::damerau_levenshtein(a, b) <= long.len() / 4
}
