//! What can go wrong in training or loading, and how training is told to stop.

use std::ops::ControlFlow;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A CoNLL-U file is unreadable or lacks a text.
    #[error("{path}: {cause}")]
    Conllu {
        /// The file.
        path: String,
        /// What is wrong.
        cause: String,
    },
    /// A sentence encoder could not be had.
    #[error(transparent)]
    Encoder(#[from] peshkar_classify::encoder::EncoderError),
    /// The encoder's files are not those that the model was trained with.
    #[error("the encoder {0} has changed since this model was trained; train it again")]
    EncoderChanged(String),
    /// A classifier could not be fitted.
    #[error(transparent)]
    Fit(#[from] peshkar_classify::FitError),
    /// Stored weights could not be decoded.
    #[error("the model's weights are damaged ({0}); train it again")]
    Weights(#[from] postcard::Error),
    /// The progress callback asked for it.
    #[error("training was stopped")]
    Stopped,
}

/// Hears a stage's name, the share of it that is done and the recent loss (NaN if it has none),
/// and may stop the work.
pub type Progress<'a> = &'a mut dyn FnMut(&str, f32, f32) -> ControlFlow<()>;

pub fn proceed(flow: ControlFlow<()>) -> Result<(), Error> {
    flow.continue_value().ok_or(Error::Stopped)
}

impl From<Error> for peshkar::Error {
    fn from(error: Error) -> Self {
        if matches!(error, Error::Stopped) { Self::Stopped } else { Self::PlugIn(error.into()) }
    }
}
