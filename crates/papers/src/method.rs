//! Finds the papers' recipes, and trains by one, after a grid search if it has one.

use std::ops::ControlFlow;
use std::sync::Arc;

use peshkar::{
    Dataset, Document, Error, Event, Method, Model, Report, Scheme, Task, Training, Unit,
};

use crate::crf::WindowCrf;
use crate::error::proceed;
use crate::model::{self, ENTITY_MODEL, WEIGHTS};
use crate::recipe::{Recipe, System};
use crate::roles::{Cache, ClassifierSettings, SentenceClassifier};

/// A built-in recipe by name, the papers' or peshkar's own, or else a TOML file by path.
pub fn find_recipe(task: Task, name: &str) -> Result<peshkar::Recipe, Error> {
    let toml = Recipe::built_in(name).map_or_else(|| peshkar::Recipe::toml_of(name), Ok);
    parse_recipe(task, name, &toml.map_err(with_our_names)?)
}

/// Reads a recipe's TOML, whichever system it is for.
pub fn parse_recipe(task: Task, name: &str, toml: &str) -> Result<peshkar::Recipe, Error> {
    let wrong = |cause: &str| Err(Error::Setting(format!("recipe {name}: {}", cause.trim_end())));
    match Recipe::parse(toml) {
        None => peshkar::Recipe::parse(task, name, toml).map_err(with_our_names),
        Some(Err(cause)) => wrong(&cause),
        Some(Ok(recipe)) if recipe.task() != task => {
            wrong(&format!("it is for {}, not {}", recipe.task().name(), task.name()))
        }
        Some(Ok(recipe)) => Ok(peshkar::Recipe::plug_in(Paper { recipe, cache: Arc::default() })),
    }
}

/// The recipe that a model was trained by.
pub fn recipe_of(model: &Model, task: Task) -> Result<peshkar::Recipe, Error> {
    peshkar::Recipe::of(model, task)
        .or_else(|_| parse_recipe(task, "of the model", &model.info().recipe))
}

fn with_our_names(error: Error) -> Error {
    match error {
        Error::Setting(cause) if cause.ends_with(peshkar::Recipe::NAMES) => {
            Error::Setting(format!("{cause}, {}", Recipe::NAMES))
        }
        other => other,
    }
}

/// A recipe, with the sentence vectors that its folds, seeds and grid share.
#[derive(Debug)]
struct Paper {
    recipe: Recipe,
    cache: Arc<Cache>,
}

impl Method for Paper {
    fn train(&self, data: &Dataset, seed: u64, report: Report) -> Result<Model, Error> {
        let recipe = self.search(data, seed, report)?;
        let mut file = Model::start_file(data, recipe.to_toml(), seed);
        let weights = match &recipe.system {
            System::WindowCrf(settings) => {
                WindowCrf::train(settings, data, seed, &mut relay(report))?
            }
            System::SentenceClassifier(settings) => {
                let entity_model = entity_model(settings)?;
                entity_model.iter().for_each(|model| file.array(ENTITY_MODEL, model.as_bytes()));
                let reader = settings.reader(entity_model, &self.cache)?;
                reader.prepare(&documents(data), &mut relay(report))?;
                SentenceClassifier::train(settings, &reader, data, seed, &mut relay(report))?
            }
        };
        file.array(WEIGHTS, &weights);
        model::open("the model", &file.finish(), &self.cache)
    }

    fn prepare(&self, data: &Dataset, report: Report) -> Result<(), Error> {
        let System::SentenceClassifier(settings) = &self.recipe.system else { return Ok(()) };
        let reader = settings.reader(entity_model(settings)?, &self.cache)?;
        Ok(reader.prepare(&documents(data), &mut relay(report))?)
    }

    fn to_toml(&self) -> String {
        self.recipe.to_toml()
    }

    fn notice(&self) -> Option<String> {
        let System::WindowCrf(settings) = &self.recipe.system else { return None };
        settings.notice()
    }

    fn is_random(&self) -> bool {
        !matches!(&self.recipe.system, System::SentenceClassifier(it) if !it.is_random())
    }
}

impl Paper {
    /// The first point of the recipe's grid with the best micro F1, cross-validated by document.
    fn search(&self, data: &Dataset, seed: u64, report: Report) -> Result<Recipe, Error> {
        let Some(folds) = self.recipe.search_folds() else { return Ok(self.recipe.clone()) };
        let candidates = self.recipe.candidates().map_err(Error::Setting)?;
        let mut best = (f64::MIN, &self.recipe);
        for (index, candidate) in candidates.iter().enumerate() {
            let done = index as f32 / candidates.len() as f32;
            proceed(relay(report)("searching the grid", done, f32::NAN))?;
            let method = Self { recipe: candidate.clone(), cache: self.cache.clone() };
            let training = Training { seed, ..Training::new(peshkar::Recipe::plug_in(method)) };
            let go_on = |_, _: Event| ControlFlow::Continue(());
            let trial = peshkar::cross_validate(data, &training, (folds, Unit::Span), go_on)?;
            if trial.scores.micro.f1 > best.0 {
                best = (trial.scores.micro.f1, candidate);
            }
        }
        Ok(best.1.clone())
    }
}

/// The entity model that a recipe names, if it needs one.
fn entity_model(settings: &ClassifierSettings) -> Result<Option<Model>, Error> {
    let Some(name) = settings.entity_model() else { return Ok(None) };
    let model = model::find_model(name.as_ref(), Task::Entities, Scheme::Build)?;
    model.expect(Task::Entities)?;
    if settings.needs_legal_vectors() && !model.has_encoder() {
        return Err(Error::Setting(format!(
            "legal features need an entity model with an encoder; {name} has none"
        )));
    }
    Ok(Some(model))
}

fn documents(data: &Dataset) -> Vec<&Document> {
    data.documents.iter().map(|labelled| &labelled.document).collect()
}

fn relay(report: Report) -> impl FnMut(&str, f32, f32) -> ControlFlow<()> {
    |stage, done, loss| report(Event::Progress { stage, done, loss })
}
