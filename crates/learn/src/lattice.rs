//! The linear-chain CRF's algorithms: Viterbi decoding, marginals and their gradient.
//!
//! Most states of most positions are hopeless. The Viterbi pass keeps those within a beam of
//! the best, and forward–backward visits only them. An infinite beam is exact.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};

use crate::simd::{LANES, add_scaled, larger, load, vectorised};
use crate::{Chain, FORBIDDEN};

/// A state this far below its position's best score counts as only this far, so nothing underflows.
const DEEPEST: f32 = -40.0;

#[derive(Debug, Clone, Copy)]
struct Node {
    state: u32,
    /// The position's own score for the state.
    score: f32,
    /// The best path's score up to here, less that of the position's best node.
    best: f32,
    /// `exp(score)`, scaled so that the position's `forward` values sum to 1.
    factor: f32,
    forward: f32,
    backward: f32,
}

impl Node {
    #[inline(always)]
    fn new(state: usize, score: f32, best: f32) -> Self {
        Self { state: state as u32, score, best, factor: 1.0, forward: 1.0, backward: 1.0 }
    }

    #[inline(always)]
    fn state(&self) -> usize {
        self.state as usize
    }
}

/// The likely states of one sequence. Reuse it to reuse its memory.
#[derive(Debug, Default)]
pub struct Lattice {
    nodes: Vec<Node>,
    /// The nodes of the opening edge, of each position, and of the closing edge.
    columns: Vec<Range<usize>>,
    /// The columns that forward–backward has last covered.
    summed: Range<usize>,
    row: Vec<f32>,
}

impl Lattice {
    /// Runs Viterbi's forward pass over rows of [`Chain::width`] scores.
    pub fn build(&mut self, chain: &Chain, scores: &[f32], beam: f32) {
        self.nodes.clear();
        self.columns.clear();
        self.summed = 0..0;
        self.row.resize(chain.width(), 0.0);
        self.add_edge(chain);
        let beam = beam.min(-FORBIDDEN / 2.0);
        if chain.width().is_multiple_of(4 * LANES) {
            vectorised!(simd => self.advance::<_, 4>(simd, chain, scores, beam));
        } else {
            vectorised!(simd => self.advance::<_, 1>(simd, chain, scores, beam));
        }
        self.add_edge(chain);
    }

    fn add_edge(&mut self, chain: &Chain) {
        self.columns.push(self.nodes.len()..self.nodes.len() + 1);
        self.nodes.push(Node::new(chain.states(), 0.0, 0.0));
    }

    /// Works on `N` vectors of states at a time.
    #[inline(always)]
    fn advance<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        chain: &Chain,
        scores: &[f32],
        beam: f32,
    ) {
        let Self { nodes, columns, row: totals, .. } = self;
        let (width, weights) =
            (chain.width(), chain.weights.as_chunks::<LANES>().0.as_chunks::<N>().0);
        let (length, blocks, mut live) = (scores.len() / width, width / LANES / N, 0..1);
        for (position, scores) in scores.chunks_exact(width).enumerate() {
            let stays = &chain.stays[usize::from(position + 1 == length)];
            if let [only] = nodes[live.clone()]
                && is_unrivalled(simd, chain, only.state(), (scores, stays), beam)
            {
                nodes.push(Node::new(only.state(), scores[only.state()], 0.0));
                live = live.end..live.end + 1;
                columns.push(live.clone());
                continue;
            }
            let mut tops = f32x16::splat(simd, f32::MIN);
            for block in 0..blocks {
                let mut best = [f32x16::splat(simd, FORBIDDEN); N];
                for from in &nodes[live.clone()] {
                    for (best, weights) in
                        best.iter_mut().zip(&weights[from.state() * blocks + block])
                    {
                        *best = best.max(load(simd, weights) + from.best);
                    }
                }
                for (piece, best) in best.into_iter().enumerate() {
                    let at = (block * N + piece) * LANES;
                    let total = best + load(simd, &scores[at..]) + load(simd, &stays[at..]);
                    total.store_slice(&mut totals[at..at + LANES]);
                    tops = tops.max(total);
                }
            }
            let (top, start) = (tops.reduce_max(), nodes.len());
            for (block, pieces) in
                totals.as_chunks::<LANES>().0.as_chunks::<N>().0.iter().enumerate()
            {
                let mut kept = 0;
                for (piece, lanes) in pieces.iter().enumerate() {
                    let within: mask32x16<S> = load(simd, lanes).simd_ge(top - beam);
                    kept |= within.to_bitmask() << (piece * LANES);
                }
                while kept != 0 {
                    let state = block * N * LANES + kept.trailing_zeros() as usize;
                    let node = Node::new(
                        state.min(chain.states() - 1),
                        scores[state],
                        totals[state] - top,
                    );
                    nodes.push(node);
                    kept &= kept - 1;
                }
            }
            // Only scores that are not numbers leave no state standing.
            if nodes.len() == start {
                nodes.push(Node::new(0, 0.0, 0.0));
            }
            live = start..nodes.len();
            columns.push(live.clone());
        }
    }

    #[inline]
    fn column(&self, position: usize) -> &[Node] {
        &self.nodes[self.columns[position + 1].clone()]
    }

    fn node(&self, position: usize, state: usize) -> Option<&Node> {
        self.column(position).iter().find(|node| node.state() == state)
    }

    /// Whether only one state of a position lies within the beam.
    pub fn is_certain(&self, position: usize) -> bool {
        self.column(position).len() == 1
    }

    /// The best state of each position.
    pub fn best_path(&self, chain: &Chain) -> Vec<usize> {
        let mut path = vec![0; self.columns.len() - 2];
        let mut next = None;
        for (position, state) in path.iter_mut().enumerate().rev() {
            if let [only] = self.column(position) {
                (*state, next) = (only.state(), Some(only.state()));
                continue;
            }
            let mut top = f32::MIN;
            for node in self.column(position) {
                // `build` has already counted the move to the closing edge.
                let total = node.best + next.map_or(0.0, |next| chain.weight(node.state(), next));
                *state = if total > top { node.state() } else { *state };
                top = larger(total, top);
            }
            next = Some(*state);
        }
        path
    }

    /// Runs forward–backward, which [`marginals`](Self::marginals), [`context`](Self::context) and
    /// [`add_expected`](Self::add_expected) need. Returns the log of the partition sum.
    pub fn sum(&mut self, chain: &Chain) -> f64 {
        self.sum_over(chain, 0..self.columns.len())
    }

    /// The first and last of `columns` have one node each, so all paths pass through those.
    fn sum_over(&mut self, chain: &Chain, columns: Range<usize>) -> f64 {
        self.summed = columns.clone();
        let (nodes, columns, flow) = (&mut self.nodes, &self.columns[columns], &mut self.row);
        nodes[columns[0].start].forward = 1.0;
        nodes[columns[columns.len() - 1].start].backward = 1.0;
        let (mut log_sum, mut product) = (0.0, 1.0f64);
        vectorised!(simd => {
            for [before, here] in columns.array_windows() {
                mix(simd, &chain.factors, (&nodes[before.clone()], &nodes[here.clone()]), |node| node.forward, flow);
                let here = &mut nodes[here.clone()];
                let top = here.iter().fold(f32::MIN, |top, node| larger(top, node.score));
                let mut total = f32::MIN_POSITIVE;
                for node in here.iter_mut() {
                    let below = node.score - top;
                    node.factor = if below == 0.0 { 1.0 } else { larger(below, DEEPEST).exp() };
                    total += flow[node.state()] * node.factor;
                }
                let scale = 1.0 / total;
                for node in here {
                    node.factor *= scale;
                    node.forward = flow[node.state()] * node.factor;
                }
                (log_sum, product) = (log_sum + f64::from(top), product * f64::from(total));
                if !(1e-100..1e100).contains(&product) {
                    (log_sum, product) = (log_sum + product.ln(), 1.0);
                }
            }
            for [here, after] in columns.array_windows().rev() {
                let ends = (&nodes[after.clone()], &nodes[here.clone()]);
                mix(simd, &chain.factors_into, ends, |to| to.factor * to.backward, flow);
                nodes[here.clone()].iter_mut().for_each(|node| node.backward = flow[node.state()]);
            }
        });
        log_sum + product.ln()
    }

    /// The probability of each likely state at a position.
    pub fn marginals(&self, position: usize) -> impl Iterator<Item = (usize, f64)> {
        let marginal =
            |node: &Node| (node.state(), f64::from(node.forward) * f64::from(node.backward));
        self.column(position).iter().map(marginal)
    }

    /// What the positions before and after add to a state's log probability, up to a constant.
    pub fn context(&self, position: usize, state: usize) -> Option<(f32, f32)> {
        self.node(position, state)
            .map(|node| ((node.forward / node.factor).ln(), node.backward.ln()))
    }

    /// The probability that the positions from `start` take exactly these states. It runs
    /// forward–backward only between the nearest positions that are certain.
    pub fn probability(&mut self, chain: &Chain, start: usize, states: &[usize]) -> f64 {
        let around = start..start + states.len() + 2;
        if around.start < self.summed.start || around.end > self.summed.end {
            let is_certain = |column: &Range<usize>| column.len() == 1;
            let first = self.columns[..=around.start].iter().rposition(is_certain).unwrap_or(0);
            let further = self.columns[around.end - 1..].iter().position(is_certain).unwrap_or(0);
            self.sum_over(chain, first..around.end + further);
        }
        let (mut last, mut product): (Option<&Node>, _) = (None, 1.0);
        for (position, &state) in (start..).zip(states) {
            let Some(node) = self.node(position, state) else { return 0.0 };
            let step =
                last.map_or(node.forward, |last| chain.factor(last.state(), state) * node.factor);
            (last, product) = (Some(node), product * f64::from(step));
        }
        last.map_or(1.0, |last| product * f64::from(last.backward))
    }

    /// Adds `scale` times the expected use of each score and each transition.
    pub fn add_expected(&self, chain: &Chain, scale: f32, scores: &mut [f32], moves: &mut [f32]) {
        let width = chain.width();
        let (mut onward, mut chances) = (vec![0.0; width], vec![0.0; width]);
        vectorised!({
            for (position, [before, here]) in self.columns.array_windows().enumerate() {
                onward.fill(0.0);
                for to in &self.nodes[here.clone()] {
                    // The closing edge has no row of scores.
                    if let Some(score) = scores.get_mut(position * width + to.state()) {
                        *score += scale * to.forward * to.backward;
                    }
                    onward[to.state()] = scale * to.factor * to.backward;
                }
                for from in &self.nodes[before.clone()] {
                    let row = from.state() * width..(from.state() + 1) * width;
                    let terms = chain.factors[row.clone()].iter().zip(&onward);
                    chances.iter_mut().zip(terms).for_each(|(chance, (a, b))| *chance = a * b);
                    add_scaled(&mut moves[row], &chances, from.forward);
                }
            }
        });
    }
}

/// Whether the only state of one position is also the only one of the next within the beam. Most
/// positions are so, and since the answer only steers a branch, the next need not wait for it.
#[inline(always)]
fn is_unrivalled<S: Simd>(
    simd: S,
    chain: &Chain,
    state: usize,
    (scores, stays): (&[f32], &[f32]),
    beam: f32,
) -> bool {
    let weights = &chain.weights[state * scores.len()..][..scores.len()];
    let least = weights[state] + scores[state] + stays[state] - beam;
    let [weights, scores, stays] = [weights, scores, stays].map(|it| it.as_chunks::<LANES>().0);
    let mut within = 0;
    for ((weights, scores), stays) in weights.iter().zip(scores).zip(stays) {
        let total = load(simd, weights) + load(simd, scores) + load(simd, stays);
        let is_within: mask32x16<S> = total.simd_ge(least);
        within += is_within.to_bitmask().count_ones();
    }
    within == 1 && state < chain.states()
}

/// Sets `out` to the sum of the nodes' rows of `matrix`, each times its `weight`, at least for the
/// states of `wanted`.
#[inline(always)]
fn mix<S: Simd>(
    simd: S,
    matrix: &[f32],
    (nodes, wanted): (&[Node], &[Node]),
    weight: impl Fn(&Node) -> f32,
    out: &mut [f32],
) {
    // A few states of a wide row are quicker one by one, and give the same bits.
    if wanted.len() * LANES <= 2 * out.len() {
        let width = out.len();
        for state in wanted.iter().map(Node::state) {
            let term = |node: &Node| matrix[node.state() * width + state] * weight(node);
            out[state] = nodes.iter().fold(0.0, |total, node| total + term(node));
        }
        return;
    }
    let (pieces, out) = (matrix.as_chunks::<LANES>().0, out.as_chunks_mut::<LANES>().0);
    let pieces_in_row = out.len();
    for (piece, out) in out.iter_mut().enumerate() {
        let mut total = f32x16::splat(simd, 0.0);
        for node in nodes {
            total += load(simd, &pieces[node.state() * pieces_in_row + piece]) * weight(node);
        }
        total.store_slice(out);
    }
}
