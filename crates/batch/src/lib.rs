//! Analyses many judgments on all cores, in order, into one file.
//!
//! A [`Job`] joins the readers, a [`Pipeline`] and a writer. The `peshkar` command and the Python
//! package both run it.

mod error;
mod job;
pub mod ordered;
mod output;
mod pipeline;
mod resume;
mod sameness;

pub use error::Error;
pub use job::{Job, Status, Tally};
pub use output::{check_not_an_input, write_atomically};
pub use pipeline::Pipeline;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/install.md")]
struct InstallPage;
