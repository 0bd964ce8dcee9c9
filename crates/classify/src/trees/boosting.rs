//! Gradient boosting on the softmax loss, as XGBoost does it (Chen and Guestrin, 2016).

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::grow::{Criterion, Grower};
use super::{Ensemble, bins, leaf};
use crate::matrix::softmax;
use crate::{Examples, Matrix};

/// A leaf needs a few rows' curvature in any case, so finer bins would only cost time.
const LEAST_ROWS_IN_BIN: usize = 4;

/// Boosted regression trees, one for each class in each round. The defaults are XGBoost 0.90's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Boosting {
    /// The number of rounds.
    pub rounds: usize,
    /// The most splits on the way to a leaf.
    pub depth: usize,
    /// What each tree's scores are multiplied by.
    pub rate: f64,
    /// The L2 penalty on a leaf's score.
    pub lambda: f64,
    /// The least curvature that a leaf's rows must sum to.
    pub min_child_weight: f64,
}

impl Default for Boosting {
    fn default() -> Self {
        Self { rounds: 100, depth: 3, rate: 0.1, lambda: 1.0, min_child_weight: 1.0 }
    }
}

impl Criterion for Boosting {
    /// The loss's slope and curvature.
    type Item = [f64; 2];
    type Sums = [f64; 2];

    #[inline]
    fn zero(&self) -> [f64; 2] {
        [0.0; 2]
    }

    #[inline]
    fn add(item: [f64; 2], sums: &mut [f64]) {
        let added = [sums[0] + item[0], sums[1] + item[1]];
        sums.copy_from_slice(&added);
    }

    #[inline]
    fn quality(&self, sums: &[f64]) -> Option<f64> {
        (sums[1] >= self.min_child_weight).then(|| sums[0] * sums[0] / (sums[1] + self.lambda))
    }

    fn scores(&self, sums: &[f64]) -> Vec<f32> {
        vec![(-self.rate * sums[0] / (sums[1] + self.lambda)) as f32]
    }
}

impl Boosting {
    pub(crate) fn fit(&self, examples: Examples, rng: &mut Rng) -> Ensemble {
        let Examples { rows, labels, classes } = examples;
        let columns = bins::columns(rows, LEAST_ROWS_IN_BIN);
        let grower = Grower {
            criterion: self.clone(),
            rows,
            columns: &columns,
            depth: self.depth,
            candidates: columns.len(),
        };
        let mut scores = Matrix::zeros(labels.len(), classes);
        let mut trees = Vec::new();
        for _ in 0..self.rounds {
            let mut chances = scores.clone();
            chances.rows_mut().for_each(softmax);
            for class in 0..classes {
                let slopes = chances.rows().zip(labels).map(|(chances, &label)| {
                    let chance = f64::from(chances[class]);
                    [chance - f64::from(label == class), (2.0 * chance * (1.0 - chance)).max(1e-16)]
                });
                let mut tree = grower.grow((0..).zip(slopes).collect(), rng);
                for (scores, row) in scores.rows_mut().zip(rows.iter()) {
                    scores[class] += leaf(&tree, row).scores[0];
                }
                for node in &mut tree {
                    node.scores = (0..classes)
                        .map(|other| f32::from(other == class) * node.scores[0])
                        .collect();
                }
                trees.push(tree);
            }
        }
        Ensemble { trees, classes, scale: 1.0 }
    }
}
