//! The CRF, neural encoder, metrics and model file behind peshkar. It knows nothing of law.
//!
//! A [`Tagger`] scores each position of an [`Input`]: the sum of its named features' weights and,
//! if it has an encoder, the encoder's output. A [`Chain`] decodes those scores. A `Trainer`
//! holds the same weights as floats, and a [`file`] holds them as the tagger uses them.

mod calibration;
mod chain;
mod encoder;
pub mod file;
mod input;
mod lattice;
mod matrix;
pub mod metrics;
mod packing;
mod simd;
mod states;
mod table;
mod tagger;
#[cfg(feature = "train")]
pub mod train;

pub use calibration::Calibration;
pub use chain::{Chain, FORBIDDEN};
pub use encoder::Shape;
pub use input::{Bags, Feature, Input};
pub use lattice::Lattice;
pub use simd::Vectors;
pub use table::Table;
pub use tagger::Tagger;
