//! A model knows its features only by hash. This finds words for the strongest, for `explain`.

use peshkar_learn::Table;
use rustc_hash::FxHashSet;

use super::Job;
use crate::Labelled;
use crate::explain::{Names, PROFILE_LENGTH};
use crate::features::Describer;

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
        // Some come only from a teacher's texts, and stay nameless.
        let ends =
            rows.iter().take(2 * PROFILE_LENGTH).chain(rows.iter().rev().take(2 * PROFILE_LENGTH));
        wanted.extend(ends.map(|row| row.0));
    }
    let inherited = job.start.as_ref().and_then(|model| model.file.json("names").ok());
    let mut names: Names = inherited.unwrap_or_default();
    names.retain(|id, _| wanted.remove(id));
    let mut first_sight = |_, id| wanted.remove(&id);
    let mut namer: Namer = Describer::new(&mut first_sight);
    (0..gold.len()).for_each(|index| extract(index, &mut namer));
    names.extend(namer.found.into_iter().map(|feature| (feature.id, feature.about.words)));
    names
}
