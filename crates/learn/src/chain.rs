//! The transitions of a linear-chain CRF.

use crate::simd::padded;

/// The weight of a transition, or the score of a state, that must not be taken.
pub const FORBIDDEN: f32 = -1e9;

/// The weights of moving from state to state. State number [`Chain::states`] stands for the
/// edge of the sequence.
#[derive(Debug, Clone)]
pub struct Chain {
    states: usize,
    pub(crate) weights: Vec<f32>,
    /// `exp` of each weight, with a row for each state moved from, and for each moved to.
    pub(crate) factors: Vec<f32>,
    pub(crate) factors_into: Vec<f32>,
    /// What being in a state adds in mid-sequence, and at the end. Both rule out the padding.
    pub(crate) stays: [Vec<f32>; 2],
}

impl Chain {
    /// The numbers in one row of scores or transitions: the states, the edge and padding.
    pub fn width_for(states: usize) -> usize {
        padded(states + 1)
    }

    /// Takes the weight of each move, including those from and to the edge.
    pub fn new(states: usize, weight: impl Fn(usize, usize) -> f32) -> Self {
        let width = Self::width_for(states);
        let (mut weights, mut factors) = (Vec::new(), Vec::new());
        let mut factors_into = vec![0.0; (states + 1) * width];
        for from in 0..=states {
            for to in 0..=states {
                let weight = weight(from, to);
                let factor = if weight > FORBIDDEN { weight.min(30.0).exp() } else { 0.0 };
                weights.push(weight);
                factors.push(factor);
                factors_into[to * width + from] = factor;
            }
            weights.resize((from + 1) * width, FORBIDDEN);
            factors.resize((from + 1) * width, 0.0);
        }
        let stays = [false, true].map(|ends| {
            let stay = |state: usize| if ends { weights[state * width + states] } else { 0.0 };
            (0..states).map(stay).chain((states..width).map(|_| 8.0 * FORBIDDEN)).collect()
        });
        Self { states, weights, factors, factors_into, stays }
    }

    /// How many states there are.
    #[inline]
    pub fn states(&self) -> usize {
        self.states
    }

    /// The numbers in one row of scores.
    #[inline]
    pub fn width(&self) -> usize {
        self.stays[0].len()
    }

    /// The weight of one move.
    #[inline]
    pub fn weight(&self, from: usize, to: usize) -> f32 {
        self.weights[from * self.width() + to]
    }

    #[inline]
    pub(crate) fn factor(&self, from: usize, to: usize) -> f32 {
        self.factors[from * self.width() + to]
    }
}
