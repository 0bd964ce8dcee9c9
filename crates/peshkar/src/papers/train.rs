//! Trains a model by one of the papers' recipes, after a grid search if the recipe has one.

use std::ops::ControlFlow;

use peshkar_baselines::{Lesson, Recipe, SentenceClassifier, System, WindowCrf};
use peshkar_document::Document;
use peshkar_learn::file::Writer;

use super::entity_reader::{self, boxed};
use super::{ENTITY_MODEL, WEIGHTS};
use crate::recipe::Method;
use crate::{Dataset, Error, Event, Info, Labelled, Model, Training, Unit, cross_validate};

type Report<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

pub(super) fn documents(data: &Dataset) -> Vec<&Document> {
    data.documents.iter().map(|labelled| &labelled.document).collect()
}

fn relay(report: Report) -> impl FnMut(&str, f32, f32) -> ControlFlow<()> {
    |stage, done, loss| report(Event::Progress { stage, done, loss })
}

/// Computes sentence vectors before folds that run side by side would each compute them.
pub(crate) fn prepare(data: &Dataset, recipe: &Recipe, report: Report) -> Result<(), Error> {
    let System::SentenceClassifier(settings) = &recipe.system else { return Ok(()) };
    Ok(settings.prepare(
        &documents(data),
        boxed(entity_reader::find(settings)?),
        &mut relay(report),
    )?)
}

pub(crate) fn train(
    data: &Dataset,
    recipe: &Recipe,
    training: &Training,
    report: Report,
) -> Result<Model, Error> {
    if training.start.is_some() || training.silver.is_some() || training.resume.is_some() {
        return Err(Error::Setting(
            "the papers' recipes train from nothing, on the labelled data alone".into(),
        ));
    }
    let recipe = search(data, recipe, training.seed, report)?;
    let (labels, mut file) = (data.labels(), Writer::default());
    let lesson = Lesson { documents: &documents(data), labels: &labels, seed: training.seed };
    let weights = match &recipe.system {
        System::WindowCrf(settings) => {
            let is_checked = |index: usize, span: &_| data.documents[index].is_checked(span);
            WindowCrf::train(settings, &lesson, is_checked, &mut relay(report))?
        }
        System::SentenceClassifier(settings) => {
            let entity_model = entity_reader::find(settings)?;
            entity_model.iter().for_each(|model| file.array(ENTITY_MODEL, model.as_bytes()));
            SentenceClassifier::train(settings, &lesson, boxed(entity_model), &mut relay(report))?
        }
    };
    let info = Info {
        task: Some(data.task),
        labels,
        recipe: recipe.to_toml(),
        fingerprint: data.fingerprint(),
        documents: data.documents.len(),
        seed: training.seed,
        rounds_done: None,
    };
    let mut seen: Vec<u32> = data.documents.iter().map(Labelled::text_hash).collect();
    seen.sort_unstable();
    file.json("info", &info);
    file.array("seen", &seen);
    file.array(WEIGHTS, &weights);
    Model::from_bytes(&file.finish())
}

/// The first point of the recipe's grid with the best micro F1, cross-validated by document.
fn search(data: &Dataset, recipe: &Recipe, seed: u64, report: Report) -> Result<Recipe, Error> {
    let Some(folds) = recipe.search_folds() else { return Ok(recipe.clone()) };
    let candidates = recipe.candidates().map_err(Error::Setting)?;
    let mut best = (f64::MIN, recipe);
    for (index, candidate) in candidates.iter().enumerate() {
        if relay(report)("searching the grid", index as f32 / candidates.len() as f32, f32::NAN)
            .is_break()
        {
            return Err(Error::Stopped);
        }
        let training = Training {
            seed,
            ..Training::new(crate::Recipe(Method::Baseline(candidate.clone().into())))
        };
        let trial =
            cross_validate(data, &training, (folds, Unit::Span), |_, _| ControlFlow::Continue(()))?;
        if trial.scores.micro.f1 > best.0 {
            best = (trial.scores.micro.f1, candidate);
        }
    }
    Ok(best.1.clone())
}
