//! Two of CRFsuite's trainers: passive-aggressive, and SGD with an L2 penalty.

use fastrand::Rng;
use peshkar_classify::{add_scaled, vectorised};
use peshkar_learn::Lattice;
use serde::{Deserialize, Serialize};

use super::features::{Layout, Sequence};
use crate::error::{Error, Progress, proceed};

/// A tag this much less likely than the best, in log odds, adds nothing to SGD's gradient.
const BEAM: f32 = 12.0;
/// The sequences on which SGD's first learning rate is chosen.
const CALIBRATION_SAMPLE: usize = 1000;
const STAGE: &str = "training the CRF";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Trainer {
    PassiveAggressive(PassiveAggressive),
    L2Sgd(L2Sgd),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PassiveAggressive {
    epochs: usize,
    /// Stop when the mean cost of a sequence falls below this.
    epsilon: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct L2Sgd {
    epochs: usize,
    pub c2: f64,
}

impl Default for PassiveAggressive {
    fn default() -> Self {
        Self { epochs: 200, epsilon: 1e-6 }
    }
}

impl Default for L2Sgd {
    fn default() -> Self {
        Self { epochs: 100, c2: 1.0 }
    }
}

pub(super) struct Example {
    pub sequence: Sequence,
    pub tags: Vec<usize>,
}

/// Every value's block, and then the transitions.
pub(super) struct Weights {
    layout: Layout,
    pub numbers: Vec<f32>,
    pub moves_start: usize,
}

impl Weights {
    pub fn zeros(layout: Layout, values: usize) -> Self {
        let moves_start = values * layout.block();
        Self {
            layout,
            numbers: vec![0.0; moves_start + (layout.tags + 1) * layout.width()],
            moves_start,
        }
    }

    fn moves(&self) -> &[f32] {
        &self.numbers[self.moves_start..]
    }

    fn scores(&self, sequence: &Sequence, scale: f32) -> Vec<f32> {
        vectorised(
            #[inline(always)]
            || {
                self.layout.scores(
                    sequence,
                    #[inline(always)]
                    |value, sums| {
                        add_scaled(sums, scale, &self.numbers[value as usize * sums.len()..])
                    },
                )
            },
        )
    }

    /// Where the weights of a path's transitions stand among the transitions.
    fn steps(&self, tags: &[usize]) -> impl Iterator<Item = usize> {
        tags.windows(2).map(|pair| pair[0] * self.layout.width() + pair[1])
    }

    fn path_score(&self, scores: &[f32], tags: &[usize], scale: f32) -> f32 {
        let own: f32 =
            scores.chunks(self.layout.width()).zip(tags).map(|(row, &tag)| row[tag]).sum();
        own + scale * self.steps(tags).map(|step| self.moves()[step]).sum::<f32>()
    }

    /// How much more the true path uses each weight than the predicted one does.
    fn difference(
        &self,
        Example { sequence, tags }: &Example,
        predicted: &[usize],
    ) -> Vec<(usize, f32)> {
        let mut uses = Vec::new();
        for (path, sign) in [(tags.as_slice(), 1.0), (predicted, -1.0)] {
            uses.extend(self.steps(path).map(|step| (self.moves_start + step, sign)));
            for position in
                (0..tags.len()).filter(|&position| tags[position] != predicted[position])
            {
                let rows = self.layout.features(sequence, position);
                uses.extend(rows.map(|(value, row, _)| {
                    (value as usize * self.layout.block() + row + path[position], sign)
                }));
            }
        }
        uses.sort_unstable_by_key(|entry| entry.0);
        let merged = uses.chunk_by(|a, b| a.0 == b.0);
        merged.map(|same| (same[0].0, same.iter().map(|entry| entry.1).sum())).collect()
    }

    /// Takes one step up the likelihood of an example, with weights that are `scale` times those
    /// stored. Returns the loss before the step.
    fn ascend(&mut self, example: &Example, scale: f32, gain: f32, lattice: &mut Lattice) -> f64 {
        let (layout, Example { sequence, tags }) = (self.layout, example);
        let (width, margin) = (layout.width(), layout.window * layout.width());
        let (chain, scores) = (layout.chain(self.moves(), scale), self.scores(sequence, scale));
        lattice.build(&chain, &scores, BEAM);
        let loss = lattice.sum(&chain) - f64::from(self.path_score(&scores, tags, scale));

        let (mut rows, mut moves) =
            (vec![0.0; scores.len() + 2 * margin], vec![0.0; self.moves().len()]);
        lattice.add_expected(&chain, -1.0, &mut rows[margin..], &mut moves);
        rows[margin..].chunks_mut(width).zip(tags).for_each(|(row, &tag)| row[tag] += 1.0);
        self.steps(tags).for_each(|step| moves[step] += 1.0);
        let mut shared = vec![0.0; width];
        rows.chunks(width).for_each(|row| add_scaled(&mut shared, 1.0, row));
        vectorised(
            #[inline(always)]
            || {
                for &(position, value) in &sequence.values {
                    let block =
                        &mut self.numbers[value as usize * layout.block()..][..layout.block()];
                    add_scaled(block, gain, &rows[position as usize * width..]);
                }
            },
        );
        for &value in &sequence.landmarks {
            add_scaled(&mut self.numbers[value as usize * layout.block()..], gain, &shared);
        }
        add_scaled(&mut self.numbers[self.moves_start..], gain, &moves);
        loss.max(0.0)
    }
}

impl Trainer {
    pub fn fit(
        &self,
        weights: &mut Weights,
        examples: &[Example],
        seed: u64,
        progress: Progress,
    ) -> Result<(), Error> {
        let (mut order, rng): (Vec<_>, _) = (examples.iter().collect(), &mut Rng::with_seed(seed));
        match self {
            Self::PassiveAggressive(trainer) => trainer.fit(weights, &mut order, rng, progress),
            Self::L2Sgd(trainer) => trainer.fit(weights, &mut order, rng, progress),
        }
    }
}

fn report(
    progress: Progress,
    (epoch, epochs): (usize, usize),
    loss: f64,
    examples: &[&Example],
) -> Result<(), Error> {
    let tokens: usize = examples.iter().map(|example| example.tags.len()).sum();
    proceed(progress(STAGE, (epoch + 1) as f32 / epochs as f32, loss as f32 / tokens as f32))
}

impl PassiveAggressive {
    /// Each wrong path moves the weights just far enough that the true path wins by the root of
    /// the number of wrong tags. The result is the mean of the weights over all steps.
    fn fit(
        &self,
        weights: &mut Weights,
        order: &mut [&Example],
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<(), Error> {
        // Each change times the step at which it came: what the mean lacks of the last weights.
        let mut late = vec![0.0f32; weights.numbers.len()];
        let (mut chain, mut lattice) =
            (weights.layout.chain(weights.moves(), 1.0), Lattice::default());
        let mut step = 1u64;
        for epoch in 0..self.epochs {
            rng.shuffle(order);
            let mut total = 0.0;
            for example in order.iter() {
                let scores = weights.scores(&example.sequence, 1.0);
                lattice.build(&chain, &scores, f32::INFINITY);
                let path = lattice.best_path(&chain);
                let wrong = path.iter().zip(&example.tags).filter(|(a, b)| a != b).count();
                if wrong > 0 {
                    let lead = weights.path_score(&scores, &path, 1.0)
                        - weights.path_score(&scores, &example.tags, 1.0);
                    let cost = lead + (wrong as f32).sqrt();
                    let difference = weights.difference(example, &path);
                    let size = cost
                        / difference.iter().map(|entry| entry.1 * entry.1).sum::<f32>().max(1.0);
                    for (index, count) in difference {
                        weights.numbers[index] += size * count;
                        late[index] += size * count * step as f32;
                    }
                    chain = weights.layout.chain(weights.moves(), 1.0);
                    total += f64::from(cost);
                }
                step += 1;
            }
            report(progress, (epoch, self.epochs), total, order)?;
            if total / (order.len() as f64) < self.epsilon {
                break;
            }
        }
        add_scaled(&mut weights.numbers, -1.0 / step as f32, &late);
        Ok(())
    }
}

impl L2Sgd {
    fn fit(
        &self,
        weights: &mut Weights,
        order: &mut [&Example],
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<(), Error> {
        let penalty = 2.0 * self.c2 / order.len() as f64;
        rng.shuffle(order);
        let mut try_rate = |rate: f64| {
            let sample = &order[..order.len().min(CALIBRATION_SAMPLE)];
            let loss = Self::pass(weights, sample, penalty, &mut (1.0 / (penalty * rate)).max(2.0));
            weights.numbers.fill(0.0);
            (loss, rate)
        };
        let trials = (-6..=2).map(|power| try_rate(0.1 * 2f64.powi(power)));
        let rate = trials.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.1, |trial| trial.1);

        let mut clock = (1.0 / (penalty * rate)).max(2.0);
        for epoch in 0..self.epochs {
            rng.shuffle(order);
            let loss = Self::pass(weights, order, penalty, &mut clock);
            report(progress, (epoch, self.epochs), loss, order)?;
        }
        Ok(())
    }

    /// The rate falls as 1 / `clock`. The penalty shrinks one shared scale, not every weight.
    fn pass(weights: &mut Weights, examples: &[&Example], penalty: f64, clock: &mut f64) -> f64 {
        let (mut scale, mut loss, mut lattice) = (1.0, 0.0, Lattice::default());
        for example in examples {
            let rate = 1.0 / (penalty * *clock);
            scale *= 1.0 - rate * penalty;
            loss += weights.ascend(example, scale as f32, (rate / scale) as f32, &mut lattice);
            *clock += 1.0;
        }
        weights.numbers.iter_mut().for_each(|weight| *weight *= scale as f32);
        loss
    }
}
