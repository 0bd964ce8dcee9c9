//! One judgment that has been found but not yet read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use peshkar_document::{Failure, Judgment};
use xxhash_rust::xxh3::xxh3_64;

use crate::file_type::Format;
use crate::problem::{Problem, contain_panic};
use crate::rows::{Columns, JsonRow};
use crate::{Options, decode, file, language, limits};

/// One judgment of the inputs, or the reason why an input gave none.
#[derive(Debug)]
pub struct Item {
    pub(crate) id: String,
    pub(crate) content: Content,
    pub(crate) source: Option<Arc<Path>>,
    pub(crate) position: u64,
    pub(crate) options: Arc<Options>,
}

#[derive(Debug)]
pub(crate) enum Content {
    OnDisk { format: Format, path: PathBuf, size: u64 },
    InMemory(Format, Vec<u8>),
    JsonRow(Vec<u8>),
    Cell(Vec<u8>),
    Failed(Problem),
}

impl Item {
    /// The id that its [`Judgment`] or [`Failure`] will have. For a JSON row, this parses the row.
    pub fn id(&self) -> String {
        let own = match &self.content {
            Content::JsonRow(bytes) => JsonRow::parse(&decode::text(bytes))
                .ok()
                .and_then(|row| row.id(&Columns::new(&self.options))),
            _ => None,
        };
        own.unwrap_or_else(|| self.id.clone())
    }

    /// The file, table or archive on disk that holds it, by the path that it was found under.
    pub fn source(&self) -> Option<&Path> {
        self.source.as_deref()
    }

    /// A hash of its content, whatever its name and place; `None` if it has failed already.
    ///
    /// A file is loaded now, so that what is read later is what was hashed.
    pub fn digest(&mut self) -> Option<u64> {
        if let Content::OnDisk { format, path, .. } = &self.content {
            let loaded = std::fs::read(path).map(|bytes| Content::InMemory(*format, bytes));
            self.content = loaded.unwrap_or_else(|error| Content::Failed(error.into()));
        }
        match &self.content {
            Content::InMemory(_, bytes) | Content::Cell(bytes) => Some(xxh3_64(bytes)),
            // The last line of a file gains its line end when another is added.
            Content::JsonRow(bytes) => Some(xxh3_64(bytes.trim_ascii())),
            Content::OnDisk { .. } | Content::Failed(_) => None,
        }
    }

    /// The row as it stands, if it is one of JSON. It may be a result of an earlier run.
    pub fn json(&self) -> Option<String> {
        if let Content::JsonRow(bytes) = &self.content { Some(decode::text(bytes)) } else { None }
    }

    /// Its size in bytes, as a measure of the work that it needs.
    pub fn size(&self) -> usize {
        match &self.content {
            Content::OnDisk { size, .. } => *size as usize,
            Content::InMemory(_, bytes) | Content::JsonRow(bytes) | Content::Cell(bytes) => {
                bytes.len()
            }
            Content::Failed(_) => 0,
        }
    }

    /// How many of the inputs' [`total_bytes`](crate::Progress::total_bytes) lie up to its end.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Extracts the one judgment. A PDF that holds several cases fails as `many_documents`.
    pub fn read(self) -> Result<Judgment, Failure> {
        let id = self.id.clone();
        match <[_; 1]>::try_from(self.read_all()) {
            Ok([only]) => only,
            Err(_) => Err(Problem::many_documents().of(id)),
        }
    }

    /// Extracts the judgment, or each case of a PDF that holds several, as `ID#1`, `ID#2` and so on.
    ///
    /// It gives at least one result. A parser that panics or spins gives a [`Failure`] like any other.
    pub fn read_all(self) -> Vec<Result<Judgment, Failure>> {
        let Self { mut id, content, options, .. } = self;
        let judgments = contain_panic(|| match content {
            Content::OnDisk { format, path, .. } => {
                file::read(&id, format, std::fs::read(path)?, &options)
            }
            Content::InMemory(format, bytes) => file::read(&id, format, bytes, &options),
            Content::JsonRow(bytes) => {
                let (json, columns) = (decode::text(&bytes), Columns::new(&options));
                let row = JsonRow::parse(&json)?;
                if let Some(own) = row.id(&columns) {
                    id = own;
                }
                Ok(vec![row.judgment(&columns)?])
            }
            Content::Cell(bytes) => Ok(vec![Judgment::from_text("", decode::text(&bytes))]),
            Content::Failed(problem) => Err(problem),
        });
        match judgments {
            Ok(cases) if cases.len() > 1 => (1..)
                .zip(cases)
                .map(|(number, case)| accept(format!("{id}#{number}"), Ok(case)))
                .collect(),
            only => vec![accept(id, only.map(|mut only| only.pop().unwrap_or_default()))],
        }
    }
}

/// The checks that every text passes, whatever it came from.
pub(crate) fn accept(id: String, judgment: Result<Judgment, Problem>) -> Result<Judgment, Failure> {
    let checked = judgment.and_then(|judgment| {
        if judgment.text.len() as u64 > limits::TEXT_BYTES {
            return Err(Problem::too_large("text", limits::TEXT_BYTES));
        }
        if judgment.text.trim_start().is_empty() {
            return Err(Problem::empty("the text is empty"));
        }
        language::check(&judgment.text).map(|()| judgment)
    });
    match checked {
        Ok(judgment) => Ok(Judgment { id, ..judgment }),
        Err(problem) => Err(problem.of(id)),
    }
}
