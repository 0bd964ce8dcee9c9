//! Word n-grams weighted by TF-IDF, as scikit-learn weights them.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{Rows, SparseRows};

/// Whether a word in lower case is on NLTK's English stop list.
pub fn is_stop_word(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| include_str!("../data/stop-words.txt").split_whitespace().collect());
    WORDS.contains(word)
}

/// Which n-grams become features. A word is a run of two or more letters, digits or underscores.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TfidfSettings {
    /// What becomes of capital letters.
    pub capitals: Capitals,
    /// Whether to leave out English stop words before forming n-grams.
    pub drop_stop_words: bool,
    /// The most words in a term.
    pub ngrams: usize,
    /// Keep only terms that occur in this many sentences.
    pub min_sentences: usize,
    /// Keep only this many terms, the most frequent.
    pub max_terms: Option<usize>,
}

impl Default for TfidfSettings {
    fn default() -> Self {
        Self {
            capitals: Capitals::Lower,
            drop_stop_words: false,
            ngrams: 1,
            min_sentences: 1,
            max_terms: None,
        }
    }
}

/// What becomes of capital letters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Capitals {
    /// They are put in lower case.
    Lower,
    /// They are deleted, with digits and most punctuation, as in the mixup paper's code: "High
    /// Court" becomes "igh ourt".
    Delete,
}

/// A fitted vocabulary.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tfidf {
    settings: TfidfSettings,
    /// In alphabetical order, each with its inverse document frequency.
    terms: Vec<(String, f32)>,
    #[serde(skip)]
    lookup: OnceLock<Lookup>,
}

/// Numbers words and n-grams, so that no n-gram is spelt out unless it is kept.
#[derive(Debug, Clone, Default)]
struct Grams {
    words: FxHashMap<Box<str>, u32>,
    /// An n-gram from its first words and its last word.
    extensions: FxHashMap<(u32, u32), u32>,
}

#[derive(Debug, Clone)]
struct Lookup {
    grams: Grams,
    /// Each n-gram's column, if it is a term.
    columns: Vec<Option<u32>>,
}

impl Grams {
    fn len(&self) -> usize {
        self.words.len() + self.extensions.len()
    }

    fn add_word(&mut self, word: &str) -> u32 {
        let next = self.len() as u32;
        self.words
            .get(word)
            .copied()
            .unwrap_or_else(|| *self.words.entry(word.into()).or_insert(next))
    }

    fn extend(&mut self, gram: u32, word: u32) -> u32 {
        let next = self.len() as u32;
        *self.extensions.entry((gram, word)).or_insert(next)
    }

    /// The n-grams whose `counts` are not zero, spelt out.
    fn spell(&self, counts: &[u32]) -> Vec<(String, usize)> {
        let mut spellings = vec![String::new(); self.len()];
        self.words.iter().for_each(|(word, &gram)| spellings[gram as usize] = word.to_string());
        let mut longer: Vec<_> =
            self.extensions.iter().filter(|(_, gram)| counts[**gram as usize] > 0).collect();
        // An n-gram's first words are at least as common as it is, and have a lower number.
        longer.sort_unstable_by_key(|(_, gram)| **gram);
        for (&(start, word), &gram) in longer {
            spellings[gram as usize] =
                format!("{} {}", spellings[start as usize], spellings[word as usize]);
        }
        spellings.into_iter().zip(0..).filter(|(_, gram)| counts[*gram] > 0).collect()
    }
}

impl TfidfSettings {
    fn each_word(&self, text: &str, visit: impl FnMut(&str)) {
        let cleaned = match self.capitals {
            Capitals::Lower => text.to_lowercase(),
            Capitals::Delete => {
                let clean = |letter| match letter {
                    'a'..='z' | '_' => Some(letter),
                    ' ' | '/' | '(' | ')' | '{' | '}' | '[' | ']' | '|' | '@' | ',' | ';' | '#'
                    | '+' => Some(' '),
                    // The paper's sentences had no line breaks; in other texts these part words.
                    _ => letter.is_whitespace().then_some(' '),
                };
                text.chars().filter_map(clean).collect()
            }
        };
        cleaned
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|word| {
                word.chars().nth(1).is_some() && !(self.drop_stop_words && is_stop_word(word))
            })
            .for_each(visit);
    }
}

impl Tfidf {
    /// Chooses terms from texts, and gives those texts' rows.
    pub fn fit(settings: &TfidfSettings, texts: &[impl AsRef<str>]) -> (Self, Rows) {
        let mut grams = Grams::default();
        let (mut counts, mut sentences) = (Vec::<u32>::new(), Vec::<u32>::new());
        let mut words = Vec::new();
        let count = |text: &str| {
            words.clear();
            settings.each_word(text, |word| words.push(grams.add_word(word)));
            let mut found = words.clone();
            for start in 0..words.len() {
                let mut gram = words[start];
                for &word in words[start..].iter().take(settings.ngrams).skip(1) {
                    gram = grams.extend(gram, word);
                    found.push(gram);
                }
            }
            found.sort_unstable();
            counts.resize(grams.len(), 0);
            sentences.resize(grams.len(), 0);
            for same in found.chunk_by(|a, b| a == b) {
                counts[same[0] as usize] += same.len() as u32;
                sentences[same[0] as usize] += 1;
            }
            found
        };
        let found: Vec<Vec<u32>> = texts.iter().map(AsRef::as_ref).map(count).collect();

        for (count, &sentences) in counts.iter_mut().zip(&sentences) {
            *count *= u32::from(sentences as usize >= settings.min_sentences);
        }
        let most = settings.max_terms.unwrap_or(usize::MAX);
        if most < counts.len() {
            let least = *counts.clone().select_nth_unstable_by(most, |a, b| b.cmp(a)).1;
            counts.iter_mut().for_each(|count| *count *= u32::from(*count >= least));
        }
        let mut kept = grams.spell(&counts);
        kept.sort_unstable_by(|a, b| counts[b.1].cmp(&counts[a.1]).then_with(|| a.0.cmp(&b.0)));
        kept.truncate(most);
        kept.sort_unstable();

        let mut columns = vec![None; grams.len()];
        (0..).zip(&kept).for_each(|(column, (_, gram))| columns[*gram] = Some(column));
        let rarity =
            |gram: usize| ((1 + texts.len()) as f32 / (1 + sentences[gram]) as f32).ln() + 1.0;
        let terms = kept.into_iter().map(|(term, gram)| (term, rarity(gram))).collect();
        let tfidf = Self { settings: settings.clone(), terms, lookup: OnceLock::new() };
        let rows = tfidf.weigh(found.into_iter(), &columns);
        (tfidf, rows)
    }

    /// The rows of texts. Each has unit length, unless it holds no term.
    pub fn rows(&self, texts: &[impl AsRef<str>]) -> Rows {
        let Lookup { grams, columns } = self.lookup.get_or_init(|| self.build_lookup());
        let mut words = Vec::new();
        let find = |text: &str| {
            words.clear();
            self.settings.each_word(text, |word| words.push(grams.words.get(word).copied()));
            let mut found = Vec::new();
            for (start, &first) in words.iter().enumerate() {
                let mut rest = words[start + 1..].iter();
                found.extend(std::iter::successors(first, |&gram| {
                    grams.extensions.get(&(gram, (*rest.next()?)?)).copied()
                }));
            }
            found
        };
        self.weigh(texts.iter().map(AsRef::as_ref).map(find), columns)
    }

    /// The term in a column.
    pub fn term(&self, column: usize) -> &str {
        &self.terms[column].0
    }

    fn build_lookup(&self) -> Lookup {
        let (mut grams, mut columns) = (Grams::default(), Vec::new());
        for (column, (term, _)) in (0..).zip(&self.terms) {
            let words: Vec<u32> = term.split(' ').map(|word| grams.add_word(word)).collect();
            let gram = words[1..].iter().fold(words[0], |gram, &word| grams.extend(gram, word));
            columns.resize(grams.len(), None);
            columns[gram as usize] = Some(column);
        }
        Lookup { grams, columns }
    }

    fn weigh(&self, texts: impl Iterator<Item = Vec<u32>>, columns: &[Option<u32>]) -> Rows {
        let (mut rows, mut entries) = (SparseRows::new(self.terms.len()), Vec::new());
        for (index, grams) in texts.enumerate() {
            let terms = grams.iter().filter_map(|&gram| columns[gram as usize]);
            entries.extend(terms.map(|column| (column, self.terms[column as usize].1)));
            rows.push(&mut entries);
            let row = rows.row_mut(index);
            let length = row.iter().map(|entry| entry.1 * entry.1).sum::<f32>().sqrt();
            row.iter_mut().for_each(|entry| entry.1 /= length);
        }
        Rows::Sparse(rows)
    }
}
