//! Rhetorical roles, legal entities, authorities and a brief for Indian court judgments.
//!
//! An [`Analyzer`] segments a text, finds its entities, gives each sentence its role, and draws
//! up the case card, authorities and brief. The models are part of the library: nothing is read
//! or downloaded. Spans are byte ranges of the text.
//!
//! ```
//! let analyzer = peshkar::Analyzer::new(peshkar::Options::default())?;
//! let document = analyzer.analyze_text("He was convicted under Section 302 of the Indian Penal Code.");
//!
//! let provision = &document.entities[0];
//! assert_eq!(provision.label, "PROVISION");
//! assert_eq!(document.slice(&provision.span), "Section 302");
//! # Ok::<(), peshkar::Error>(())
//! ```
//!
//! The `peshkar-read` crate turns PDFs and other files into a [`Judgment`], and `peshkar-write`
//! writes a [`Document`] in each output format. The `train` feature, on by default, adds
//! [`train()`], [`evaluate()`] and [`pretrain()`].

mod analyzer;
#[cfg(feature = "train")]
mod data;
mod entities;
mod error;
#[cfg(feature = "train")]
mod evaluate;
mod explain;
mod features;
mod labeller;
mod model;
#[cfg(feature = "papers")]
mod papers;
mod quoted;
#[cfg(feature = "train")]
mod recipe;
mod roles;
mod text;
#[cfg(feature = "train")]
mod train;

pub use analyzer::{Analyzer, Options, Scheme};
pub use error::Error;
pub use model::{Info, Model, Task};
pub use peshkar_document::*;
pub use peshkar_learn::metrics::{NOTHING, Score, Scores};
#[cfg(feature = "train")]
pub use {
    data::{Dataset, Labelled},
    evaluate::{Comparison, Evaluation, Unit, cross_validate, evaluate},
    recipe::Recipe,
    train::{Event, Pretraining, Training, pretrain, train},
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;
