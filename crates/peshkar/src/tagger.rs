//! What the pipeline asks of a model: one small trait for each task.

use std::ops::Range;

use peshkar_document::{
    Document, Entity, Explanation, Footnote, Label, LabelProfile, Opinion, Quotation, Sentence,
    Span,
};

use crate::Error;
use crate::text::Text;

/// Finds entities. Make it a [`Model`](crate::Model) with [`Model::plug_in`](crate::Model::plug_in).
pub trait EntityTagger: Tagger {
    /// The entities of a text, in order and apart.
    fn entities(&self, text: &Text) -> Vec<Entity>;

    /// Why an entity has its type, if the tagger can say.
    fn explain(&self, _text: &Text, _entity: &Entity) -> Option<Explanation> {
        None
    }
}

/// Gives sentences their roles.
pub trait RoleTagger: Tagger {
    /// One role for each of the outline's sentences, with the probability that it is right.
    fn roles(&self, outline: Outline) -> Vec<(Label, f32)>;

    /// Why the sentence at an index has its role, if the tagger can say.
    fn explain(&self, _outline: Outline, _at: usize, _of: &Sentence) -> Option<Explanation> {
        None
    }
}

/// What a tagger of either task may offer besides its labels.
pub trait Tagger: Send + Sync {
    /// What it has learnt of a label.
    fn profile(&self, _label: &str) -> Option<LabelProfile> {
        None
    }

    /// Reads from files what labelling these documents will need, before they are scored.
    fn prepare(&self, _documents: &[&Document]) -> Result<(), Error> {
        Ok(())
    }
}

/// A tagger that is not peshkar's own.
pub enum PlugIn {
    /// One that finds entities.
    Entities(Box<dyn EntityTagger>),
    /// One that gives roles.
    Roles(Box<dyn RoleTagger>),
}

/// A judgment as a [`RoleTagger`] is given it.
#[non_exhaustive]
pub struct Outline<'a> {
    /// The text and its tokens.
    pub text: &'a Text<'a>,
    /// The bytes of each sentence.
    pub spans: &'a [Span],
    /// The tokens of each sentence.
    pub tokens: Vec<Range<usize>>,
    /// The footnotes, whose sentences come last.
    pub footnotes: &'a [Footnote],
    /// What the entity tagger found.
    pub entities: &'a [Entity],
    /// The passages that it quotes, in order.
    pub quotations: &'a [Quotation],
    /// Its opinions, in order.
    pub opinions: &'a [Opinion],
}
