//! Two systems on the same documents: repeated seeds, and a paired test by judgment.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;

use serde::Serialize;

use crate::statistics::{Difference, Estimate, paired_test};
use crate::{Dataset, Error, Evaluation, Event, Model, Recipe, Training, Unit};

/// The version of the JSON form of a [`Verdict`].
const VERSION: u32 = 1;

/// Hears what is being run, and how far training has come. Folds may call it side by side.
pub type Progress<'a> = &'a (dyn Fn(&str) + Sync);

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

/// Tells `progress` of a training event, in words.
pub fn relay(progress: Progress, event: Event) -> ControlFlow<()> {
    if let Event::Progress { stage, done, .. } = event {
        progress(&format!("{stage}, {:.0}%", 100.0 * done));
    }
    ControlFlow::Continue(())
}

impl Protocol {
    /// One evaluation for each seed that makes a difference.
    pub fn run(&self, contender: &Contender, progress: Progress) -> Result<Vec<Evaluation>, Error> {
        let recipe = match contender {
            Contender::Model(model) => {
                return Ok(vec![crate::evaluate(&self.data, model, Unit::Span)?]);
            }
            Contender::Recipe(recipe) => recipe,
        };
        let once = |seed| {
            let training = Training { seed, ..Training::new(recipe.clone()) };
            let Some(data) = &self.training else {
                let report = |_, event: Event| relay(progress, event);
                return crate::cross_validate(
                    &self.data,
                    &training,
                    (self.folds, Unit::Span),
                    report,
                );
            };
            let model = crate::train(data, &training, |event| relay(progress, event))?;
            crate::evaluate(&self.data, &model, Unit::Span)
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
    let [micro, macro_average] = gains(&protocol.data, [&runs[0], &runs[1]]);
    Ok(Verdict { version: VERSION, systems: [standing(0), standing(1)], micro, macro_average })
}

/// The gain of the second system's runs over the first's, in micro F1 and in macro F1.
pub fn gains(data: &Dataset, systems: [&[Evaluation]; 2]) -> [Difference; 2] {
    let tallies = tallies(data, systems);
    [micro_f1, macro_f1].map(|score| paired_test(&tallies, score))
}

/// For each judgment and system, and then for each label: twice the right predictions, and the
/// true and predicted items together. The runs of a system are averaged.
fn tallies(data: &Dataset, systems: [&[Evaluation]; 2]) -> Vec<[Vec<f64>; 2]> {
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

fn macro_f1(counts: &[f64]) -> f64 {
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
                micro.to_string(),
                macro_average.to_string()
            )?;
        }
        writeln!(
            out,
            "\n{} against {}, paired by judgment:",
            self.systems[1].name, self.systems[0].name
        )?;
        writeln!(out, "  micro F1 {}\n  macro F1 {}", self.micro, self.macro_average)?;
        writeln!(out, "\nAll intervals are 95%: ± is over seeds, and brackets are over judgments.")
    }
}
