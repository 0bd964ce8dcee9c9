//! A trained model: its file, what the file says of its making, and the tagger inside.

use std::path::Path;
use std::sync::Arc;

use peshkar_document::{Label, LabelProfile, Span};
use peshkar_learn::Table;
use peshkar_learn::file::{FileError, Reader, Writer};
use serde::{Deserialize, Serialize};

use crate::entities::EntityModel;
use crate::roles::RoleModel;
use crate::tagger::{EntityTagger, PlugIn, RoleTagger, Tagger};
use crate::text::Text;
use crate::{Error, Scheme, Task};

/// The models that this build holds, each behind a Cargo feature: task, scheme and `fast`.
static EMBEDDED: &[(Task, Scheme, bool, &[u8])] = &[
    #[cfg(feature = "model-entities")]
    (Task::Entities, Scheme::Build, false, peshkar_models_entities::ENTITIES),
    #[cfg(feature = "model-roles")]
    (Task::Roles, Scheme::Build, false, peshkar_models_roles::BUILD),
    #[cfg(feature = "model-aila")]
    (Task::Roles, Scheme::Aila, false, peshkar_models_aila::AILA),
    #[cfg(feature = "model-fast-entities")]
    (Task::Entities, Scheme::Build, true, peshkar_models_fast::ENTITIES),
    #[cfg(feature = "model-fast-roles")]
    (Task::Roles, Scheme::Build, true, peshkar_models_fast::BUILD),
    #[cfg(feature = "model-fast-aila")]
    (Task::Roles, Scheme::Aila, true, peshkar_models_fast::AILA),
];

/// What a model file says of its making.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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

pub(crate) enum Weights {
    Entities(EntityModel),
    Roles(RoleModel),
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    Vectors(Table),
    PlugIn(PlugIn),
}

/// A model, cheap to clone.
#[derive(Clone)]
pub struct Model {
    info: Arc<Info>,
    pub(crate) weights: Arc<Weights>,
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
        Self::open(&path.display().to_string(), Reader::new(&bytes), |_, _| Ok(None))
    }

    /// Reads the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::open("the model", Reader::new(bytes), |_, _| Ok(None))
    }

    /// One of the models in the library. The scheme matters only for roles.
    pub fn embedded(task: Task, scheme: Scheme, fast: bool) -> Result<Self, Error> {
        let wanted = (task, if task == Task::Roles { scheme } else { Scheme::Build }, fast);
        let Some((.., bytes)) = EMBEDDED.iter().find(|it| (it.0, it.1, it.2) == wanted) else {
            let speed = if fast { "-fast" } else { "" };
            let name = if wanted.1 == Scheme::Aila { "aila" } else { task.name() };
            return Err(Error::Setting(format!(
                "this build lacks the model: turn on peshkar's feature `model{speed}-{name}`"
            )));
        };
        let mut model = Self::open("the embedded model", Reader::embedded(bytes), |_, _| Ok(None))?;
        if let (Some(Weights::Entities(own)), false) = (Arc::get_mut(&mut model.weights), fast)
            && let Weights::Entities(linear) = &*Self::embedded(task, scheme, true)?.weights
        {
            own.first_reader = Some(Box::new(linear.clone()));
        }
        Ok(model)
    }

    /// The embedded model that `embedded` or `embedded-fast` names. Stored recipes call them after
    /// the recipes that made them, `default` and `fast`. Any other name gives `None`.
    pub fn named(name: &str, task: Task, scheme: Scheme) -> Option<Result<Self, Error>> {
        let fast = matches!(name, "embedded-fast" | "fast");
        (fast || matches!(name, "embedded" | "default")).then(|| Self::embedded(task, scheme, fast))
    }

    /// A model that runs your own tagger, which gives `labels`. The name enters the analyser's
    /// fingerprint, so change it whenever the tagger's answers change.
    pub fn plug_in(name: &str, labels: Vec<Label>, tagger: PlugIn) -> Result<Self, Error> {
        let task = if matches!(tagger, PlugIn::Roles(_)) { Task::Roles } else { Task::Entities };
        let mut file = Writer::default();
        file.json(
            "info",
            &Info { task: Some(task), labels, recipe: name.into(), ..Info::default() },
        );
        Self::open(name, Reader::new(&file.finish()), |_, _| Ok(Some(tagger)))
    }

    /// Opens a model file whose tagger may be another crate's. `plug_in` gives that tagger, or
    /// `None` for a file that is not its own.
    pub fn open(
        name: &str,
        file: Result<Reader, FileError>,
        plug_in: impl FnOnce(&Reader, &Info) -> Result<Option<PlugIn>, Error>,
    ) -> Result<Self, Error> {
        let damaged = |cause| Error::Model { name: name.to_owned(), cause };
        let file = file.map_err(damaged)?;
        let info: Info = file.json("info").map_err(damaged)?;
        let weights = match (plug_in(&file, &info)?, info.task) {
            (Some(tagger), _) => Ok(Weights::PlugIn(tagger)),
            (_, None) => Table::read(&file, "vectors").map(Weights::Vectors),
            _ if !file.has("tagger") => {
                return Err(Error::Setting(format!(
                    "{name} holds another crate's tagger: open it with that crate, such as \
                     peshkar-papers"
                )));
            }
            (_, Some(Task::Entities)) => {
                EntityModel::read(&file, info.labels.clone()).map(Weights::Entities)
            }
            (_, Some(Task::Roles)) => {
                RoleModel::read(&file, info.labels.clone()).map(Weights::Roles)
            }
        };
        Ok(Self { info: Arc::new(info), weights: Arc::new(weights.map_err(damaged)?), file })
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
    pub fn identity(&self) -> Option<&[u8; 24]> {
        self.as_bytes().first_chunk()
    }

    /// Its labels, recipe and training data.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Fails unless the model labels `task`.
    pub fn expect(&self, task: Task) -> Result<(), Error> {
        if self.info.task == Some(task) { Ok(()) } else { Err(self.not_for(task)) }
    }

    fn not_for(&self, task: Task) -> Error {
        let (needed, actual) = (task.name(), self.info.task.map_or("word vectors", Task::name));
        Error::Setting(format!("a model of {needed} is needed here, but this file holds {actual}"))
    }

    /// Its tagger, if it finds entities.
    pub fn entity_tagger(&self) -> Result<&dyn EntityTagger, Error> {
        match &*self.weights {
            Weights::Entities(model) => Ok(model),
            Weights::PlugIn(PlugIn::Entities(tagger)) => Ok(&**tagger),
            _ => Err(self.not_for(Task::Entities)),
        }
    }

    /// Its tagger, if it gives roles.
    pub fn role_tagger(&self) -> Result<&dyn RoleTagger, Error> {
        match &*self.weights {
            Weights::Roles(model) => Ok(model),
            Weights::PlugIn(PlugIn::Roles(tagger)) => Ok(&**tagger),
            _ => Err(self.not_for(Task::Roles)),
        }
    }

    pub(crate) fn tagger(&self, task: Task) -> Result<&dyn Tagger, Error> {
        Ok(match task {
            Task::Entities => self.entity_tagger()?,
            Task::Roles => self.role_tagger()?,
        })
    }

    /// Whether it has peshkar's own neural encoder.
    pub fn has_encoder(&self) -> bool {
        match &*self.weights {
            Weights::Entities(model) => model.has_encoder(),
            Weights::Roles(model) => model.has_encoder(),
            _ => false,
        }
    }

    /// A vector for each of some sentences: the mean state of an entity model's encoder. Any other
    /// model gives none.
    pub fn sentence_vectors(&self, text: &str, sentences: &[Span]) -> Vec<Vec<f32>> {
        let Weights::Entities(model) = &*self.weights else { return Vec::new() };
        model.mean_states(&Text::new(text, &[]), sentences)
    }

    /// The strongest features for and against a label, and its transitions.
    pub fn profile(&self, label: &str) -> Option<LabelProfile> {
        let index = self.info.labels.iter().position(|known| known == label)?;
        let names = || self.file.json("names").unwrap_or_default();
        match &*self.weights {
            Weights::Entities(model) => Some(model.weights_of(index, &names())),
            Weights::Roles(model) => Some(model.weights_of(index, &names())),
            _ => self.tagger(self.info.task?).ok()?.profile(label),
        }
    }
}
