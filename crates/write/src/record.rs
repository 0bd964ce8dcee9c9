//! One result, encoded and waiting for its turn in the file.

use peshkar_document::{Document, Failure};

use crate::WordFile;

/// One result, encoded for a [`Writer`](crate::Writer) with the same options.
pub struct Record(pub(crate) Encoded);

pub(crate) enum Encoded {
    Bytes(Vec<u8>),
    Word(WordFile),
    Page(Box<Result<Document, Failure>>),
    #[cfg(feature = "parquet")]
    Columns(crate::parquet::Columns),
}

impl Record {
    /// What a textual format writes for it, without the line end after its last line.
    pub fn text(&self) -> Option<&[u8]> {
        if let Encoded::Bytes(bytes) = &self.0 { Some(bytes) } else { None }
    }
}
