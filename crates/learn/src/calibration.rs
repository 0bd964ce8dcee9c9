//! Turns a model's own probabilities into how often such labels are right (Platt scaling).

use serde::{Deserialize, Serialize};

/// A straight line through log-odds. It keeps the order of confidences.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    slope: f64,
    offset: f64,
}

impl Default for Calibration {
    fn default() -> Self {
        Self { slope: 1.0, offset: 0.0 }
    }
}

fn log_odds(probability: f64) -> f64 {
    // Past this, the errors left are those of the labels, and would flatten the whole line.
    const SUREST: f64 = 0.999;
    let probability =
        if probability > 1.0 - SUREST { probability.min(SUREST) } else { 1.0 - SUREST };
    (probability / (1.0 - probability)).ln()
}

impl Calibration {
    /// The calibrated confidence.
    pub fn apply(self, probability: f64) -> f32 {
        (1.0 / (1.0 + (-self.slope * log_odds(probability) - self.offset).exp())) as f32
    }

    /// Fits held-out probabilities, each with whether its label was right. Few of them move the
    /// line little.
    pub fn fit(outcomes: &[(f32, bool)]) -> Self {
        const PRIOR: f64 = 5.0;
        let mut line = Self::default();
        for _ in 0..200 {
            let mut gradient = [PRIOR * (line.slope - 1.0), PRIOR * line.offset];
            let [mut xx, mut x1, mut ones] = [PRIOR, 0.0, PRIOR];
            for &(probability, right) in outcomes {
                let x = log_odds(probability.into());
                let error = f64::from(line.apply(probability.into())) - f64::from(u8::from(right));
                gradient = [gradient[0] + error * x, gradient[1] + error];
                // The logistic curve's greatest curvature, so that no step overshoots.
                [xx, x1, ones] = [xx + x * x / 4.0, x1 + x / 4.0, ones + 0.25];
            }
            let determinant = xx * ones - x1 * x1;
            line.slope -= (ones * gradient[0] - x1 * gradient[1]) / determinant;
            line.offset -= (xx * gradient[1] - x1 * gradient[0]) / determinant;
        }
        Self { slope: line.slope.max(0.05), ..line }
    }
}
