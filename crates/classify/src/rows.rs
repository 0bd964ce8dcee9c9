//! Feature vectors, sparse or dense.

use serde::{Deserialize, Serialize};

use crate::matrix::{self, Matrix};

/// One feature vector for each text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Rows {
    /// Mostly zeros, as from TF-IDF.
    Sparse(SparseRows),
    /// Few zeros, as from an encoder.
    Dense(Matrix),
}

/// Rows that store only their non-zero values.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SparseRows {
    width: usize,
    starts: Vec<usize>,
    entries: Vec<(u32, f32)>,
}

/// One feature vector.
#[derive(Debug, Clone, Copy)]
pub enum Row<'a> {
    /// Columns and their values, in order of column.
    Sparse(&'a [(u32, f32)]),
    /// Every value.
    Dense(&'a [f32]),
}

impl SparseRows {
    /// No rows yet, of `width` columns.
    pub fn new(width: usize) -> Self {
        Self { width, starts: vec![0], entries: Vec::new() }
    }

    /// Adds a row from columns and values in any order. A repeated column's values are summed.
    pub fn push(&mut self, entries: &mut Vec<(u32, f32)>) {
        entries.sort_unstable_by_key(|entry| entry.0);
        let columns = entries.chunk_by(|a, b| a.0 == b.0);
        self.entries
            .extend(columns.map(|same| (same[0].0, same.iter().map(|entry| entry.1).sum::<f32>())));
        self.starts.push(self.entries.len());
        entries.clear();
    }

    pub(crate) fn height(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn row(&self, index: usize) -> &[(u32, f32)] {
        &self.entries[self.starts[index]..self.starts[index + 1]]
    }

    pub(crate) fn row_mut(&mut self, index: usize) -> &mut [(u32, f32)] {
        &mut self.entries[self.starts[index]..self.starts[index + 1]]
    }

    /// The same values, with a row for each column.
    pub(crate) fn transposed(&self) -> Self {
        let mut starts = vec![0; self.width + 1];
        self.entries.iter().for_each(|&(column, _)| starts[column as usize + 1] += 1);
        (0..self.width).for_each(|column| starts[column + 1] += starts[column]);
        let (mut next, mut entries) = (starts.clone(), vec![(0, 0.0); self.entries.len()]);
        for index in 0..self.height() {
            for &(column, value) in self.row(index) {
                entries[next[column as usize]] = (index as u32, value);
                next[column as usize] += 1;
            }
        }
        Self { width: self.height(), starts, entries }
    }
}

impl Rows {
    /// The number of rows.
    pub fn height(&self) -> usize {
        match self {
            Self::Sparse(rows) => rows.height(),
            Self::Dense(matrix) => matrix.height(),
        }
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        match self {
            Self::Sparse(rows) => rows.width,
            Self::Dense(matrix) => matrix.width(),
        }
    }

    /// One row.
    #[inline(always)]
    pub fn row(&self, index: usize) -> Row<'_> {
        match self {
            Self::Sparse(rows) => Row::Sparse(rows.row(index)),
            Self::Dense(matrix) => Row::Dense(matrix.row(index)),
        }
    }

    /// Every row, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.height()).map(|index| self.row(index))
    }

    /// A copy of some rows.
    pub fn select(&self, indices: &[usize]) -> Self {
        match self {
            Self::Dense(matrix) => Self::Dense(matrix.select(indices)),
            Self::Sparse(rows) => {
                let mut chosen = SparseRows::new(rows.width);
                for &index in indices {
                    chosen.entries.extend_from_slice(rows.row(index));
                    chosen.starts.push(chosen.entries.len());
                }
                Self::Sparse(chosen)
            }
        }
    }

    /// Adds the weighted sum of two rows as a new row.
    pub(crate) fn push_blend(&mut self, parents: [(usize, f32); 2]) {
        match self {
            Self::Sparse(rows) => {
                let scaled = |(index, weight)| {
                    rows.row(index).iter().map(move |&(at, value)| (at, value * weight))
                };
                let mut entries = parents.into_iter().flat_map(scaled).collect();
                rows.push(&mut entries);
            }
            Self::Dense(rows) => {
                let mut blend = vec![0.0; rows.width()];
                parents.iter().for_each(|&(index, weight)| {
                    matrix::add_scaled(&mut blend, weight, rows.row(index))
                });
                rows.push(&blend);
            }
        }
    }
}

impl<'a> Row<'a> {
    /// The stored columns and their values.
    pub fn entries(self) -> impl Iterator<Item = (usize, f32)> + 'a {
        let (sparse, dense): (&[(u32, f32)], &[f32]) = match self {
            Self::Sparse(entries) => (entries, &[]),
            Self::Dense(values) => (&[], values),
        };
        sparse
            .iter()
            .map(|&(column, value)| (column as usize, value))
            .chain(dense.iter().copied().enumerate())
    }

    pub(crate) fn value(self, column: usize) -> f32 {
        match self {
            Self::Sparse(entries) => entries
                .binary_search_by_key(&column, |entry| entry.0 as usize)
                .map_or(0.0, |at| entries[at].1),
            Self::Dense(values) => values[column],
        }
    }

    pub(crate) fn squared_length(self) -> f32 {
        self.entries().map(|(_, value)| value * value).sum()
    }

    #[inline(always)]
    pub(crate) fn dot(self, weights: &[f32]) -> f32 {
        match self {
            Self::Sparse(entries) => {
                entries.iter().map(|&(column, value)| weights[column as usize] * value).sum()
            }
            Self::Dense(values) => matrix::dot(values, weights),
        }
    }

    #[inline(always)]
    pub(crate) fn add_to(self, sum: &mut [f32], scale: f32) {
        match self {
            Self::Sparse(entries) => {
                entries.iter().for_each(|&(column, value)| sum[column as usize] += scale * value)
            }
            Self::Dense(values) => matrix::add_scaled(sum, scale, values),
        }
    }
}
