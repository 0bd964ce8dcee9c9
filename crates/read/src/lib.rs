//! Reads judgments from PDF, Word, HTML, text, tables and archives.
//!
//! [`inputs`] walks files, folders and archives in order and yields cheap [`Item`]s.
//! [`Item::read`] does the costly work, on whichever thread calls it.
//!
//! ```
//! use peshkar_read::{Options, inputs_in};
//!
//! let rows = br#"{"id": "rao", "text": "The appeal is allowed."}"#.to_vec();
//! let judgments: Vec<_> = inputs_in("rows.jsonl", rows, &Options::default()).map(|item| item.read()).collect();
//! assert_eq!(judgments[0].as_ref().unwrap().id, "rao");
//! ```

mod batch;
mod decode;
mod error_page;
mod file;
mod html;
mod item;
mod kind;
mod language;
mod layout;
pub mod limits;
mod ocr;
#[cfg(feature = "pdf")]
mod pdf;
mod problem;
mod prose;
mod rows;
mod word;

use std::path::{Path, PathBuf};

use peshkar_document::{Failure, Judgment};

pub use batch::{Inputs, Progress, inputs, inputs_in};
pub use item::Item;
use problem::Problem;

/// How inputs are read.
#[derive(Debug, Clone)]
pub struct Options {
    /// The column or JSON key that holds the judgment. By default `text`, or a usual synonym.
    pub text_column: Option<String>,
    /// The column or JSON key that names the judgment. By default `id`, or a usual synonym.
    pub id_column: Option<String>,
    /// Whether scanned pages go through Tesseract.
    pub ocr: bool,
    /// Canonical paths that are passed over when found in a folder, such as the run's own output.
    pub exclude: Vec<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self { text_column: None, id_column: None, ocr: true, exclude: Vec::new() }
    }
}

/// Reads the one judgment in a file of any kind.
pub fn read_file(path: impl AsRef<Path>, options: &Options) -> Result<Judgment, Failure> {
    let path = path.as_ref();
    only(path.display().to_string(), inputs(vec![path.to_owned()], options))
}

/// Reads the one judgment in the bytes of a file of any kind.
pub fn read_bytes(
    id: impl Into<String>,
    bytes: Vec<u8>,
    options: &Options,
) -> Result<Judgment, Failure> {
    let id = id.into();
    only(id.clone(), inputs_in(id, bytes, options))
}

/// Takes a string as it is, unless it is empty, too long or not English.
pub fn read_text(id: impl Into<String>, text: String) -> Result<Judgment, Failure> {
    item::accept(id.into(), Ok(Judgment::from_text("", text)))
}

fn only(id: String, mut items: Inputs) -> Result<Judgment, Failure> {
    match (items.next(), items.next()) {
        (Some(item), None) => item.read(),
        (None, _) => Err(Problem::empty("it holds no judgment").of(id)),
        _ => Err(Problem::many_documents().of(id)),
    }
}
