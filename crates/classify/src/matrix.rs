//! Dense matrices and the arithmetic on them.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{Isa, SimdOp};
use serde::{Deserialize, Serialize};

pub(crate) type View<'a> = rten_tensor::Matrix<'a, f32>;

/// A matrix, stored row by row.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    height: usize,
    width: usize,
    pub(crate) values: Vec<f32>,
}

impl Matrix {
    /// A matrix of zeros.
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { height, width, values: vec![0.0; height * width] }
    }

    /// Copies rows that each hold `width` values.
    pub fn from_rows<R: AsRef<[f32]>>(width: usize, rows: impl IntoIterator<Item = R>) -> Self {
        let mut matrix = Self::zeros(0, width);
        rows.into_iter().for_each(|row| matrix.push(row.as_ref()));
        matrix
    }

    /// Adds a row, which must be as wide as the others.
    pub fn push(&mut self, row: &[f32]) {
        assert_eq!(row.len(), self.width);
        self.values.extend_from_slice(row);
        self.height += 1;
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// One row.
    #[inline]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    /// One row, to change.
    #[inline]
    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.values[index * self.width..][..self.width]
    }

    /// Every row, in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        (0..self.height).map(|index| self.row(index))
    }

    /// Every row, to change.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.chunks_exact_mut(self.width.max(1))
    }

    pub(crate) fn select(&self, indices: &[usize]) -> Self {
        Self::from_rows(self.width, indices.iter().map(|&index| self.row(index)))
    }

    pub(crate) fn view(&self) -> View<'_> {
        View::from_data([self.height, self.width], self.values.as_slice())
    }
}

/// Overwrites `product` with `left × right`.
pub(crate) fn multiply(left: View, right: View, product: &mut [f32]) {
    let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
    GemmExecutor::<f32>::new()
        .gemm(product, left, right, GemmOptions::default())
        .expect("the shapes agree");
}

/// Runs `work` with the widest vector instructions that this processor has. Only code that is
/// inlined into it gains, so mark the closure `#[inline(always)]`.
#[inline]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    struct Work<F>(F);
    impl<T, F: FnOnce() -> T> SimdOp for Work<F> {
        type Output = T;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> T {
            self.0()
        }
    }
    Work(work).dispatch()
}

#[inline(always)]
pub(crate) fn dot(left: &[f32], right: &[f32]) -> f32 {
    // Separate sums let the compiler use vector instructions without reordering any of them.
    let mut sums = [0.0; 16];
    let ((left, left_rest), (right, right_rest)) =
        (left.as_chunks::<16>(), right.as_chunks::<16>());
    for (left, right) in left.iter().zip(right) {
        for lane in 0..16 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum::<f32>() + left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// Adds `scale` times `values` to `sum`.
#[inline(always)]
pub fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

pub(crate) fn softmax(scores: &mut [f32]) {
    rten_vecmath::Softmax::new_mut(scores).dispatch();
}

/// Scales `values` to unit length, unless all are zero.
pub fn normalise(values: &mut [f32]) {
    let length = dot(values, values).sqrt();
    if length > 0.0 {
        values.iter_mut().for_each(|value| *value /= length);
    }
}
