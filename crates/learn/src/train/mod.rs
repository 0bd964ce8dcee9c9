//! Trains a [`Tagger`] by stochastic gradient descent on the CRF's likelihood.
//! It runs on one thread, so a seed makes it repeatable.

mod backward;
mod dense;
#[cfg(test)]
mod gradient_check;
mod loss;
pub mod skip_gram;
mod sparse;

use backward::Record;
use dense::{Dense, Learnt};
use serde::{Deserialize, Serialize};
use sparse::Rows;

use crate::encoder::Encoder;
use crate::matrix::{Affine, Quantised, Scratch};
use crate::packing::{Packing, longest_first};
use crate::{Bags, Chain, FORBIDDEN, Input, Lattice, Shape, Table, Tagger, Vectors};

/// AdaGrad's starting history for a new row, and for one that an earlier training shaped.
const FRESH: f32 = 0.1;
const SEASONED: f32 = 4.0;
const WEIGHT_DECAY: f32 = 0.02;

/// How fast each part learns, and how much of it is hidden in each step.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    /// The step size of named features.
    pub named_rate: f32,
    /// The share of named features dropped.
    pub named_dropout: f32,
    /// The step size of transitions.
    pub transition_rate: f32,
    /// The step size of embeddings.
    pub embedding_rate: f32,
    /// The share of the encoder's features dropped.
    pub embedding_dropout: f32,
    /// The step size of the encoder's layers.
    pub layer_rate: f32,
    /// The share of the encoder's units dropped.
    pub layer_dropout: f32,
}

/// Sequences with what is known of their states.
#[derive(Debug, Clone, Default)]
pub struct Batch {
    /// The features.
    pub input: Input,
    /// For each position, its states with their probabilities; none if it is unknown.
    pub targets: Bags,
}

/// A tagger's weights as floats, with the state of their optimisers.
pub struct Trainer {
    chain: Chain,
    moves: Learnt,
    named: Rows,
    encoder: Option<(Rows, Encoder<Dense>)>,
    record: Record,
    random: fastrand::Rng,
}

impl Trainer {
    /// Starts from nothing. `legal` says which moves are allowed; state `states` is the edge.
    pub fn new(
        states: usize,
        legal: impl Fn(usize, usize) -> bool,
        shape: Option<Shape>,
        seed: u64,
    ) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let chain = Chain::new(states, |from, to| if legal(from, to) { 0.0 } else { FORBIDDEN });
        let encoder = shape.map(|shape| {
            let sizes = shape.layers(chain.width()).into_iter();
            let mut layers: Vec<_> = sizes.map(|size| Dense::random(size, &mut random)).collect();
            layers[3..=2 * shape.depth].iter_mut().for_each(Dense::silence);
            (Rows::new(shape.width), Encoder { shape, layers })
        });
        let (moves, named) = (Learnt::new(chain.weights.clone()), Rows::new(chain.width()));
        Self { chain, moves, named, encoder, record: Record::default(), random }
    }

    /// Takes over a tagger's weights. `old_state` gives the tagger's state for each of ours, if
    /// it has one. An encoder that does not [fit](Shape::fits_in) ours is left behind.
    pub fn inherit(&mut self, tagger: &Tagger, old_state: &[Option<usize>]) {
        let (states, width) = (self.chain.states(), self.chain.width());
        let old = |state: usize| old_state.get(state).copied().flatten();
        let or_edge =
            |state| if state == states { Some(tagger.chain.states()) } else { old(state) };
        for (at, weight) in self.moves.values.iter_mut().enumerate() {
            if let (Some(from), Some(to)) = (or_edge(at / width), or_edge(at % width)) {
                *weight = tagger.chain.weight(from, to);
            }
        }
        self.refresh_chain();
        if old_state.iter().any(Option::is_some) {
            for (id, row) in tagger.named.rows() {
                self.named.admit(id, SEASONED, |state| old(state).map_or(0.0, |state| row[state]));
            }
        }
        let (Some((rows, ours)), Some((table, theirs))) = (&mut self.encoder, &tagger.encoder)
        else {
            return;
        };
        if !theirs.shape.fits_in(ours.shape) {
            return;
        }
        table.rows().for_each(|(id, row)| rows.admit(id, SEASONED, |at| row[at]));
        for (ours, theirs) in ours.layers.iter_mut().zip(&theirs.layers[..theirs.output()]) {
            *ours = Dense::new(theirs.weights(), theirs.outputs());
        }
        let output = theirs.layers[theirs.output()].weights();
        let last = ours.output();
        let rows = ours.layers[last].weights.values.chunks_exact_mut(width);
        for (ours, theirs) in rows.zip(output.chunks_exact(tagger.chain.width())) {
            for (state, weight) in ours.iter_mut().enumerate() {
                *weight = old(state).map_or(0.0, |state| theirs[state]);
            }
        }
    }

    /// Gives named features rows of their own. Features never admitted are ignored.
    pub fn admit_named(&mut self, ids: &[u32]) {
        ids.iter().for_each(|&id| self.named.admit(id, FRESH, |_| 0.0));
    }

    /// Gives features embeddings, which start from `vectors` where that has them.
    pub fn admit_embedded(&mut self, ids: &[u32], vectors: Option<&Table>) {
        let Some((rows, _)) = &mut self.encoder else { return };
        for &id in ids {
            let known = vectors.and_then(|vectors| vectors.row(id)).unwrap_or_default();
            let noise = |random: &mut fastrand::Rng| (random.f32() - 0.5) * 0.1;
            rows.admit(id, FRESH, |at| {
                known.get(at).copied().unwrap_or_else(|| noise(&mut self.random))
            });
        }
    }

    /// Forgets the embeddings of all other features.
    pub fn retain_embedded(&mut self, ids: &[u32]) {
        self.encoder.iter_mut().for_each(|(rows, _)| rows.retain(ids));
    }

    /// Forgets all but the most useful named features.
    pub fn prune_named(&mut self, most: usize) {
        self.named.prune(most);
    }

    /// Learns from one batch, at `speed` times the rates of `pace`. Returns its summed loss.
    pub fn step(&mut self, batch: &Batch, pace: &Pace, speed: f32) -> f64 {
        let (input, width) = (&batch.input, self.chain.width());
        let named = self.named.find(&input.named, pace.named_dropout, &mut self.random);
        let mut scores = self.named.sums(&input.named, &named);
        let forward = self.encoder.as_ref().map(|(rows, encoder)| {
            let found = rows.find(&input.embedded, pace.embedding_dropout, &mut self.random);
            let (packing, record) =
                (Packing::new(&longest_first(&input.sequences)), &mut self.record);
            record.begin(encoder.shape, input.positions(), pace.layer_dropout, self.random.u64(..));
            let (embedded, mut scratch) =
                (rows.sums(&input.embedded, &found), Scratch::new(Vectors::chosen()));
            encoder.add_scores(&packing, &embedded, &mut scores, &mut scratch, record);
            (packing, found)
        });

        let (mut d_scores, mut lattice, mut loss) =
            (vec![0.0; scores.len()], Lattice::default(), 0.0);
        for sequence in &input.sequences {
            let rows = sequence.start * width..sequence.end * width;
            loss += loss::add_gradient(
                (&self.chain, &mut lattice),
                (&batch.targets, sequence.clone()),
                &scores[rows.clone()],
                (&mut d_scores[rows], &mut self.moves.gradient),
            );
        }

        self.named.update(&input.named, &named, &d_scores, pace.named_rate * speed);
        // Without decay, transitions drift far from zero while features make up for them. The sums
        // stay right, but a beam then drops good paths half way.
        self.moves.update(pace.transition_rate * speed, WEIGHT_DECAY);
        self.refresh_chain();
        if let (Some((rows, encoder)), Some((packing, found))) = (&mut self.encoder, forward) {
            let d_embedded = encoder.backward(&packing, &mut self.record, &d_scores);
            rows.update(&input.embedded, &found, &d_embedded, pace.embedding_rate * speed);
            for layer in &mut encoder.layers {
                layer.weights.update(pace.layer_rate * speed, WEIGHT_DECAY);
            }
        }
        loss
    }

    fn refresh_chain(&mut self) {
        let (old, learnt) = (&self.chain, &self.moves.values);
        self.chain = Chain::new(old.states(), |from, to| match old.weight(from, to) {
            FORBIDDEN => FORBIDDEN,
            _ => learnt[from * old.width() + to],
        });
    }

    /// The scores in floats: the plain reference for [`Tagger::scores`].
    pub fn scores(&self, input: &Input) -> Vec<f32> {
        let sums =
            |rows: &Rows, bags| rows.sums(bags, &rows.find(bags, 0.0, &mut self.random.clone()));
        let mut scores = sums(&self.named, &input.named);
        if let Some((rows, encoder)) = &self.encoder {
            let packing = Packing::new(&longest_first(&input.sequences));
            let mut scratch = Scratch::new(Vectors::chosen());
            encoder.add_scores(
                &packing,
                &sums(rows, &input.embedded),
                &mut scores,
                &mut scratch,
                &mut (),
            );
        }
        scores
    }

    /// The weights so far, in 8 bits.
    pub fn tagger(&self) -> Tagger {
        let encoder = self.encoder.as_ref().map(|(rows, Encoder { shape, layers })| {
            let quantise = |layer: &Dense| Quantised::new(&layer.weights.values, layer.outputs());
            (rows.table(), Encoder { shape: *shape, layers: layers.iter().map(quantise).collect() })
        });
        Tagger { chain: self.chain.clone(), named: self.named.table(), encoder }
    }
}
