//! The neural encoder: summed embeddings, layer norm, a residual convolution of width 3,
//! stacked BiLSTMs and a linear layer. One forward pass serves float and 8-bit weights.

use std::ops::Range;

use fearless_simd::Simd;
use serde::{Deserialize, Serialize};

use crate::matrix::{Affine, Scratch};
use crate::packing::Packing;
use crate::simd::{LANES, add_scaled, dot, larger, load, mean, sigmoid, store, tanh, vectorised};

/// Rows that go through the convolution or the last layer at once.
const ROWS_AT_ONCE: usize = 96;

/// The size of an encoder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// The width of an embedding.
    pub width: usize,
    /// The width of each direction of an LSTM.
    pub hidden: usize,
    /// How many BiLSTMs are stacked. Each but the first adds to the states of the one below.
    #[serde(default = "one")]
    pub depth: usize,
}

fn one() -> usize {
    1
}

impl Shape {
    /// Whether both widths are multiples of 16, up to 1,024, and the depth is from 1 to 4.
    pub fn is_valid(self) -> bool {
        let fits = |n: usize| n.is_multiple_of(LANES) && (1..=1024).contains(&n);
        fits(self.width) && fits(self.hidden) && (1..=4).contains(&self.depth)
    }

    /// Whether an encoder of this size can be the lower part of one of `other`'s.
    pub fn fits_in(self, other: Self) -> bool {
        (self.width, self.hidden) == (other.width, other.hidden) && self.depth <= other.depth
    }

    /// The width of what the BiLSTM of a level reads.
    pub(crate) fn below(self, level: usize) -> usize {
        if level == 0 { self.width } else { 2 * self.hidden }
    }

    /// The inputs and outputs of each layer, in the order of [`Encoder::layers`].
    pub(crate) fn layers(self, scores: usize) -> Vec<(usize, usize)> {
        let lstm = |at: usize| (self.below(at / 2) + self.hidden, 4 * self.hidden);
        let (convolution, output) = ((3 * self.width, self.width), (2 * self.hidden, scores));
        [convolution].into_iter().chain((0..2 * self.depth).map(lstm)).chain([output]).collect()
    }
}

#[derive(Clone)]
pub(crate) struct Encoder<M> {
    pub(crate) shape: Shape,
    /// The convolution, each level's forward and backward LSTM, and the output layer.
    pub(crate) layers: Vec<M>,
}

impl<M> Encoder<M> {
    /// The place of the output layer among the layers.
    pub(crate) fn output(&self) -> usize {
        self.layers.len() - 1
    }
}

/// A point at which training drops units.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Normalised,
    Convolved,
    /// After the BiLSTM of a level.
    Recurred(usize),
}

/// What training does and keeps on the way forward. Analysis does nothing.
pub(crate) trait Tape {
    fn spread(&mut self, _inverse_deviation: f32) {}
    fn activated(&mut self, _rows: &[f32]) {}
    fn stage(&mut self, _stage: Stage, _rows: &mut [f32]) {}
    fn lstm_step(&mut self, _lstm: usize, _step: &LstmStep) {}
}

impl Tape for () {}

/// One step of one direction, after its gates have been squashed.
#[cfg_attr(not(feature = "train"), expect(dead_code))]
pub(crate) struct LstmStep<'a> {
    pub(crate) rows: Range<usize>,
    pub(crate) inputs: &'a [f32],
    pub(crate) gates: &'a [f32],
    pub(crate) cells: &'a [f32],
}

impl<M: Affine> Encoder<M> {
    /// Adds its output to `scores`. Both `embedded` and `scores` have a row for each position.
    pub(crate) fn add_scores(
        &self,
        packing: &Packing,
        embedded: &[f32],
        scores: &mut [f32],
        scratch: &mut Scratch,
        tape: &mut impl Tape,
    ) {
        let Shape { width, hidden, depth } = self.shape;
        let mut normal = Vec::with_capacity(packing.positions.len() * width);
        vectorised!(scratch.vectors, {
            for (row, position) in packing.positions.iter().enumerate() {
                normal.extend_from_slice(&embedded[position * width..][..width]);
                tape.spread(normalise(&mut normal[row * width..]));
            }
        });
        tape.stage(Stage::Normalised, &mut normal);
        let mut states = self.convolve(packing, &normal, scratch, tape);
        tape.stage(Stage::Convolved, &mut states);
        for level in 0..depth {
            let below = states;
            states = match level {
                0 => vec![0.0; packing.positions.len() * 2 * hidden],
                _ => below.clone(),
            };
            for lstm in [2 * level, 2 * level + 1] {
                self.recur(lstm, packing, (&below, &mut states), scratch, tape);
            }
            tape.stage(Stage::Recurred(level), &mut states);
        }

        let last = &self.layers[self.output()];
        let count = last.outputs();
        let mut output = vec![0.0; ROWS_AT_ONCE * count];
        let chunks = states.chunks(ROWS_AT_ONCE * 2 * hidden);
        for (states, positions) in chunks.zip(packing.positions.chunks(ROWS_AT_ONCE)) {
            last.apply(states, &mut output[..positions.len() * count], scratch);
            vectorised!(scratch.vectors, {
                for (position, row) in positions.iter().zip(output.chunks_exact(count)) {
                    add_scaled(&mut scores[position * count..][..count], row, 1.0);
                }
            });
        }
    }

    fn convolve(
        &self,
        packing: &Packing,
        normal: &[f32],
        scratch: &mut Scratch,
        tape: &mut impl Tape,
    ) -> Vec<f32> {
        let size = ROWS_AT_ONCE * self.shape.width;
        let (mut mixed, mut gathered) = (vec![0.0; normal.len()], Vec::new());
        let chunks = mixed.chunks_mut(size).zip(normal.chunks(size));
        for ((mixed, own), windows) in chunks.zip(packing.windows.chunks(ROWS_AT_ONCE)) {
            gather(windows, normal, self.shape.width, &mut gathered);
            self.layers[0].apply(&gathered, mixed, scratch);
            tape.activated(mixed);
            vectorised!(scratch.vectors, {
                for (mixed, own) in mixed.iter_mut().zip(own) {
                    *mixed = larger(*mixed, 0.0) + own;
                }
            });
        }
        mixed
    }

    /// Adds the states of one LSTM, counted from 0, to its half of each row of `states`.
    fn recur(
        &self,
        lstm: usize,
        packing: &Packing,
        (below, states): (&[f32], &mut [f32]),
        scratch: &mut Scratch,
        tape: &mut impl Tape,
    ) {
        let (direction, width, hidden) = (lstm % 2, self.shape.below(lstm / 2), self.shape.hidden);
        // A row of `inputs` is the position's own input, then its sequence's last state.
        let buffer = |row: usize| vec![0.0; packing.breadth() * row];
        let (mut inputs, mut gates, mut cells) =
            (buffer(width + hidden), buffer(4 * hidden), buffer(hidden));
        let mut outputs = buffer(hidden);
        for rows in packing.walk(direction == 1) {
            let inputs = &mut inputs[..rows.len() * (width + hidden)];
            let gates = &mut gates[..rows.len() * 4 * hidden];
            let cells = &mut cells[..rows.len() * hidden];
            let joined = inputs.chunks_exact_mut(width + hidden).zip(outputs.chunks_exact(hidden));
            for ((input, last), row) in joined.zip(rows.clone()) {
                input[..width].copy_from_slice(&below[row * width..][..width]);
                input[width..].copy_from_slice(last);
            }
            self.layers[1 + lstm].apply(inputs, gates, scratch);
            vectorised!(scratch.vectors, simd => {
                let each = gates.chunks_exact_mut(4 * hidden).zip(cells.chunks_exact_mut(hidden));
                let each = each.zip(outputs.chunks_exact_mut(hidden)).zip(rows.clone());
                for (((gates, cell), output), row) in each {
                    lstm_cell(simd, gates, cell, output);
                    let state = &mut states[(2 * row + direction) * hidden..][..hidden];
                    add_scaled(state, output, 1.0);
                }
            });
            tape.lstm_step(lstm, &LstmStep { rows, inputs, gates, cells });
        }
    }
}

/// Lays each window's three rows side by side, with zeros past a sequence's ends.
pub(crate) fn gather(windows: &[[Option<u32>; 3]], rows: &[f32], width: usize, out: &mut Vec<f32>) {
    out.clear();
    for row in windows.as_flattened() {
        match row {
            Some(row) => out.extend_from_slice(&rows[*row as usize * width..][..width]),
            None => out.resize(out.len() + width, 0.0),
        }
    }
}

/// Returns the factor by which the row was scaled.
#[inline(always)]
fn normalise(row: &mut [f32]) -> f32 {
    let mean = mean(row);
    row.iter_mut().for_each(|x| *x -= mean);
    let factor = 1.0 / (dot(row, row) / row.len() as f32 + 1e-4).sqrt();
    row.iter_mut().for_each(|x| *x *= factor);
    factor
}

/// The gates are, in order: input, forget, output, candidate.
#[inline(always)]
fn lstm_cell<S: Simd>(simd: S, gates: &mut [f32], cell: &mut [f32], output: &mut [f32]) {
    let hidden = cell.len();
    let (doors, candidates) = gates.split_at_mut(3 * hidden);
    for door in doors.as_chunks_mut::<LANES>().0 {
        let open = sigmoid(load(simd, door));
        store(door, open);
    }
    for at in (0..hidden).step_by(LANES) {
        let candidate = tanh(load(simd, &candidates[at..]));
        let (input, forget) = (load(simd, &doors[at..]), load(simd, &doors[hidden + at..]));
        let kept = forget * load(simd, &cell[at..]) + input * candidate;
        store(&mut candidates[at..], candidate);
        store(&mut cell[at..], kept);
        store(&mut output[at..], load(simd, &doors[2 * hidden + at..]) * tanh(kept));
    }
}
