//! Gaussian naive Bayes.

use serde::{Deserialize, Serialize};

use crate::{Examples, Matrix, Reason, Row, Rows};

/// The share of the largest variance that is added to every variance, as in scikit-learn.
const SMOOTHING: f64 = 1e-9;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Bayes {
    /// Each class's log-likelihood of a row of zeros, so that a sparse row visits only its entries.
    at_zero: Vec<f64>,
    /// Mean and inverse variance, by feature and then by class.
    gaussians: Vec<(f64, f64)>,
}

impl Bayes {
    pub fn fit(examples: Examples) -> Self {
        let classes = examples.classes;
        let mut counts = vec![0.0f64; classes];
        let mut sums = vec![(0.0, 0.0); examples.rows.width() * classes];
        for (row, &label) in examples.rows.iter().zip(examples.labels) {
            counts[label] += 1.0;
            for (column, value) in row.entries() {
                let (sum, squares) = &mut sums[column * classes + label];
                *sum += f64::from(value);
                *squares += f64::from(value).powi(2);
            }
        }
        let moments = |(sum, squares): (f64, f64), count: f64| {
            let mean = sum / count.max(1.0);
            (mean, (squares / count.max(1.0) - mean * mean).max(0.0))
        };
        let total = examples.labels.len() as f64;
        let pooled = sums
            .chunks(classes)
            .map(|sums| sums.iter().fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1)));
        let floor = SMOOTHING * pooled.map(|sums| moments(sums, total).1).fold(SMOOTHING, f64::max);

        let mut at_zero: Vec<f64> = counts.iter().map(|count| (count / total).ln()).collect();
        for (index, gaussian) in sums.iter_mut().enumerate() {
            let (mean, variance) = moments(*gaussian, counts[index % classes]);
            let precision = 1.0 / (variance + floor);
            at_zero[index % classes] += 0.5 * (precision.ln() - mean * mean * precision);
            *gaussian = (mean, precision);
        }
        Self { at_zero, gaussians: sums }
    }

    /// Log-likelihoods less the best of them, which single precision can hold.
    pub fn scores(&self, rows: &Rows) -> Matrix {
        let score = |row: Row| {
            let mut scores = self.at_zero.clone();
            for (column, value) in row.entries() {
                scores
                    .iter_mut()
                    .enumerate()
                    .for_each(|(class, score)| *score += self.gain(column, value, class));
            }
            let best = scores.iter().copied().fold(f64::MIN, f64::max);
            scores.iter().map(|score| ((score - best) as f32).max(f32::MIN)).collect::<Vec<_>>()
        };
        Matrix::from_rows(self.at_zero.len(), rows.iter().map(score))
    }

    pub fn reasons(&self, row: Row, label: usize, rival: usize) -> Vec<(Reason, f32)> {
        let lead = |column, value| {
            (self.gain(column, value, label) - self.gain(column, value, rival)) as f32
        };
        row.entries()
            .map(|(column, value)| (Reason::Feature(column), lead(column, value)))
            .chain([(Reason::Prior, (self.at_zero[label] - self.at_zero[rival]) as f32)])
            .collect()
    }

    /// How much likelier a value is than zero.
    fn gain(&self, column: usize, value: f32, class: usize) -> f64 {
        let (mean, precision) = self.gaussians[column * self.at_zero.len() + class];
        f64::from(value) * (mean - 0.5 * f64::from(value)) * precision
    }
}
