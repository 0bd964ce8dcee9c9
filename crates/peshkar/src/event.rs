//! What training reports as it goes.

use std::ops::ControlFlow;

use crate::{Model, Scores};

/// One piece of news from a training run.
#[derive(Debug)]
pub enum Event<'a> {
    /// A share `done` of one stage is over.
    Progress {
        /// The stage, in plain words.
        stage: &'a str,
        /// From 0 to 1.
        done: f32,
        /// The recent loss for each token or sentence.
        loss: f32,
    },
    /// The model so far, for `Training::resume`: each minute, and when the run is told to stop.
    Checkpoint(&'a Model),
    /// The scores on the judgments held out for calibration.
    HeldOut(&'a Scores),
}

/// Hears of a run's progress, and may stop it.
pub type Report<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;
