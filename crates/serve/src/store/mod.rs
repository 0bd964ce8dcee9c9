//! A library with the corrections to its judgments. The library keeps each review beside the
//! document as corrected, so that searches find what a person said.

mod intake;
mod loose;
mod review;
mod shelf;

pub(crate) use review::{Review, Summary};
pub use shelf::Store;
pub(crate) use shelf::{Opened, line};
