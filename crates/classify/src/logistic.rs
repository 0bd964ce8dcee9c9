//! Multinomial logistic regression, solved by L-BFGS as scikit-learn solves it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::linear::{Linear, cross_entropy};
use crate::matrix::{add_scaled, dot};
use crate::{Matrix, Rows};

/// How many past steps estimate the curvature.
const MEMORY: usize = 10;
const MOST_HALVINGS: i32 = 20;

/// Logistic regression with an L2 penalty, fitted on all rows at once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Logistic {
    /// The inverse of the penalty's strength.
    pub c: f32,
    /// The most steps to take.
    pub iterations: usize,
    /// Stop when no weight's gradient, as a mean over rows, is larger.
    pub tolerance: f32,
}

impl Default for Logistic {
    fn default() -> Self {
        Self { c: 1.0, iterations: 100, tolerance: 1e-4 }
    }
}

struct Point {
    model: Linear,
    loss: f64,
    gradient: Vec<f32>,
}

/// A past step, and how the gradient changed over it.
struct Step {
    moved: Vec<f32>,
    change: Vec<f32>,
    curvature: f32,
}

impl Logistic {
    pub(crate) fn fit(&self, rows: &Rows, targets: &Matrix) -> Linear {
        let penalty = 1.0 / (self.c * rows.height() as f32);
        let evaluate = |model: Linear| {
            let mut errors = model.apply(rows);
            let loss = cross_entropy(&mut errors, targets);
            let mut gradient = Linear::zeros(model.inputs(), model.outputs());
            gradient.set_gradient(rows, &errors);
            add_scaled(&mut gradient.0.values, penalty, model.weights());
            let loss = loss + f64::from(0.5 * penalty * dot(model.weights(), model.weights()));
            Point { model, loss, gradient: gradient.0.values }
        };

        let mut point = evaluate(Linear::zeros(rows.width(), targets.width()));
        let mut history = VecDeque::new();
        for _ in 0..self.iterations {
            if point.gradient.iter().all(|slope| slope.abs() <= self.tolerance) {
                break;
            }
            let uphill = newton_direction(&point.gradient, &history);
            let slope = dot(&uphill, &point.gradient);
            let next =
                (0..MOST_HALVINGS).map(|halvings| 0.5f32.powi(halvings)).find_map(|length| {
                    let mut model = point.model.clone();
                    add_scaled(&mut model.0.values, -length, &uphill);
                    Some(evaluate(model))
                        .filter(|next| next.loss < point.loss - f64::from(1e-4 * length * slope))
                });
            let Some(next) = next else { break };
            let less = |new: &[f32], old: &[f32]| {
                new.iter().zip(old).map(|(new, old)| new - old).collect::<Vec<_>>()
            };
            let moved = less(&next.model.0.values, &point.model.0.values);
            let change = less(&next.gradient, &point.gradient);
            let curvature = dot(&moved, &change);
            if curvature > 0.0 {
                history.truncate(MEMORY - 1);
                history.push_front(Step { moved, change, curvature });
            }
            point = next;
        }
        point.model
    }
}

/// The gradient times the estimated inverse Hessian. `history` starts with the latest step.
fn newton_direction(gradient: &[f32], history: &VecDeque<Step>) -> Vec<f32> {
    let mut direction = gradient.to_vec();
    let mut shares = Vec::with_capacity(history.len());
    for step in history {
        let share = dot(&step.moved, &direction) / step.curvature;
        add_scaled(&mut direction, -share, &step.change);
        shares.push(share);
    }
    let scale = match history.front() {
        Some(step) => step.curvature / dot(&step.change, &step.change),
        None => dot(gradient, gradient).sqrt().recip(),
    };
    direction.iter_mut().for_each(|value| *value *= scale);
    for (step, share) in history.iter().zip(shares).rev() {
        let correction = share - dot(&step.change, &direction) / step.curvature;
        add_scaled(&mut direction, correction, &step.moved);
    }
    direction
}
