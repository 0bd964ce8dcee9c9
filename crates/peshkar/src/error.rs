//! What can go wrong with a model, a recipe or training data.

use std::path::PathBuf;

use peshkar_learn::file::FileError;

/// An error, worded for the person who must mend it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A model file is damaged, newer than this build, or no model.
    #[error("{name}: {cause}")]
    Model {
        /// The file.
        name: String,
        /// What is wrong with it.
        cause: FileError,
    },
    /// Labelled data is unusable.
    #[error("{place}: {cause}")]
    Data {
        /// The file, and the record in it.
        place: String,
        /// What is wrong there.
        cause: String,
    },
    /// A recipe or another setting is wrong.
    #[error("{0}")]
    Setting(String),
    /// Another crate's tagger could not be trained or loaded.
    #[error(transparent)]
    PlugIn(Box<dyn std::error::Error + Send + Sync>),
    /// The progress callback asked training to stop.
    #[error("training was stopped")]
    Stopped,
}

impl Error {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
