//! Gathers an entity model's gazetteer from a teacher's labels.

use peshkar_text::{Key, Kind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Job;
use crate::entities::gazetteer::{Class, Gazetteer};
use crate::model::Weights;
use crate::text::Text;

/// A word must stand in this many texts. With fewer, its class would give their labels away.
const FEWEST_TEXTS: u32 = 3;
/// A word with one use in this share of its texts nearly always has it.
const STEADY: f32 = 0.8;

/// In how many texts a word is in small letters, and in how many each type holds it otherwise.
#[derive(Default)]
struct Uses {
    small: u32,
    capitalised: FxHashMap<Option<usize>, u32>,
}

/// Without a teacher, a model keeps the gazetteer of the one that it starts from.
pub(super) fn gather(job: &Job) -> Option<Gazetteer> {
    if job.silver.is_empty() {
        let Weights::Entities(parent) = job.parent()? else { return None };
        return parent.gazetteer.clone();
    }
    let mut words: FxHashMap<Key, Uses> = FxHashMap::default();
    for document in job.silver.iter().map(|labelled| &labelled.document) {
        let text = Text::new(&document.text, &document.footnotes);
        let mut labels = vec![None; text.segments.tokens.len()];
        for entity in &document.entities {
            let label = job.labels.binary_search(&entity.label).ok();
            labels[text.segments.tokens_in(&entity.span)].fill(label);
        }
        let mut counted = FxHashSet::default();
        for (token, label) in labels.into_iter().enumerate() {
            let form = text.form(token);
            if matches!(form.kind, Kind::Number | Kind::Mark) || !counted.insert(form.key) {
                continue;
            }
            let uses = words.entry(form.key).or_default();
            match form.is_capitalised() {
                true => *uses.capitalised.entry(label).or_default() += 1,
                false => uses.small += 1,
            }
        }
    }
    let mut known: Vec<_> = words.iter().filter_map(|(&word, uses)| uses.entry(word)).collect();
    known.sort_by_key(|&(count, word, _)| (std::cmp::Reverse(count), word));
    let known: Vec<_> = known.into_iter().map(|(_, word, class)| (word, class)).collect();
    Some(Gazetteer::new(job.labels.clone(), &known))
}

impl Uses {
    fn entry(&self, word: Key) -> Option<(u32, Key, Class)> {
        let capitalised: u32 = self.capitalised.values().sum();
        let class = match self.capitalised.iter().max_by_key(|&(label, count)| (count, label)) {
            Some((&label, &count)) if capitalised > self.small => {
                Class::of(label, count as f32 >= STEADY * capitalised as f32)
            }
            _ => Class::ORDINARY,
        };
        let count = capitalised + self.small;
        (count >= FEWEST_TEXTS).then_some((count, word, class))
    }
}
