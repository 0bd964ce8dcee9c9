//! Whether a date belongs to this case, rather than to a cited one or to the law's history.

use peshkar_document::{Document, Source};

use crate::mention::Mention;

/// Whether the mention dates something that happened in this case.
pub(crate) fn is_of_this_case(document: &Document, mention: &Mention, sentence: usize) -> bool {
    let source = document.quotation_at(mention.span.start).and_then(|quotation| quotation.source);
    let sentence = &document.sentences[sentence];
    let entities =
        &document.entities[document.entities_in(&(sentence.span.start..mention.span.end))];
    !matches!(source, Some(Source::Precedent | Source::Statute))
        && !matches!(
            &*sentence.role,
            "PRE_RELIED" | "PRE_NOT_RELIED" | "STA" | "Precedent" | "Statute"
        )
        && entities.iter().all(|entity| entity.label != "PRECEDENT")
}
