//! The systems of two papers, as parts that a [`Recipe`] combines.
//!
//! - Bosch, Loo, Estève and Minard (2023), *UO-LouTAL at SemEval-2023 Task 6*: the [`WindowCrf`]
//!   with its patterns, and two [`SentenceClassifier`]s with masking and smoothing.
//! - De Lima, Boughanem, Aranha, Dkaki and Moreno (2022), *Exploring SBERT and Mixup Data
//!   Augmentation in Rhetorical Role Labeling*: nine more classifiers, and mixup.
//!
//! The `peshkar` crate trains, scores and runs them as it does its own models.

mod conllu;
mod crf;
mod recipe;
mod roles;
mod token;

use std::ops::ControlFlow;

pub use crf::{CrfSettings, WindowCrf};
pub use peshkar_classify::Matrix;
use peshkar_document::{Contribution, Document, Label};
pub use recipe::{Recipe, System};
pub use roles::{ClassifierSettings, EntityReader, Passage, SentenceClassifier};

/// What can go wrong in training or loading.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A CoNLL-U file is unreadable or lacks a text.
    #[error("{path}: {cause}")]
    Conllu {
        /// The file.
        path: String,
        /// What is wrong.
        cause: String,
    },
    /// A sentence encoder could not be had.
    #[error(transparent)]
    Encoder(#[from] peshkar_classify::encoder::EncoderError),
    /// The encoder's files are not those that the model was trained with.
    #[error("the encoder {0} has changed since this model was trained; train it again")]
    EncoderChanged(String),
    /// A classifier could not be fitted.
    #[error(transparent)]
    Fit(#[from] peshkar_classify::FitError),
    /// Stored weights could not be decoded.
    #[error("the model's weights are damaged ({0}); train it again")]
    Weights(#[from] postcard::Error),
    /// The progress callback asked for it.
    #[error("training was stopped")]
    Stopped,
}

/// Hears a stage's name, the share of it that is done and the recent loss (NaN if it has none),
/// and may stop the work.
pub type Progress<'a> = &'a mut dyn FnMut(&str, f32, f32) -> ControlFlow<()>;

/// What one run of training is given.
pub struct Lesson<'a> {
    /// The labelled documents.
    pub documents: &'a [&'a Document],
    /// Every label in them.
    pub labels: &'a [Label],
    /// The same seed gives the same model.
    pub seed: u64,
}

/// Why a label beat the next best: parts that sum to the margin between them.
pub struct Reasons {
    /// The next best label, or `None` for no entity.
    pub runner_up: Option<Label>,
    /// The parts, in no order.
    pub parts: Vec<Contribution>,
}

fn contribution(feature: impl Into<String>, weight: f32) -> Contribution {
    Contribution { feature: feature.into(), weight, spans: Vec::new() }
}

fn proceed(flow: ControlFlow<()>) -> Result<(), Error> {
    flow.continue_value().ok_or(Error::Stopped)
}
