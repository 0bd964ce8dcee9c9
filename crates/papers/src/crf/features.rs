//! A sequence's numbered attribute values, and where their weights stand.
//!
//! A value such as `xpos=NNP` has one block of weights: a row of tags for each position in the
//! window around its token. Scoring a token is then one addition of adjacent numbers.

use peshkar_learn::Chain;

/// Where each weight stands.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    pub tags: usize,
    pub window: usize,
}

impl Layout {
    /// The numbers in a row of scores.
    pub fn width(self) -> usize {
        Chain::width_for(self.tags)
    }

    /// The weights of one value.
    pub fn block(self) -> usize {
        (2 * self.window + 1) * self.width()
    }

    /// Like CRFsuite, it has no weights for the edges of a sequence.
    pub fn chain(self, moves: &[f32], scale: f32) -> Chain {
        let inside = |from, to| from < self.tags && to < self.tags;
        Chain::new(self.tags, |from, to| {
            if inside(from, to) { scale * moves[from * self.width() + to] } else { 0.0 }
        })
    }

    /// Sums every value's block into a row of scores for each token. `add` adds the block of
    /// one value to the slice that it is given.
    #[inline(always)]
    pub fn scores(self, sequence: &Sequence, mut add: impl FnMut(u32, &mut [f32])) -> Vec<f32> {
        let (width, margin) = (self.width(), self.window * self.width());
        let mut scores = vec![0.0; sequence.length * width + 2 * margin];
        for &(position, value) in &sequence.values {
            add(value, &mut scores[position as usize * width..][..self.block()]);
        }
        let mut shared = vec![0.0; self.block()];
        sequence.landmarks.iter().for_each(|&value| add(value, &mut shared));
        scores.drain(..margin);
        scores.truncate(sequence.length * width);
        for row in scores.chunks_exact_mut(width) {
            peshkar_classify::add_scaled(row, 1.0, &shared[..width]);
        }
        scores
    }

    /// The features of one position: a value, the start of its row in its block, and its token.
    pub fn features(
        self,
        sequence: &Sequence,
        position: usize,
    ) -> impl Iterator<Item = (u32, usize, Option<usize>)> {
        let before = |token| sequence.values.partition_point(|value| (value.0 as usize) < token);
        let near = &sequence.values
            [before(position.saturating_sub(self.window))..before(position + self.window + 1)];
        let near = near.iter().map(move |&(token, value)| {
            (value, (position + self.window - token as usize) * self.width(), Some(token as usize))
        });
        near.chain(sequence.landmarks.iter().map(|&value| (value, 0, None)))
    }
}

/// One sequence's known values.
pub(super) struct Sequence {
    pub length: usize,
    /// A token's position and one of its values, in order.
    pub values: Vec<(u32, u32)>,
    /// The values that every token shares. They use the first row of their block.
    pub landmarks: Vec<u32>,
}
