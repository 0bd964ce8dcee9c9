//! Finds entities: a CRF over the tokens of each passage.

mod agreement;
mod cascade;
pub(crate) mod edges;
mod explain;
pub(crate) mod features;
pub(crate) mod gazetteer;
mod landmarks;
pub(crate) mod screen;
pub(crate) mod tags;

use std::ops::Range;

use cascade::Draft;
use features::Extractor;
use gazetteer::Gazetteer;
use peshkar_document::{Entity, Explanation, Label, Span};
use peshkar_learn::file::{FileError, Reader};
use peshkar_learn::{Calibration, Input, Lattice, Tagger};
use screen::Screen;

use crate::gaps::Gaps;
use crate::tagger::{self, EntityTagger};
use crate::text::Text;

/// An entity less likely than this to be right would lower F1, so it is left out.
const LEAST_CONFIDENCE: f32 = 0.45;

#[derive(Clone)]
pub(crate) struct EntityModel {
    pub(crate) labels: Vec<Label>,
    pub(crate) screen: Option<Screen>,
    pub(crate) gazetteer: Option<Gazetteer>,
    pub(crate) tagger: Tagger,
    pub(crate) calibration: Calibration,
    /// A linear model of the same labels that reads first. No model file holds it.
    pub(crate) first_reader: Option<Box<EntityModel>>,
}

impl EntityModel {
    pub(crate) fn read(file: &Reader, labels: Vec<Label>) -> Result<Self, FileError> {
        let tagger = Tagger::read(file, "tagger", tags::count(labels.len()))?;
        Ok(Self {
            labels,
            screen: Screen::read(file)?,
            gazetteer: Gazetteer::read(file)?,
            tagger,
            calibration: file.json("calibration")?,
            first_reader: None,
        })
    }

    #[cfg(feature = "train")]
    pub(crate) fn write(&self, file: &mut peshkar_learn::file::Writer) {
        self.screen.iter().for_each(|screen| screen.write(file));
        self.gazetteer.iter().for_each(|gazetteer| gazetteer.write(file));
        self.tagger.write(file, "tagger");
    }

    /// A tag this much less likely than the best, in log odds, is not followed further. Beside an
    /// encoder's cost, a wider beam is free, and it sharpens confidences.
    fn beam(&self) -> f32 {
        if self.has_encoder() { 10.0 } else { 5.0 }
    }

    pub(crate) fn has_encoder(&self) -> bool {
        self.tagger.shape().is_some()
    }

    pub(crate) fn mean_states(&self, text: &Text, sentences: &[Span]) -> Vec<Vec<f32>> {
        let (mut extractor, mut input) = (self.extractor(text), Input::default());
        for sentence in sentences {
            extractor.extract(&text.segments.tokens_in(sentence), &mut input);
            input.end_sequence();
        }
        self.tagger.mean_states(&input)
    }

    pub(crate) fn extractor<'a>(&'a self, text: &'a Text) -> Extractor<'a> {
        Extractor::new(text, self.gazetteer.as_ref(), self.has_encoder())
    }

    /// The stretches of a text that the CRF reads.
    fn passages(&self, text: &Text) -> impl Iterator<Item = Range<usize>> {
        let reads_first = self.first_reader.as_deref().unwrap_or(self);
        // Models older than gazetteers had their screens checked at the wider margin.
        let margin = screen::margin(reads_first.has_encoder() || self.gazetteer.is_none());
        let screened = self.screen.iter().flat_map(move |screen| screen.stretches(text, margin));
        screened.chain(text.passages().take_while(|_| self.screen.is_none()))
    }

    fn find(&self, text: &Text) -> Vec<Entity> {
        let Some(linear) = &self.first_reader else {
            return self.find_in(text, self.passages(text));
        };
        let draft = Draft::new(linear, text, self.passages(text));
        let found = self.find_in(text, draft.windows.iter().cloned());
        draft.settle(text, found)
    }

    fn find_in(&self, text: &Text, passages: impl Iterator<Item = Range<usize>>) -> Vec<Entity> {
        let (chain, mut entities) = (&self.tagger.chain, Vec::new());
        self.read_passages(text, passages, |passage, lattice| {
            let path = lattice.best_path(chain);
            entities.extend(tags::entities(&path).map(|(at, label)| {
                let tokens = passage.start + at.start..passage.start + at.end;
                self.entity(text, &tokens, label, lattice.probability(chain, at.start, &path[at]))
            }));
        });
        // Uncalibrated confidences say too little, and calibrating needs the doubtful ones too.
        if self.calibration != Calibration::default() {
            entities.retain(|entity| entity.confidence >= LEAST_CONFIDENCE);
        }
        entities
    }

    /// Hands `then` each passage with its lattice, in order.
    fn read_passages(
        &self,
        text: &Text,
        passages: impl Iterator<Item = Range<usize>>,
        mut then: impl FnMut(Range<usize>, &mut Lattice),
    ) {
        // The encoder wants many passages at once; named features alone want to stay in the cache.
        let tokens_at_once = if self.has_encoder() { 1200 } else { 200 };
        let (mut extractor, mut passages) = (self.extractor(text), passages.peekable());
        let (mut input, mut lattice, mut waiting) =
            (Input::default(), Lattice::default(), Vec::new());
        while let Some(passage) = passages.next() {
            extractor.extract(&passage, &mut input);
            input.end_sequence();
            waiting.push(passage);
            if input.positions() >= tokens_at_once || passages.peek().is_none() {
                let (scores, width) = (self.tagger.scores(&input), self.tagger.chain.width());
                for (passage, rows) in waiting.drain(..).zip(&input.sequences) {
                    let scores = &scores[rows.start * width..rows.end * width];
                    lattice.build(&self.tagger.chain, scores, self.beam());
                    then(passage, &mut lattice);
                }
                input.clear();
            }
        }
    }

    fn entity(&self, text: &Text, tokens: &Range<usize>, label: usize, chance: f64) -> Entity {
        Entity {
            span: text.segments.span(tokens),
            label: self.labels[label].clone(),
            confidence: self.calibration.apply(chance),
        }
    }
}

impl tagger::Tagger for EntityModel {}

impl EntityTagger for EntityModel {
    /// Each person's label is made to agree through the text.
    fn entities(&self, text: &Text) -> Vec<Entity> {
        let (mut entities, gaps) = (self.find(text), Gaps::of(text.source));
        entities.retain(|entity| !gaps.touch(&entity.span));
        edges::pair_brackets(text.source, &mut entities);
        agreement::reconcile(text, &mut entities);
        entities
    }

    fn explain(&self, text: &Text, entity: &Entity) -> Option<Explanation> {
        let Some(linear) = &self.first_reader else {
            return self.weigh(text, entity, self.passages(text));
        };
        let draft = Draft::new(linear, text, self.passages(text));
        if draft.entities.iter().any(|sure| sure.span == entity.span) {
            linear.weigh(text, entity, self.passages(text))
        } else {
            self.weigh(text, entity, draft.windows.into_iter())
        }
    }
}
