//! A model knows its features only by hash. This finds words for the strongest, for `explain`.
//!
//! A model file is passed around, so it spells out only ordinary words, never a name.

use peshkar_learn::Table;
use peshkar_text::{Key, Kind, Segments, key_of_chars};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Job;
use crate::Labelled;
use crate::explain::{Names, PROFILE_LENGTH};
use crate::features::Describer;

/// The section that marks a model file whose descriptions hold no names.
pub(super) const WITHOUT_NAMES: &str = "names.ordinary";
/// This many times a profile's length are tried, since many have no words that may be shown.
const SPARE: usize = 4;

pub(super) type Namer<'a> = Describer<&'a mut dyn FnMut(usize, u32) -> bool>;

/// `leaning` weighs a row for a label; `extract` reports the features of a document by index.
pub(super) fn strongest(
    (job, gold): (&Job, &[Labelled]),
    table: &Table,
    leaning: impl Fn(&[f32], usize) -> f32,
    extract: impl Fn(usize, &mut Namer),
) -> Names {
    let (mut rows, mut wanted) = (Vec::from_iter(table.rows()), FxHashSet::default());
    for label in 0..job.labels.len() {
        rows.sort_by_cached_key(|row| (leaning(&row.1, label) * 1e4) as i32);
        let count = SPARE * PROFILE_LENGTH;
        wanted
            .extend(rows.iter().take(count).chain(rows.iter().rev().take(count)).map(|row| row.0));
    }
    let parent = job.start.as_ref().filter(|model| model.file.has(WITHOUT_NAMES));
    let mut names: Names =
        parent.and_then(|model| model.file.json("names").ok()).unwrap_or_default();
    names.retain(|id, _| wanted.remove(id));

    let (ordinary, mut first_sight) = (ordinary_words(gold), |_, id| wanted.remove(&id));
    let mut namer: Namer = Describer::new(&mut first_sight);
    (0..gold.len()).for_each(|index| extract(index, &mut namer));
    let safe =
        namer.found.into_iter().filter(|feature| quotes_only(&feature.about.words, &ordinary));
    names.extend(safe.map(|feature| (feature.id, feature.about.words)));
    names
}

/// The words that stand in small letters, outside any entity, in more than one judgment.
fn ordinary_words(gold: &[Labelled]) -> FxHashSet<Key> {
    let (mut first_groups, mut ordinary) = (FxHashMap::default(), FxHashSet::default());
    for Labelled { document, group, .. } in gold {
        let segments = Segments::new(&document.text);
        let mut is_named = vec![false; segments.tokens.len()];
        document.entities.iter().for_each(|it| is_named[segments.tokens_in(&it.span)].fill(true));
        let words = (0..is_named.len()).filter(|&at| !is_named[at]).map(|at| segments.word(at));
        for word in words.filter(|word| word.kind == Kind::Lower) {
            if *first_groups.entry(word.key).or_insert(group) != group {
                ordinary.insert(word.key);
            }
        }
    }
    ordinary
}

/// Whether a description quotes only these words. It quotes between apostrophes, and what it puts
/// in square brackets there is a type or a shape.
fn quotes_only(description: &str, words: &FxHashSet<Key>) -> bool {
    let quoted =
        description.split(" '").skip(1).map(|rest| rest.rsplit_once('\'').map_or(rest, |it| it.0));
    let spelt = quoted.flat_map(|quoted| quoted.split(['[', ']']).step_by(2));
    let mut all = spelt.flat_map(|spelt| spelt.split(|c: char| !c.is_alphabetic()));
    all.all(|word| word.is_empty() || words.contains(&key_of_chars(word.chars())))
}
