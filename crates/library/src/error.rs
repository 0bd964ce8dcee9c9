//! Why a library could not do as asked.

use std::path::{Path, PathBuf};

use crate::card::Cited;

/// Why a library could not do as asked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Nothing in the library goes by this key, id, citation or name.
    #[error("{0} is not in this library")]
    NotFound(String),
    /// Several cases do.
    #[error("{name} could be any of these; give its year, citation or key:{}", lines(candidates))]
    Ambiguous {
        /// What was asked for.
        name: String,
        /// The cases that it fits.
        candidates: Vec<Cited>,
    },
    /// The request itself is wrong.
    #[error("{0}")]
    Usage(String),
    /// A file could not be read or written.
    #[error("{path}: {cause}")]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A later peshkar made the library.
    #[error("the library in {folder} is of version {found}: upgrade peshkar to open it")]
    Version {
        /// The library.
        folder: PathBuf,
        /// Its version.
        found: u32,
    },
    /// The index is missing, damaged or of another version. The judgments are kept apart from it.
    #[error("the library's index cannot be used ({0}): `peshkar library rebuild` makes it anew")]
    Index(String),
}

/// The result of a library's work.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// A short, stable name for the cause.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::NotFound(_) => "not_found",
            Self::Ambiguous { .. } => "ambiguous",
            Self::Usage(_) => "usage",
            Self::File { .. } | Self::Version { .. } | Self::Index(_) => "library",
        }
    }
}

impl From<tantivy::TantivyError> for Error {
    fn from(error: tantivy::TantivyError) -> Self {
        in_index(error)
    }
}

pub(crate) fn in_index(cause: impl ToString) -> Error {
    Error::Index(cause.to_string())
}

pub(crate) fn at<E: ToString>(path: &Path) -> impl Fn(E) -> Error {
    |cause| Error::File { path: path.to_owned(), cause: cause.to_string() }
}

fn lines(candidates: &[Cited]) -> String {
    let line = |case: &Cited| match &case.card {
        Some(card) => format!("\n{case} [{}, key {}]", card.id, card.key),
        None => format!("\n{case}"),
    };
    candidates.iter().map(line).collect()
}
