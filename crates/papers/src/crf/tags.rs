//! Entities as IOB2 tags: 0 outside, then a beginning and an inside for each label.

use std::ops::Range;

use peshkar_document::{Entity, Label};

use crate::token::Token;

pub(super) const OUTSIDE: usize = 0;

pub(super) fn count(labels: usize) -> usize {
    1 + 2 * labels
}

pub(super) fn of(label: Option<usize>, continues: bool) -> usize {
    label.map_or(OUTSIDE, |label| count(label) + usize::from(continues))
}

/// A token wholly inside an entity takes its label. As in the paper's code, neighbours of one
/// label fuse when only dropped tokens lie between them.
pub(super) fn encode(tokens: &[Token], entities: &[Entity], labels: &[Label]) -> Vec<usize> {
    let mut previous = None;
    let tag = |token: &Token| {
        let next =
            entities.get(entities.partition_point(|entity| entity.span.end < token.span.end));
        let around = next.filter(|entity| entity.span.start <= token.span.start);
        let label =
            around.and_then(|entity| labels.iter().position(|label| *label == entity.label));
        of(label, std::mem::replace(&mut previous, label) == label)
    };
    tokens.iter().map(tag).collect()
}

/// The positions and label of each entity. An inside tag that continues nothing begins one.
pub(super) fn decode(tags: &[usize]) -> Vec<(Range<usize>, usize)> {
    let mut entities: Vec<(Range<usize>, usize)> = Vec::new();
    for (position, &tag) in tags.iter().enumerate().filter(|(_, tag)| **tag != OUTSIDE) {
        match entities.last_mut() {
            Some((open, label)) if open.end == position && tag == of(Some(*label), true) => {
                open.end += 1
            }
            _ => entities.push((position..position + 1, (tag - 1) / 2)),
        }
    }
    entities
}
