//! Trains a model by a recipe: perhaps on a teacher's labels first, then on the true ones.

mod augment;
mod entities;
mod gazetteer;
mod names;
mod pretrain;
mod roles;
mod schedule;
mod screen;

use std::ops::ControlFlow;

use peshkar_document::Label;
use peshkar_learn::Calibration;
use peshkar_learn::file::Writer;
pub use pretrain::{Pretraining, pretrain};

use crate::event::{Event, Report};
use crate::explain::Names;
use crate::model::Weights;
use crate::recipe::{Adapting, Phase, Plan, Settings};
use crate::{Dataset, Error, Info, Labelled, Model, Recipe, Scheme, Task, Unit, evaluate};

/// With fewer judgments than this held out, they would teach more than they could calibrate.
const FEWEST_HELD_OUT: usize = 3;
/// With fewer labels than this held out, the calibration of the model being adapted is better.
const FEWEST_TO_RECALIBRATE: usize = 1000;
/// Each AILA role with the BUILD role whose weights it starts from.
const COUNTERPARTS: [(&str, &str); 7] = [
    ("Argument", "ARG_PETITIONER"),
    ("Facts", "FAC"),
    ("Precedent", "PRE_RELIED"),
    ("Ratio of the decision", "ANALYSIS"),
    ("Ruling by Lower Court", "RLC"),
    ("Ruling by Present Court", "RPC"),
    ("Statute", "STA"),
];

/// The choices of one training run.
#[derive(Debug, Clone)]
pub struct Training {
    /// The settings.
    pub recipe: Recipe,
    /// The same seed, data and recipe give the same model.
    pub seed: u64,
    /// A model to adapt, or word vectors from [`pretrain`] to start from.
    pub start: Option<Model>,
    /// Documents labelled by a teacher, to learn from first.
    pub silver: Option<Dataset>,
    /// A checkpoint of an interrupted run with the same choices, to go on from.
    pub resume: Option<Model>,
}

impl Training {
    /// A run by a recipe alone.
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, seed: 0, start: None, silver: None, resume: None }
    }
}

/// Trains a model. `report` hears of progress, and may stop the run.
///
/// ```no_run
/// use peshkar::{Dataset, Recipe, Task, Training};
///
/// let data = Dataset::read(Task::Roles, &["labelled.json"])?;
/// let training = Training::new(Recipe::find(Task::Roles, "fast")?);
/// let model = peshkar::train(&data, &training, |_| std::ops::ControlFlow::Continue(()))?;
/// model.save("roles.model")?;
/// # Ok::<(), peshkar::Error>(())
/// ```
pub fn train(
    data: &Dataset,
    training: &Training,
    mut report: impl FnMut(Event) -> ControlFlow<()>,
) -> Result<Model, Error> {
    let recipe = match &training.recipe.0 {
        Plan::Crf(settings) => settings,
        Plan::PlugIn(method) => {
            if training.start.is_some() || training.silver.is_some() || training.resume.is_some() {
                let cause = "this recipe trains from nothing, on the labelled data alone";
                return Err(Error::Setting(cause.into()));
            }
            return method.train(data, training.seed, &mut report);
        }
    };
    let silver = training.silver.clone().map(Dataset::repaired);
    let mut job = Job::new(data, silver.as_ref(), recipe, training)?;
    let data = &match &training.start {
        Some(start) => data.clone().repaired().completed_by(start),
        None => data.clone().repaired(),
    };
    let (kept, held_out) = data.split((1.0 / recipe.held_out).round().min(1e6) as usize, 1);
    let labels: usize = held_out.documents.iter().map(|one| one.spans(data.task).len()).sum();
    // Judgments that the starting model has learnt would make it look surer than it is.
    let seen = job.start.as_ref().map_or(0, |start| start.count_seen(&held_out));
    let are_useless = labels < FEWEST_TO_RECALIBRATE || 2 * seen > held_out.documents.len();
    let calibrated = job.calibration.is_some() && are_useless;
    if recipe.held_out == 0.0 || held_out.documents.len() < FEWEST_HELD_OUT || calibrated {
        return job.fit(&data.documents, "", &mut report);
    }
    // A checkpoint of the second run already has the calibration that the first one found.
    let refit = recipe.refit && training.silver.is_none();
    let resumed = training.resume.as_ref().filter(|model| model.file.has("calibrated"));
    if let Some(checkpoint) = resumed {
        job.calibration = checkpoint.file.json("calibrated").ok();
    } else {
        job.calibration = None;
        let trial =
            job.fit(&kept.documents, if refit { "trial run: " } else { "" }, &mut report)?;
        let evaluation = evaluate(&held_out, &trial, Unit::Span)?;
        let _ = report(Event::HeldOut(&evaluation.scores));
        job.calibration = Some(Calibration::fit(&evaluation.outcomes()));
        if !refit {
            return job.package(
                &trial.weights,
                &trial.file.json("names").unwrap_or_default(),
                None,
            );
        }
        job.resume = None;
    }
    job.fit(&data.documents, "", &mut report)
}

/// What every stage of one run needs to know.
struct Job<'a> {
    data: &'a Dataset,
    recipe: &'a Settings,
    seed: u64,
    silver: &'a [Labelled],
    labels: Vec<Label>,
    start: Option<Model>,
    resume: Option<&'a Model>,
    /// The passes over the true labels that suit the starting point.
    phase: Phase,
    /// Set when the user's own choice of model already knows the labels.
    adapting: Option<Adapting>,
    calibration: Option<Calibration>,
    fingerprint: String,
}

impl<'a> Job<'a> {
    fn new(
        data: &'a Dataset,
        silver: Option<&'a Dataset>,
        recipe: &'a Settings,
        training: &'a Training,
    ) -> Result<Self, Error> {
        let Training { seed, start, resume, .. } = training;
        let mut labels = data.labels();
        if labels.is_empty() {
            return Err(Error::Data {
                place: "the training data".into(),
                cause: "it has no labels".into(),
            });
        }
        if let Some(model) = start.as_ref().filter(|model| model.info().task.is_some()) {
            model.expect(data.task)?;
            // Corrections seldom use every label, and the model must keep the rest. But a sentence
            // has one role, so roles that are all new take the place of the old.
            let is_shared = model.info().labels.iter().any(|label| labels.contains(label));
            if is_shared || data.task == Task::Entities {
                labels.extend(model.info().labels.iter().cloned());
                labels.sort();
                labels.dedup();
            }
        }
        let start = match start {
            None if recipe.inherit => {
                Some(Model::embedded(data.task, Scheme::Build, recipe.shape().is_none())?)
            }
            given => given.clone(),
        };
        let parent = start.as_ref().filter(|model| model.info().task.is_some());
        let knows_labels = parent.is_some_and(|model| model.info().labels == labels);
        let chosen = training.start.is_some() && silver.is_none();
        let adapting = recipe.adapting.filter(|_| chosen && knows_labels);
        let phase = match parent {
            _ if knows_labels || silver.is_some() && recipe.distilling.epochs > 0 => recipe.tuning,
            Some(_) => recipe.transfer,
            None => recipe.fresh,
        };
        let phase = adapting.map_or(phase, |a| a.phase(a.named_rate, recipe.pace.named_rate));
        let keeps_labels =
            parent.filter(|it| it.info().labels.iter().all(|it| labels.contains(it)));
        let calibration = keeps_labels.and_then(|model| model.file.json("calibration").ok());
        let fingerprint = [data]
            .into_iter()
            .chain(silver)
            .map(Dataset::fingerprint)
            .collect::<Vec<_>>()
            .join("+");
        let job = Self {
            data,
            recipe,
            seed: *seed,
            silver: silver.map_or(&[], |silver| &silver.documents),
            labels,
            start,
            resume: resume.as_ref(),
            phase,
            adapting,
            calibration,
            fingerprint,
        };
        if resume.as_ref().is_some_and(|model| *model.info() != job.info(model.info().rounds_done))
        {
            return Err(Error::Setting(
                "the checkpoint is of other data, another recipe or another seed".into(),
            ));
        }
        Ok(job)
    }

    fn fit(&self, gold: &[Labelled], prefix: &str, report: Report) -> Result<Model, Error> {
        let mut report = |event: Event| match event {
            Event::Progress { stage, done, loss } => {
                report(Event::Progress { stage: &format!("{prefix}{stage}"), done, loss })
            }
            other => report(other),
        };
        match self.data.task {
            Task::Entities => entities::fit(self, gold, &mut report),
            Task::Roles => roles::fit(self, gold, &mut report),
        }
    }

    fn info(&self, rounds_done: Option<usize>) -> Info {
        Info {
            task: Some(self.data.task),
            labels: self.labels.clone(),
            recipe: self.recipe.to_toml(),
            fingerprint: self.fingerprint.clone(),
            documents: self.data.documents.len(),
            seed: self.seed,
            rounds_done,
        }
    }

    /// For each of our labels, its place among a model's, or that of its counterpart.
    fn places_in(&self, labels: &[Label]) -> Vec<Option<usize>> {
        let place = |label: &str| labels.iter().position(|old| old == label);
        let counterpart = |label: &str| place(COUNTERPARTS.iter().find(|it| it.0 == label)?.1);
        self.labels.iter().map(|label| place(label).or_else(|| counterpart(label))).collect()
    }

    fn package(
        &self,
        weights: &Weights,
        names: &Names,
        rounds_done: Option<usize>,
    ) -> Result<Model, Error> {
        let mut file = Writer::default();
        file.json("info", &self.info(rounds_done));
        file.json("names", names);
        file.json(names::WITHOUT_NAMES, &true);
        file.json("calibration", &self.calibration.unwrap_or_default());
        if let Some(calibration) = self.calibration.filter(|_| rounds_done.is_some()) {
            file.json("calibrated", &calibration);
        }
        let mut seen: Vec<u32> = self.data.documents.iter().map(Labelled::text_hash).collect();
        seen.extend(self.start.iter().flat_map(Model::seen));
        seen.sort_unstable();
        seen.dedup();
        file.array("seen", &seen);
        match weights {
            Weights::Entities(model) => model.write(&mut file),
            Weights::Roles(model) => model.write(&mut file),
            Weights::Vectors(table) => table.write(&mut file, "vectors"),
            Weights::PlugIn(_) => unreachable!("other methods write their own files"),
        }
        Model::from_bytes(&file.finish())
    }
}

impl Model {
    /// Begins the file of a model that a [`Method`](crate::Method) trained on `data`.
    pub fn start_file(data: &Dataset, recipe: String, seed: u64) -> Writer {
        let (task, labels, fingerprint) = (Some(data.task), data.labels(), data.fingerprint());
        let documents = data.documents.len();
        let info = Info { task, labels, recipe, fingerprint, documents, seed, rounds_done: None };
        let mut seen: Vec<u32> = data.documents.iter().map(Labelled::text_hash).collect();
        seen.sort_unstable();
        let mut file = Writer::default();
        file.json("info", &info);
        file.array("seen", &seen);
        file
    }

    /// The sorted hashes of the labelled texts that it or its ancestors were trained on.
    fn seen(&self) -> Vec<u32> {
        self.file.array("seen").map(|seen| seen.to_vec()).unwrap_or_default()
    }

    /// How many of some documents it was trained on. Scores on those flatter it.
    pub fn count_seen(&self, data: &Dataset) -> usize {
        let seen = self.seen();
        data.documents
            .iter()
            .filter(|labelled| seen.binary_search(&labelled.text_hash()).is_ok())
            .count()
    }
}
