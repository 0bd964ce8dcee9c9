//! Where an entity starts and ends.

use peshkar_document::{Entity, labels, spans};

/// Gives each entity [whole brackets](spans::with_paired_brackets). Only the built-in types are
/// touched, since only their conventions are known.
pub(crate) fn pair_brackets(text: &str, entities: &mut [Entity]) {
    for index in 0..entities.len() {
        let limit = entities.get(index + 1).map_or(text.len(), |next| next.span.start);
        let Entity { span, label, .. } = &mut entities[index];
        if labels::term(label).is_some() {
            *span = spans::with_paired_brackets(text, span, limit);
        }
    }
}
