//! Variations of a labelled text that keep its labels true.

use fastrand::Rng;
use peshkar_document::{Document, Entity, Label};
use peshkar_text::Gap;
use rustc_hash::FxHashMap;

use crate::Labelled;
use crate::text::Text;

/// The mentions of some labelled documents.
pub(super) struct Mentions<'a> {
    documents: &'a [Labelled],
    title_ends: Vec<usize>,
    /// By type, and by whether they stand in a cause title.
    pools: FxHashMap<(&'a Label, bool), Vec<&'a str>>,
}

impl<'a> Mentions<'a> {
    pub(super) fn new(documents: &'a [Labelled]) -> Self {
        let (mut pools, mut title_ends) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for Labelled { document, .. } in documents {
            let title_end = peshkar_text::Segments::new(&document.text).title_end();
            for entity in &document.entities {
                let pool = pools.entry((&entity.label, entity.span.start < title_end)).or_default();
                pool.push(document.slice(&entity.span));
            }
            title_ends.push(title_end);
        }
        Self { documents, title_ends, pools }
    }

    /// Swaps a share of a document's mentions for others, so that a model learns their context.
    /// A document with other spans, which would have to move too, is left alone.
    pub(super) fn swap(&self, index: usize, share: f32, random: &mut Rng) -> Option<Document> {
        let (Labelled { document, checked, .. }, title_end) =
            (&self.documents[index], self.title_ends[index]);
        if checked.is_some() || !document.footnotes.is_empty() {
            return None;
        }
        let (mut swapped, mut at) = (Document::default(), 0);
        for entity in &document.entities {
            let pool = self.pools.get(&(&entity.label, entity.span.start < title_end));
            let other = pool.filter(|_| random.f32() < share).and_then(|pool| random.choice(pool));
            let words = other.copied().unwrap_or(document.slice(&entity.span));
            swapped.text.push_str(&document.text[at..entity.span.start]);
            let start = swapped.text.len();
            swapped.text.push_str(words);
            swapped.entities.push(Entity { span: start..swapped.text.len(), ..entity.clone() });
            at = entity.span.end;
        }
        swapped.text.push_str(&document.text[at..]);
        Some(swapped)
    }
}

/// Forgets line breaks, as some extractors do.
pub(super) fn flatten(text: &mut Text) {
    text.segments.tokens.iter_mut().for_each(|token| token.gap = token.gap.min(Gap::Space));
}
