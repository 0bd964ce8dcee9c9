//! A linear map from features to scores, and its gradient.

use serde::{Deserialize, Serialize};

use crate::Rows;
use crate::matrix::{self, Matrix, View, add_scaled, vectorised};

/// A row of weights for each input, then one of biases: optimisers see a single vector.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Linear(pub Matrix);

impl Linear {
    pub fn zeros(inputs: usize, outputs: usize) -> Self {
        Self(Matrix::zeros(inputs + 1, outputs))
    }

    pub fn inputs(&self) -> usize {
        self.0.height() - 1
    }

    pub fn outputs(&self) -> usize {
        self.0.width()
    }

    pub fn bias(&self) -> &[f32] {
        self.0.row(self.inputs())
    }

    /// Every parameter but the biases.
    pub fn weights(&self) -> &[f32] {
        &self.0.values[..self.inputs() * self.outputs()]
    }

    pub fn weight_view(&self) -> View<'_> {
        View::from_data([self.inputs(), self.outputs()], self.weights())
    }

    pub fn apply(&self, rows: &Rows) -> Matrix {
        let mut scores = Matrix::zeros(rows.height(), self.outputs());
        match rows {
            Rows::Dense(rows) => {
                matrix::multiply(rows.view(), self.weight_view(), &mut scores.values)
            }
            Rows::Sparse(rows) => vectorised(
                #[inline(always)]
                || {
                    for index in 0..rows.height() {
                        let scores = scores.row_mut(index);
                        for &(column, value) in rows.row(index) {
                            add_scaled(scores, value, self.0.row(column as usize));
                        }
                    }
                },
            ),
        }
        scores.rows_mut().for_each(|scores| add_scaled(scores, 1.0, self.bias()));
        scores
    }

    /// Overwrites `self` with the gradient of a map that took `rows`, given its outputs' gradient.
    pub fn set_gradient(&mut self, rows: &Rows, errors: &Matrix) {
        let (inputs, outputs) = (self.inputs(), self.outputs());
        self.0.values.fill(0.0);
        match rows {
            Rows::Dense(rows) => {
                matrix::multiply(
                    rows.view().transposed(),
                    errors.view(),
                    &mut self.0.values[..inputs * outputs],
                );
            }
            Rows::Sparse(rows) => vectorised(
                #[inline(always)]
                || {
                    for index in 0..rows.height() {
                        for &(column, value) in rows.row(index) {
                            add_scaled(self.0.row_mut(column as usize), value, errors.row(index));
                        }
                    }
                },
            ),
        }
        errors.rows().for_each(|errors| add_scaled(self.0.row_mut(inputs), 1.0, errors));
    }
}

/// The mean cross-entropy of `scores`, which are replaced by its gradient.
pub(crate) fn cross_entropy(scores: &mut Matrix, targets: &Matrix) -> f64 {
    let share = 1.0 / targets.height() as f32;
    let mut loss = 0.0;
    for (scores, targets) in scores.rows_mut().zip(targets.rows()) {
        matrix::softmax(scores);
        for (score, &target) in scores.iter_mut().zip(targets) {
            if target > 0.0 {
                loss -= f64::from(target * score.max(f32::MIN_POSITIVE).ln());
            }
            *score = (*score - target) * share;
        }
    }
    loss * f64::from(share)
}
