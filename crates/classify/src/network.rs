//! The two models that learn from small batches: logistic regression and a perceptron with one
//! hidden layer. Their defaults are those of de Lima and others (2022).

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::linear::{Linear, cross_entropy};
use crate::matrix::{self, Matrix, vectorised};
use crate::{Reason, Row, Rows};

/// A loss must fall by this much to count as better.
const LEAST_GAIN: f64 = 0.001;

/// Logistic regression by stochastic gradient descent with momentum.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LogisticSgd {
    /// The first epoch's learning rate.
    pub rate: f32,
    /// What the rate is multiplied by after each epoch.
    pub rate_decay: f32,
    /// The share of the last step that carries over.
    pub momentum: f32,
    /// The L2 penalty.
    pub weight_decay: f32,
    /// Rows in a step.
    pub batch: usize,
    /// The most passes over the rows.
    pub epochs: usize,
    /// Stop after this many epochs whose last batch has no better loss.
    pub patience: usize,
}

impl Default for LogisticSgd {
    fn default() -> Self {
        Self {
            rate: 0.5,
            rate_decay: 0.95,
            momentum: 0.9,
            weight_decay: 1e-4,
            batch: 64,
            epochs: 1000,
            patience: 10,
        }
    }
}

/// A hidden layer of rectified units, trained by Adam.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mlp {
    /// The number of hidden units.
    pub hidden: usize,
    /// The learning rate.
    pub rate: f32,
    /// The L2 penalty.
    pub weight_decay: f32,
    /// Rows in a step.
    pub batch: usize,
    /// The most passes over the rows.
    pub epochs: usize,
    /// The share of rows held out to decide when to stop.
    pub holdout: f32,
    /// Stop after this many epochs with no better loss on those rows.
    pub patience: usize,
}

impl Default for Mlp {
    fn default() -> Self {
        Self {
            hidden: 100,
            rate: 1e-3,
            weight_decay: 0.0015,
            batch: 64,
            epochs: 200,
            holdout: 0.1,
            patience: 7,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Perceptron {
    hidden: Linear,
    output: Linear,
}

impl LogisticSgd {
    pub(crate) fn fit(&self, rows: &Rows, targets: &Matrix, rng: &mut Rng) -> Linear {
        let (inputs, outputs) = (rows.width(), targets.width());
        let mut model = random_layer(inputs, outputs, inputs + outputs, rng);
        let mut gradient = Linear::zeros(inputs, outputs);
        let mut velocity = vec![0.0; model.0.values.len()];
        let mut order: Vec<usize> = (0..rows.height()).collect();
        let (mut rate, mut stopping) = (self.rate, EarlyStopping::new(self.patience));
        for _ in 0..self.epochs {
            rng.shuffle(&mut order);
            let mut loss = 0.0;
            for batch in order.chunks(self.batch) {
                let rows = rows.select(batch);
                let mut errors = model.apply(&rows);
                loss = cross_entropy(&mut errors, &targets.select(batch));
                gradient.set_gradient(&rows, &errors);
                for ((weight, velocity), slope) in
                    model.0.values.iter_mut().zip(&mut velocity).zip(&gradient.0.values)
                {
                    *velocity = self.momentum * *velocity + slope + self.weight_decay * *weight;
                    *weight -= rate * *velocity;
                }
            }
            rate *= self.rate_decay;
            if stopping.is_due(loss) {
                break;
            }
        }
        model
    }
}

impl Mlp {
    pub(crate) fn fit(&self, rows: &Rows, targets: &Matrix, rng: &mut Rng) -> Perceptron {
        let mut model = Perceptron {
            hidden: random_layer(rows.width(), self.hidden, rows.width(), rng),
            output: random_layer(self.hidden, targets.width(), self.hidden + targets.width(), rng),
        };
        let (mut hidden_optimiser, mut output_optimiser) =
            (Adam::new(&model.hidden), Adam::new(&model.output));
        let mut order: Vec<usize> = (0..rows.height()).collect();
        rng.shuffle(&mut order);
        let (held, training) = order.split_at((rows.height() as f32 * self.holdout) as usize);
        let take = |indices| (rows.select(indices), targets.select(indices));
        let (held_rows, held_targets) = take(held);
        let batches: Vec<_> = training.chunks(self.batch).map(take).collect();

        let mut stopping = EarlyStopping::new(self.patience);
        for _ in 0..self.epochs {
            for (rows, targets) in &batches {
                let active = model.activations(rows);
                let mut errors = model.output.apply(&active);
                cross_entropy(&mut errors, targets);
                hidden_optimiser
                    .gradient
                    .set_gradient(rows, &model.hidden_errors(&active, &errors));
                output_optimiser.gradient.set_gradient(&active, &errors);
                hidden_optimiser.step(&mut model.hidden, self);
                output_optimiser.step(&mut model.output, self);
            }
            if !held.is_empty()
                && stopping.is_due(cross_entropy(&mut model.scores(&held_rows), &held_targets))
            {
                break;
            }
        }
        model
    }
}

impl Perceptron {
    pub fn scores(&self, rows: &Rows) -> Matrix {
        self.output.apply(&self.activations(rows))
    }

    /// Around one row the network is linear, so its margin splits exactly among the features.
    pub fn reasons(&self, row: Row, label: usize, rival: usize) -> Vec<(Reason, f32)> {
        let mut inputs = self.hidden.bias().to_vec();
        row.entries().for_each(|(column, value)| {
            matrix::add_scaled(&mut inputs, value, self.hidden.0.row(column))
        });
        let lead = |weights: &[f32]| weights[label] - weights[rival];
        let units = inputs.iter().zip(self.output.0.rows());
        let slopes: Vec<f32> =
            units.map(|(&input, weights)| if input > 0.0 { lead(weights) } else { 0.0 }).collect();
        let bias = lead(self.output.bias()) + matrix::dot(&slopes, self.hidden.bias());
        row.entries()
            .map(|(column, value)| {
                (Reason::Feature(column), value * matrix::dot(&slopes, self.hidden.0.row(column)))
            })
            .chain([(Reason::Prior, bias)])
            .collect()
    }

    fn activations(&self, rows: &Rows) -> Rows {
        let mut active = self.hidden.apply(rows);
        active.values.iter_mut().for_each(|value| *value = value.max(0.0));
        Rows::Dense(active)
    }

    fn hidden_errors(&self, active: &Rows, errors: &Matrix) -> Matrix {
        let mut hidden = Matrix::zeros(active.height(), active.width());
        matrix::multiply(errors.view(), self.output.weight_view().transposed(), &mut hidden.values);
        for (errors, active) in hidden.rows_mut().zip(active.iter()) {
            active.entries().for_each(|(unit, value)| errors[unit] *= f32::from(value > 0.0));
        }
        hidden
    }
}

/// Weights uniform within ±√(6 / `fan`), and biases within ±1 / √`inputs` as in PyTorch.
fn random_layer(inputs: usize, outputs: usize, fan: usize, rng: &mut Rng) -> Linear {
    let mut layer = Linear::zeros(inputs, outputs);
    for (index, row) in layer.0.rows_mut().enumerate() {
        let bound = if index < inputs { 6.0 / fan as f32 } else { 1.0 / inputs as f32 }.sqrt();
        row.fill_with(|| (2.0 * rng.f32() - 1.0) * bound);
    }
    layer
}

struct Adam {
    gradient: Linear,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    fn new(layer: &Linear) -> Self {
        let zeros = vec![0.0; layer.0.values.len()];
        Self { gradient: layer.clone(), means: zeros.clone(), squares: zeros, steps: 0 }
    }

    fn step(&mut self, layer: &mut Linear, settings: &Mlp) {
        self.steps += 1;
        let rate = settings.rate / (1.0 - 0.9f32.powi(self.steps));
        let correction = (1.0 - 0.999f32.powi(self.steps)).sqrt().recip();
        let decay = settings.weight_decay;
        // Unused weights decay into subnormal numbers, on which many processors are very slow.
        let flush = |value: f32| if value.abs() < 1e-14 { 0.0 } else { value };
        let moments = self.means.iter_mut().zip(&mut self.squares);
        let parameters = layer.0.values.iter_mut().zip(&self.gradient.0.values).zip(moments);
        vectorised(
            #[inline(always)]
            move || {
                for ((weight, slope), (mean, square)) in parameters {
                    let slope = slope + decay * *weight;
                    *mean = flush(0.9 * *mean + 0.1 * slope);
                    *square = 0.999 * *square + 0.001 * slope * slope;
                    *weight = flush(*weight - rate * *mean / (square.sqrt() * correction + 1e-8));
                }
            },
        );
    }
}

struct EarlyStopping {
    best: f64,
    waited: usize,
    patience: usize,
}

impl EarlyStopping {
    fn new(patience: usize) -> Self {
        Self { best: f64::INFINITY, waited: 0, patience }
    }

    fn is_due(&mut self, loss: f64) -> bool {
        if loss < self.best - LEAST_GAIN {
            (self.best, self.waited) = (loss, 0);
            return false;
        }
        self.waited += 1;
        self.waited >= self.patience
    }
}
