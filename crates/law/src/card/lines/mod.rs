//! Labels each line of the cause title and the sign-off, a phrase at a time, with a linear CRF.

mod features;
mod label;
mod landmark;
mod model;
mod outline;
mod passage;
mod phrase;
mod sides;
mod term;
mod vocabulary;

pub use label::{Label, Labelled, Naming, Region};
pub use model::{LineModel, examples};
pub use passage::{COUNSEL_CUES, SIGNATURE_CUES};
pub use phrase::{COMMA, Phrase};
pub use vocabulary::{Class, INCORPORATED};
