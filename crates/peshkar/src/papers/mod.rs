//! Models of the papers' recipes, which `peshkar-baselines` holds, inside peshkar's pipeline.

mod entity_reader;
pub(crate) mod train;

use std::sync::Arc;

use peshkar_baselines::{Passage, Reasons, Recipe, SentenceClassifier, System, WindowCrf};
use peshkar_document::{Contribution, Entity, Explanation, Label, LabelProfile, Sentence, Span};
use peshkar_learn::file::{FileError, Reader, Writer};
use peshkar_learn::metrics::NOTHING;

use self::entity_reader::boxed;
use crate::explain::{Ledger, Names, profile};
use crate::features::About;
use crate::labeller::{Labeller, Outline};
use crate::recipe::Method;
use crate::text::Text;
use crate::{Dataset, Error, Info, Model};

/// The section of a model file that holds such a model's weights.
const WEIGHTS: &str = crate::model::BASELINE;
/// The section that holds the whole file of the entity model that a classifier reads through.
const ENTITY_MODEL: &str = "entity-model";

#[derive(Clone)]
pub(crate) enum Baseline {
    Tagger(Arc<WindowCrf>),
    Classifier(Arc<SentenceClassifier>),
}

impl From<peshkar_baselines::Error> for Error {
    fn from(error: peshkar_baselines::Error) -> Self {
        match error {
            peshkar_baselines::Error::Stopped => Self::Stopped,
            other => Self::Baseline(other),
        }
    }
}

impl Baseline {
    pub(crate) fn read(name: &str, file: &Reader, info: &Info) -> Result<Self, Error> {
        let damaged = |cause| Error::Model { name: name.to_owned(), cause };
        let recipe = Recipe::parse(&info.recipe).and_then(Result::ok);
        let recipe = recipe.ok_or_else(|| damaged(FileError::Damaged("bad recipe".into())))?;
        let weights = file.array::<u8>(WEIGHTS).map_err(damaged)?;
        Ok(match &recipe.system {
            System::WindowCrf(settings) => {
                Self::Tagger(WindowCrf::load(settings, &info.labels, &weights)?.into())
            }
            System::SentenceClassifier(settings) => {
                let inner = file
                    .array(ENTITY_MODEL)
                    .ok()
                    .map(|bytes| Model::from_bytes(&bytes))
                    .transpose()?;
                Self::Classifier(
                    SentenceClassifier::load(settings, &info.labels, &weights, boxed(inner))?
                        .into(),
                )
            }
        })
    }
}

impl Labeller for Baseline {
    fn prepare(&self, data: &Dataset) -> Result<(), Error> {
        match self {
            Self::Tagger(tagger) => Ok(tagger.prepare(&train::documents(data))?),
            Self::Classifier(classifier) => Ok(classifier.prepare(&train::documents(data))?),
        }
    }

    fn entities(&self, text: &Text) -> Vec<Entity> {
        let Self::Tagger(tagger) = self else { return Vec::new() };
        tagger.find(text.source)
    }

    fn roles(&self, outline: Outline) -> Vec<(Label, f32)> {
        let Self::Classifier(classifier) = self else { return Vec::new() };
        classifier.label(&Passage { text: outline.text.source, sentences: outline.spans.into() })
    }

    fn explain_entity(&self, text: &Text, entity: &Entity) -> Option<Explanation> {
        let Self::Tagger(tagger) = self else { return None };
        Some(explanation(tagger.explain(text.source, entity)?, &entity.span, &entity.label))
    }

    fn explain_role(&self, outline: Outline, _: usize, sentence: &Sentence) -> Option<Explanation> {
        let Self::Classifier(classifier) = self else { return None };
        let passage = Passage { text: outline.text.source, sentences: vec![sentence.span.clone()] };
        Some(explanation(
            classifier.explain(&passage, &sentence.role)?,
            &sentence.span,
            &sentence.role,
        ))
    }

    fn label_profile(&self, (index, label): (usize, &str), _: &Names) -> Option<LabelProfile> {
        let [features, transitions] = match self {
            Self::Tagger(tagger) => tagger.profile(index),
            Self::Classifier(classifier) => [classifier.profile(index), Vec::new()],
        };
        let names = (0..).zip(features.iter().map(|it| it.feature.clone())).collect();
        Some(profile(label.into(), &names, |id| Some(features[id as usize].weight), transitions))
    }
}

impl Model {
    /// The same weights under a recipe that differs from theirs only in its patterns or
    /// smoothing. Any other recipe gives `None`.
    pub fn with_rules(&self, recipe: &crate::Recipe) -> Option<Result<Self, Error>> {
        let Method::Baseline(recipe) = &recipe.0 else { return None };
        if Recipe::parse(&self.info().recipe)?.ok()?.without_rules() != recipe.without_rules() {
            return None;
        }
        let mut file = Writer::default();
        file.json("info", &Info { recipe: recipe.to_toml(), ..self.info().clone() });
        for name in ["seen", WEIGHTS, ENTITY_MODEL] {
            self.file.array::<u8>(name).iter().for_each(|bytes| file.array(name, bytes));
        }
        Some(Self::from_bytes(&file.finish()))
    }
}

fn explanation(reasons: Reasons, span: &Span, label: &Label) -> Explanation {
    let mut ledger = Ledger::default();
    for Contribution { feature, weight, spans } in reasons.parts {
        ledger.add(About::new(feature, spans), weight);
    }
    ledger.close(span.clone(), label.clone(), reasons.runner_up.unwrap_or(NOTHING.into()))
}
