//! The data that peshkar's stages pass to one another.
//!
//! A [`Judgment`] goes in and a [`Document`] comes out. Every [`Span`] is a byte range of one
//! text that nothing rewrites; only the [`json`] form counts code points.

mod authority;
mod brief;
mod case;
mod document;
mod explanation;
mod failure;
pub mod json;
mod judgment;
pub mod labels;
pub mod spans;
mod structure;
mod voice;

pub use authority::*;
pub use brief::*;
pub use case::*;
pub use document::*;
pub use explanation::*;
pub use failure::*;
pub use judgment::*;
pub use structure::*;

/// A byte range of a judgment's text.
pub type Span = std::ops::Range<usize>;

/// The name of a role or an entity type. A model takes its labels from its training data.
pub type Label = smol_str::SmolStr;
