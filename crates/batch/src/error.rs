//! What stops a whole run. A bad input does not: it becomes a failure in the output.

use std::io;
use std::path::{Path, PathBuf};

/// Why a run did not start or did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The call itself is wrong, and nothing was written.
    #[error("{0}")]
    Usage(String),
    /// The output could not be written.
    #[error("cannot write {name}")]
    Output {
        /// The file, or `standard output`.
        name: String,
        /// The system's reason.
        source: io::Error,
    },
    /// Every input failed, so the output that was there has been kept.
    #[error("nothing was analysed, so {} is left as it was", .0.display())]
    NothingAnalysed(PathBuf),
    /// The caller's observer asked to stop.
    #[error("the run was stopped")]
    Stopped,
}

impl Error {
    pub(crate) fn writing(path: Option<&Path>) -> impl Fn(io::Error) -> Self {
        move |source| {
            let name = path.map_or("standard output".into(), |path| path.display().to_string());
            Self::Output { name, source }
        }
    }
}
