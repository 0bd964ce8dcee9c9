//! Softmax regression in which each class is scored by the case's best sentence for it.

use peshkar_document::{Document, Treatment};
use peshkar_law::treatment::{self, BUCKETS, CLASSES, Feature, Model, SCALE, WORD_VALUE};
use peshkar_text::Segments;

const EPOCHS: usize = 4;
const RATE: f32 = 0.04;
const DECAY: f32 = 0.02;
/// How far below the best sentence's score another still learns.
const SOFTNESS: f32 = 0.2;

/// The model's rows, each with its value.
type Rows = Vec<(usize, f32)>;

/// One case whose treatment is known. The class after the model's own is "referred to".
#[derive(Clone)]
pub struct Example {
    pub class: usize,
    case: Rows,
    sentences: Vec<(Rows, [bool; CLASSES])>,
}

impl Example {
    pub fn all(document: &Document, segments: &Segments) -> Vec<Self> {
        let rows =
            |features: &[Feature]| features.iter().map(|own| (own.bucket(), 1.0)).collect::<Rows>();
        let found = treatment::examples(document, segments).into_iter().zip(&document.precedents);
        let examples = found.filter_map(|((evidence, wording), precedent)| {
            let class = match precedent.treatment? {
                Treatment::Followed => 0,
                Treatment::Distinguished => 1,
                Treatment::Disapproved | Treatment::Overruled => 2,
                Treatment::Referred => CLASSES,
            };
            let sentences = evidence.candidates.iter().zip(wording).map(|(candidate, words)| {
                let words = words.into_iter().map(|row| (row, WORD_VALUE));
                (rows(&candidate.features).into_iter().chain(words).collect(), candidate.allows)
            });
            Some(Self { class, case: rows(&evidence.features), sentences: sentences.collect() })
        });
        examples.collect()
    }
}

pub struct Learner {
    weights: Vec<[f32; CLASSES]>,
    /// The sum of each weight's squared gradients.
    squares: Vec<[f32; CLASSES]>,
}

impl Learner {
    /// Trains with AdaGrad.
    pub fn train(mut examples: Vec<&Example>) -> Self {
        // A treatment that no sentence bears out teaches nothing.
        let is_borne_out = |own: &Example| {
            own.sentences.iter().any(|(_, allows)| allows.get(own.class) != Some(&false))
        };
        examples.retain(|example| is_borne_out(example));
        let mut learner =
            Self { weights: vec![[0.0; CLASSES]; BUCKETS], squares: vec![[1.0; CLASSES]; BUCKETS] };
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..EPOCHS {
            random.shuffle(&mut examples);
            examples.iter().for_each(|example| learner.learn(example));
        }
        learner
    }

    /// A class's gradient is shared among the case's sentences by their scores.
    fn learn(&mut self, example: &Example) {
        let sentences = self.sentence_scores(example);
        let best = best_scores(&sentences);
        let total = 1.0 + best.iter().map(|score| score.exp()).sum::<f32>();
        for class in (0..CLASSES).filter(|&class| best[class].is_finite()) {
            let error = best[class].exp() / total - f32::from(example.class == class);
            let shares: Vec<f32> =
                sentences.iter().map(|own| ((own[class] - best[class]) / SOFTNESS).exp()).collect();
            let whole: f32 = shares.iter().sum();
            let shared = example
                .sentences
                .iter()
                .zip(&shares)
                .map(|((rows, _), share)| (rows, share / whole));
            for (rows, share) in
                shared.chain([(&example.case, 1.0)]).filter(|&(_, share)| share > 0.02)
            {
                for &(row, value) in rows {
                    let (weight, square) =
                        (&mut self.weights[row][class], &mut self.squares[row][class]);
                    let gradient = share * (error * value + DECAY * *weight);
                    *square += gradient * gradient;
                    *weight -= RATE * gradient / square.sqrt();
                }
            }
        }
    }

    fn sum(&self, rows: &Rows) -> [f32; CLASSES] {
        let add = |sums: [f32; CLASSES], &(row, value): &(usize, f32)| {
            std::array::from_fn(|class| sums[class] + value * self.weights[row][class])
        };
        rows.iter().fold([0.0; CLASSES], add)
    }

    /// The score that each sentence would give the case, for each class that it allows.
    fn sentence_scores(&self, example: &Example) -> Vec<[f32; CLASSES]> {
        let base = self.sum(&example.case);
        let score = |(rows, allows): &(Rows, [bool; CLASSES])| {
            let own = self.sum(rows);
            std::array::from_fn(|class| {
                if allows[class] { base[class] + own[class] } else { f32::NEG_INFINITY }
            })
        };
        example.sentences.iter().map(score).collect()
    }

    pub fn scores(&self, example: &Example) -> [f32; CLASSES] {
        best_scores(&self.sentence_scores(example))
    }

    pub fn into_bytes(mut self, biases: [f32; CLASSES]) -> Vec<u8> {
        (0..CLASSES).for_each(|class| self.weights[treatment::bias_row()][class] += biases[class]);
        let bytes =
            self.weights.iter().flatten().map(|weight| (weight * SCALE).round() as i8 as u8);
        Model::MAGIC.iter().copied().chain(bytes).collect()
    }
}

fn best_scores(sentences: &[[f32; CLASSES]]) -> [f32; CLASSES] {
    std::array::from_fn(|class| {
        sentences.iter().map(|own| own[class]).fold(f32::NEG_INFINITY, f32::max)
    })
}
