//! Analyses many judgments on all cores, in order, into one file.
//!
//! A [`Job`] joins the readers, a [`Pipeline`] and a writer. The `peshkar` command and the Python
//! package both run it.

mod destination;
mod error;
mod job;
pub mod ordered;
mod pipeline;
mod resume;

pub use destination::{check_not_an_input, write_atomically};
pub use error::Error;
pub use job::{Job, Status, Tally};
pub use pipeline::Pipeline;
