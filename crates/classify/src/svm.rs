//! A linear support vector machine, by dual coordinate descent (Hsieh and others, 2008).

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::linear::Linear;
use crate::matrix::vectorised;
use crate::{Examples, Row};

/// One-against-the-rest linear SVMs with a squared hinge loss.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Svm {
    /// The cost of a row on the wrong side of its margin.
    pub c: f32,
    /// The most passes over the rows.
    pub iterations: usize,
    /// Stop when the dual's projected gradients lie this close together.
    pub tolerance: f32,
}

impl Default for Svm {
    fn default() -> Self {
        Self { c: 1.0, iterations: 1000, tolerance: 1e-4 }
    }
}

impl Svm {
    pub(crate) fn fit(&self, examples: Examples, rng: &mut Rng) -> Linear {
        let lengths: Vec<f32> = examples.rows.iter().map(Row::squared_length).collect();
        let mut model = Linear::zeros(examples.rows.width(), examples.classes);
        for class in 0..examples.classes {
            let weights = vectorised(
                #[inline(always)]
                || self.separate(examples, class, &lengths, rng),
            );
            model.0.rows_mut().zip(weights).for_each(|(row, weight)| row[class] = weight);
        }
        model
    }

    /// The weights, then the bias, that set one class apart. The bias is penalised as a weight is.
    #[inline(always)]
    fn separate(
        &self,
        examples: Examples,
        class: usize,
        lengths: &[f32],
        rng: &mut Rng,
    ) -> Vec<f32> {
        let ridge = 0.5 / self.c;
        let (mut weights, mut bias) = (vec![0.0; examples.rows.width()], 0.0);
        let mut duals = vec![0.0f32; lengths.len()];
        let mut active: Vec<usize> = (0..lengths.len()).collect();
        let mut far = f32::INFINITY;
        for _ in 0..self.iterations {
            rng.shuffle(&mut active);
            let (mut lowest, mut highest, mut kept) = (0.0f32, 0.0f32, 0);
            for position in 0..active.len() {
                let index = active[position];
                let (row, dual) = (examples.rows.row(index), duals[index]);
                let sign = if examples.labels[index] == class { 1.0 } else { -1.0 };
                let gradient = sign * (row.dot(&weights) + bias) - 1.0 + ridge * dual;
                // A row well outside the margin is set aside until the rest have settled.
                if dual == 0.0 && gradient > far {
                    continue;
                }
                active[kept] = index;
                kept += 1;
                if dual > 0.0 || gradient < 0.0 {
                    (lowest, highest) = (lowest.min(gradient), highest.max(gradient));
                    duals[index] = (dual - gradient / (lengths[index] + 1.0 + ridge)).max(0.0);
                    let step = sign * (duals[index] - dual);
                    row.add_to(&mut weights, step);
                    bias += step;
                }
            }
            active.truncate(kept);
            far = if highest > 0.0 { highest } else { f32::INFINITY };
            if highest - lowest <= self.tolerance {
                if kept == lengths.len() {
                    break;
                }
                (active, far) = ((0..lengths.len()).collect(), f32::INFINITY);
            }
        }
        weights.push(bias);
        weights
    }
}
