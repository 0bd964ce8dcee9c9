//! The CRF's loss against certain, uncertain or missing labels.

use std::ops::Range;

use crate::{Bags, Chain, FORBIDDEN, Feature, Lattice};

/// Wider than analysis needs, so that training also pushes down what analysis would keep.
const BEAM: f32 = 13.0;

/// Adds the gradient of one sequence's negative log-likelihood, and returns that loss.
pub(super) fn add_gradient(
    (chain, lattice): (&Chain, &mut Lattice),
    (targets, positions): (&Bags, Range<usize>),
    scores: &[f32],
    (d_scores, d_moves): (&mut [f32], &mut [f32]),
) -> f64 {
    let bags = || positions.clone().map(|position| targets.bag(position));
    if bags().all(<[Feature]>::is_empty) {
        return 0.0;
    }
    let width = chain.width();
    lattice.build(chain, scores, BEAM);
    let log_sum = lattice.sum(chain);
    lattice.add_expected(chain, 1.0, d_scores, d_moves);

    if bags().any(<[Feature]>::is_empty) {
        // Every path that agrees with the known labels counts as right.
        let mut allowed = scores.to_vec();
        for (row, bag) in allowed.chunks_exact_mut(width).zip(bags()) {
            for (state, score) in row.iter_mut().enumerate() {
                if !bag.is_empty() && bag.iter().all(|target| target.id as usize != state) {
                    *score = FORBIDDEN;
                }
            }
        }
        lattice.build(chain, &allowed, f32::INFINITY);
        let log_right = lattice.sum(chain);
        lattice.add_expected(chain, -1.0, d_scores, d_moves);
        return log_sum - log_right;
    }

    let edge = [Feature { id: chain.states() as u32, value: 1.0 }];
    let (mut before, mut right) = (&edge[..], 0.0);
    for (position, bag) in bags().chain([&edge[..]]).enumerate() {
        for to in bag {
            if let Some(score) = scores.get(position * width + to.id as usize) {
                right += f64::from(to.value * score);
                d_scores[position * width + to.id as usize] -= to.value;
            }
            for from in before {
                let chance = from.value * to.value;
                right += f64::from(chance * chain.weight(from.id as usize, to.id as usize));
                d_moves[from.id as usize * width + to.id as usize] -= chance;
            }
        }
        before = bag;
    }
    log_sum - right
}
