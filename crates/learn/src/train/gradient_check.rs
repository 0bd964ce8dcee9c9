//! Checks the backward pass against the slope of the forward pass.

use super::backward::Record;
use super::dense::Dense;
use crate::encoder::Encoder;
use crate::matrix::Scratch;
use crate::packing::{Packing, longest_first};
use crate::simd::LANES;
use crate::{Shape, Vectors};

const SHAPE: Shape = Shape { width: 16, hidden: 16, depth: 2 };
const POSITIONS: usize = 41;
const STEP: f32 = 1e-3;

/// An encoder, its input, and a loss that weighs each of its outputs at random.
struct Trial {
    encoder: Encoder<Dense>,
    packing: Packing,
    embedded: Vec<f32>,
    d_scores: Vec<f32>,
    record: Record,
}

fn noise(count: usize, random: &mut fastrand::Rng) -> Vec<f32> {
    (0..count).map(|_| 2.0 * random.f32() - 1.0).collect()
}

impl Trial {
    fn new(random: &mut fastrand::Rng) -> Self {
        let layers = SHAPE.layers(LANES).into_iter().map(|size| Dense::random(size, random));
        Self {
            encoder: Encoder { shape: SHAPE, layers: layers.collect() },
            packing: Packing::new(&longest_first(&[0..1, 1..31, 31..38, 38..POSITIONS])),
            embedded: noise(POSITIONS * SHAPE.width, random),
            d_scores: noise(POSITIONS * LANES, random),
            record: Record::default(),
        }
    }

    fn loss(&mut self) -> f64 {
        let (mut scores, mut scratch) =
            (vec![0.0; POSITIONS * LANES], Scratch::new(Vectors::chosen()));
        // The same seed drops the same units each time.
        self.record.begin(SHAPE, POSITIONS, 0.2, 7);
        let Self { encoder, packing, embedded, record, .. } = self;
        encoder.add_scores(packing, embedded, &mut scores, &mut scratch, record);
        scores.iter().zip(&self.d_scores).map(|(score, d)| f64::from(score * d)).sum()
    }

    /// The loss's slope along one number, by central differences.
    fn slope(&mut self, number: impl Fn(&mut Self) -> &mut f32) -> f32 {
        let value = *number(self);
        let [above, below, _] = [STEP, -STEP, 0.0].map(|step| {
            *number(self) = value + step;
            self.loss()
        });
        (above - below) as f32 / (2.0 * STEP)
    }
}

/// A few steps cross a ReLU's corner. A fault in any one gate would spoil a quarter of the pairs.
fn assert_close(what: &str, pairs: impl Iterator<Item = (f32, f32)>) {
    let pairs: Vec<_> = pairs.collect();
    let usual = pairs.iter().map(|(_, slope)| slope.abs()).sum::<f32>() / pairs.len() as f32;
    let apart = pairs.iter().filter(|(gradient, slope)| (gradient - slope).abs() >= 0.03 * usual);
    assert!(apart.count() * 10 < pairs.len(), "{what}: {pairs:?}");
}

#[test]
fn each_gradient_is_the_slope_of_the_loss() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut trial = Trial::new(&mut random);
    trial.loss();
    let d_embedded = trial.encoder.backward(&trial.packing, &mut trial.record, &trial.d_scores);

    let sample = |count: usize| (0..count).step_by(count / 150 * 2 + 1);
    let pairs =
        sample(d_embedded.len()).map(|at| (d_embedded[at], trial.slope(|it| &mut it.embedded[at])));
    assert_close("the embeddings", pairs);
    for layer in 0..trial.encoder.layers.len() {
        let gradient = trial.encoder.layers[layer].weights.gradient.clone();
        let mut slope = |at| trial.slope(|it| &mut it.encoder.layers[layer].weights.values[at]);
        assert_close(
            &format!("layer {layer}"),
            sample(gradient.len()).map(|at| (gradient[at], slope(at))),
        );
    }
}
