//! Opens model files: the papers' and, through the core, peshkar's own.

use std::path::Path;
use std::sync::Arc;

use peshkar::{Error, Info, Model, PlugIn, Scheme, Task};
use peshkar_learn::file::{FileError, Reader, Writer};

use crate::crf::WindowCrf;
use crate::recipe::{Recipe, System};
use crate::roles::{Cache, SentenceClassifier};

/// The section of a model file that holds the weights of one of the papers' systems.
pub(crate) const WEIGHTS: &str = "baseline";
/// The section that holds the whole file of the entity model that a classifier reads through.
pub(crate) const ENTITY_MODEL: &str = "entity-model";

/// An [embedded model](Model::named) by name, or else a model file by path.
pub fn find_model(name: &Path, task: Task, scheme: Scheme) -> Result<Model, Error> {
    Model::named(&name.to_string_lossy(), task, scheme).unwrap_or_else(|| load_model(name))
}

/// Reads a model file of any recipe.
pub fn load_model(path: impl AsRef<Path>) -> Result<Model, Error> {
    let path = path.as_ref();
    let bytes = std::fs::read(path).map_err(|cause| Error::Io { path: path.into(), cause })?;
    open(&path.display().to_string(), &bytes, &Arc::default())
}

/// Reads the bytes of a model file of any recipe.
pub fn model_from_bytes(bytes: &[u8]) -> Result<Model, Error> {
    open("the model", bytes, &Arc::default())
}

pub(crate) fn open(name: &str, bytes: &[u8], cache: &Arc<Cache>) -> Result<Model, Error> {
    Model::open(name, Reader::new(bytes), |file, info| {
        let Ok(weights) = file.array::<u8>(WEIGHTS) else { return Ok(None) };
        let recipe = Recipe::parse(&info.recipe).and_then(Result::ok).ok_or_else(|| {
            Error::Model { name: name.into(), cause: FileError::Damaged("bad recipe".into()) }
        })?;
        Ok(Some(match &recipe.system {
            System::WindowCrf(settings) => {
                PlugIn::Entities(Box::new(WindowCrf::load(settings, &info.labels, &weights)?))
            }
            System::SentenceClassifier(settings) => {
                let inner = file.array(ENTITY_MODEL).ok().map(|bytes| open(name, &bytes, cache));
                let reader = settings.reader(inner.transpose()?, cache)?;
                let classifier = SentenceClassifier::load(settings, &info.labels, &weights, reader);
                PlugIn::Roles(Box::new(classifier?))
            }
        }))
    })
}

/// The same weights under a recipe that differs from theirs only in its patterns or smoothing.
/// Any other recipe gives `None`.
pub fn with_rules(model: &Model, recipe: &peshkar::Recipe) -> Option<Result<Model, Error>> {
    let [old, new] =
        [&model.info().recipe, &recipe.to_toml()].map(|toml| Recipe::parse(toml)?.ok());
    if old?.without_rules() != new?.without_rules() {
        return None;
    }
    let (old, mut file) = (Reader::new(model.as_bytes()).ok()?, Writer::default());
    file.json("info", &Info { recipe: recipe.to_toml(), ..model.info().clone() });
    for name in ["seen", WEIGHTS, ENTITY_MODEL] {
        old.array::<u8>(name).iter().for_each(|bytes| file.array(name, bytes));
    }
    Some(model_from_bytes(&file.finish()))
}
