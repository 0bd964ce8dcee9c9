//! A judgment as Python hands it over.

use peshkar_document::{Failure, Judgment};
use peshkar_read::Item;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::errors;

/// One judgment as Python gave it.
pub enum Input {
    Text { id: String, text: String },
    File { id: String, bytes: Vec<u8> },
    Found(Item),
    Refused(Failure),
}

impl Input {
    pub fn new(id: String, content: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = content.cast::<PyString>() {
            return Ok(Self::Text { id, text: to_utf8(text)? });
        }
        if let Ok(bytes) = content.cast::<PyBytes>() {
            return Ok(Self::File { id, bytes: bytes.as_bytes().to_vec() });
        }
        let kind = content.get_type().name()?;
        let message = format!("it is of type {kind}, where a judgment's text was expected");
        Ok(Self::Refused(Failure { id, kind: "bad_row", message }))
    }

    pub fn read(self, options: &peshkar_read::Options) -> Result<Judgment, Failure> {
        match self {
            Self::Text { id, text } => peshkar_read::read_text(id, text),
            Self::File { id, bytes } => peshkar_read::read_bytes(id, bytes, options),
            Self::Found(item) => item.read(),
            Self::Refused(failure) => Err(failure),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Text { text, .. } => text.len(),
            Self::File { bytes, .. } => bytes.len(),
            Self::Found(item) => item.size(),
            Self::Refused(_) => 0,
        }
    }
}

/// A Python string may hold lone surrogates. Each becomes one U+FFFD, so that offsets still hold.
fn to_utf8(text: &Bound<'_, PyString>) -> PyResult<String> {
    // Unlike `to_str`, this leaves no copy cached in the caller's string.
    if let Ok(bytes) = text.encode_utf8() {
        return String::from_utf8(bytes.as_bytes().to_vec()).map_err(errors::value);
    }
    let units = text.call_method1("encode", ("utf-32-le", "surrogatepass"))?;
    let (units, _) = units.cast::<PyBytes>()?.as_bytes().as_chunks();
    let decode = |unit| char::from_u32(u32::from_le_bytes(unit));
    Ok(units.iter().map(|&unit| decode(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}
