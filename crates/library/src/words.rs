//! Words as the index knows them. A change here needs a new version of the index.

use std::cell::RefCell;

use peshkar_document::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use tantivy::tokenizer::{Language, RawTokenizer, Stemmer, TextAnalyzer};
use xxhash_rust::xxh3::xxh3_64;

/// Words that say nothing of a subject. They count only within a phrase.
const COMMON: &str = "a about above after again against all also am an and any are as at be because \
    been before being below between both but by can could did do does during each few for from \
    further had has have having he her here hers herself him himself his how i if in into is it its \
    itself me more most my no nor not of off on once only or other our out over own s same she should \
    so some such than that the their them themselves then there these they this those through to too \
    under until upon v very vs was we were what when where which while who whom why with would you your";

/// Bounds the memory of a long run.
const REMEMBERED: usize = 200_000;

/// No word of a language is longer; the rest of such a run is ignored.
const LONGEST: usize = 40;

/// The bit that no mark uses. A stored trail sets it on the words of quotations.
pub(crate) const QUOTED: u16 = 1 << 15;

/// A word without its case and its ending.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Stem {
    pub text: SmolStr,
    /// A short hash, by which phrases are compared; `None` for a common word.
    pub mark: Option<u16>,
}

/// Where each word of a text stands. `N.D.P.S.` and `498-A` are one word each.
pub(crate) fn spans(text: &str) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = skip(text, at, false);
        at = skip(text, start, true);
        if let Some(b'.' | b'-') = text.as_bytes().get(at) {
            at = with_lone_letters(text, start..at);
        }
        (start < at).then_some(start..at)
    })
}

/// The end of the run of letters and digits, or of anything else, that starts at `at`.
#[inline]
fn skip(text: &str, mut at: usize, letters: bool) -> usize {
    while let Some(&byte) = text.as_bytes().get(at) {
        let (is_letter, length) = match byte.is_ascii() {
            true => (byte.is_ascii_alphanumeric(), 1),
            false => text[at..]
                .chars()
                .next()
                .map_or((false, 1), |c| (c.is_alphanumeric(), c.len_utf8())),
        };
        if is_letter != letters {
            break;
        }
        at += length;
    }
    at
}

fn with_lone_letters(text: &str, word: Span) -> usize {
    let bytes = text.as_bytes();
    let is_lone = |at: usize| {
        bytes.get(at).is_some_and(u8::is_ascii_alphabetic) && skip(text, at, true) == at + 1
    };
    let mut end = word.end;
    if bytes[end] == b'-' {
        let is_number = bytes[word].iter().all(u8::is_ascii_digit);
        return if is_number && is_lone(end + 1) { end + 2 } else { end };
    }
    if !is_lone(word.start) {
        return end;
    }
    let is_capital = bytes[word.start].is_ascii_uppercase();
    while bytes.get(end) == Some(&b'.') {
        let next = end + 1 + usize::from(is_capital && bytes.get(end + 1) == Some(&b' '));
        if !is_lone(next) || bytes[next].is_ascii_uppercase() != is_capital {
            break;
        }
        end = next + 1;
    }
    end
}

/// A word in lower case, without the marks inside it.
pub(crate) fn folded(word: &str) -> String {
    word.chars()
        .filter(|c| c.is_alphanumeric())
        .take(LONGEST)
        .flat_map(char::to_lowercase)
        .collect()
}

/// Calls `visit` with each word of a text.
pub(crate) fn each(text: &str, mut visit: impl FnMut(Span, &Stem)) {
    thread_local!(static STEMS: RefCell<Stems> = RefCell::new(Stems::new()));
    STEMS.with_borrow_mut(|Stems { known, rules }| {
        if known.len() > REMEMBERED {
            known.clear();
        }
        for span in spans(text) {
            match packed(text.as_bytes(), &span) {
                Some(key) => {
                    let stem = known.entry(key).or_insert_with(|| rules.stem(&text[span.clone()]));
                    visit(span, stem);
                }
                None => visit(span.clone(), &rules.stem(&text[span])),
            }
        }
    });
}

/// The stems of a short text.
pub(crate) fn stems(text: &str) -> Vec<Stem> {
    let mut stems = Vec::new();
    each(text, |_, stem| stems.push(stem.clone()));
    stems
}

/// The marks of a text's telling words, in order: what two texts' phrases are compared by.
pub(crate) fn trail(text: &str) -> Vec<u16> {
    let mut trail = Vec::new();
    each(text, |_, stem| trail.extend(stem.mark));
    trail
}

/// A short word's bytes as one number, read with a single load.
#[inline]
fn packed(bytes: &[u8], word: &Span) -> Option<u128> {
    let sixteen = bytes[word.start..].first_chunk().filter(|_| word.len() <= 16)?;
    Some(u128::from_le_bytes(*sixteen) & u128::MAX >> (128 - 8 * word.len()))
}

struct Stems {
    known: FxHashMap<u128, Stem>,
    rules: Rules,
}

struct Rules {
    stemmer: TextAnalyzer,
    common: FxHashSet<&'static str>,
}

impl Stems {
    fn new() -> Self {
        let stemmer = TextAnalyzer::builder(RawTokenizer::default());
        let stemmer = stemmer.filter(Stemmer::new(Language::English)).build();
        let rules = Rules { stemmer, common: COMMON.split_whitespace().collect() };
        Self { known: FxHashMap::default(), rules }
    }
}

impl Rules {
    fn stem(&mut self, word: &str) -> Stem {
        let word = folded(word);
        let mut stream = self.stemmer.token_stream(&word);
        let text = SmolStr::new(stream.next().map_or(&word, |token| &token.text));
        let mark = (!self.common.contains(word.as_str()))
            .then(|| xxh3_64(text.as_bytes()) as u16 & !QUOTED);
        Stem { text, mark }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<SmolStr> {
        stems(text).into_iter().map(|stem| stem.text).collect()
    }

    #[test]
    fn spellings_of_a_word_share_a_stem() {
        assert_eq!(
            texts("N.D.P.S. 498-A A. K. Rao’s Appeals"),
            texts("ndps 498a a.k. rao's appeal")
        );
        assert_eq!(texts("Rao v. A. Nair, 12-year"), ["rao", "v", "a", "nair", "12", "year"]);
    }

    #[test]
    fn words_are_in_order_and_never_empty() {
        let mut random = fastrand::Rng::with_seed(7);
        let pieces = ["a", "B", ".", "-", " ", "7", "é", "₹", "न", "\n", "word"];
        for _ in 0..2000 {
            let text: String = (0..12).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let mut end = 0;
            each(&text, |span, stem| {
                assert!(
                    end <= span.start && !stem.text.is_empty() && text.get(span.clone()).is_some()
                );
                end = span.end;
            });
            assert!(!text[end..].chars().any(char::is_alphanumeric), "{text}");
        }
    }
}
