//! Which quotation a sentence belongs to.

use peshkar_document::{Document, Quotation, Sentence};

/// The quotation that holds most of a quoted sentence. Its lead-in may lie outside.
pub(crate) fn quotation_of<'a>(
    document: &'a Document,
    sentence: &Sentence,
) -> Option<&'a Quotation> {
    let (span, all) = (&sentence.span, &document.quotations);
    let first = all.partition_point(|quotation| quotation.span.end <= span.start);
    let touching = all[first..].iter().take_while(|quotation| quotation.span.start < span.end);
    touching.filter(|_| sentence.quoted).max_by_key(|quotation| {
        quotation.span.end.min(span.end) - quotation.span.start.max(span.start)
    })
}
