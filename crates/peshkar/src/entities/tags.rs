//! Entities as one tag for each token: outside, or the beginning, inside, last or only token
//! of an entity of some type.

use std::ops::Range;

pub(crate) const OUTSIDE: usize = 0;
const BEGIN: usize = 0;
const INSIDE: usize = 1;
const LAST: usize = 2;
const ONLY: usize = 3;

pub(crate) fn count(labels: usize) -> usize {
    1 + 4 * labels
}

/// The tags of a label.
pub(crate) fn of_label(label: usize) -> Range<usize> {
    count(label)..count(label + 1)
}

/// A tag's label and place; `None` outside.
fn parts(tag: usize) -> Option<(usize, usize)> {
    tag.checked_sub(1).map(|rest| (rest / 4, rest % 4))
}

/// The tags of an entity of `length` tokens, or of as many tokens outside.
pub(crate) fn spell(label: Option<usize>, length: usize) -> impl Iterator<Item = usize> {
    (0..length).map(move |at| {
        let place = match (at == 0, at + 1 == length) {
            (true, true) => ONLY,
            (true, false) => BEGIN,
            (false, true) => LAST,
            (false, false) => INSIDE,
        };
        label.map_or(OUTSIDE, |label| count(label) + place)
    })
}

/// Whether one tag may follow another. The tag after the last stands for the passage's edge.
#[cfg(feature = "train")]
pub(crate) fn may_follow(labels: usize, from: usize, to: usize) -> bool {
    let within = |tag: usize| parts(tag).filter(|_| tag < count(labels));
    let open = within(from).filter(|(_, place)| matches!(*place, BEGIN | INSIDE));
    let continuing = within(to).filter(|(_, place)| matches!(*place, INSIDE | LAST));
    open.map(|(label, _)| label) == continuing.map(|(label, _)| label)
}

/// The entities in a path, as positions and label.
pub(crate) fn entities(path: &[usize]) -> impl Iterator<Item = (Range<usize>, usize)> {
    let mut start = 0;
    path.iter().enumerate().filter_map(move |(at, &tag)| {
        let (label, place) = parts(tag)?;
        if matches!(place, BEGIN | ONLY) {
            start = at;
        }
        // Whatever a model file allows, no two entities overlap.
        let close = || (std::mem::replace(&mut start, at + 1)..at + 1, label);
        matches!(place, LAST | ONLY).then(close)
    })
}
