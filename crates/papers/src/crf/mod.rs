//! The LouTAL paper's entity tagger: a CRF over the attributes of a window of tokens.

mod explain;
mod features;
mod patterns;
mod settings;
mod tags;
mod trainer;

use std::collections::BTreeMap;

use peshkar::{
    Dataset, Document, Entity, EntityTagger, Explanation, Label, LabelProfile, Span, Tagger, Text,
};
use peshkar_learn::{Chain, Lattice};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::features::{Layout, Sequence};
pub use self::settings::CrfSettings;
use self::settings::entity;
use self::trainer::{Example, Weights};
use crate::conllu::Conllu;
use crate::error::{Error, Progress};
use crate::token::Token;

/// Smaller weights are not stored.
const LEAST_WEIGHT: f32 = 1e-4;
/// A pattern has no probability of its own, and the paper's are right about half the time or less.
const PATTERN_CONFIDENCE: f32 = 0.5;

/// A trained tagger.
pub struct WindowCrf {
    settings: CrfSettings,
    labels: Vec<Label>,
    layout: Layout,
    chain: Chain,
    stored: Stored,
    conllu: Option<Conllu>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    values: FxHashMap<String, u32>,
    /// For each value, the places in its block that have a weight.
    blocks: Vec<Vec<(u32, f32)>>,
    moves: Vec<f32>,
}

impl WindowCrf {
    /// Trains a tagger, and returns its weights for [`Self::load`]. It learns only from sequences
    /// in which every entity is known.
    pub fn train(
        settings: &CrfSettings,
        data: &Dataset,
        seed: u64,
        progress: Progress,
    ) -> Result<Vec<u8>, Error> {
        let documents: Vec<_> = data.documents.iter().map(|labelled| &labelled.document).collect();
        let (conllu, labels) = (settings.open_conllu(&documents)?, data.labels());
        let (mut values, mut examples) = (FxHashMap::<String, u32>::default(), Vec::new());
        let mut number = |value: &str| {
            let next = values.len() as u32;
            values.get(value).copied().or_else(|| Some(*values.entry(value.into()).or_insert(next)))
        };
        for (labelled, document) in data.documents.iter().zip(documents) {
            for tokens in settings.sequences(&document.text, conllu.as_ref()) {
                let tags = tags::encode(&tokens, &document.entities, &labels);
                let teaches = !settings.drop_texts_without_entities
                    || tags.iter().any(|&tag| tag != tags::OUTSIDE);
                if teaches && tokens.iter().all(|token| labelled.is_checked(&token.span)) {
                    examples
                        .push(Example { sequence: settings.sequence(&tokens, &mut number), tags });
                }
            }
        }
        if examples.is_empty() {
            return Err(peshkar_classify::FitError::NoRows.into());
        }
        let layout = settings.layout(&labels);
        let mut weights = Weights::zeros(layout, values.len());
        settings.trainer.fit(&mut weights, &examples, seed, progress)?;

        let (blocks, moves) = weights.numbers.split_at(weights.moves_start);
        let prune = |block: &[f32]| {
            (0..).zip(block.iter().copied()).filter(|it| it.1.abs() >= LEAST_WEIGHT).collect()
        };
        let stored = Stored {
            values,
            blocks: blocks.chunks(layout.block()).map(prune).collect(),
            moves: moves.into(),
        };
        Ok(postcard::to_allocvec(&stored)?)
    }

    /// Opens trained weights, and the recipe's CoNLL-U file if it has one.
    pub fn load(settings: &CrfSettings, labels: &[Label], weights: &[u8]) -> Result<Self, Error> {
        let (stored, layout): (Stored, _) =
            (postcard::from_bytes(weights)?, settings.layout(labels));
        let (chain, conllu) = (layout.chain(&stored.moves, 1.0), settings.open_conllu(&[])?);
        Ok(Self {
            settings: settings.clone(),
            labels: labels.into(),
            layout,
            chain,
            stored,
            conllu,
        })
    }

    fn decode(&self, tokens: &[Token]) -> (Sequence, Vec<f32>, Lattice) {
        let sequence =
            self.settings.sequence(tokens, |value| self.stored.values.get(value).copied());
        let scores = self.layout.scores(&sequence, |value, sums| {
            self.stored.blocks[value as usize]
                .iter()
                .for_each(|&(place, weight)| sums[place as usize] += weight);
        });
        let mut lattice = Lattice::default();
        lattice.build(&self.chain, &scores, f32::INFINITY);
        (sequence, scores, lattice)
    }
}

impl Tagger for WindowCrf {
    fn profile(&self, label: &str) -> Option<LabelProfile> {
        Some(self.weights_of(self.labels.iter().position(|own| own == label)?))
    }

    /// Fails if the CoNLL-U file lacks one of the documents.
    fn prepare(&self, documents: &[&Document]) -> Result<(), peshkar::Error> {
        Ok(self.conllu.iter().try_for_each(|file| file.check(documents))?)
    }
}

impl EntityTagger for WindowCrf {
    fn entities(&self, text: &Text) -> Vec<Entity> {
        let text = text.source;
        let sequences = self.settings.sequences(text, self.conllu.as_ref());
        let mut found = BTreeMap::new();
        for tokens in &sequences {
            let (.., mut lattice) = self.decode(tokens);
            let path = lattice.best_path(&self.chain);
            lattice.sum(&self.chain);
            for (at, label) in tags::decode(&path) {
                let chance = lattice.probability(&self.chain, at.start, &path[at.clone()]).min(1.0);
                found.insert(
                    tokens[at.start].span.start,
                    entity(&tokens[at], &self.labels[label], chance as f32),
                );
            }
        }
        let tokens: Vec<&Span> = sequences.iter().flatten().map(|token| &token.span).collect();
        for (span, label) in self.settings.patterns.matches(text) {
            let is_free = found
                .range(..span.end)
                .next_back()
                .is_none_or(|(_, last)| last.span.end <= span.start);
            let is_token = tokens
                .binary_search_by_key(&(span.start, span.end), |token| (token.start, token.end))
                .is_ok();
            if is_free
                && (is_token || !self.settings.patterns.whole_tokens)
                && self.labels.iter().any(|own| own == label)
            {
                found.insert(
                    span.start,
                    Entity { span, label: label.into(), confidence: PATTERN_CONFIDENCE },
                );
            }
        }
        found.into_values().collect()
    }

    fn explain(&self, text: &Text, entity: &Entity) -> Option<Explanation> {
        self.weigh(text.source, entity)
    }
}
