//! Feeds documents to a trainer: which features get rows, in what order and at what speed.

use std::time::{Duration, Instant};

use fastrand::Rng;
use peshkar_learn::train::{Batch, Pace, Trainer};
use peshkar_learn::{Bags, Table, Tagger};
use rustc_hash::FxHashMap;

use super::{Event, Job, Report};
use crate::model::Weights;
use crate::{Error, Labelled, Model};

/// The bytes of text in a round. Its sequences are shuffled together.
const ROUND: usize = 1 << 20;
/// The bytes of a teacher's text whose features are counted.
const COUNTED: usize = 48 << 20;
/// Little data is still cut into this many batches.
const FEWEST_BATCHES: usize = 16;
const WARM_UP: f32 = 0.03;
/// Training starts with this many times the named features that it ends with.
const SPARE_FEATURES: usize = 8;
/// Inherited features are all kept, and joined by one new one for this many that the recipe allows.
const GROWTH: usize = 10;
const PRUNE_AT: f32 = 0.55;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

/// A document by its place among the true labels or among a teacher's.
#[derive(Debug, Clone, Copy)]
pub(super) enum Source {
    Gold(usize),
    Silver(usize),
}

/// Turns a document into sequences, one to a [`Batch`]. With a generator, it varies them.
pub(super) type Prepare<'a> = &'a dyn Fn(Source, Option<&mut Rng>) -> Vec<Batch>;

/// Passes over some documents, at a speed that falls to nothing.
pub(super) struct Schedule {
    pub(super) name: String,
    pub(super) sources: Vec<Source>,
    pub(super) epochs: usize,
    pub(super) speed: f32,
    pub(super) batch: usize,
    pub(super) pace: Pace,
}

/// The training of one tagger.
pub(super) struct TrainingLoop<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) gold: &'a [Labelled],
    pub(super) prepare: Prepare<'a>,
    /// The tagger to start from, with its state for each of ours.
    pub(super) parent: Option<(&'a Tagger, Vec<Option<usize>>)>,
    /// How many named features it ends with.
    pub(super) most_named: usize,
}

impl TrainingLoop<'_> {
    fn size(&self, source: Source) -> usize {
        self.job.document(self.gold, source).document.text.len() + 1
    }

    /// Whether the parent knows some of our labels, and all the named features that it hands down
    /// must be kept. A teacher's labels are enough to choose features afresh.
    fn is_adapting(&self) -> bool {
        self.job.silver.is_empty()
            && self.parent.as_ref().is_some_and(|parent| parent.1.iter().any(Option::is_some))
    }

    /// Gives `trainer` its parent's weights, and rows for the features of `sources`.
    pub(super) fn admit_features(&self, trainer: &mut Trainer, sources: &[Source]) {
        let recipe = self.job.recipe;
        if let Some((tagger, states)) = &self.parent {
            trainer.inherit(tagger, states);
        }
        let silver = sources.iter().filter(|source| matches!(source, Source::Silver(_)));
        let stride = silver.map(|&source| self.size(source)).sum::<usize>() / COUNTED + 1;
        let (mut named, mut embedded) = (Counts::default(), Counts::default());
        for (at, &source) in sources.iter().enumerate() {
            let weight = match source {
                Source::Gold(_) => 3,
                Source::Silver(_) if at % stride == 0 => 1,
                Source::Silver(_) => continue,
            };
            for sequence in (self.prepare)(source, None) {
                named.add(&sequence.input.named, weight);
                embedded.add(&sequence.input.embedded, weight);
            }
        }
        let mut ids = named.commonest(2, self.most_named * SPARE_FEATURES);
        if let Some((tagger, _)) = self.parent.as_ref().filter(|_| self.is_adapting()) {
            ids.retain(|&id| tagger.named.row(id).is_none());
            ids.truncate(self.most_named / GROWTH);
        }
        trainer.admit_named(&ids);
        // Words seen once get no row, so that the encoder learns what to make of unknown ones.
        let mut ids = embedded.commonest(4, recipe.most_embedded);
        let fits = |tagger: &Tagger| {
            tagger.shape().zip(recipe.shape()).is_some_and(|(theirs, ours)| theirs.fits_in(ours))
        };
        if !self.job.silver.is_empty() {
            trainer.retain_embedded(&ids);
        } else if let Some((tagger, _)) = self.parent.as_ref().filter(|parent| fits(parent.0)) {
            ids.retain(|&id| !tagger.embeds(id));
            ids.truncate(recipe.most_embedded / GROWTH);
        }
        let vectors = self.job.vectors();
        let room = recipe.most_embedded - ids.len();
        ids.extend(vectors.into_iter().flat_map(Table::rows).map(|row| row.0).take(room));
        trainer.admit_embedded(&ids, vectors);
    }

    /// Runs schedules one after another. `package` makes a checkpoint of a tagger.
    pub(super) fn run(
        &self,
        trainer: &mut Trainer,
        schedules: &[Schedule],
        package: Option<&dyn Fn(Tagger, usize) -> Result<Model, Error>>,
        report: Report,
    ) -> Result<Tagger, Error> {
        let resumed = package.and(self.job.resume).and_then(|model| model.info().rounds_done);
        let mut pruned = self.is_adapting() && resumed.is_none();
        let (mut rounds_done, mut saved) = (0, Instant::now());
        for schedule in schedules {
            let rounds = self.rounds(schedule);
            let total = rounds.iter().map(|round| round.1).sum::<usize>() as f32;
            let mut passed = 0.0;
            for (sources, size) in &rounds {
                let (from, share) = (passed / total, *size as f32 / total);
                passed += *size as f32;
                rounds_done += 1;
                if rounds_done <= resumed.unwrap_or(0) {
                    continue;
                }
                let mut random = Rng::with_seed(self.job.seed ^ ((rounds_done as u64) << 32));
                let sequences =
                    sources.iter().flat_map(|&s| (self.prepare)(s, Some(&mut random))).collect();
                let batches = batches(sequences, schedule.batch, &mut random);
                let (mut loss, mut positions) = (0.0, 0);
                for (at, batch) in batches.iter().enumerate() {
                    let done = from + share * (at as f32 + 0.5) / batches.len() as f32;
                    if !pruned && done >= PRUNE_AT {
                        trainer.prune_named(self.most_named);
                        pruned = true;
                    }
                    let speed = schedule.speed * (done / WARM_UP).min(1.0 - done);
                    loss += trainer.step(batch, &schedule.pace, speed);
                    positions += batch.input.positions();
                }
                let loss = (loss / positions.max(1) as f64) as f32;
                if !loss.is_finite() {
                    return Err(Error::Setting(
                        "training diverged; lower the recipe's rates".into(),
                    ));
                }
                let progress =
                    Event::Progress { stage: &schedule.name, done: passed / total, loss };
                let stopped = report(progress).is_break();
                let due = stopped || saved.elapsed() >= CHECKPOINT_EVERY;
                if let Some(package) = package.filter(|_| due) {
                    let _ = report(Event::Checkpoint(&package(trainer.tagger(), rounds_done)?));
                    saved = Instant::now();
                }
                if stopped {
                    return Err(Error::Stopped);
                }
            }
        }
        Ok(trainer.tagger())
    }

    /// Each round's documents, and their bytes.
    fn rounds(&self, schedule: &Schedule) -> Vec<(Vec<Source>, usize)> {
        let (mut random, mut sources) = (Rng::with_seed(self.job.seed), schedule.sources.clone());
        let mut rounds: Vec<(Vec<Source>, usize)> = Vec::new();
        for _ in 0..schedule.epochs {
            random.shuffle(&mut sources);
            for (at, &source) in sources.iter().enumerate() {
                match rounds.last_mut().filter(|round| at > 0 && round.1 < ROUND) {
                    Some(round) => {
                        round.0.push(source);
                        round.1 += self.size(source);
                    }
                    None => rounds.push((vec![source], self.size(source))),
                }
            }
        }
        rounds
    }
}

impl<'a> Job<'a> {
    pub(super) fn document(&self, gold: &'a [Labelled], source: Source) -> &'a Labelled {
        match source {
            Source::Gold(at) => &gold[at],
            Source::Silver(at) => &self.silver[at],
        }
    }

    pub(super) fn sources(&self, gold: &[Labelled]) -> Vec<Source> {
        (0..gold.len())
            .map(Source::Gold)
            .chain((0..self.silver.len()).map(Source::Silver))
            .collect()
    }

    /// The teacher's labels with the true ones mixed in, if there is a teacher; then the true ones.
    pub(super) fn schedules(&self, gold: &[Labelled]) -> Vec<Schedule> {
        let (recipe, own) = (self.recipe, (0..gold.len()).map(Source::Gold));
        let mixed = own.clone().cycle().take(gold.len() * recipe.distilling.mixed);
        let distilling = Schedule {
            name: "learning from the teacher".into(),
            sources: (0..self.silver.len()).map(Source::Silver).chain(mixed).collect(),
            epochs: if self.silver.is_empty() { 0 } else { recipe.distilling.epochs },
            speed: 1.0,
            batch: recipe.distilling.batch,
            // So much data needs little noise to keep a model from learning it by heart.
            pace: Pace {
                embedding_dropout: recipe.pace.embedding_dropout / 2.0,
                layer_dropout: recipe.pace.layer_dropout / 4.0,
                ..recipe.pace
            },
        };
        let own = Schedule {
            name: "learning from the labels".into(),
            sources: own.collect(),
            epochs: self.phase.epochs,
            speed: self.phase.speed,
            batch: recipe.batch,
            pace: recipe.pace,
        };
        vec![distilling, own]
    }

    /// The model whose weights training takes over.
    pub(super) fn parent(&self) -> Option<&Weights> {
        self.resume.or(self.start.as_ref()).map(|model| &*model.weights)
    }

    fn vectors(&self) -> Option<&Table> {
        match self.start.as_ref().map(|model| &*model.weights) {
            Some(Weights::Vectors(table)) => Some(table),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Counts(pub(super) FxHashMap<u32, u32>);

impl Counts {
    fn add(&mut self, bags: &Bags, weight: u32) {
        bags.features().iter().for_each(|feature| *self.0.entry(feature.id).or_default() += weight);
    }

    pub(super) fn commonest(&self, at_least: u32, most: usize) -> Vec<u32> {
        let mut counted: Vec<_> = self.0.iter().filter(|(_, count)| **count >= at_least).collect();
        counted.sort_unstable_by_key(|&(id, count)| (std::cmp::Reverse(count), id));
        counted.into_iter().take(most).map(|(id, _)| *id).collect()
    }
}

/// Joins sequences of roughly equal length, which the encoder steps through faster.
fn batches(sequences: Vec<Batch>, size: usize, random: &mut Rng) -> Vec<Batch> {
    let total: usize = sequences.iter().map(|sequence| sequence.input.positions()).sum();
    let size = size.min(total / FEWEST_BATCHES).max(1);
    let key = |sequence: Batch| {
        (sequence.input.positions() as f32 * (1.0 + 2.0 * random.f32()), sequence)
    };
    let mut sequences: Vec<_> = sequences.into_iter().map(key).collect();
    sequences.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut batches: Vec<Batch> = Vec::new();
    for (_, sequence) in sequences {
        match batches.last_mut().filter(|batch| batch.input.positions() < size) {
            Some(batch) => {
                batch.input.append(&sequence.input);
                batch.targets.append(&sequence.targets);
            }
            None => batches.push(sequence),
        }
    }
    random.shuffle(&mut batches);
    batches
}
