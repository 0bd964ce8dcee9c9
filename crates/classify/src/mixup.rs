//! Mixup (Zhang and others, 2018): new rows that blend two rows and their labels.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::{Examples, Matrix, Rows};

/// How to blend rows. Each pair has different classes and draws its own weight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mixup {
    /// Weights come from Beta(α, α): at 1 they are uniform, and below it near one parent.
    pub alpha: f64,
    /// New rows, as a share of the real ones.
    pub share: f64,
}

impl Default for Mixup {
    fn default() -> Self {
        // The paper adds 30% of its corpus to training folds that hold 80% of it.
        Self { alpha: 0.3, share: 0.375 }
    }
}

impl Mixup {
    /// The real rows followed by the blends, and each row's share of every class.
    pub fn augment(&self, examples: Examples, rng: &mut Rng) -> (Rows, Matrix) {
        let (mut rows, mut targets, labels) =
            (examples.rows.clone(), examples.targets(), examples.labels);
        let mut by_class: Vec<usize> = (0..labels.len()).collect();
        by_class.sort_by_key(|&index| labels[index]);
        for _ in 0..(labels.len() as f64 * self.share).round() as usize {
            let first = rng.usize(..labels.len());
            let start = by_class.partition_point(|&index| labels[index] < labels[first]);
            let alike = by_class.partition_point(|&index| labels[index] <= labels[first]) - start;
            if alike == labels.len() {
                break;
            }
            let other = rng.usize(..labels.len() - alike);
            let second = by_class[if other < start { other } else { other + alike }];
            let weight = 1.0
                / (1.0
                    + (log_gamma_draw(self.alpha, rng) - log_gamma_draw(self.alpha, rng)).exp()
                        as f32);
            rows.push_blend([(first, weight), (second, 1.0 - weight)]);
            let mut target = vec![0.0; examples.classes];
            (target[labels[first]], target[labels[second]]) = (weight, 1.0 - weight);
            targets.push(&target);
        }
        (rows, targets)
    }
}

/// The logarithm of a draw from Gamma(`shape`), after Marsaglia and Tsang (2000). For a small
/// shape the draw itself would underflow.
fn log_gamma_draw(shape: f64, rng: &mut Rng) -> f64 {
    let mut log_uniform = || (1.0 - rng.f64()).ln();
    let centre = shape + 2.0 / 3.0;
    loop {
        let normal =
            (-2.0 * log_uniform()).sqrt() * (std::f64::consts::TAU * log_uniform().exp()).cos();
        let cube = (1.0 + normal / (9.0 * centre).sqrt()).powi(3);
        if cube > 0.0 && log_uniform() < 0.5 * normal * normal + centre * (1.0 - cube + cube.ln()) {
            return (centre * cube).ln() + log_uniform() / shape;
        }
    }
}
