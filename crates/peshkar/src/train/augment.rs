//! Variations of a labelled text that keep its labels true.

use fastrand::Rng;
use peshkar_document::{Document, Entity, Label};
use peshkar_text::Gap;
use rustc_hash::FxHashMap;

use crate::Labelled;
use crate::text::Text;

/// Every labelled mention, by type and by whether it stands in a cause title.
pub(super) struct Mentions<'a>(FxHashMap<(&'a Label, bool), Vec<&'a str>>);

impl<'a> Mentions<'a> {
    pub(super) fn new(documents: &'a [Labelled]) -> Self {
        let mut mentions = FxHashMap::<_, Vec<_>>::default();
        for Labelled { document, .. } in documents {
            let title_end = peshkar_text::Segments::new(&document.text).title_end();
            for entity in &document.entities {
                let pool =
                    mentions.entry((&entity.label, entity.span.start < title_end)).or_default();
                pool.push(document.slice(&entity.span));
            }
        }
        Self(mentions)
    }

    /// Swaps a share of the mentions for others, so that a model learns their context.
    pub(super) fn swap(&self, document: &Document, share: f32, random: &mut Rng) -> Document {
        let title_end = peshkar_text::Segments::new(&document.text).title_end();
        let (mut swapped, mut at) = (Document::default(), 0);
        for entity in &document.entities {
            let pool = self.0.get(&(&entity.label, entity.span.start < title_end));
            let other = pool.filter(|_| random.f32() < share).and_then(|pool| random.choice(pool));
            let words = other.copied().unwrap_or(document.slice(&entity.span));
            swapped.text.push_str(&document.text[at..entity.span.start]);
            let start = swapped.text.len();
            swapped.text.push_str(words);
            swapped.entities.push(Entity { span: start..swapped.text.len(), ..entity.clone() });
            at = entity.span.end;
        }
        swapped.text.push_str(&document.text[at..]);
        swapped
    }
}

/// Forgets line breaks, as some extractors do.
pub(super) fn flatten(text: &mut Text) {
    text.segments.tokens.iter_mut().for_each(|token| token.gap = token.gap.min(Gap::Space));
}
