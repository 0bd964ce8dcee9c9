//! The network that scores sentences. Its file is used in place.

use super::sheet::{MEASURES, PAIR_BUCKETS, Sheet, WORD_BUCKETS};

/// How many numbers the model learns for each word; one more is learnt for each pair.
pub const WIDTH: usize = 4;
/// A sentence's measures, the mean of its learnt numbers, and that of its neighbours' on each side.
pub const INPUTS: usize = MEASURES + 3 * (WIDTH + 1);
/// The size of the hidden layer.
pub const HIDDEN: usize = 16;
/// A learnt number is stored as a byte, in steps of one over this.
pub const SCALE: f32 = 8.0;

/// How much of its score a sentence loses if better ones already hold all its wording.
const REDUNDANCY: f32 = 0.5;

/// A salience model.
///
/// Its file holds [`Model::MAGIC`], a byte of rarity for each word bucket, [`WIDTH`] signed bytes
/// for each word bucket, one for each pair bucket, and then little-endian rows of [`HIDDEN`]
/// floats: one for each input, the biases, and the output weights.
#[derive(Debug, Clone, Copy)]
pub struct Model<'a> {
    /// Each word bucket's inverse document frequency, in sixteenths.
    pub rarity: &'a [u8],
    words: &'a [[u8; WIDTH]],
    pairs: &'a [u8],
    rows: &'a [[u8; 4]],
}

impl<'a> Model<'a> {
    /// The name and version with which the file starts.
    pub const MAGIC: &'static [u8] = b"peshkar salience 1\n";

    /// The model that ships.
    pub fn embedded() -> Model<'static> {
        Model::from_bytes(include_bytes!("../../data/salience.bin"))
            .expect("the embedded model is whole")
    }

    /// The model in a file's bytes, if they are of this version and size.
    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let (rarity, rest) = bytes.strip_prefix(Self::MAGIC)?.split_at_checked(WORD_BUCKETS)?;
        let (words, rest) = rest.split_at_checked(WORD_BUCKETS * WIDTH)?;
        let (pairs, rows) = rest.split_at_checked(PAIR_BUCKETS)?;
        let model = Self { rarity, words: words.as_chunks().0, pairs, rows: rows.as_chunks().0 };
        (rows.len() == (INPUTS + 2) * HIDDEN * 4).then_some(model)
    }

    /// Each sentence's salience, from 0 to 1.
    pub fn score(&self, sheet: &Sheet) -> Vec<f32> {
        let rows: [[f32; HIDDEN]; INPUTS + 2] = std::array::from_fn(|row| {
            std::array::from_fn(|unit| f32::from_le_bytes(self.rows[row * HIDDEN + unit]))
        });
        let mean = |extent: &std::ops::Range<usize>| {
            let mut sums = [0i32; WIDTH + 1];
            for (&word, &pair) in
                sheet.words[extent.clone()].iter().zip(&sheet.pairs[extent.clone()])
            {
                let learnt = self.words[word as usize];
                (0..WIDTH).for_each(|slot| sums[slot] += i32::from(learnt[slot] as i8));
                sums[WIDTH] += i32::from(self.pairs[pair as usize % PAIR_BUCKETS] as i8);
            }
            sums.map(|sum| sum as f32 / SCALE / (extent.len() + 2) as f32)
        };
        let means: Vec<_> = sheet.extents.iter().map(mean).collect();
        let score = |index: usize| {
            let mut hidden = rows[INPUTS];
            for (input, row) in inputs(sheet, &means, index).iter().zip(&rows) {
                (0..HIDDEN).for_each(|unit| hidden[unit] += input * row[unit]);
            }
            let logit: f32 = hidden
                .iter()
                .zip(&rows[INPUTS + 1])
                .map(|(unit, weight)| unit.max(0.0) * weight)
                .sum();
            1.0 / (1.0 + (-logit).exp())
        };
        let mut scores: Vec<f32> = (0..means.len()).map(score).collect();
        discount_repeats(sheet, &mut scores);
        scores
    }
}

/// The network's inputs for one sentence. `means` are each sentence's learnt numbers, summed and
/// divided by two more than its length, which keeps a short sentence's mean near zero.
pub fn inputs(sheet: &Sheet, means: &[[f32; WIDTH + 1]], index: usize) -> [f32; INPUTS] {
    let mut inputs = [0.0; INPUTS];
    inputs[..MEASURES].copy_from_slice(&sheet.measures[index]);
    for other in sheet.around(index, 3) {
        let (group, weight) = match other.cmp(&index) {
            std::cmp::Ordering::Equal => (0, 1.0),
            std::cmp::Ordering::Less => (1, 1.0 / 3.0),
            std::cmp::Ordering::Greater => (2, 1.0 / 3.0),
        };
        let slots = &mut inputs[MEASURES + group * (WIDTH + 1)..];
        slots.iter_mut().zip(means[other]).for_each(|(slot, mean)| *slot += weight * mean);
    }
    inputs
}

fn discount_repeats(sheet: &Sheet, scores: &mut [f32]) {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_unstable_by_key(|&index| (std::cmp::Reverse(scores[index].to_bits()), index));
    let mask = sheet.pair_mask();
    let mut is_held = vec![false; mask + 1];
    for index in order {
        let pairs = &sheet.pairs[sheet.extents[index].clone()];
        let held = pairs
            .iter()
            .filter(|&&pair| std::mem::replace(&mut is_held[pair as usize & mask], true))
            .count();
        scores[index] *= 1.0 - REDUNDANCY * held as f32 / pairs.len().max(1) as f32;
    }
}
