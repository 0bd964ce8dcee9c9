//! Word vectors from unlabelled text: skip-gram with negative sampling.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use crate::Table;
use crate::simd::{add_scaled, dot, sigmoid, vectorised};

/// A narrow window gives vectors that reflect a word's part in its sentence, not its topic.
const WINDOW: usize = 3;
const NEGATIVES: usize = 4;
const RATE: f32 = 0.05;
/// Words commoner than this share of the text are sometimes skipped.
const COMMON: f32 = 1e-4;
const NOISE_SIZE: usize = 1 << 20;
/// The size of a finished vector's entries, to suit the embeddings that it joins.
const SPREAD: f32 = 0.25;

/// Vectors in training.
pub struct SkipGram {
    width: usize,
    ids: Vec<u32>,
    index: FxHashMap<u32, u32>,
    keep: Vec<f32>,
    noise: Vec<u32>,
    vectors: Vec<f32>,
    contexts: Vec<f32>,
    random: fastrand::Rng,
}

impl SkipGram {
    /// Starts vectors of `width` numbers, a multiple of 16, for some words and their counts.
    pub fn new(words: &[(u32, u32)], width: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let counts = || words.iter().map(|word| word.1 as f32);
        let (total, flattened) =
            (counts().sum::<f32>(), counts().map(|n| n.powf(0.75)).sum::<f32>());
        let copies =
            |count: f32| (count.powf(0.75) / flattened * NOISE_SIZE as f32).ceil() as usize;
        let noise = (0..).zip(counts()).flat_map(|(row, n)| std::iter::repeat_n(row, copies(n)));
        Self {
            width,
            ids: words.iter().map(|word| word.0).collect(),
            index: words.iter().map(|word| word.0).zip(0..).collect(),
            keep: counts().map(|count| (COMMON * total / count).sqrt()).collect(),
            noise: noise.collect(),
            vectors: (0..words.len() * width)
                .map(|_| (random.f32() - 0.5) / width as f32)
                .collect(),
            contexts: vec![0.0; words.len() * width],
            random,
        }
    }

    /// Learns from one text, when a share `done` of all training has passed.
    pub fn learn(&mut self, words: impl Iterator<Item = u32>, done: f32) {
        let Self { width, index, keep, noise, vectors, contexts, random, .. } = self;
        let (width, rate) = (*width, RATE * (1.0 - done));
        let rows: Vec<usize> = words.filter_map(|id| Some(*index.get(&id)? as usize)).collect();
        let mut change = vec![0.0; width];
        vectorised!(simd => {
            for (at, &row) in rows.iter().enumerate() {
                if random.f32() > keep[row] {
                    continue;
                }
                let vector = &mut vectors[row * width..][..width];
                let reach = random.usize(1..=WINDOW);
                for near in at.saturating_sub(reach)..rows.len().min(at + reach + 1) {
                    if near == at || random.f32() > 4.0 * keep[rows[near]] {
                        continue;
                    }
                    change.fill(0.0);
                    for draw in 0..=NEGATIVES {
                        let (other, truth) = match draw {
                            0 => (rows[near], 1.0),
                            _ => (noise[random.usize(..noise.len())] as usize, 0.0),
                        };
                        let context = &mut contexts[other * width..][..width];
                        let chance = sigmoid(f32x16::splat(simd, dot(vector, context))).value()[0];
                        let step = rate * (truth - chance);
                        add_scaled(&mut change, context, step);
                        add_scaled(context, vector, step);
                    }
                    add_scaled(vector, &change, 1.0);
                }
            }
        });
    }

    /// The vectors, centred and of equal length.
    pub fn finish(mut self) -> Table {
        let mut centre = vec![0.0; self.width];
        for vector in self.vectors.chunks_exact(self.width) {
            add_scaled(&mut centre, vector, 1.0 / self.ids.len() as f32);
        }
        for vector in self.vectors.chunks_exact_mut(self.width) {
            add_scaled(vector, &centre, -1.0);
            let scale = SPREAD / (dot(vector, vector) / self.width as f32 + 1e-12).sqrt();
            vector.iter_mut().for_each(|x| *x *= scale);
        }
        let rows: Vec<_> =
            self.ids.into_iter().zip(self.vectors.chunks_exact(self.width)).collect();
        Table::new(self.width, &rows)
    }
}
