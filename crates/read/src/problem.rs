//! Why a read failed, before it is known which input to blame.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use peshkar_document::Failure;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Problem {
    pub kind: &'static str,
    pub message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    pub fn new(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub fn empty(message: &str) -> Self {
        Self::new("empty", message)
    }

    pub fn damaged(what: &str, cause: impl Display) -> Self {
        Self::new(
            "damaged",
            format!("the {what} is damaged or truncated ({cause}); download or copy it again"),
        )
    }

    pub fn too_large(what: &str, limit_bytes: u64) -> Self {
        Self::new(
            "too_large",
            format!("the {what} is larger than the limit of {} MB", limit_bytes >> 20),
        )
    }

    pub fn encrypted(what: &str) -> Self {
        Self::new(
            "encrypted",
            format!("the {what} is password-protected; save a copy without the password"),
        )
    }

    pub fn many_documents() -> Self {
        Self::new("many_documents", "it holds several judgments; pass it to `peshkar analyze`")
    }

    pub fn of(self, id: String) -> Failure {
        Failure { id, kind: self.kind, message: self.message }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(problem) => problem,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Self::new("io", "no such file or folder")
            }
            Err(error) if error.raw_os_error().is_some() => {
                Self::new("io", format!("cannot read it: {error}"))
            }
            // Errors that the system did not raise come from a decompressor.
            Err(error) => Self::damaged("archive", error),
        }
    }
}

impl From<zip::result::ZipError> for Problem {
    fn from(error: zip::result::ZipError) -> Self {
        use zip::result::ZipError;
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                Self::encrypted("zip archive")
            }
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                Self::new("unsupported", format!("{error}; unpack the archive first"))
            }
            _ => Self::damaged("zip archive or Word file", error),
        }
    }
}

/// Turns a library's panic over a malformed file into that file's failure.
pub(crate) fn contain_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        match payload.downcast::<Problem>() {
            Ok(problem) => Err(*problem),
            Err(_) => Err(Problem::damaged("file", "its structure cannot be parsed")),
        }
    })
}
