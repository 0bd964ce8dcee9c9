//! Parts for classifying texts one at a time. Nothing here knows of law.
//!
//! Texts become [`Rows`] through [`Tfidf`] or, with the `encoders` feature, a pretrained sentence
//! encoder. [`Classifier::fit`] learns from rows, with or without [`Mixup`].

mod bayes;
mod classifier;
#[cfg_attr(not(feature = "encoders"), path = "no_encoder.rs")]
pub mod encoder;
mod examples;
mod linear;
mod logistic;
mod matrix;
mod mixup;
mod neighbours;
mod network;
mod rows;
mod svm;
mod tfidf;
mod trees;

pub use classifier::{Classifier, FitError, Method};
pub use examples::{Examples, Reason};
pub use logistic::Logistic;
pub use matrix::{Matrix, add_scaled, normalise, vectorised};
pub use mixup::Mixup;
pub use neighbours::Knn;
pub use network::{LogisticSgd, Mlp};
pub use rows::{Row, Rows, SparseRows};
pub use svm::Svm;
pub use tfidf::{Capitals, Tfidf, TfidfSettings, is_stop_word};
pub use trees::{AdaBoost, Boosting, DecisionTree, Forest};
