//! What every classifier learns from, and the terms in which it explains itself.

use crate::Rows;

/// Labelled rows.
#[derive(Debug, Clone, Copy)]
pub struct Examples<'a> {
    /// The features.
    pub rows: &'a Rows,
    /// Each row's class, below `classes`.
    pub labels: &'a [usize],
    /// The number of classes.
    pub classes: usize,
}

/// One part of the margin between two classes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// What the model assumes before it sees any feature.
    Prior,
    /// A column of the row.
    Feature(usize),
    /// The vote of a training row.
    Neighbour {
        /// Its position among the training rows.
        row: usize,
        /// Its class.
        class: usize,
    },
}
