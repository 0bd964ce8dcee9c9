//! A file that holds one judgment, handed to the reader for its format.

use peshkar_document::Judgment;

use crate::kind::Format;
use crate::problem::{Problem, Result};
use crate::{Options, decode};

pub(crate) fn read(
    _name: &str,
    format: Format,
    bytes: Vec<u8>,
    _options: &Options,
) -> Result<Judgment> {
    match format {
        Format::Text => Ok(Judgment::from_text("", decode::text(bytes))),
        _ => Err(Problem::new("unsupported", "this kind of file cannot be read yet")),
    }
}
