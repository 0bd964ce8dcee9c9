//! Float rows for hashed features, which learn by AdaGrad with one step size a row.

use rustc_hash::FxHashMap;

use crate::simd::{add_scaled, dot, largest_size, vectorised};
use crate::{Bags, Table};

const ABSENT: u32 = u32::MAX;
/// A position whose gradient is smaller than this everywhere teaches nothing worth the time.
const NEGLIGIBLE: f32 = 1e-5;

#[derive(Clone)]
pub(super) struct Rows {
    pub(super) width: usize,
    index: FxHashMap<u32, u32>,
    values: Vec<f32>,
    /// The sum of each row's squared gradients.
    history: Vec<f32>,
    /// Where each row's gradient stands in a step, or `ABSENT`.
    places: Vec<u32>,
}

impl Rows {
    pub(super) fn new(width: usize) -> Self {
        let (values, history, places) = Default::default();
        Self { width, index: FxHashMap::default(), values, history, places }
    }

    /// Adds a row, unless the feature has one. A long `history` makes the row slow to change.
    pub(super) fn admit(&mut self, id: u32, history: f32, weight: impl FnMut(usize) -> f32) {
        self.index.entry(id).or_insert_with(|| {
            self.values.extend((0..self.width).map(weight));
            self.history.push(history);
            self.places.push(ABSENT);
            self.history.len() as u32 - 1
        });
    }

    fn row(&self, row: u32) -> &[f32] {
        &self.values[row as usize * self.width..][..self.width]
    }

    /// The row of each feature of `bags`, with a share of them dropped at random.
    pub(super) fn find(
        &self,
        bags: &Bags,
        dropout: f32,
        random: &mut fastrand::Rng,
    ) -> Vec<(u32, f32)> {
        let row = |feature: &crate::Feature| {
            let row = self.index.get(&feature.id).copied().unwrap_or(ABSENT);
            let dropped = dropout > 0.0 && random.f32() < dropout;
            (if dropped { ABSENT } else { row }, feature.value / (1.0 - dropout))
        };
        bags.features.iter().map(row).collect()
    }

    pub(super) fn sums(&self, bags: &Bags, found: &[(u32, f32)]) -> Vec<f32> {
        let mut sums = vec![0.0; bags.len() * self.width];
        vectorised!({
            for (position, sum) in sums.chunks_exact_mut(self.width).enumerate() {
                for &(row, value) in &found[bags.range(position)] {
                    if row != ABSENT {
                        add_scaled(sum, self.row(row), value);
                    }
                }
            }
        });
        sums
    }

    /// Takes one step, given the gradient of each bag's sum.
    pub(super) fn update(&mut self, bags: &Bags, found: &[(u32, f32)], d_sums: &[f32], rate: f32) {
        let width = self.width;
        let (mut touched, mut gradients) = (Vec::new(), Vec::new());
        vectorised!({
            for (position, d_sum) in d_sums.chunks_exact(width).enumerate() {
                if largest_size(d_sum) < NEGLIGIBLE {
                    continue;
                }
                for &(row, value) in &found[bags.range(position)] {
                    let Some(place) = self.places.get_mut(row as usize) else { continue };
                    if *place == ABSENT {
                        *place = touched.len() as u32;
                        touched.push(row as usize);
                        gradients.resize(gradients.len() + width, 0.0);
                    }
                    add_scaled(&mut gradients[*place as usize * width..][..width], d_sum, value);
                }
            }
            for (&row, gradient) in touched.iter().zip(gradients.chunks_exact(width)) {
                self.places[row] = ABSENT;
                self.history[row] += dot(gradient, gradient);
                let step = -rate / self.history[row].sqrt();
                add_scaled(&mut self.values[row * width..][..width], gradient, step);
            }
        });
    }

    pub(super) fn retain(&mut self, ids: &[u32]) {
        self.index = ids.iter().filter_map(|id| Some((*id, *self.index.get(id)?))).collect();
    }

    /// Keeps the rows that are largest and have been corrected most.
    pub(super) fn prune(&mut self, most: usize) {
        let worth = |row| dot(self.row(row), self.row(row)) * self.history[row as usize].sqrt();
        let mut ranked: Vec<_> = self.index.iter().map(|(&id, &row)| (worth(row), id)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for (_, id) in ranked.iter().skip(most) {
            self.index.remove(id);
        }
    }

    pub(super) fn table(&self) -> Table {
        let mut rows: Vec<_> = self.index.iter().map(|(&id, &row)| (id, self.row(row))).collect();
        rows.retain(|(_, row)| largest_size(row) > 0.0);
        rows.sort_by_key(|row| row.0);
        Table::new(self.width, &rows)
    }
}
