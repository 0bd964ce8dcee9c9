//! Two systems on the same documents: repeated seeds, and a paired test by judgment.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use peshkar::{Dataset, Error, Evaluation, Event, Model, Recipe, Scheme, Training, Unit};
use peshkar_classify::statistics::{Difference, Estimate, paired_test};
use serde::Serialize;

use crate::report::{describe, with_margin};
use crate::{Progress, VERSION};

/// A system to score.
#[derive(Debug, Clone)]
pub enum Contender {
    /// A model, as it stands.
    Model(Model),
    /// A recipe, to be trained first.
    Recipe(Recipe),
}

/// How systems are scored.
#[derive(Debug, Clone)]
pub struct Protocol {
    /// The documents to score.
    pub data: Dataset,
    /// What recipes are trained on. Without it, they are cross-validated on `data`.
    pub training: Option<Dataset>,
    /// The folds of cross-validation.
    pub folds: usize,
    /// How often a recipe that draws on chance is run.
    pub seeds: usize,
}

/// The result of [`compare`].
#[derive(Debug, Clone, Serialize)]
pub struct Verdict {
    version: u32,
    /// The two systems.
    pub systems: [Standing; 2],
    /// The second system's gain in micro F1.
    pub micro: Difference,
    /// Its gain in macro F1.
    #[serde(rename = "macro")]
    pub macro_average: Difference,
}

/// One system's scores.
#[derive(Debug, Clone, Serialize)]
pub struct Standing {
    /// What the caller named it.
    pub name: String,
    /// How many runs the scores are the mean of.
    pub seeds: usize,
    /// Micro F1.
    pub micro: Estimate,
    /// Macro F1.
    #[serde(rename = "macro")]
    pub macro_average: Estimate,
}

impl Contender {
    /// A built-in recipe, a `.toml` file, `embedded` or `embedded-fast` for the models in the
    /// library, or a model file.
    pub fn find(data: &Dataset, name: &str) -> Result<Self, Error> {
        let path = Path::new(name);
        let is_toml =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        match name {
            "embedded" | "embedded-fast" => {
                embedded(data, name == "embedded-fast").map(Self::Model)
            }
            _ if path.is_file() && !is_toml => Model::load(path).map(Self::Model),
            _ => Recipe::find(data.task, name).map(Self::Recipe),
        }
    }

    /// What the user should know before trusting its scores on some data.
    pub fn notice(&self, data: &Dataset) -> Option<String> {
        match self {
            Self::Recipe(recipe) => recipe.notice(),
            Self::Model(model) => {
                let seen = model.count_seen(data);
                (seen > 0).then(|| {
                    format!("it was trained on {seen} of these documents, so its scores flatter it")
                })
            }
        }
    }
}

/// The embedded model whose labels suit the data.
pub(crate) fn embedded(data: &Dataset, fast: bool) -> Result<Model, Error> {
    Model::embedded(data.task, Scheme::of(&data.labels()), fast)
}

pub(crate) fn relay(progress: Progress, event: Event) -> ControlFlow<()> {
    if let Event::Progress { stage, done, .. } = event {
        progress(&format!("{stage}, {:.0}%", 100.0 * done));
    }
    ControlFlow::Continue(())
}

impl Protocol {
    /// One evaluation for each seed that makes a difference.
    pub(crate) fn run(
        &self,
        contender: &Contender,
        progress: Progress,
    ) -> Result<Vec<Evaluation>, Error> {
        let recipe = match contender {
            Contender::Model(model) => {
                return Ok(vec![peshkar::evaluate(&self.data, model, Unit::Span)?]);
            }
            Contender::Recipe(recipe) => recipe,
        };
        let once = |seed| {
            let training = Training { seed, ..Training::new(recipe.clone()) };
            let Some(data) = &self.training else {
                let report = |_, event: Event| relay(progress, event);
                return peshkar::cross_validate(
                    &self.data,
                    &training,
                    (self.folds, Unit::Span),
                    report,
                );
            };
            let model = peshkar::train(data, &training, |event| relay(progress, event))?;
            peshkar::evaluate(&self.data, &model, Unit::Span)
        };
        (0..if recipe.is_random() { self.seeds.max(1) as u64 } else { 1 }).map(once).collect()
    }
}

/// Scores two named systems, and tests the second against the first.
pub fn compare(
    systems: [(&str, &Contender); 2],
    protocol: &Protocol,
    progress: Progress,
) -> Result<Verdict, Error> {
    let run =
        |(name, contender)| protocol.run(contender, &|stage| progress(&format!("{name}: {stage}")));
    let runs = [run(systems[0])?, run(systems[1])?];
    let standing = |side: usize| {
        let estimate = |f1: fn(&Evaluation) -> f64| {
            Estimate::of(&runs[side].iter().map(f1).collect::<Vec<_>>())
        };
        Standing {
            name: systems[side].0.into(),
            seeds: runs[side].len(),
            micro: estimate(|run| run.scores.micro.f1),
            macro_average: estimate(|run| run.scores.macro_average.f1),
        }
    };
    let tallies = tallies(&protocol.data, [&runs[0], &runs[1]]);
    Ok(Verdict {
        version: VERSION,
        systems: [standing(0), standing(1)],
        micro: paired_test(&tallies, micro_f1),
        macro_average: paired_test(&tallies, macro_f1),
    })
}

/// For each judgment and system, and then for each label: twice the right predictions, and the
/// true and predicted items together. The runs of a system are averaged.
pub(crate) fn tallies(data: &Dataset, systems: [&[Evaluation]; 2]) -> Vec<[Vec<f64>; 2]> {
    let mut labels: Vec<&String> =
        systems.iter().copied().flatten().flat_map(|run| run.scores.labels.keys()).collect();
    labels.sort();
    labels.dedup();
    let place = |label: &str| 2 * labels.partition_point(|known| known.as_str() < label);
    let mut judgments = BTreeMap::<u64, [Vec<f64>; 2]>::new();
    for (side, runs) in systems.into_iter().enumerate() {
        for comparison in runs.iter().flat_map(|run| &run.comparisons) {
            let judgment = judgments.entry(data.documents[comparison.document].group);
            let counts =
                &mut judgment.or_insert_with(|| [0, 1].map(|_| vec![0.0; 2 * labels.len()]))[side];
            let gold = comparison.gold.as_ref().map(|gold| &gold.1);
            let predicted = comparison.predicted.as_ref().map(|predicted| &predicted.1);
            for label in gold.into_iter().chain(predicted) {
                counts[place(label)] += f64::from(gold == predicted) / runs.len() as f64;
                counts[place(label) + 1] += 1.0 / runs.len() as f64;
            }
        }
    }
    judgments.into_values().collect()
}

fn micro_f1(counts: &[f64]) -> f64 {
    let sum = |part: usize| counts.chunks(2).map(|label| label[part]).sum::<f64>();
    sum(0) / sum(1).max(f64::MIN_POSITIVE)
}

pub(crate) fn macro_f1(counts: &[f64]) -> f64 {
    let present = counts.chunks(2).filter(|label| label[1] > 0.0);
    present.clone().map(micro_f1).sum::<f64>() / present.count().max(1) as f64
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width =
            self.systems.iter().map(|system| system.name.chars().count()).max().unwrap_or(0);
        writeln!(out, "{:width$}  {:15}  {:15}  runs", "", "micro F1", "macro F1")?;
        for Standing { name, seeds, micro, macro_average } in &self.systems {
            writeln!(
                out,
                "{name:width$}  {:15}  {:15}  {seeds}",
                with_margin(*micro),
                with_margin(*macro_average)
            )?;
        }
        writeln!(
            out,
            "\n{} against {}, paired by judgment:",
            self.systems[1].name, self.systems[0].name
        )?;
        writeln!(
            out,
            "  micro F1 {}\n  macro F1 {}",
            describe(&self.micro),
            describe(&self.macro_average)
        )?;
        writeln!(out, "\nAll intervals are 95%: ± is over seeds, and brackets are over judgments.")
    }
}
