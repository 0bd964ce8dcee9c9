//! Trees that split by Gini impurity: alone, in a random forest, and boosted by SAMME.R.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::bins::{self, Column};
use super::grow::{Criterion, Grower};
use super::{Ensemble, Node, leaf};
use crate::Examples;

/// One decision tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DecisionTree {
    /// The most splits on the way to a leaf.
    pub depth: usize,
}

/// Trees grown on rows drawn with replacement, with √d of the d features tried at each split.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Forest {
    /// The number of trees.
    pub trees: usize,
    /// The most splits on the way to a leaf.
    pub depth: usize,
}

/// Stumps boosted by SAMME.R (Zhu and others, 2006).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AdaBoost {
    /// The number of stumps.
    pub rounds: usize,
    /// How sharply each stump reweights the rows.
    pub rate: f64,
}

impl Default for DecisionTree {
    fn default() -> Self {
        Self { depth: 5 }
    }
}

impl Default for Forest {
    fn default() -> Self {
        Self { trees: 10, depth: 5 }
    }
}

impl Default for AdaBoost {
    fn default() -> Self {
        Self { rounds: 50, rate: 1.0 }
    }
}

struct Gini {
    classes: usize,
}

impl Criterion for Gini {
    /// A class and a weight. A row weighs 1 on average.
    type Item = (usize, f64);
    type Sums = Vec<f64>;

    fn zero(&self) -> Vec<f64> {
        vec![0.0; self.classes]
    }

    #[inline]
    fn add((class, weight): Self::Item, sums: &mut [f64]) {
        sums[class] += weight;
    }

    #[inline]
    fn quality(&self, sums: &[f64]) -> Option<f64> {
        let total: f64 = sums.iter().sum();
        (total > 1e-7).then(|| sums.iter().map(|sum| sum * sum).sum::<f64>() / total)
    }

    fn scores(&self, sums: &[f64]) -> Vec<f32> {
        let total = sums.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        sums.iter().map(|sum| (sum / total) as f32).collect()
    }
}

fn grower<'a>(examples: Examples<'a>, columns: &'a [Column], depth: usize) -> Grower<'a, Gini> {
    let criterion = Gini { classes: examples.classes };
    Grower { criterion, rows: examples.rows, columns, depth, candidates: columns.len() }
}

fn weighted(examples: Examples, weights: &[f64]) -> Vec<(u32, (usize, f64))> {
    (0..)
        .zip(examples.labels.iter().copied().zip(weights.iter().copied()))
        .filter(|(_, item)| item.1 > 0.0)
        .collect()
}

impl DecisionTree {
    pub(crate) fn fit(&self, examples: Examples, rng: &mut Rng) -> Ensemble {
        let columns = bins::columns(examples.rows, 1);
        let rows = weighted(examples, &vec![1.0; examples.labels.len()]);
        Ensemble::mean_of(
            vec![grower(examples, &columns, self.depth).grow(rows, rng)],
            examples.classes,
        )
    }
}

impl Forest {
    pub(crate) fn fit(&self, examples: Examples, rng: &mut Rng) -> Ensemble {
        let (columns, count) = (bins::columns(examples.rows, 1), examples.labels.len());
        let grower =
            Grower { candidates: columns.len().isqrt(), ..grower(examples, &columns, self.depth) };
        let grow = |_| {
            let mut draws = vec![0.0; count];
            (0..count).for_each(|_| draws[rng.usize(..count)] += 1.0);
            grower.grow(weighted(examples, &draws), rng)
        };
        Ensemble::mean_of((0..self.trees).map(grow).collect(), examples.classes)
    }
}

impl AdaBoost {
    pub(crate) fn fit(&self, examples: Examples, rng: &mut Rng) -> Ensemble {
        let columns = bins::columns(examples.rows, 1);
        let grower = grower(examples, &columns, 1);
        let mut weights = vec![1.0; examples.labels.len()];
        let grow = |_| {
            let mut stump = grower.grow(weighted(examples, &weights), rng);
            stump.iter_mut().for_each(centre_log_shares);
            for ((weight, row), &label) in
                weights.iter_mut().zip(examples.rows.iter()).zip(examples.labels)
            {
                *weight *= (-self.rate * f64::from(leaf(&stump, row).scores[label])).exp();
            }
            let mean = weights.iter().sum::<f64>() / weights.len() as f64;
            weights.iter_mut().for_each(|weight| *weight /= mean);
            stump
        };
        Ensemble::mean_of((0..self.rounds).map(grow).collect(), examples.classes)
    }
}

fn centre_log_shares(node: &mut Node) {
    node.scores.iter_mut().for_each(|share| *share = share.max(f64::EPSILON as f32).ln());
    let mean = node.scores.iter().sum::<f32>() / node.scores.len() as f32;
    node.scores.iter_mut().for_each(|score| *score -= mean);
}
