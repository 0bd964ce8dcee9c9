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
pub mod compare;
#[cfg(feature = "train")]
mod cross_validate;
#[cfg(feature = "train")]
mod data;
mod entities;
mod error;
#[cfg(feature = "train")]
mod evaluate;
#[cfg(feature = "train")]
mod event;
mod explain;
mod features;
mod gaps;
mod model;
mod quoted;
mod reasons;
#[cfg(feature = "train")]
mod recipe;
mod roles;
#[cfg(feature = "train")]
pub mod statistics;
mod tagger;
mod task;
mod text;
#[cfg(feature = "train")]
mod train;

pub use analyzer::{Analyzer, Options};
pub use error::Error;
pub use model::{Info, Model};
pub use peshkar_document::*;
pub use peshkar_learn::metrics::{NOTHING, Score, Scores};
pub use tagger::{EntityTagger, Outline, PlugIn, RoleTagger, Tagger};
pub use task::{Scheme, Task};
pub use text::Text;
#[cfg(feature = "train")]
pub use {
    cross_validate::cross_validate,
    data::{Dataset, Labelled},
    evaluate::{Comparison, Evaluation, Unit, evaluate},
    event::{Event, Report},
    recipe::{Method, Recipe, overlay},
    train::{Pretraining, Training, pretrain, train},
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct RustPage;
