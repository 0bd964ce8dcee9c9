//! A file that holds one judgment, handed to the reader for its format.

use peshkar_document::Judgment;

use crate::kind::Format;
use crate::problem::{Problem, Result};
use crate::{Options, decode, language, layout, ocr};

pub(crate) fn read(
    _name: &str,
    format: Format,
    bytes: Vec<u8>,
    options: &Options,
) -> Result<Judgment> {
    match format {
        Format::Text => Ok(Judgment::from_text("", decode::text(bytes))),
        #[cfg(feature = "pdf")]
        Format::Pdf => crate::pdf::read(bytes, options.ocr),
        Format::Image => {
            ocr::require(options.ocr, "it is a picture")?;
            let judgment = layout::judgment(ocr::image(&bytes)?);
            language::check_extracted(&judgment.text).map(|()| judgment)
        }
        _ => Err(Problem::new("unsupported", "this kind of file cannot be read yet")),
    }
}
