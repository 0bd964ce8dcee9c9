//! Furniture that an earlier conversion poured into the text.
//!
//! Indian Kanoon and its like reflow a court's PDF, so its running heads end up inside sentences.
//! Position is lost, but rhythm is not: a head is a phrase that comes back once a page, wherever
//! the sentence happens to be.

mod evidence;
mod page_numbers;
mod phrases;

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::cues::is_neutral_citation;
use super::marks::is_mark;

/// The bytes of text on a page.
const PAGE_BYTES: Range<usize> = 450..5500;

/// The bytes within which the cause title lies.
const TITLE_BYTES: usize = 1500;

/// The most words in a head or foot.
const LONGEST: usize = 70;

/// The key of every number that could be a page's.
const COUNTER: u64 = 0;

struct Word<'a> {
    /// With any punctuation that stands alone beside it.
    span: Range<usize>,
    text: &'a str,
    key: u64,
    number: u32,
}

/// A run of words, and the places where it recurs.
struct Phrase {
    pattern: Vec<u64>,
    /// Each is a range of words, and where in the pattern it starts.
    places: Vec<(Range<usize>, usize)>,
}

struct Text<'a> {
    text: &'a str,
    words: Vec<Word<'a>>,
}

pub(super) fn furniture(text: &str) -> Vec<Range<usize>> {
    let analysed = Text { text, words: words(text) };
    let mut taken = vec![false; analysed.words.len()];
    let mut cuts = analysed.lone_page_numbers();
    cuts.extend(analysed.page_labels());
    cuts.extend(analysed.repeated_citations());
    for seed in analysed.seeds() {
        if seed.iter().any(|&at| taken[at])
            || !analysed.is_regular(seed.iter().copied())
                && !is_neutral_citation(analysed.words[seed[0]].text)
        {
            continue;
        }
        let phrase = analysed.grow(&seed);
        if analysed.is_furniture(&phrase) {
            let own = phrase
                .places
                .iter()
                .map(|(place, _)| place.clone())
                .filter(|place| !analysed.is_cause_title(place));
            for place in own.chain(analysed.remnants(&phrase)) {
                taken[place.clone()].fill(true);
                cuts.extend(analysed.bytes_to_cut(place));
            }
        }
    }
    cuts
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value) | 1
}

fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::with_capacity(text.len() / 5);
    for token in text.split_ascii_whitespace() {
        let start = token.as_ptr() as usize - text.as_ptr() as usize;
        let word = token.trim_matches(is_mark);
        if !word.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
            continue;
        }
        // "7", "-7-", "(7" or "7/12", but not a paragraph's "7."
        let bare = word.trim_matches(['-', ':', '(', ')', '[', ']', '/', '{', '}', '|', '~']);
        let bare = if bare.starts_with('.') && bare.ends_with('.') {
            bare.trim_matches('.')
        } else {
            bare
        };
        let (page, total) = bare.split_once('/').unwrap_or((bare, "0"));
        let number = (page.len() <= 3 && total.len() <= 3)
            .then(|| total.parse::<u32>().and(page.parse()).ok())
            .flatten();
        let key = number.map_or_else(|| hash(word), |_| COUNTER);
        words.push(Word {
            span: start..start + token.len(),
            text: word,
            key,
            number: number.unwrap_or(0),
        });
    }
    words
}

fn is_plain_word(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
        && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b',')
}

impl Text<'_> {
    fn before(&self, place: &Range<usize>) -> &str {
        &self.text[..self.words[place.start].span.start]
    }

    fn after(&self, place: &Range<usize>) -> &str {
        &self.text[self.words[place.end - 1].span.end..]
    }

    /// A phrase's bytes with the dashes round its page number. The neutral citation stays in the cause title.
    fn bytes_to_cut(&self, place: Range<usize>) -> Vec<Range<usize>> {
        let is_filler = |c: char| matches!(c, ' ' | '-' | ':' | '/' | '|' | '~');
        let mut start = self.before(&place).trim_end_matches(is_filler).len();
        start += self.text[start..]
            .find(' ')
            .filter(|_| !self.text[..start].ends_with('\n'))
            .unwrap_or(0)
            .min(self.before(&place).len() - start);
        let after = self.after(&place);
        let filler = &after[..after.len() - after.trim_start_matches(is_filler).len()];
        let end = self.text.len() - after.len()
            + if after[filler.len()..].starts_with('\n') {
                filler.len()
            } else {
                filler.rfind(' ').unwrap_or(0)
            };
        let is_first =
            |word: &&Word| self.text.find(word.text).is_some_and(|first| first >= word.span.start);
        match self.words[place]
            .iter()
            .filter(|word| word.span.start < TITLE_BYTES && is_neutral_citation(word.text))
            .find(is_first)
        {
            Some(citation) => {
                let label = citation.text.find('=').map_or(0, |at| at + 1);
                vec![start..citation.span.start + label, citation.span.end..end]
            }
            None => std::iter::once(start..end).collect(),
        }
    }
}
