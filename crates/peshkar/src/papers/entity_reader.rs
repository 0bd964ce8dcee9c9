//! An entity model in the service of a role classifier: it masks entities, or gives vectors.

use peshkar_baselines::{ClassifierSettings, EntityReader, Matrix, Passage};
use peshkar_document::Entity;
use peshkar_learn::Input;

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

impl EntityReader for Model {
    fn entities(&self, text: &str) -> Vec<Entity> {
        self.find_entities(&Text::new(text, &[]))
    }

    fn vectors(&self, passage: &Passage) -> Matrix {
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
