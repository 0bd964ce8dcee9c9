//! A trained model: its file, what the file says of its making, and the labeller inside.

use std::path::Path;
use std::sync::Arc;

use peshkar_document::{Label, LabelProfile};
use peshkar_learn::Table;
use peshkar_learn::file::{FileError, Reader};
use serde::{Deserialize, Serialize};

use crate::entities::EntityModel;
use crate::labeller::Labeller;
use crate::roles::RoleModel;
use crate::{Error, Scheme};

/// The section that marks a model of one of the papers' recipes.
pub(crate) const BASELINE: &str = "baseline";

/// What a model labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Spans within sentences.
    Entities,
    /// Whole sentences.
    Roles,
}

impl Task {
    /// `entities` or `roles`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Entities => "entities",
            Self::Roles => "roles",
        }
    }
}

impl std::str::FromStr for Task {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = [Self::Entities, Self::Roles].into_iter().find(|task| task.name() == name);
        known.ok_or_else(|| Error::Setting(format!("the task is entities or roles, not '{name}'")))
    }
}

/// What a model file says of its making.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Info {
    /// What it labels; `None` for word vectors.
    pub task: Option<Task>,
    /// The labels that it gives.
    pub labels: Vec<Label>,
    /// Its recipe, as TOML with every key filled in.
    pub recipe: String,
    /// A hash of the texts and labels that it was trained on.
    pub fingerprint: String,
    /// How many documents those were.
    pub documents: usize,
    /// The seed of its training.
    pub seed: u64,
    /// In a checkpoint, how many rounds of training are done.
    pub rounds_done: Option<usize>,
}

pub(crate) enum Kind {
    Entities(EntityModel),
    Roles(RoleModel),
    Vectors(Table),
    #[cfg(feature = "papers")]
    Baseline(crate::papers::Baseline),
}

/// A model, cheap to clone.
#[derive(Clone)]
pub struct Model {
    info: Arc<Info>,
    pub(crate) kind: Arc<Kind>,
    pub(crate) file: Reader,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.info.fmt(formatter)
    }
}

impl Model {
    /// Reads a model file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(Error::io(path))?;
        Self::open(&path.display().to_string(), Reader::new(&bytes))
    }

    /// Reads the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::open("the model", Reader::new(bytes))
    }

    /// One of the models in the library. The scheme matters only for roles.
    pub fn embedded(task: Task, scheme: Scheme, fast: bool) -> Result<Self, Error> {
        let bytes = match (task, scheme, fast) {
            (Task::Entities, _, false) => peshkar_models_entities::ENTITIES,
            (Task::Entities, _, true) => peshkar_models_fast::ENTITIES,
            (Task::Roles, Scheme::Build, false) => peshkar_models_roles::BUILD,
            (Task::Roles, Scheme::Build, true) => peshkar_models_fast::BUILD,
            (Task::Roles, Scheme::Aila, false) => peshkar_models_aila::AILA,
            (Task::Roles, Scheme::Aila, true) => peshkar_models_fast::AILA,
        };
        Self::open("the embedded model", Reader::embedded(bytes))
    }

    fn open(name: &str, file: Result<Reader, FileError>) -> Result<Self, Error> {
        let damaged = |cause| Error::Model { name: name.to_owned(), cause };
        let file = file.map_err(damaged)?;
        let info: Info = file.json("info").map_err(damaged)?;
        let kind = match info.task {
            #[cfg(feature = "papers")]
            _ if file.has(BASELINE) => {
                Ok(Kind::Baseline(crate::papers::Baseline::read(name, &file, &info)?))
            }
            #[cfg(not(feature = "papers"))]
            _ if file.has(BASELINE) => {
                return Err(Error::Setting(format!(
                    "{name} needs a peshkar built with the `papers` feature"
                )));
            }
            Some(Task::Entities) => {
                EntityModel::read(&file, info.labels.clone()).map(Kind::Entities)
            }
            Some(Task::Roles) => RoleModel::read(&file, info.labels.clone()).map(Kind::Roles),
            None => Table::read(&file, "vectors").map(Kind::Vectors),
        };
        Ok(Self { info: Arc::new(info), kind: Arc::new(kind.map_err(damaged)?), file })
    }

    /// Writes the model file. A reader sees the old file or the new one, never a part.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        peshkar_atomic::write(path, self.as_bytes()).map_err(Error::io(path))
    }

    /// The bytes of the model file.
    pub fn as_bytes(&self) -> &[u8] {
        self.file.bytes()
    }

    /// What tells this model from any other: the file's header, which holds its checksum and size.
    pub(crate) fn identity(&self) -> Option<&[u8; 24]> {
        self.as_bytes().first_chunk()
    }

    /// Its labels, recipe and training data.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Fails unless the model labels `task`.
    pub(crate) fn expect(&self, task: Task) -> Result<(), Error> {
        let actual = self.info.task.map_or("word vectors", Task::name);
        let wrong =
            || format!("a model of {} is needed here, but this file holds {actual}", task.name());
        if self.info.task == Some(task) { Ok(()) } else { Err(Error::Setting(wrong())) }
    }

    /// Whether it has a neural encoder.
    pub fn has_encoder(&self) -> bool {
        self.labeller().has_encoder()
    }

    /// The strongest features for and against a label, and its transitions.
    pub fn profile(&self, label: &str) -> Option<LabelProfile> {
        let index = self.info.labels.iter().position(|known| known == label)?;
        self.labeller().label_profile((index, label), &self.file.json("names").unwrap_or_default())
    }

    pub(crate) fn labeller(&self) -> &dyn Labeller {
        match &*self.kind {
            Kind::Entities(model) => model,
            Kind::Roles(model) => model,
            Kind::Vectors(table) => table,
            #[cfg(feature = "papers")]
            Kind::Baseline(model) => model,
        }
    }
}
