//! The neural encoder: summed embeddings, layer norm, a residual convolution of width 3,
//! stacked BiLSTMs and a linear layer. One forward pass serves float and 8-bit weights.

use std::ops::Range;

use fearless_simd::Simd;
use serde::{Deserialize, Serialize};

use crate::matrix::{Affine, Scratch};
use crate::packing::Packing;
use crate::simd::{
    Fraction, LANES, add_scaled, dot, larger, load, mean, sigmoid, store, tanh, vectorised,
};

/// Rows that go through the convolution or the last layer at once.
const ROWS_AT_ONCE: usize = 96;
/// An LSTM reads its inputs this many rows ahead, so that a lone sequence reuses the weights too.
const ROWS_AHEAD: usize = 24;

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
    const KEEPS_GATES: bool = false;

    fn spread(&mut self, _inverse_deviation: f32) {}
    fn activated(&mut self, _rows: &[f32]) {}
    fn stage(&mut self, _stage: Stage, _rows: &mut [f32]) {}
    /// What one step of one direction reads: its rows' own inputs, and their last states.
    fn lstm_inputs(&mut self, _lstm: usize, _rows: Range<usize>, _own: &[f32], _last: &[f32]) {}
    /// The same step's squashed gates, and its cells.
    fn lstm_step(&mut self, _lstm: usize, _rows: Range<usize>, _gates: &[f32], _cells: &[f32]) {}
}

impl Tape for () {}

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
    fn recur<T: Tape>(
        &self,
        lstm: usize,
        packing: &Packing,
        (below, states): (&[f32], &mut [f32]),
        scratch: &mut Scratch,
        tape: &mut T,
    ) {
        let (direction, width, hidden) = (lstm % 2, self.shape.below(lstm / 2), self.shape.hidden);
        let buffer = |rows: usize, size: usize| vec![0.0; rows * size];
        let mut gates = buffer(packing.breadth().max(ROWS_AHEAD), 4 * hidden);
        let [mut cells, mut outputs] = [(); 2].map(|()| buffer(packing.breadth(), hidden));
        let (layer, mut begun) = (&self.layers[1 + lstm], 0..0);
        for (step, rows) in packing.walk(direction == 1) {
            if !begun.contains(&rows.start) {
                begun = packing.rows_ahead(step, direction == 1, ROWS_AHEAD);
                let sums = &mut gates[..begun.len() * 4 * hidden];
                layer.begin(&below[begun.start * width..begun.end * width], sums, scratch);
            }
            let first = rows.start - begun.start;
            let gates = &mut gates[first * 4 * hidden..][..rows.len() * 4 * hidden];
            let [cells, outputs] =
                [&mut cells, &mut outputs].map(|it| &mut it[..rows.len() * hidden]);
            tape.lstm_inputs(
                lstm,
                rows.clone(),
                &below[rows.start * width..rows.end * width],
                outputs,
            );
            layer.finish(outputs, first, gates, scratch);
            vectorised!(scratch.vectors, simd => {
                let each = gates.chunks_exact_mut(4 * hidden).zip(cells.chunks_exact_mut(hidden));
                let each = each.zip(outputs.chunks_exact_mut(hidden)).zip(rows.clone());
                for (((gates, cell), output), row) in each {
                    lstm_cell(simd, T::KEEPS_GATES, gates, cell, output);
                    let state = &mut states[(2 * row + direction) * hidden..][..hidden];
                    add_scaled(state, output, 1.0);
                }
            });
            tape.lstm_step(lstm, rows, gates, cells);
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

/// The gates are, in order: input, forget, output, candidate. Division is slow, so they stay
/// fractions until they have been multiplied, and are squashed in place only if `keeps_gates`.
#[inline(always)]
fn lstm_cell<S: Simd>(
    simd: S,
    keeps_gates: bool,
    gates: &mut [f32],
    cell: &mut [f32],
    output: &mut [f32],
) {
    let hidden = cell.len();
    for at in (0..hidden).step_by(LANES) {
        let places = [at, hidden + at, 2 * hidden + at, 3 * hidden + at];
        let input = sigmoid(load(simd, &gates[places[0]..]));
        let forget = sigmoid(load(simd, &gates[places[1]..]));
        let shown = sigmoid(load(simd, &gates[places[2]..]));
        let candidate = tanh(load(simd, &gates[places[3]..]));
        let kept = Fraction { above: forget.above * load(simd, &cell[at..]), ..forget };
        let kept = kept.plus(input.times(candidate)).value();
        store(&mut cell[at..], kept);
        store(&mut output[at..], shown.times(tanh(kept)).value());
        if keeps_gates {
            for (place, gate) in places.into_iter().zip([input, forget, shown, candidate]) {
                store(&mut gates[place..], gate.value());
            }
        }
    }
}
