//! Recipes: every setting of a training run, as TOML.

use std::path::Path;
use std::sync::Arc;

use peshkar_learn::Shape;
use peshkar_learn::train::Pace;
use serde::{Deserialize, Serialize};
use toml::Table;

use crate::data::read_text;
use crate::event::Report;
use crate::{Dataset, Error, Model, Task};

const DEFAULT: &str = include_str!("../recipes/default.toml");
const FAST: &str = include_str!("../recipes/fast.toml");

/// How to train a model for one task.
#[derive(Debug, Clone)]
pub struct Recipe(pub(crate) Plan);

#[derive(Debug, Clone)]
pub(crate) enum Plan {
    Crf(Box<Settings>),
    PlugIn(Arc<dyn Method>),
}

/// Another crate's way of training a model, for `train`, `cross_validate` and `compare`.
pub trait Method: std::fmt::Debug + Send + Sync {
    /// Trains a model. [`Model::start_file`] begins its file.
    fn train(&self, data: &Dataset, seed: u64, report: Report) -> Result<Model, Error>;

    /// Every setting, as TOML.
    fn to_toml(&self) -> String;

    /// Does once the slow work that the folds of a cross-validation would each do.
    fn prepare(&self, _data: &Dataset, _report: Report) -> Result<(), Error> {
        Ok(())
    }

    /// What the user should be told before training by it.
    fn notice(&self) -> Option<String> {
        None
    }

    /// Whether another seed gives another model.
    fn is_random(&self) -> bool {
        true
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.to_toml() == other.to_toml()
    }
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
    /// The names of the built-in recipes. A message about an unknown name ends with them.
    pub const NAMES: &str = "default, fast";

    /// A recipe that trains by another crate's method.
    pub fn plug_in(method: impl Method + 'static) -> Self {
        Self(Plan::PlugIn(Arc::new(method)))
    }

    /// A built-in recipe by name, or else a TOML file by path.
    pub fn find(task: Task, name: &str) -> Result<Self, Error> {
        Self::parse(task, name, &Self::toml_of(name)?)
    }

    /// The text of a built-in recipe, or else of a file.
    pub fn toml_of(name: &str) -> Result<String, Error> {
        match built_in(name) {
            Some(toml) => Ok(toml.into()),
            None if Path::new(name).exists() => read_text(name.as_ref()),
            None => Err(Error::Setting(format!(
                "'{name}' is neither a file nor a built-in recipe: {}",
                Self::NAMES
            ))),
        }
    }

    /// Reads TOML. Its keys stand at the top, or under `[entities]` or `[roles]`, and replace
    /// those of the built-in recipe that `base` names, or of `default`.
    pub fn parse(task: Task, name: &str, toml: &str) -> Result<Self, Error> {
        let read = || {
            let settings: Settings = settings(task, toml)?.try_into().map_err(|e| e.to_string())?;
            settings.check(task).map(|()| Self(Plan::Crf(settings.into())))
        };
        read()
            .map_err(|cause: String| Error::Setting(format!("recipe {name}: {}", cause.trim_end())))
    }

    /// The recipe that a model was trained by.
    pub fn of(model: &Model, task: Task) -> Result<Self, Error> {
        let toml = &model.info().recipe;
        // Today's defaults must not fill in a key that is newer than the model.
        match toml::from_str::<Settings>(toml) {
            Ok(settings) if settings.check(task).is_ok() => Ok(Self(Plan::Crf(settings.into()))),
            _ => Self::parse(task, "of the model", toml),
        }
    }

    /// Every key, as TOML.
    pub fn to_toml(&self) -> String {
        match &self.0 {
            Plan::Crf(settings) => settings.to_toml(),
            Plan::PlugIn(method) => method.to_toml(),
        }
    }

    /// What the user should be told before training by it.
    pub fn notice(&self) -> Option<String> {
        if let Plan::PlugIn(method) = &self.0 { method.notice() } else { None }
    }

    /// Whether another seed gives another model.
    pub fn is_random(&self) -> bool {
        !matches!(&self.0, Plan::PlugIn(method) if !method.is_random())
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
                    format!("base {base} is none of the built-in recipes: {}", Recipe::NAMES)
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

/// Lays a recipe's keys over those of its base. A table of another `kind` replaces the old whole.
pub fn overlay(base: &mut Table, changes: Table) {
    for (key, value) in changes {
        match (base.get_mut(&key), value) {
            (Some(toml::Value::Table(old)), toml::Value::Table(new))
                if new.get("kind").is_none_or(|kind| old.get("kind") == Some(kind)) =>
            {
                overlay(old, new);
            }
            (_, value) => drop(base.insert(key, value)),
        }
    }
}
