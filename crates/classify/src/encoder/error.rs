//! What can go wrong with an encoder.

use std::path::{Path, PathBuf};

/// Why an encoder could not be loaded, or its vectors saved.
#[derive(Debug, thiserror::Error)]
pub enum EncoderError {
    /// The name is of no folder, and is not shaped like a model's name.
    #[error("{0} is neither a folder nor a Hugging Face name such as sentence-transformers/LaBSE")]
    Name(String),
    /// A download failed.
    #[error(
        "could not download {url}: {cause}. Without a network, name a folder that holds the encoder"
    )]
    Download {
        /// What was asked for.
        url: String,
        /// What went wrong.
        cause: String,
    },
    /// A file could not be read or written, or holds something unsupported.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
}

pub(super) type Result<T> = std::result::Result<T, EncoderError>;

pub(super) fn file_error(path: &Path, cause: impl ToString) -> EncoderError {
    EncoderError::File { path: path.into(), cause: cause.to_string() }
}
