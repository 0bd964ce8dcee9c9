//! Keeps only some roles or entity types.

use peshkar_document::{Document, Label};

/// Which labels to keep. An empty list keeps them all.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Filter {
    /// Keep the sentences with these roles, and only the entities in them.
    pub roles: Vec<Label>,
    /// Keep the entities of these types.
    pub entities: Vec<Label>,
}

impl Filter {
    /// Drops what is not wanted, and renumbers what refers to the rest. An authority goes with its
    /// last mention; the text and the case card stay whole.
    pub fn apply(&self, document: &mut Document) {
        if self.roles.is_empty() && self.entities.is_empty() {
            return;
        }
        let sentences =
            retain(&mut document.sentences, |sentence| allows(&self.roles, &sentence.role));
        let mut kept = std::mem::take(&mut document.entities);
        let entities = retain(&mut kept, |entity| {
            allows(&self.entities, &entity.label)
                && (self.roles.is_empty() || document.sentence_at(entity.span.start).is_some())
        });
        document.entities = kept;

        renumber(&mut document.summary, &sentences);
        document.statutes.retain_mut(|statute| renumber(&mut statute.mentions, &entities));
        document.provisions.retain_mut(|provision| renumber(&mut provision.mentions, &entities));
        document.precedents.retain_mut(|precedent| {
            renumber(&mut precedent.sentences, &sentences);
            renumber(&mut precedent.mentions, &entities)
        });
    }
}

fn allows(wanted: &[Label], label: &Label) -> bool {
    wanted.is_empty() || wanted.contains(label)
}

/// Drops items, and returns the new position of each old one.
fn retain<T>(items: &mut Vec<T>, keep: impl Fn(&T) -> bool) -> Vec<Option<usize>> {
    let mut next = 0..;
    let mut positions = Vec::with_capacity(items.len());
    items.retain(|item| {
        let kept = keep(item);
        positions.push(if kept { next.next() } else { None });
        kept
    });
    positions
}

/// Moves indices to their new positions, and says whether any is left.
fn renumber(indices: &mut Vec<usize>, positions: &[Option<usize>]) -> bool {
    *indices = indices.iter().filter_map(|&index| *positions.get(index)?).collect();
    !indices.is_empty()
}
