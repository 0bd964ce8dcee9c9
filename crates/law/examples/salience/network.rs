//! The model in floating point, learning by gradient descent, a judgment at a time.

use peshkar_law::salience::{
    HIDDEN, INPUTS, MEASURES, Model, PAIR_BUCKETS, SCALE, Sheet, WIDTH, WORD_BUCKETS, inputs,
};

const LAYER_RATE: f32 = 0.004;
const WORD_RATE: f32 = 1.0;
/// Keeps the steps of rare words small.
const DAMPING: f32 = 1e-3;

/// A weight, and the size of its past gradients.
#[derive(Clone, Copy, Default)]
struct Weight {
    value: f32,
    squares: f32,
}

impl Weight {
    /// AdaGrad, for words, which are met seldom.
    fn nudge(&mut self, gradient: f32, rate: f32) {
        self.squares += gradient * gradient;
        self.value -= rate * gradient / (self.squares + DAMPING).sqrt();
    }

    /// RMSProp, for the layers.
    fn step(&mut self, gradient: f32, rate: f32) {
        self.squares += 0.02 * (gradient * gradient - self.squares);
        self.value -= rate * gradient / (self.squares + 1e-8).sqrt();
    }
}

pub struct Network {
    words: Vec<[Weight; WIDTH]>,
    pairs: Vec<Weight>,
    rows: [[Weight; HIDDEN]; INPUTS + 2],
}

impl Network {
    pub fn new(random: &mut fastrand::Rng) -> Self {
        let mut weight = |_| Weight { value: 0.4 * (random.f32() - 0.5), squares: 1.0 };
        let rows = std::array::from_fn(|_| std::array::from_fn(&mut weight));
        Self {
            words: vec![Default::default(); WORD_BUCKETS],
            pairs: vec![Weight::default(); PAIR_BUCKETS],
            rows,
        }
    }

    /// Learns each sentence's share of pairs in the headnote. `pace` falls from 1 to 0.
    pub fn learn(&mut self, sheet: &Sheet, shares: &[f32], with_roles: bool, pace: f32) {
        let mean = |extent: &std::ops::Range<usize>| {
            let mut sums = [0.0; WIDTH + 1];
            for at in extent.clone() {
                sums.iter_mut()
                    .zip(self.words[sheet.words[at] as usize])
                    .for_each(|(sum, weight)| *sum += weight.value);
                sums[WIDTH] += self.pairs[sheet.pairs[at] as usize % PAIR_BUCKETS].value;
            }
            sums.map(|sum| sum / (extent.len() + 2) as f32)
        };
        let means: Vec<_> = sheet.extents.iter().map(mean).collect();
        let rows = self.rows.map(|row| row.map(|weight| weight.value));
        let forward = |index: usize| {
            let mut inputs = inputs(sheet, &means, index);
            if !with_roles {
                inputs[Sheet::ROLES].fill(0.0);
            }
            let mut hidden = rows[INPUTS];
            for (input, row) in inputs.iter().zip(&rows) {
                (0..HIDDEN).for_each(|unit| hidden[unit] += input * row[unit]);
            }
            let hidden = hidden.map(|unit| unit.max(0.0));
            let logit: f32 =
                hidden.iter().zip(&rows[INPUTS + 1]).map(|(unit, weight)| unit * weight).sum();
            (inputs, hidden, 1.0 / (1.0 + (-logit).exp()) - shares[index])
        };
        let passes: Vec<_> = (0..means.len()).map(forward).collect();
        // Headnotes differ in length, so most of a judgment's mean error is no fault of the model.
        let size = |index: usize| sheet.extents[index].len() as f32 / 25.0;
        let total = (0..means.len()).map(size).sum::<f32>().max(1.0);
        let drift =
            passes.iter().enumerate().map(|(index, pass)| pass.2 * size(index)).sum::<f32>()
                / total;

        let mut gradients = [[0.0f32; HIDDEN]; INPUTS + 2];
        for (index, (inputs, hidden, error)) in passes.into_iter().enumerate() {
            let error = (error - 0.9 * drift) * size(index) * (100.0 / total).min(2.0);
            let back: [f32; HIDDEN] = std::array::from_fn(|unit| {
                if hidden[unit] > 0.0 { error * rows[INPUTS + 1][unit] } else { 0.0 }
            });
            for (row, input) in gradients.iter_mut().zip(inputs.into_iter().chain([1.0])) {
                (0..HIDDEN).for_each(|unit| row[unit] += input * back[unit]);
            }
            (0..HIDDEN).for_each(|unit| gradients[INPUTS + 1][unit] += error * hidden[unit]);
            let extent = sheet.extents[index].clone();
            let to_word: [f32; WIDTH + 1] = std::array::from_fn(|slot| {
                rows[MEASURES + slot]
                    .iter()
                    .zip(back)
                    .map(|(weight, back)| weight * back)
                    .sum::<f32>()
                    / (extent.len() + 2) as f32
            });
            for at in extent {
                let word = &mut self.words[sheet.words[at] as usize];
                word.iter_mut()
                    .zip(to_word)
                    .for_each(|(weight, gradient)| weight.nudge(gradient, WORD_RATE * pace));
                self.pairs[sheet.pairs[at] as usize % PAIR_BUCKETS]
                    .nudge(to_word[WIDTH], WORD_RATE * pace);
            }
        }
        for (weight, gradient) in
            self.rows.as_flattened_mut().iter_mut().zip(gradients.as_flattened())
        {
            weight.step(*gradient, LAYER_RATE * pace);
        }
    }

    pub fn to_bytes(&self, rarity: &[u8]) -> Vec<u8> {
        let mut bytes = [Model::MAGIC, rarity].concat();
        let learnt = self.words.as_flattened().iter().chain(&self.pairs);
        bytes.extend(learnt.map(|weight| (weight.value * SCALE).round() as i8 as u8));
        bytes.extend(self.rows.as_flattened().iter().flat_map(|weight| weight.value.to_le_bytes()));
        bytes
    }
}
