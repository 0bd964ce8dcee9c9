//! A JSON Lines output that a later run can finish or bring up to date.
//!
//! New lines are only ever added to `NAME.partial`, which starts as a copy of the finished file.
//! The [`ledger`] says which input and which settings gave each line, so a result is used again
//! only for the same content. If lines have to go or move, the end of the run copies the rest.

mod earlier;
mod ledger;
mod line;
mod output;

pub(crate) use earlier::{Reusable, Stored};
pub(crate) use ledger::Origin;
pub(crate) use output::Resumable;
