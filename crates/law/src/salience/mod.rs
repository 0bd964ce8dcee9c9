//! How likely a sentence's wording is to turn up in the judgment's headnote.
//!
//! A [`Sheet`] measures each sentence. The [`Model`], a small network that the `salience` example
//! trains, adds what it has learnt of the sentence's words and gives the score.

mod model;
mod sheet;

pub use model::{HIDDEN, INPUTS, Model, SCALE, WIDTH, inputs};
pub use sheet::{MEASURES, PAIR_BUCKETS, Sheet, WORD_BUCKETS};
