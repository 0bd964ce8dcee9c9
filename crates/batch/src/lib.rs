//! Analyses many judgments on all cores, in order, into one file.
//!
//! A [`Job`] joins the readers, a [`Pipeline`] and a writer. The `peshkar` command and the Python
//! package both run it.

mod error;
mod folder;
mod guard;
mod job;
pub mod ordered;
mod pipeline;
mod resume;
mod status;
mod work;

pub use error::Error;
pub use guard::{check_not_an_input, write_atomically};
pub use job::{Job, is_folder};
pub use pipeline::Pipeline;
pub use status::{Status, Tally};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/install.md")]
struct InstallPage;
