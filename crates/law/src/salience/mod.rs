//! How likely a sentence's wording is to turn up in the judgment's headnote, and how likely it is
//! to be a [`holding`].
//!
//! A [`Sheet`] measures each sentence. The [`Model`], a small network that the `salience` example
//! trains, adds what it has learnt of the sentence's words and gives the score.

pub mod holding;
mod model;
mod sheet;

pub use model::{HIDDEN, INPUTS, Model, SCALE, WIDTH, inputs};
pub use sheet::{MEASURES, PAIR_BUCKETS, Sheet, WORD_BUCKETS};
