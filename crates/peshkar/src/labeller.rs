//! What the pipeline asks of a model, whichever recipe made it.

use std::ops::Range;

use peshkar_document::{Entity, Explanation, Footnote, Label, LabelProfile, Sentence, Span};

use crate::explain::Names;
use crate::text::Text;

/// A judgment as a roles model is given it.
pub(crate) struct Outline<'a> {
    pub(crate) text: &'a Text<'a>,
    /// Each sentence's bytes, and its tokens.
    #[cfg_attr(not(feature = "papers"), expect(dead_code))]
    pub(crate) spans: &'a [Span],
    pub(crate) tokens: Vec<Range<usize>>,
    pub(crate) footnotes: &'a [Footnote],
    pub(crate) entities: &'a [Entity],
}

/// A model answers for its own task, and has nothing to say of the other.
pub(crate) trait Labeller {
    fn entities(&self, _text: &Text) -> Vec<Entity> {
        Vec::new()
    }

    fn explain_entity(&self, _text: &Text, _entity: &Entity) -> Option<Explanation> {
        None
    }

    /// Each sentence's role and confidence.
    fn roles(&self, _outline: Outline) -> Vec<(Label, f32)> {
        Vec::new()
    }

    fn explain_role(&self, _outline: Outline, _at: usize, _of: &Sentence) -> Option<Explanation> {
        None
    }

    /// What it has learnt of a label, given by its place and its name.
    fn label_profile(&self, _label: (usize, &str), _names: &Names) -> Option<LabelProfile> {
        None
    }

    fn has_encoder(&self) -> bool {
        false
    }

    /// Reads from files what labelling some documents will need, since analysis cannot.
    #[cfg(feature = "train")]
    fn prepare(&self, _data: &crate::Dataset) -> Result<(), crate::Error> {
        Ok(())
    }
}

/// Word vectors label nothing.
impl Labeller for peshkar_learn::Table {}
