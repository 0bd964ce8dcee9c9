//! Compares sentences with a headnote by the pairs of words that they share.

use peshkar_text::{Key, key};
use rustc_hash::FxHashMap;

pub struct Headnote {
    pairs: FxHashMap<(Key, Key), usize>,
    length: usize,
}

fn words(text: &str) -> Vec<Key> {
    text.split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(key)
        .collect()
}

fn pairs(words: &[Key]) -> FxHashMap<(Key, Key), usize> {
    let mut counts = FxHashMap::default();
    words.windows(2).for_each(|pair| *counts.entry((pair[0], pair[1])).or_default() += 1);
    counts
}

impl Headnote {
    pub fn new(text: &str) -> Self {
        let words = words(text);
        Self { pairs: pairs(&words), length: words.len() }
    }

    fn shared(&self, words: &[Key]) -> f32 {
        let shared =
            |(pair, count): (_, usize)| self.pairs.get(&pair).map_or(0, |&own| count.min(own));
        pairs(words).into_iter().map(shared).sum::<usize>() as f32
    }

    /// The share of a sentence's pairs that the headnote has.
    pub fn share_in(&self, sentence: &str) -> f32 {
        let words = words(sentence);
        self.shared(&words) / words.len().max(1) as f32
    }

    /// ROUGE-2 F1 of the best sentences, taken until they are as long as the headnote.
    pub fn rouge_2(&self, sentences: &[&str], scores: &[f32]) -> f32 {
        let mut order: Vec<usize> = (0..sentences.len()).collect();
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let mut length = 0;
        order.retain(|&index| {
            let is_wanted = length < self.length;
            length += if is_wanted { words(sentences[index]).len() } else { 0 };
            is_wanted
        });
        order.sort_unstable();
        let summary: Vec<Key> =
            order.into_iter().flat_map(|index| words(sentences[index])).collect();
        2.0 * self.shared(&summary) / (summary.len() + self.length).saturating_sub(2).max(1) as f32
    }
}
