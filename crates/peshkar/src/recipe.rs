//! Recipes: every setting of a training run, as TOML.

use std::path::Path;

use peshkar_learn::Shape;
use peshkar_learn::train::Pace;
use serde::{Deserialize, Serialize};
use toml::Table;

use crate::data::read_text;
use crate::{Error, Model, Task};

const DEFAULT: &str = include_str!("../recipes/default.toml");
const FAST: &str = include_str!("../recipes/fast.toml");

/// How to train a model for one task.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe(pub(crate) Method);

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Method {
    Tagger(Box<Settings>),
    #[cfg(feature = "papers")]
    Baseline(Box<peshkar_baselines::Recipe>),
}

/// The settings of peshkar's own CRF. `recipes/default.toml` explains each key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) inherit: bool,
    encoder: Encoder,
    pub(crate) most_named: usize,
    pub(crate) most_embedded: usize,
    pub(crate) batch: usize,
    pub(crate) held_out: f32,
    pub(crate) refit: bool,
    pub(crate) swap: f32,
    pub(crate) flatten: f32,
    pub(crate) stack: bool,
    pub(crate) resplit: f32,
    pub(crate) rare_boost: f32,
    pub(crate) fresh: Phase,
    pub(crate) transfer: Phase,
    pub(crate) tuning: Phase,
    pub(crate) adapting: Option<Adapting>,
    pub(crate) distilling: Distilling,
    pub(crate) pace: Pace,
    pub(crate) guesser: Option<Guesser>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "false, or a table with width and hidden")]
enum Encoder {
    Without(bool),
    With(Shape),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Phase {
    pub(crate) epochs: usize,
    pub(crate) speed: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Adapting {
    pub(crate) epochs: usize,
    pub(crate) named_rate: f32,
    #[serde(default)]
    pub(crate) guesser_rate: f32,
    #[serde(default)]
    pub(crate) keep_above: f32,
}

impl Adapting {
    /// The phase that slows a recipe's `full_rate` to `rate`.
    pub(crate) fn phase(self, rate: f32, full_rate: f32) -> Phase {
        Phase { epochs: self.epochs, speed: (rate / full_rate).min(1.0) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Distilling {
    pub(crate) epochs: usize,
    pub(crate) mixed: usize,
    pub(crate) batch: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Guesser {
    pub(crate) epochs: usize,
    pub(crate) rate: f32,
    pub(crate) dropout: f32,
}

impl Recipe {
    /// A built-in recipe by name, or else a TOML file by path.
    pub fn find(task: Task, name: &str) -> Result<Self, Error> {
        #[cfg(feature = "papers")]
        if let Some(toml) = peshkar_baselines::Recipe::built_in(name) {
            return Self::parse(task, name, &toml);
        }
        match built_in(name) {
            Some(toml) => Self::parse(task, name, toml),
            None if Path::new(name).exists() => Self::parse(task, name, &read_text(name.as_ref())?),
            None => Err(Error::Setting(format!(
                "'{name}' is neither a file nor a built-in recipe: {}",
                names()
            ))),
        }
    }

    /// Reads TOML. Its keys stand at the top, or under `[entities]` or `[roles]`, and replace
    /// those of the built-in recipe that `base` names, or of `default`.
    pub fn parse(task: Task, name: &str, toml: &str) -> Result<Self, Error> {
        let read = || {
            #[cfg(feature = "papers")]
            if let Some(recipe) = peshkar_baselines::Recipe::parse(toml) {
                let recipe = recipe?;
                return match recipe.task() {
                    own if own == task.name() => Ok(Self(Method::Baseline(recipe.into()))),
                    own => Err(format!("it is for {own}, not {}", task.name())),
                };
            }
            let settings: Settings = settings(task, toml)?.try_into().map_err(|e| e.to_string())?;
            settings.check(task).map(|()| Self(Method::Tagger(settings.into())))
        };
        read()
            .map_err(|cause: String| Error::Setting(format!("recipe {name}: {}", cause.trim_end())))
    }

    /// The recipe that a model was trained by.
    pub fn of(model: &Model, task: Task) -> Result<Self, Error> {
        let toml = &model.info().recipe;
        // Today's defaults must not fill in a key that is newer than the model.
        match toml::from_str::<Settings>(toml) {
            Ok(settings) if settings.check(task).is_ok() => {
                Ok(Self(Method::Tagger(settings.into())))
            }
            _ => Self::parse(task, "of the model", toml),
        }
    }

    /// Every key, as TOML.
    pub fn to_toml(&self) -> String {
        match &self.0 {
            Method::Tagger(settings) => settings.to_toml(),
            #[cfg(feature = "papers")]
            Method::Baseline(recipe) => recipe.to_toml(),
        }
    }

    /// What the user should be told before training by it.
    pub fn notice(&self) -> Option<String> {
        match &self.0 {
            Method::Tagger(_) => None,
            #[cfg(feature = "papers")]
            Method::Baseline(recipe) => recipe.notice(),
        }
    }

    /// Whether another seed gives another model.
    pub fn is_random(&self) -> bool {
        match &self.0 {
            Method::Tagger(_) => true,
            #[cfg(feature = "papers")]
            Method::Baseline(recipe) => recipe.is_random(),
        }
    }
}

impl Settings {
    pub(crate) fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recipe is a table of plain values")
    }

    pub(crate) fn shape(&self) -> Option<Shape> {
        match self.encoder {
            Encoder::With(shape) => Some(shape),
            Encoder::Without(_) => None,
        }
    }

    fn check(&self, task: Task) -> Result<(), String> {
        let Pace { named_dropout, embedding_dropout, layer_dropout, .. } = self.pace;
        let guesser_dropout = self.guesser.map_or(0.0, |guesser| guesser.dropout);
        let dropouts = [named_dropout, embedding_dropout, layer_dropout, guesser_dropout];
        let rules = [
            (
                self.encoder != Encoder::Without(true),
                "encoder is false, or a table with width and hidden",
            ),
            (
                self.shape().is_none_or(Shape::is_valid),
                "an encoder's sizes are multiples of 16, up to 1024, and its depth is 1 to 4",
            ),
            (self.batch > 0 && self.distilling.batch > 0, "a batch is at least 1"),
            ((0.0..=0.5).contains(&self.held_out), "held_out is from 0 to 0.5"),
            (
                dropouts.iter().all(|share| (0.0..1.0).contains(share)),
                "a dropout is from 0 to below 1",
            ),
            (!self.stack || task == Task::Roles, "only roles can be stacked"),
        ];
        rules.iter().find(|rule| !rule.0).map_or(Ok(()), |rule| Err(rule.1.into()))
    }
}

fn names() -> String {
    let own = ["default", "fast"].into_iter();
    #[cfg(feature = "papers")]
    let own = own.chain([peshkar_baselines::Recipe::NAMES]);
    own.collect::<Vec<_>>().join(", ")
}

fn built_in(name: &str) -> Option<&'static str> {
    [("default", DEFAULT), ("fast", FAST)].iter().find(|known| known.0 == name).map(|known| known.1)
}

/// The keys of one task, laid over those of the recipe's base.
fn settings(task: Task, toml: &str) -> Result<Table, String> {
    let mut own: Table = toml.parse().map_err(|error: toml::de::Error| error.to_string())?;
    let mut all = match own.remove("base") {
        None if toml == DEFAULT => Table::new(),
        None => settings(task, DEFAULT)?,
        Some(base) => {
            let known = base.as_str().and_then(built_in);
            settings(
                task,
                known.ok_or_else(|| {
                    format!("base {base} is none of the built-in recipes: {}", names())
                })?,
            )?
        }
    };
    let [entities, roles] = [Task::Entities, Task::Roles].map(|task| own.remove(task.name()));
    overlay(&mut all, own);
    if let Some(toml::Value::Table(own)) = if task == Task::Entities { entities } else { roles } {
        overlay(&mut all, own);
    }
    Ok(all)
}

fn overlay(base: &mut Table, changes: Table) {
    for (key, value) in changes {
        match (base.get_mut(&key), value) {
            (Some(toml::Value::Table(inner)), toml::Value::Table(changes)) => {
                overlay(inner, changes)
            }
            (_, value) => drop(base.insert(key, value)),
        }
    }
}
