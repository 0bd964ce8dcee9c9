//! Lets the linear model read first, and asks the encoder only where it is in doubt.
//!
//! Most entities are plain, such as "Section 302" or a date, and the encoder costs ten times as
//! much for each token. It reads a window around each doubt, and has the last word there.

use std::ops::Range;

use peshkar_document::Entity;
use peshkar_learn::Lattice;

use super::{EntityModel, tags};
use crate::text::Text;

/// The linear model's word stands where it gives its choice at least this probability.
const SURE: f64 = 0.95;
/// The encoder reads this many tokens on each side of a doubt.
const MARGIN: usize = 8;

/// What the linear model makes of a text.
#[derive(Default)]
pub(super) struct Draft {
    /// The entities of which it is sure.
    pub(super) entities: Vec<Entity>,
    /// The runs of tokens of which it is not, in order and apart.
    doubts: Vec<Range<usize>>,
    /// The stretches that the encoder must read to settle those.
    pub(super) windows: Vec<Range<usize>>,
}

impl Draft {
    pub(super) fn new(
        linear: &EntityModel,
        text: &Text,
        stretches: impl Iterator<Item = Range<usize>>,
    ) -> Self {
        let mut draft = Self::default();
        // A party's side shows only from the whole cause title.
        let mut stretches = stretches.peekable();
        if let Some(title) = stretches.next_if(|first| first.start < text.segments.title) {
            draft.doubts.push(title.clone());
            draft.windows.push(title);
        }
        linear.read_passages(text, stretches, |stretch, lattice| {
            draft.add(linear, text, stretch, lattice)
        });
        draft
    }

    fn add(
        &mut self,
        linear: &EntityModel,
        text: &Text,
        stretch: Range<usize>,
        lattice: &mut Lattice,
    ) {
        let chain = &linear.tagger.chain;
        let path = lattice.best_path(chain);
        let (mut found, mut at) = (tags::entities(&path).peekable(), 0);
        while at < path.len() {
            let entity = found.next_if(|(tokens, _)| tokens.start == at);
            let tokens = entity.as_ref().map_or(at..at + 1, |(tokens, _)| tokens.clone());
            at = tokens.end;
            if entity.is_none() && lattice.is_certain(tokens.start) {
                continue;
            }
            let chance = lattice.probability(chain, tokens.start, &path[tokens.clone()]);
            let tokens = stretch.start + tokens.start..stretch.start + tokens.end;
            match entity {
                Some((_, label)) if chance >= SURE => {
                    self.entities.push(linear.entity(text, &tokens, label, chance));
                }
                None if chance >= SURE => {}
                _ => self.doubt(text, tokens),
            }
        }
    }

    fn doubt(&mut self, text: &Text, tokens: Range<usize>) {
        let sentences = &text.segments.sentences;
        let sentence = &sentences[sentences.partition_point(|it| it.end <= tokens.start)];
        let start = tokens.start.saturating_sub(MARGIN).max(sentence.start);
        let end = sentence.end.min(tokens.end + MARGIN);
        match self
            .windows
            .last_mut()
            .filter(|last| last.start >= sentence.start && last.end >= start)
        {
            Some(last) => last.end = end,
            None => self.windows.push(start..end),
        }
        self.doubts.push(tokens);
    }

    /// Joins the sure entities with what the encoder `found` in the windows. At a window's edge the
    /// encoder sees too little, so only its entities that touch a doubt count.
    pub(super) fn settle(self, text: &Text, mut found: Vec<Entity>) -> Vec<Entity> {
        found.retain(|entity| {
            let tokens = text.segments.tokens_in(&entity.span);
            let next = self.doubts.partition_point(|doubt| doubt.end <= tokens.start);
            self.doubts.get(next).is_some_and(|doubt| doubt.start < tokens.end)
        });
        let is_clear = |entity: &Entity| {
            let next = found.partition_point(|other| other.span.end <= entity.span.start);
            found.get(next).is_none_or(|other| entity.span.end <= other.span.start)
        };
        let sure: Vec<_> = self.entities.into_iter().filter(is_clear).collect();
        found.extend(sure);
        found.sort_by_key(|entity| entity.span.start);
        found
    }
}
