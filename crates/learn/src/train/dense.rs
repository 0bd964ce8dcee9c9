//! Float matrices that learn by AdamW.

use std::ops::Range;

use crate::matrix::{Affine, Scratch};
use crate::simd::{add_scaled, vectorised};

/// Numbers with their gradient and Adam's two running means.
#[derive(Clone)]
pub(super) struct Learnt {
    pub(super) values: Vec<f32>,
    pub(super) gradient: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
    steps: i32,
}

impl Learnt {
    pub(super) fn new(values: Vec<f32>) -> Self {
        let zeros = || vec![0.0; values.len()];
        Self { gradient: zeros(), mean: zeros(), square: zeros(), values, steps: 0 }
    }

    /// Takes one step and clears the gradient.
    pub(super) fn update(&mut self, rate: f32, decay: f32) {
        const BETAS: (f32, f32) = (0.9, 0.99);
        self.steps += 1;
        let step =
            rate * (1.0 - BETAS.1.powi(self.steps)).sqrt() / (1.0 - BETAS.0.powi(self.steps));
        let moments = self.mean.iter_mut().zip(&mut self.square);
        let all = self.values.iter_mut().zip(&mut self.gradient).zip(moments);
        vectorised!({
            for ((value, gradient), (mean, square)) in all {
                // The tiny terms keep idle moments from becoming denormal, which is slow.
                *mean = BETAS.0 * *mean + (1.0 - BETAS.0) * *gradient + 1e-20;
                *square = BETAS.1 * *square + (1.0 - BETAS.1) * *gradient * *gradient + 1e-20;
                *value -= step * *mean / (square.sqrt() + 1e-4) + rate * decay * *value;
                *gradient = 0.0;
            }
        });
    }
}

/// A row of weights for each input, then a row of biases.
#[derive(Clone)]
pub(super) struct Dense {
    pub(super) weights: Learnt,
    outputs: usize,
}

/// A row-major matrix, perhaps to be read transposed.
#[derive(Clone, Copy)]
struct View<'a> {
    values: &'a [f32],
    rows: (usize, isize),
    columns: (usize, isize),
}

impl<'a> View<'a> {
    fn new(values: &'a [f32], width: usize) -> Self {
        Self { values, rows: (values.len() / width, width as isize), columns: (width, 1) }
    }

    fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, ..self }
    }

    /// Multiplies by `other`, and adds the product to `out` or replaces it.
    fn times(self, other: Self, add: bool, out: &mut [f32]) {
        let (m, k, n) = (self.rows.0, self.columns.0, other.columns.0);
        assert!(k == other.rows.0 && out.len() == m * n);
        // The library is fastest on column-major matrices, so it is given the transposed product.
        // SAFETY: each view's sizes and strides lie within its slice, and `out` is m by n.
        #[rustfmt::skip]
        unsafe {
            gemm_f32::gemm::f32::get_gemm_fn()(
                n, m, k,
                out.as_mut_ptr(), n as isize, 1, add,
                other.values.as_ptr(), other.rows.1, other.columns.1,
                self.values.as_ptr(), self.rows.1, self.columns.1,
                if add { 1.0 } else { 0.0 }, 1.0, false, false, false,
                gemm_common::Parallelism::None,
            );
        };
    }
}

impl Dense {
    pub(super) fn new(weights: Vec<f32>, outputs: usize) -> Self {
        Self { weights: Learnt::new(weights), outputs }
    }

    pub(super) fn random((inputs, outputs): (usize, usize), random: &mut fastrand::Rng) -> Self {
        let reach = (1.5 / inputs as f32).sqrt();
        let mut weights: Vec<_> =
            (0..inputs * outputs).map(|_| (2.0 * random.f32() - 1.0) * reach).collect();
        weights.resize(weights.len() + outputs, 0.0);
        Self::new(weights, outputs)
    }

    /// Zeroes an LSTM's candidates, so that it adds nothing until it has learnt something.
    pub(super) fn silence(&mut self) {
        let rows = self.weights.values.chunks_exact_mut(self.outputs);
        rows.for_each(|row| row[self.outputs / 4 * 3..].fill(0.0));
    }

    fn inputs(&self) -> usize {
        self.weights.values.len() / self.outputs - 1
    }

    fn add_products(&self, values: &[f32], inputs: Range<usize>, sums: &mut [f32]) {
        let weights = &self.weights.values[inputs.start * self.outputs..inputs.end * self.outputs];
        View::new(values, inputs.len()).times(View::new(weights, self.outputs), true, sums);
    }

    /// The weights without their biases, a row for each output.
    pub(super) fn transposed(&self) -> Transposed {
        let (inputs, outputs) = (self.inputs(), self.outputs);
        let weight = |at| self.weights.values[at % inputs * outputs + at / inputs];
        Transposed { values: (0..inputs * outputs).map(weight).collect(), inputs }
    }

    /// Adds to the gradient, given the rows that went in and the gradient of those that came out.
    pub(super) fn learn(&mut self, input: &[f32], d_output: &[f32]) {
        let (inputs, outputs) = (self.inputs(), self.outputs);
        let (weights, biases) = self.weights.gradient.split_at_mut(inputs * outputs);
        View::new(input, inputs).transposed().times(View::new(d_output, outputs), true, weights);
        vectorised!({
            for row in d_output.chunks_exact(outputs) {
                add_scaled(biases, row, 1.0);
            }
        });
    }
}

/// A layer's weights, laid out for carrying a gradient back through it.
pub(super) struct Transposed {
    values: Vec<f32>,
    inputs: usize,
}

impl Transposed {
    pub(super) fn carry_back(&self, d_output: &[f32], d_input: &mut [f32]) {
        let weights = View::new(&self.values, self.inputs);
        View::new(d_output, weights.rows.0).times(weights, false, d_input);
    }
}

impl Affine for Dense {
    fn outputs(&self) -> usize {
        self.outputs
    }

    fn begin(&self, first: &[f32], sums: &mut [f32], _: &mut Scratch) {
        let biases = &self.weights.values[self.inputs() * self.outputs..];
        sums.chunks_exact_mut(self.outputs).for_each(|row| row.copy_from_slice(biases));
        self.add_products(first, 0..first.len() / (sums.len() / self.outputs), sums);
    }

    fn finish(&self, rest: &[f32], _: usize, sums: &mut [f32], _: &mut Scratch) {
        if !rest.is_empty() {
            let first = self.inputs() - rest.len() / (sums.len() / self.outputs);
            self.add_products(rest, first..self.inputs(), sums);
        }
    }
}
