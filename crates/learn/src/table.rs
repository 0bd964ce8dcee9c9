//! Rows of 8-bit weights, found from a feature's hash by a perfect hash: no probing, no parsing.

use bytemuck::{Pod, Zeroable};

use crate::file::{Array, FileError, Reader, Writer, ensure};
use crate::input::Bags;
use crate::simd::{LANES, Vectors, largest_size, prefetch, vectorised};

const IDS_PER_BUCKET: usize = 3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    id: u32,
    /// What one step of the row's weights is worth; 0 in an empty slot.
    scale: f32,
}

/// A row of weights for each known feature.
#[derive(Clone)]
pub struct Table {
    width: usize,
    /// For each bucket of ids, the number that sends them all to free slots.
    pilots: Array<u16>,
    slots: Array<Slot>,
    weights: Array<i8>,
}

#[inline(always)]
fn share_of(hash: u32, count: usize) -> usize {
    ((u64::from(hash) * count as u64) >> 32) as usize
}

#[inline(always)]
fn slot_of(id: u32, pilot: u16, slots: usize) -> usize {
    share_of((id ^ u32::from(pilot).wrapping_mul(0x9e37_79b9)).wrapping_mul(0x85eb_ca6b), slots)
}

impl Table {
    /// Quantises rows of `width` weights, a multiple of 16. Ids must be distinct.
    pub fn new(width: usize, rows: &[(u32, &[f32])]) -> Self {
        let ids: Vec<u32> = rows.iter().map(|row| row.0).collect();
        let mut count = ids.len() + ids.len() / 64 + 1;
        let pilots = loop {
            match find_pilots(&ids, count) {
                Some(pilots) => break pilots,
                None => count += count / 8 + 1,
            }
        };
        let (mut slots, mut weights) = (vec![Slot::zeroed(); count], vec![0; count * width]);
        for &(id, row) in rows {
            let at = slot_of(id, pilots[share_of(id, pilots.len())], count);
            let scale = largest_size(row) / 127.0;
            slots[at] = Slot { id, scale };
            for (stored, weight) in weights[at * width..].iter_mut().zip(row) {
                *stored = (weight / scale).round() as i8;
            }
        }
        Self { width, pilots: pilots.into(), slots: slots.into(), weights: weights.into() }
    }

    /// How many weights a row has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// A feature's weights, if it is known.
    pub fn row(&self, id: u32) -> Option<Vec<f32>> {
        let at = slot_of(id, self.pilots[share_of(id, self.pilots.len())], self.slots.len());
        self.row_at(at).filter(|row| row.0 == id).map(|row| row.1)
    }

    /// Every known feature with its weights.
    pub fn rows(&self) -> impl Iterator<Item = (u32, Vec<f32>)> {
        (0..self.slots.len()).filter_map(|at| self.row_at(at))
    }

    fn row_at(&self, at: usize) -> Option<(u32, Vec<f32>)> {
        let (Slot { id, scale }, row) = (self.slots[at], &self.weights[at * self.width..]);
        (scale > 0.0)
            .then(|| (id, row[..self.width].iter().map(|&w| f32::from(w) * scale).collect()))
    }

    /// The weighted sum of each bag's rows. Unknown features add nothing.
    pub(crate) fn sums(&self, vectors: Vectors, bags: &Bags) -> Vec<f32> {
        let (pilots, slots, weights) = (&*self.pilots, &*self.slots, &*self.weights);
        let mut found = vec![(0, 0.0); bags.features.len()];
        let mut sums = Vec::with_capacity(bags.len() * self.width);
        vectorised!(vectors, {
            // Finding all the slots and then all the rows, with no branch, lets their cache misses overlap.
            for (found, feature) in found.iter_mut().zip(&bags.features) {
                let at =
                    slot_of(feature.id, pilots[share_of(feature.id, pilots.len())], slots.len());
                prefetch(slots.as_ptr().wrapping_add(at));
                found.0 = at as u32;
            }
            for (found, feature) in found.iter_mut().zip(&bags.features) {
                let at = found.0 as usize;
                let known = u32::from(slots[at].id == feature.id).wrapping_neg();
                let (row, scale) = (at as u32 & known, slots[at].scale.to_bits() & known);
                prefetch(weights.as_ptr().wrapping_add(row as usize * self.width));
                *found = (row, f32::from_bits(scale) * feature.value);
            }
            for position in 0..bags.len() {
                let rows = &found[bags.range(position)];
                if self.width.is_multiple_of(8 * LANES) {
                    sum_rows::<{ 8 * LANES }>(weights, self.width, rows, &mut sums);
                } else if self.width.is_multiple_of(4 * LANES) {
                    sum_rows::<{ 4 * LANES }>(weights, self.width, rows, &mut sums);
                } else {
                    sum_rows::<LANES>(weights, self.width, rows, &mut sums);
                }
            }
        });
        sums
    }

    /// Adds the table to a model file.
    pub fn write(&self, file: &mut Writer, name: &str) {
        file.array(&format!("{name}.pilots"), &self.pilots);
        file.array(&format!("{name}.slots"), &self.slots);
        file.array(&format!("{name}.weights"), &self.weights);
    }

    /// Opens a table in a model file.
    pub fn read(file: &Reader, name: &str) -> Result<Self, FileError> {
        let pilots: Array<u16> = file.array(&format!("{name}.pilots"))?;
        let slots: Array<Slot> = file.array(&format!("{name}.slots"))?;
        let weights: Array<i8> = file.array(&format!("{name}.weights"))?;
        let width = weights.len().checked_div(slots.len()).unwrap_or(0);
        ensure(!pilots.is_empty() && width > 0 && width.is_multiple_of(LANES), name)?;
        Ok(Self { width, pilots, slots, weights })
    }
}

/// Sums `N` columns at a time, so that the running total stays in registers.
#[inline(always)]
fn sum_rows<const N: usize>(
    weights: &[i8],
    width: usize,
    rows: &[(u32, f32)],
    sums: &mut Vec<f32>,
) {
    let (pieces, pieces_in_row) = (weights.as_chunks::<N>().0, width / N);
    for column in 0..pieces_in_row {
        let mut total = [0.0; N];
        for &(row, scale) in rows {
            let piece = &pieces[row as usize * pieces_in_row + column];
            for lane in 0..N {
                total[lane] += f32::from(piece[lane]) * scale;
            }
        }
        sums.extend_from_slice(&total);
    }
}

/// Places the fullest buckets first, while free slots are many.
fn find_pilots(ids: &[u32], slots: usize) -> Option<Vec<u16>> {
    let count = ids.len() / IDS_PER_BUCKET + 1;
    let mut buckets = vec![Vec::new(); count];
    for &id in ids {
        buckets[share_of(id, count)].push(id);
    }
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&bucket| std::cmp::Reverse(buckets[bucket].len()));
    let (mut pilots, mut taken, mut tried) = (vec![0; count], vec![false; slots], Vec::new());
    for bucket in order {
        pilots[bucket] = (0..=u16::MAX).find(|&pilot| {
            tried.clear();
            buckets[bucket].iter().map(|&id| slot_of(id, pilot, slots)).all(|slot| {
                let free = !taken[slot] && !tried.contains(&slot);
                tried.push(slot);
                free
            })
        })?;
        tried.iter().for_each(|&slot| taken[slot] = true);
    }
    Some(pilots)
}
