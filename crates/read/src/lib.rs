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

mod css;
mod decode;
mod error_page;
mod file;
mod file_type;
mod html;
mod inputs;
mod item;
mod language;
mod layout;
pub mod limits;
mod ocr;
mod office;
mod options;
mod pasted;
#[cfg(feature = "pdf")]
mod pdf;
mod problem;
mod program;
mod prose;
mod rows;
mod word;

use std::cell::RefCell;
use std::path::Path;

use peshkar_document::{Failure, Judgment};

pub use inputs::{Inputs, Progress, expand_wildcards, inputs, inputs_in};
use inputs::{Walker, id_of};
pub use item::Item;
pub use options::Options;
use problem::Problem;
#[cfg(feature = "parquet")]
pub use rows::parquet_rows;

/// Reads the one judgment in a file of any kind.
pub fn read_file(path: impl AsRef<Path>, options: &Options) -> Result<Judgment, Failure> {
    let path = path.as_ref();
    only(id_of(path), options, |walker| walker.path(path))
}

/// Reads the one judgment in the bytes of a file of any kind.
pub fn read_bytes(
    id: impl Into<String>,
    bytes: Vec<u8>,
    options: &Options,
) -> Result<Judgment, Failure> {
    let id = id.into();
    only(id.clone(), options, move |walker| walker.bytes(&id, &bytes))
}

/// Takes a string as it is, unless it is empty, too long or not English.
pub fn read_text(id: impl Into<String>, text: String) -> Result<Judgment, Failure> {
    item::accept(id.into(), Ok(Judgment::from_text("", text)))
}

/// Walks on this thread, and no further than a second item.
fn only(id: String, options: &Options, walk: impl FnOnce(&Walker)) -> Result<Judgment, Failure> {
    let items = RefCell::new(Vec::new());
    walk(&Walker::new(options, &|item| {
        items.borrow_mut().push(item);
        items.borrow().len() < 2
    }));
    let mut items = items.into_inner().into_iter();
    match (items.next(), items.next()) {
        (Some(item), None) => item.read(),
        (None, _) => Err(Problem::empty("it holds no judgment").of(id)),
        _ => Err(Problem::many_documents().of(id)),
    }
}
