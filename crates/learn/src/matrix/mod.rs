//! A layer's matrix in 8 bits.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod kernels;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::file::{Array, FileError, Reader, Writer, ensure};
use crate::simd::{LANES, Vectors, load, vectorised};

/// Inputs are quantised to `ZERO` ± `STEPS`. With seven bits, AVX2's paired products cannot
/// saturate, so every kernel is exact.
const ZERO: i32 = 64;
const STEPS: f32 = 63.0;
/// The bytes that one vector instruction multiplies: 4 inputs for each of 16 outputs.
const TILE: usize = 4 * LANES;

/// Memory that products reuse, and the instructions they run on.
pub(crate) struct Scratch {
    pub(crate) vectors: Vectors,
    bytes: Vec<u8>,
    /// What one step is worth in each row that has been begun.
    scales: Vec<f32>,
}

impl Scratch {
    pub(crate) fn new(vectors: Vectors) -> Self {
        Self { vectors, bytes: Vec::new(), scales: Vec::new() }
    }
}

/// An affine map, applied to each row of a matrix.
///
/// It works in two parts, so that an LSTM can take its inputs for many steps at once, and leave
/// only its own state to be taken step by step.
pub(crate) trait Affine {
    fn outputs(&self) -> usize;

    /// Takes the first inputs of each row. What it leaves in `sums` is only for `finish`.
    fn begin(&self, first: &[f32], sums: &mut [f32], scratch: &mut Scratch);

    /// Takes the other inputs, which lie within ±1, of the begun rows from `row` on.
    fn finish(&self, rest: &[f32], row: usize, sums: &mut [f32], scratch: &mut Scratch);

    fn apply(&self, input: &[f32], output: &mut [f32], scratch: &mut Scratch) {
        self.begin(input, output, scratch);
        self.finish(&[], 0, output, scratch);
    }
}

/// Rows of `width` bytes, which are a matrix's inputs from `first` on, of `inputs` in all.
/// Unless they are its first, their products add to the sums so far.
#[derive(Clone, Copy)]
struct Product<'a> {
    rows: &'a [u8],
    width: usize,
    first: usize,
    inputs: usize,
}

#[derive(Clone)]
pub(crate) struct Quantised {
    inputs: usize,
    /// Tiles, ordered by group of 16 outputs and then by group of 4 inputs.
    tiles: Array<i8>,
    /// For each output: its scale, then its bias, then its sum when every input is `ZERO`.
    columns: Array<f32>,
    /// The same weights, a row for each output, for processors that have no kernel for tiles.
    by_output: OnceLock<Arc<[i8]>>,
}

fn place(inputs: usize, input: usize, output: usize) -> usize {
    (output / LANES * (inputs / 4) + input / 4) * TILE + output % LANES * 4 + input % 4
}

#[cfg(feature = "train")]
impl Quantised {
    /// `weights` has a row for each input, then a row of biases.
    pub(crate) fn new(weights: &[f32], outputs: usize) -> Self {
        let inputs = weights.len() / outputs - 1;
        let (mut tiles, mut columns) = (vec![0; inputs * outputs], vec![0.0; 3 * outputs]);
        for output in 0..outputs {
            let column = weights[output..].iter().step_by(outputs).take(inputs);
            let scale = column.clone().fold(0.0, |most, w| w.abs().max(most)) / 127.0;
            for (input, weight) in column.enumerate() {
                let stored = (weight / scale).round() as i8;
                tiles[place(inputs, input, output)] = stored;
                columns[2 * outputs + output] += (ZERO * i32::from(stored)) as f32;
            }
            columns[output] = scale;
            columns[outputs + output] = weights[inputs * outputs + output];
        }
        Self { inputs, tiles: tiles.into(), columns: columns.into(), by_output: OnceLock::new() }
    }

    pub(crate) fn weights(&self) -> Vec<f32> {
        let (inputs, outputs) = (self.inputs, self.outputs());
        let weight = |at: usize| {
            f32::from(self.tiles[place(inputs, at / outputs, at % outputs)])
                * self.columns[at % outputs]
        };
        let biases = self.columns[outputs..2 * outputs].iter().copied();
        (0..inputs * outputs).map(weight).chain(biases).collect()
    }
}

impl Quantised {
    pub(crate) fn write(&self, file: &mut Writer, name: &str) {
        file.array(&format!("{name}.tiles"), &self.tiles);
        file.array(&format!("{name}.columns"), &self.columns);
    }

    pub(crate) fn read(
        file: &Reader,
        name: &str,
        (inputs, outputs): (usize, usize),
    ) -> Result<Self, FileError> {
        let tiles: Array<i8> = file.array(&format!("{name}.tiles"))?;
        let columns: Array<f32> = file.array(&format!("{name}.columns"))?;
        ensure(tiles.len() == inputs * outputs && columns.len() == 3 * outputs, name)?;
        Ok(Self { inputs, tiles, columns, by_output: OnceLock::new() })
    }
}

impl Affine for Quantised {
    fn outputs(&self) -> usize {
        self.columns.len() / 3
    }

    fn begin(&self, first: &[f32], sums: &mut [f32], scratch: &mut Scratch) {
        let width = first.len() / (sums.len() / self.outputs());
        let least = if width < self.inputs { 1.0 } else { 1e-6 };
        let Scratch { vectors, scales, .. } = scratch;
        scales.clear();
        vectorised!(vectors, simd => {
            for row in first.chunks_exact(width) {
                scales.push(largest_size(simd, row, least) / STEPS);
            }
        });
        self.multiply(first, (0, 0..width), sums, scratch);
    }

    fn finish(&self, rest: &[f32], row: usize, sums: &mut [f32], scratch: &mut Scratch) {
        let outputs = self.outputs();
        if !rest.is_empty() {
            let first = self.inputs - rest.len() / (sums.len() / outputs);
            self.multiply(rest, (row, first..self.inputs), sums, scratch);
        }
        let (steps, rest) = self.columns.split_at(outputs);
        let (biases, zeros) = rest.split_at(outputs);
        vectorised!(scratch.vectors, {
            for (row, scale) in sums.chunks_exact_mut(outputs).zip(&scratch.scales[row..]) {
                for (((sum, step), bias), zero) in row.iter_mut().zip(steps).zip(biases).zip(zeros)
                {
                    *sum = (sum.to_bits() as i32 as f32 - zero) * (step * scale) + bias;
                }
            }
        });
    }
}

#[inline(always)]
fn largest_size<S: Simd>(simd: S, row: &[f32], least: f32) -> f32 {
    let mut largest = f32x16::splat(simd, least);
    for lanes in row.as_chunks::<LANES>().0 {
        largest = largest.max(load(simd, lanes).abs());
    }
    largest.reduce_max()
}

/// `scale` is what one step is worth.
#[inline(always)]
fn quantise<S: Simd>(simd: S, row: &[f32], scale: f32, bytes: &mut [u8]) {
    // Adding 1.5 × 2²³ leaves the rounded value in the float's low bits.
    const ROUNDER: f32 = 12_582_912.0 + ZERO as f32;
    let inverse = 1.0 / scale;
    for (bytes, lanes) in
        bytes.as_chunks_mut::<LANES>().0.iter_mut().zip(row.as_chunks::<LANES>().0)
    {
        let (low, high) = (load(simd, lanes) * inverse + ROUNDER).to_bits().split();
        let (low, high) = low.narrow(high).split();
        low.narrow(high).store_slice(bytes);
    }
}

impl Quantised {
    /// Quantises some inputs of the begun rows from `row` on, and sums their products as integers.
    fn multiply(
        &self,
        values: &[f32],
        (row, taken): (usize, Range<usize>),
        sums: &mut [f32],
        Scratch { vectors, bytes, scales }: &mut Scratch,
    ) {
        let (width, sums) = (taken.len(), bytemuck::cast_slice_mut(sums));
        bytes.resize(bytes.len().max(values.len()), 0);
        let bytes = &mut bytes[..values.len()];
        vectorised!(vectors, simd => {
            let rows = values.chunks_exact(width).zip(bytes.chunks_exact_mut(width));
            for ((values, bytes), scale) in rows.zip(&scales[row..]) {
                quantise(simd, values, *scale, bytes);
            }
        });
        let product = Product { rows: bytes, width, first: taken.start, inputs: self.inputs };
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if kernels::multiply(*vectors, product, &self.tiles, sums) {
            return;
        }
        self.multiply_portably(product, sums);
    }

    fn multiply_portably(&self, Product { rows, width, first, inputs }: Product, sums: &mut [i32]) {
        let outputs = self.outputs();
        let weight = |at: usize| self.tiles[place(inputs, at % inputs, at / inputs)];
        let columns = self.by_output.get_or_init(|| (0..inputs * outputs).map(weight).collect());
        // Inputs have seven bits, so they read the same as signed.
        let rows: &[i8] = bytemuck::cast_slice(rows);
        if first == 0 {
            sums.fill(0);
        }
        for (group, columns) in columns.chunks_exact(4 * inputs).enumerate() {
            let columns = std::array::from_fn(|at| &columns[at * inputs + first..][..width]);
            for (row, sums) in rows.chunks_exact(width).zip(sums.chunks_exact_mut(outputs)) {
                let dots = four_dots(row, columns);
                sums[4 * group..].iter_mut().zip(dots).for_each(|(sum, dot)| *sum += dot);
            }
        }
    }
}

/// On Arm, this form compiles to NEON's widening products.
#[inline(never)]
fn four_dots(row: &[i8], columns: [&[i8]; 4]) -> [i32; 4] {
    let (mut sums, columns) = ([0; 4], columns.map(|column| &column[..row.len()]));
    for (at, &input) in row.iter().enumerate() {
        for (sum, column) in sums.iter_mut().zip(columns) {
            *sum += i32::from(input) * i32::from(column[at]);
        }
    }
    sums
}
