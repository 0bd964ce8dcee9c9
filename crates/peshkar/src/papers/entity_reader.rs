//! An entity model in the service of a role classifier: it masks entities, or gives vectors.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use peshkar_baselines::{ClassifierSettings, EntityReader, Matrix, Passage};
use peshkar_document::Entity;
use peshkar_learn::Input;
use xxhash_rust::xxh3::Xxh3;

use crate::model::Kind;
use crate::text::Text;
use crate::{Error, Model, Scheme, Task};

/// The entity model that a recipe names, if it needs one.
pub(super) fn find(settings: &ClassifierSettings) -> Result<Option<Model>, Error> {
    let Some(name) = settings.entity_model() else { return Ok(None) };
    let model = match name {
        "fast" | "default" => Model::embedded(Task::Entities, Scheme::Build, name == "fast")?,
        path => Model::load(path)?,
    };
    model.expect(Task::Entities)?;
    if settings.needs_legal_vectors() && !model.has_encoder() {
        return Err(Error::Setting(format!(
            "legal features need an entity model with an encoder; {name} has none"
        )));
    }
    Ok(Some(model))
}

pub(super) fn boxed(model: Option<Model>) -> Option<Box<dyn EntityReader>> {
    model.map(|model| Box::new(model) as _)
}

fn remembered() -> MutexGuard<'static, BTreeMap<u128, Matrix>> {
    static VECTORS: Mutex<BTreeMap<u128, Matrix>> = Mutex::new(BTreeMap::new());
    VECTORS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn key(model: &Model, passage: &Passage) -> u128 {
    // A model file opens with its checksum.
    let (header, mut hash) = (model.as_bytes().first_chunk::<24>(), Xxh3::new());
    (header, passage).hash(&mut hash);
    hash.digest128()
}

impl EntityReader for Model {
    fn entities(&self, text: &str) -> Vec<Entity> {
        self.labeller().entities(&Text::new(text, &[]))
    }

    fn remember(&self, passage: &Passage) {
        let vectors = self.vectors(passage);
        remembered().insert(key(self, passage), vectors);
    }

    fn vectors(&self, passage: &Passage) -> Matrix {
        if let Some(vectors) = remembered().get(&key(self, passage)) {
            return vectors.clone();
        }
        let Kind::Entities(model) = &*self.kind else { return Matrix::default() };
        let text = Text::new(passage.text, &[]);
        let (mut extractor, mut input) = (model.extractor(&text), Input::default());
        for sentence in &passage.sentences {
            extractor.extract(&text.segments.tokens_in(sentence), &mut input);
            input.end_sequence();
        }
        let means = model.tagger.mean_states(&input);
        Matrix::from_rows(means.first().map_or(0, Vec::len), means)
    }
}
