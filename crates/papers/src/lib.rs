//! Experiments on top of `peshkar`'s `train` and `evaluate`: [`reproduce`] runs a paper's tables,
//! and [`compare`] says whether one recipe or model beats another.

mod compare;
mod picture;
mod plan;
mod report;
mod reproduce;

pub use compare::{Contender, Protocol, Standing, Verdict, compare};
pub use peshkar_classify::statistics::{Difference, Estimate};
pub use picture::confusion_picture;
pub use plan::Paper;
pub use report::{Figures, Measured, Report, Row, Table};
pub use reproduce::{Options, reproduce};

/// The version of the JSON form of a [`Report`] or a [`Verdict`].
const VERSION: u32 = 1;

/// Hears what is being run, and how far training has come. Folds may call it side by side.
pub type Progress<'a> = &'a (dyn Fn(&str) + Sync);
