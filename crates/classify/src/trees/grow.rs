//! Growing one tree, for any measure of a good split.

use fastrand::Rng;

use super::bins::{Bins, Column};
use super::{Node, Split};
use crate::Rows;

/// A way to sum rows' statistics and to judge the sums.
pub(super) trait Criterion {
    /// One row's statistics. The default adds nothing.
    type Item: Copy + Default;
    type Sums: AsRef<[f64]> + AsMut<[f64]> + Clone;

    fn zero(&self) -> Self::Sums;
    fn add(item: Self::Item, sums: &mut [f64]);
    /// How good a leaf these rows make, or `None` if they are too few for one.
    fn quality(&self, sums: &[f64]) -> Option<f64>;
    /// What a leaf of these rows adds to the scores.
    fn scores(&self, sums: &[f64]) -> Vec<f32>;
}

pub(super) struct Grower<'a, C: Criterion> {
    pub criterion: C,
    pub rows: &'a Rows,
    pub columns: &'a [Column],
    pub depth: usize,
    /// How many features, drawn at random, compete for each split.
    pub candidates: usize,
}

/// The rows that reach a node.
struct Members<C: Criterion> {
    listed: Vec<(u32, C::Item)>,
    total: C::Sums,
}

impl<C: Criterion> Grower<'_, C> {
    /// Grows a tree on rows and their statistics. The root is the first node.
    pub fn grow(&self, listed: Vec<(u32, C::Item)>, rng: &mut Rng) -> Vec<Node> {
        let mut nodes = Vec::new();
        let mut features: Vec<usize> = (0..self.columns.len()).collect();
        let mut by_row = vec![C::Item::default(); self.rows.height()];
        let mut waiting = std::collections::VecDeque::from([(listed, 0)]);
        while let Some((listed, depth)) = waiting.pop_front() {
            let mut total = self.criterion.zero();
            listed.iter().for_each(|&(_, item)| C::add(item, total.as_mut()));
            let members = Members { listed, total };
            let found = (depth < self.depth)
                .then(|| self.best_split(&members, &mut by_row, &mut features, rng));
            let split = found.flatten().map(|(feature, threshold)| {
                let children = nodes.len() + waiting.len() + 1;
                let is_low = |(row, _): &&(u32, C::Item)| {
                    self.rows.row(*row as usize).value(feature) <= threshold
                };
                let (low, high) = members.listed.iter().partition(is_low);
                waiting.extend([(low, depth + 1), (high, depth + 1)]);
                Split { feature, threshold, children }
            });
            nodes.push(Node { split, scores: self.criterion.scores(members.total.as_ref()) });
        }
        nodes
    }

    /// `by_row` holds only defaults before and after: with it, sparse columns need no test of
    /// whether a row is a member.
    fn best_split(
        &self,
        members: &Members<C>,
        by_row: &mut [C::Item],
        features: &mut [usize],
        rng: &mut Rng,
    ) -> Option<(usize, f32)> {
        // A gain within rounding error is no gain.
        let mut best_quality =
            self.criterion.quality(members.total.as_ref())? * (1.0 + 1e-9) + 1e-12;
        let mut best = None;
        let mut histogram = Vec::new();
        members.listed.iter().for_each(|&(row, item)| by_row[row as usize] = item);
        for drawn in 0..features.len() {
            if drawn >= self.candidates && best.is_some() {
                break;
            }
            if self.candidates < features.len() {
                features.swap(drawn, rng.usize(drawn..features.len()));
            }
            let column = &self.columns[features[drawn]];
            Self::fill(&mut histogram, column, members, by_row);
            let (mut low, mut high) = (self.criterion.zero(), members.total.clone());
            for (sums, &cut) in histogram.chunks_exact(low.as_ref().len()).zip(&column.cuts) {
                for ((low, high), sum) in low.as_mut().iter_mut().zip(high.as_mut()).zip(sums) {
                    *low += sum;
                    *high -= sum;
                }
                if let (Some(low), Some(high)) =
                    (self.criterion.quality(low.as_ref()), self.criterion.quality(high.as_ref()))
                    && low + high > best_quality
                {
                    (best_quality, best) = (low + high, Some((features[drawn], cut)));
                }
            }
        }
        members.listed.iter().for_each(|&(row, _)| by_row[row as usize] = C::Item::default());
        best
    }

    /// Sums the members' statistics for each bin of a column.
    #[inline]
    fn fill(histogram: &mut Vec<f64>, column: &Column, members: &Members<C>, by_row: &[C::Item]) {
        let width = members.total.as_ref().len();
        histogram.clear();
        histogram.resize((column.cuts.len() + 1) * width, 0.0);
        let histogram = histogram.as_mut_slice();
        let mut add =
            |bin: u8, item| C::add(item, &mut histogram[usize::from(bin) * width..][..width]);
        match &column.bins {
            Bins::Dense(bins) => {
                members.listed.iter().for_each(|&(row, item)| add(bins[row as usize], item))
            }
            Bins::Sparse { entries, zero } => {
                entries.iter().for_each(|&(row, bin)| add(bin, by_row[row as usize]));
                for (part, total) in members.total.as_ref().iter().enumerate() {
                    let stored: f64 = histogram.chunks_exact(width).map(|sums| sums[part]).sum();
                    histogram[usize::from(*zero) * width + part] += total - stored;
                }
            }
        }
    }
}
