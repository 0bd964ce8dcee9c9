//! The linear-chain CRF: Viterbi decoding, marginals and their gradient.
//!
//! Most states of most positions are hopeless. The Viterbi pass keeps those within a beam of
//! the best, and forward–backward visits only them. An infinite beam is exact.

use std::ops::Range;

use crate::simd::{LANES, larger, padded, reduce, vectorised};

/// The weight of a transition, or the score of a state, that must not be taken.
pub const FORBIDDEN: f32 = -1e9;

/// The weights of moving from state to state. State number [`Chain::states`] stands for the
/// edge of the sequence.
#[derive(Debug, Clone)]
pub struct Chain {
    states: usize,
    weights: Vec<f32>,
    /// `exp` of each weight, with a row for each state moved from, and for each moved to.
    factors: Vec<f64>,
    factors_into: Vec<f64>,
}

impl Chain {
    /// The numbers in one row of scores or transitions: the states, the edge and padding.
    pub fn width_for(states: usize) -> usize {
        padded(states + 1)
    }

    /// Takes the weight of each move, including those from and to the edge.
    pub fn new(states: usize, weight: impl Fn(usize, usize) -> f32) -> Self {
        let width = Self::width_for(states);
        let entry =
            |at| if at % width > states { FORBIDDEN } else { weight(at / width, at % width) };
        let weights: Vec<f32> = (0..(states + 1) * width).map(entry).collect();
        let factor = |&weight: &f32| if weight > FORBIDDEN { f64::from(weight).exp() } else { 0.0 };
        let factors: Vec<f64> = weights.iter().map(factor).collect();
        let into = |at: usize| factors.get(at % width * width + at / width).copied().unwrap_or(0.0);
        Self { states, factors_into: (0..factors.len()).map(into).collect(), factors, weights }
    }

    /// How many states there are.
    pub fn states(&self) -> usize {
        self.states
    }

    /// The numbers in one row of scores.
    pub fn width(&self) -> usize {
        Self::width_for(self.states)
    }

    /// The weight of one move.
    pub fn weight(&self, from: usize, to: usize) -> f32 {
        self.weights[from * self.width() + to]
    }

    pub(crate) fn weights(&self) -> &[f32] {
        &self.weights
    }

    fn factor(&self, from: &Node, to: usize) -> f64 {
        self.factors[from.state as usize * self.width() + to]
    }
}

#[derive(Debug, Clone, Copy)]
struct Node {
    state: u32,
    /// The position's own score for the state.
    score: f32,
    /// The best path's score up to here, less that of the position's best node.
    best: f32,
    /// `exp(score)`, scaled so that the position's `forward` values sum to 1.
    factor: f64,
    forward: f64,
    backward: f64,
}

/// The likely states of one sequence. Reuse it to reuse its memory.
#[derive(Debug, Default)]
pub struct Lattice {
    nodes: Vec<Node>,
    /// The nodes of the opening edge, and then of each position.
    columns: Vec<Range<usize>>,
    totals: Vec<f32>,
    flow: Vec<f64>,
}

impl Lattice {
    /// Runs Viterbi's forward pass over rows of [`Chain::width`] scores.
    pub fn build(&mut self, chain: &Chain, scores: &[f32], beam: f32) {
        let (states, width) = (chain.states, chain.width());
        let node = |state: usize, score, best| Node {
            state: state as u32,
            score,
            best,
            factor: 1.0,
            forward: 1.0,
            backward: 1.0,
        };
        let Self { nodes, columns, totals, .. } = self;
        nodes.clear();
        nodes.push(node(states, 0.0, 0.0));
        columns.clear();
        columns.push(0..1);
        totals.resize(width, 0.0);
        let (length, mut live) = (scores.len() / width, 0..1);
        vectorised!({
            for (position, scores) in scores.chunks_exact(width).enumerate() {
                let pieces = totals.as_chunks_mut::<LANES>().0.iter_mut();
                for (piece, (totals, own)) in pieces.zip(scores.as_chunks::<LANES>().0).enumerate()
                {
                    let mut best = [FORBIDDEN; LANES];
                    for from in &nodes[live.clone()] {
                        let at = from.state as usize * width + piece * LANES;
                        for (best, weight) in best.iter_mut().zip(&chain.weights[at..at + LANES]) {
                            *best = larger(*best, weight + from.best);
                        }
                    }
                    *totals = std::array::from_fn(|lane| best[lane] + own[lane]);
                }
                totals[states] = 4.0 * FORBIDDEN;
                if position + 1 == length {
                    (0..states).for_each(|at| totals[at] += chain.weight(at, states).min(0.0));
                }
                let top = reduce((totals, totals), f32::MIN, |total, _| total, larger);
                let (floor, start) = (top - beam.min(-FORBIDDEN / 2.0), nodes.len());
                for (piece, lanes) in totals.as_chunks::<LANES>().0.iter().enumerate() {
                    let mut kept = 0u16;
                    for (lane, &total) in lanes.iter().enumerate() {
                        kept |= u16::from(total >= floor) << lane;
                    }
                    while kept != 0 {
                        let state = piece * LANES + kept.trailing_zeros() as usize;
                        if state < states {
                            nodes.push(node(state, scores[state], totals[state] - top));
                        }
                        kept &= kept - 1;
                    }
                }
                // Only scores that are not numbers leave no state standing.
                if nodes.len() == start {
                    nodes.push(node(0, 0.0, 0.0));
                }
                live = start..nodes.len();
                columns.push(live.clone());
            }
        });
    }

    fn column(&self, position: usize) -> &[Node] {
        &self.nodes[self.columns[position + 1].clone()]
    }

    /// The best state of each position.
    pub fn best_path(&self, chain: &Chain) -> Vec<usize> {
        let mut path = vec![0; self.columns.len() - 1];
        let (mut next, mut at_end) = (chain.states, true);
        for (position, state) in path.iter_mut().enumerate().rev() {
            let total = |node: &Node| {
                let weight = chain.weight(node.state as usize, next);
                // `build` has already counted what ending costs, though not what it gains.
                node.best + if at_end { weight.max(0.0) } else { weight }
            };
            let best = self.column(position).iter().max_by(|a, b| total(a).total_cmp(&total(b)));
            *state = best.map_or(0, |node| node.state as usize);
            (next, at_end) = (*state, false);
        }
        path
    }

    /// Runs forward–backward, which the methods below need. Returns the log of the partition sum.
    pub fn sum(&mut self, chain: &Chain) -> f64 {
        let Self { nodes, columns, flow, .. } = self;
        flow.resize(chain.width(), 0.0);
        let (mut log_sum, mut product) = (0.0, 1.0f64);
        vectorised!({
            for [before, here] in columns.array_windows() {
                mix(&chain.factors, &nodes[before.clone()], |node| node.forward, flow);
                let here = &mut nodes[here.clone()];
                let top = here.iter().fold(f32::MIN, |top, node| larger(top, node.score));
                let mut total = f64::MIN_POSITIVE;
                for node in here.iter_mut() {
                    node.factor = f64::from(larger(node.score - top, -80.0).exp());
                    total += flow[node.state as usize] * node.factor;
                }
                let scale = 1.0 / total;
                for node in here {
                    node.factor *= scale;
                    node.forward = flow[node.state as usize] * node.factor;
                }
                (log_sum, product) = (log_sum + f64::from(top), product * total);
                if !(1e-100..1e100).contains(&product) {
                    (log_sum, product) = (log_sum + product.ln(), 1.0);
                }
            }
            let last = &mut nodes[columns[columns.len() - 1].clone()];
            let ending = |node: &Node| chain.factor(node, chain.states);
            let total = last.iter().map(|node| node.forward * ending(node)).sum::<f64>();
            let total = total + f64::MIN_POSITIVE;
            last.iter_mut().for_each(|node| node.backward = ending(node) / total);
            for [here, after] in columns.array_windows().rev() {
                mix(&chain.factors_into, &nodes[after.clone()], |to| to.factor * to.backward, flow);
                for node in &mut nodes[here.clone()] {
                    node.backward = flow[node.state as usize];
                }
            }
            log_sum + product.ln() + total.ln()
        })
    }

    /// The probability of each likely state at a position.
    pub fn marginals(&self, position: usize) -> impl Iterator<Item = (usize, f64)> {
        self.column(position).iter().map(|node| (node.state as usize, node.forward * node.backward))
    }

    /// What the positions before and after add to a state's log probability, up to a constant.
    pub fn context(&self, position: usize, state: usize) -> Option<(f64, f64)> {
        let node = self.column(position).iter().find(|node| node.state as usize == state)?;
        Some(((node.forward / node.factor).ln(), node.backward.ln()))
    }

    /// The probability that the positions from `start` take exactly these states.
    pub fn probability(&self, chain: &Chain, start: usize, states: &[usize]) -> f64 {
        let (mut last, mut product): (Option<&Node>, _) = (None, 1.0);
        for (position, &state) in (start..).zip(states) {
            let node = self.column(position).iter().find(|node| node.state as usize == state);
            let Some(node) = node else { return 0.0 };
            product *= last.map_or(node.forward, |last| chain.factor(last, state) * node.factor);
            last = Some(node);
        }
        last.map_or(1.0, |last| product * last.backward)
    }

    /// Adds `scale` times the expected use of each score and each transition.
    pub fn add_expected(&self, chain: &Chain, scale: f32, scores: &mut [f32], moves: &mut [f32]) {
        let width = chain.width();
        let mut onward = vec![0.0; width];
        vectorised!({
            for (position, [before, here]) in self.columns.array_windows().enumerate() {
                onward.fill(0.0);
                for to in &self.nodes[here.clone()] {
                    let (state, chance) = (to.state as usize, scale * (to.forward * to.backward) as f32);
                    scores[position * width + state] += chance;
                    if position + 2 == self.columns.len() {
                        moves[state * width + chain.states] += chance;
                    }
                    onward[state] = f64::from(scale) * to.factor * to.backward;
                }
                for from in &self.nodes[before.clone()] {
                    let row = from.state as usize * width..(from.state as usize + 1) * width;
                    let rows = chain.factors[row.clone()].iter().zip(&onward);
                    for (used, (factor, onward)) in moves[row].iter_mut().zip(rows) {
                        *used += (from.forward * factor * onward) as f32;
                    }
                }
            }
        });
    }
}

/// Sets `out` to the sum of the nodes' rows of `matrix`, each times its `weight`.
#[inline(always)]
fn mix(matrix: &[f64], nodes: &[Node], weight: impl Fn(&Node) -> f64, out: &mut [f64]) {
    let (pieces, out) = (matrix.as_chunks::<LANES>().0, out.as_chunks_mut::<LANES>().0);
    let pieces_in_row = out.len();
    for (piece, out) in out.iter_mut().enumerate() {
        let mut total = [0.0; LANES];
        for node in nodes {
            let (row, weight) = (&pieces[node.state as usize * pieces_in_row + piece], weight(node));
            for lane in 0..LANES {
                total[lane] += row[lane] * weight;
            }
        }
        *out = total;
    }
}
