//! Carries the gradient back through the encoder.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::dense::Dense;
use crate::encoder::{Encoder, Shape, Stage, Tape, gather};
use crate::matrix::Affine;
use crate::packing::Packing;
use crate::simd::{LANES, add_scaled, dot, load, mean, store, tanh, vectorised};

/// Masks are cut from one random strip, which is far cheaper than a draw for each unit.
const STRIP: usize = 1 << 14;
const PIECE: usize = 256;

#[derive(Default)]
struct Recurrence {
    inputs: Vec<f32>,
    gates: Vec<f32>,
    cells: Vec<f32>,
}

/// What one forward pass leaves for the backward pass.
#[derive(Default)]
pub(super) struct Record {
    strip: Vec<f32>,
    seed: u64,
    spreads: Vec<f32>,
    normal: Vec<f32>,
    dropped: Vec<f32>,
    activations: Vec<f32>,
    lstms: Vec<Recurrence>,
    states: Vec<f32>,
}

impl Record {
    pub(super) fn begin(&mut self, shape: Shape, rows: usize, dropout: f32, seed: u64) {
        let mut random = fastrand::Rng::with_seed(!seed);
        let unit = |_| if random.f32() < dropout { 0.0 } else { 1.0 / (1.0 - dropout) };
        self.strip = (0..STRIP + PIECE).map(unit).collect();
        self.seed = seed;
        self.spreads.clear();
        self.activations.clear();
        self.lstms.resize_with(2 * shape.depth, Recurrence::default);
        for (at, lstm) in self.lstms.iter_mut().enumerate() {
            lstm.inputs.resize(rows * (shape.below(at / 2) + shape.hidden), 0.0);
            lstm.gates.resize(rows * 4 * shape.hidden, 0.0);
            lstm.cells.resize(rows * shape.hidden, 0.0);
        }
    }

    /// The same stage gets the same mask, on the way forward and on the way back.
    fn drop_units(&self, stage: Stage, rows: &mut [f32]) {
        let number = match stage {
            Stage::Normalised => 0,
            Stage::Convolved => 1,
            Stage::Recurred(level) => 2 + level as u64,
        };
        let mut random = fastrand::Rng::with_seed(self.seed.wrapping_add(number));
        vectorised!({
            for piece in rows.chunks_mut(PIECE) {
                let mask = &self.strip[random.usize(..STRIP)..];
                piece.iter_mut().zip(mask).for_each(|(unit, kept)| *unit *= kept);
            }
        });
    }
}

impl Tape for Record {
    const KEEPS_GATES: bool = true;

    fn spread(&mut self, inverse_deviation: f32) {
        self.spreads.push(inverse_deviation);
    }

    fn activated(&mut self, rows: &[f32]) {
        self.activations.extend_from_slice(rows);
    }

    fn stage(&mut self, stage: Stage, rows: &mut [f32]) {
        if let Stage::Normalised = stage {
            rows.clone_into(&mut self.normal);
        }
        self.drop_units(stage, rows);
        match stage {
            Stage::Normalised => rows.clone_into(&mut self.dropped),
            Stage::Recurred(level) if 2 * (level + 1) == self.lstms.len() => {
                rows.clone_into(&mut self.states)
            }
            _ => {}
        }
    }

    fn lstm_inputs(&mut self, lstm: usize, rows: Range<usize>, own: &[f32], last: &[f32]) {
        let (width, hidden) = (own.len() / rows.len(), last.len() / rows.len());
        let kept = self.lstms[lstm].inputs.chunks_exact_mut(width + hidden).skip(rows.start);
        for (kept, (own, last)) in kept.zip(own.chunks_exact(width).zip(last.chunks_exact(hidden)))
        {
            kept[..width].copy_from_slice(own);
            kept[width..].copy_from_slice(last);
        }
    }

    fn lstm_step(&mut self, lstm: usize, rows: Range<usize>, gates: &[f32], cells: &[f32]) {
        let kept = &mut self.lstms[lstm];
        for (kept, values) in [(&mut kept.gates, gates), (&mut kept.cells, cells)] {
            let start = values.len() / rows.len() * rows.start;
            kept[start..start + values.len()].copy_from_slice(values);
        }
    }
}

impl Encoder<Dense> {
    /// Adds to the layers' gradients, and returns the embeddings', a row for each position.
    pub(super) fn backward(
        &mut self,
        packing: &Packing,
        record: &mut Record,
        d_scores: &[f32],
    ) -> Vec<f32> {
        let (Shape { width, depth, .. }, last) = (self.shape, self.output());
        let count = self.layers[last].outputs();
        let mut d_output = Vec::with_capacity(d_scores.len());
        for position in &packing.positions {
            d_output.extend_from_slice(&d_scores[position * count..][..count]);
        }
        self.layers[last].learn(&record.states, &d_output);
        let mut d_rows = std::mem::take(&mut record.states);
        self.layers[last].transposed().carry_back(&d_output, &mut d_rows);

        for level in (0..depth).rev() {
            let mut d_states = d_rows;
            record.drop_units(Stage::Recurred(level), &mut d_states);
            d_rows = if level == 0 { vec![0.0; record.normal.len()] } else { d_states.clone() };
            for lstm in [2 * level, 2 * level + 1] {
                self.unroll(lstm, packing, &mut record.lstms[lstm], (&d_states, &mut d_rows));
            }
            record.states = d_states;
        }
        record.drop_units(Stage::Convolved, &mut d_rows);

        let d_activations = &mut record.activations;
        for (unit, d) in d_activations.iter_mut().zip(&d_rows) {
            *unit = if *unit > 0.0 { *d } else { 0.0 };
        }
        let mut windows = Vec::new();
        gather(&packing.windows, &record.dropped, width, &mut windows);
        self.layers[0].learn(&windows, d_activations);
        self.layers[0].transposed().carry_back(d_activations, &mut windows);
        vectorised!({
            for (row, d) in packing.windows.as_flattened().iter().zip(windows.chunks_exact(width)) {
                if let Some(row) = row {
                    add_scaled(&mut d_rows[*row as usize * width..][..width], d, 1.0);
                }
            }
        });
        record.drop_units(Stage::Normalised, &mut d_rows);

        let mut d_embedded = vec![0.0; d_rows.len()];
        vectorised!({
            let rows = d_rows.chunks_exact(width).zip(record.normal.chunks_exact(width));
            for (((d, normal), spread), position) in
                rows.zip(&record.spreads).zip(&packing.positions)
            {
                let (shift, stretch) = (mean(d), dot(d, normal) / width as f32);
                let out = d_embedded[position * width..].iter_mut();
                for (out, (d, normal)) in out.zip(d.iter().zip(normal)) {
                    *out = (d - shift - normal * stretch) * spread;
                }
            }
        });
        d_embedded
    }

    /// Backpropagation through time. Each gate's value is overwritten by its gradient.
    fn unroll(
        &mut self,
        lstm: usize,
        packing: &Packing,
        kept: &mut Recurrence,
        (d_states, d_rows): (&[f32], &mut [f32]),
    ) {
        let (direction, width, hidden) = (lstm % 2, self.shape.below(lstm / 2), self.shape.hidden);
        let weights = self.layers[1 + lstm].transposed();
        let mut d_inputs = vec![0.0; packing.breadth() * (width + hidden)];
        let mut d_cells = vec![0.0; packing.breadth() * hidden];
        let no_cell = vec![0.0; hidden];
        for (_, rows) in packing.walk(direction == 1).rev() {
            let gates = &mut kept.gates[rows.start * 4 * hidden..rows.end * 4 * hidden];
            let d_inputs = &mut d_inputs[..rows.len() * (width + hidden)];
            let cell = |row: usize| &kept.cells[row * hidden..][..hidden];
            vectorised!(simd => {
                for (rank, row) in rows.clone().enumerate() {
                    let d_state = &mut d_inputs[rank * (width + hidden) + width..][..hidden];
                    add_scaled(d_state, &d_states[(2 * row + direction) * hidden..][..hidden], 1.0);
                    let before = packing.windows[row][2 * direction];
                    let cells = (before.map_or(&no_cell[..], |row| cell(row as usize)), cell(row));
                    let gates = &mut gates[rank * 4 * hidden..][..4 * hidden];
                    lstm_cell_backward(
                        simd,
                        gates,
                        cells,
                        d_state,
                        &mut d_cells[rank * hidden..][..hidden],
                    );
                }
            });
            weights.carry_back(gates, d_inputs);
            vectorised!({
                for (d, row) in d_inputs.chunks_exact(width + hidden).zip(rows) {
                    add_scaled(&mut d_rows[row * width..][..width], &d[..width], 1.0);
                }
            });
        }
        self.layers[1 + lstm].learn(&kept.inputs, &kept.gates);
    }
}

#[inline(always)]
fn lstm_cell_backward<S: Simd>(
    simd: S,
    gates: &mut [f32],
    (cell_before, cell): (&[f32], &[f32]),
    d_states: &[f32],
    d_cells: &mut [f32],
) {
    let (hidden, one) = (d_cells.len(), f32x16::splat(simd, 1.0));
    for at in (0..hidden).step_by(LANES) {
        let [i, f, o, c] = [at, hidden + at, 2 * hidden + at, 3 * hidden + at];
        let (input, forget) = (load(simd, &gates[i..]), load(simd, &gates[f..]));
        let (output, candidate) = (load(simd, &gates[o..]), load(simd, &gates[c..]));
        let (squashed, d_state) =
            (tanh(load(simd, &cell[at..])).value(), load(simd, &d_states[at..]));
        let d_cell = load(simd, &d_cells[at..]) + d_state * output * (one - squashed * squashed);
        let d_before = d_cell * forget;
        store(&mut gates[i..], d_cell * candidate * input * (one - input));
        store(&mut gates[f..], d_before * load(simd, &cell_before[at..]) * (one - forget));
        store(&mut gates[o..], d_state * squashed * output * (one - output));
        store(&mut gates[c..], d_cell * input * (one - candidate * candidate));
        store(&mut d_cells[at..], d_before);
    }
}
