//! A sentence classifier's part of a recipe.

use peshkar_classify::{Method, Mixup, TfidfSettings};
use serde::{Deserialize, Serialize};

use super::smoothing::Smoothing;

/// A classifier's settings. `docs/recipes.md` explains each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassifierSettings {
    #[serde(default)]
    pub(super) mask_entities: bool,
    entity_model: Option<String>,
    pub(super) lemmas: Option<String>,
    pub(super) features: Features,
    pub(super) mixup: Option<Mixup>,
    pub(super) classifier: Method,
    #[serde(default)]
    pub(crate) smoothing: Smoothing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Features {
    Tfidf(TfidfSettings),
    Encoder { name: String },
    Legal {},
}

impl ClassifierSettings {
    pub(crate) fn check(&self) -> Result<(), String> {
        if self.needs_legal_vectors() && (self.mask_entities || self.lemmas.is_some()) {
            return Err("legal features read the text as it stands, so `mask_entities` and `lemmas` must be off".into());
        }
        self.classifier.check(self.mixup.as_ref()).map_err(|error| error.to_string())
    }

    pub(crate) fn is_random(&self) -> bool {
        self.mixup.is_some() || self.classifier.is_random()
    }

    /// The entity model that it needs, if any: an embedded one or a file.
    pub fn entity_model(&self) -> Option<&str> {
        let usual = if self.needs_legal_vectors() { "embedded" } else { "embedded-fast" };
        (self.mask_entities || self.needs_legal_vectors())
            .then(|| self.entity_model.as_deref().unwrap_or(usual))
    }

    /// Whether the entity model must have an encoder.
    pub fn needs_legal_vectors(&self) -> bool {
        self.features == Features::Legal {}
    }
}
