//! A file that holds one judgment, handed to the reader for its format.

use peshkar_document::Judgment;

use crate::file_type::{Format, has_extension};
use crate::problem::{Problem, Result};
use crate::{Options, decode, error_page, html, layout, ocr, office, word};

pub(crate) fn read(
    name: &str,
    format: Format,
    bytes: Vec<u8>,
    options: &Options,
) -> Result<Vec<Judgment>> {
    let is_named_as_document = has_extension(name, &["pdf", "docx"]);
    let judgment = match format {
        Format::Text => {
            let text = decode::text(&bytes);
            if is_named_as_document && "%PDF-".starts_with(&text) {
                return Err(Problem::damaged("file", "it ends within its first bytes"));
            } else if is_named_as_document {
                error_page::check("", &text, true)?;
            }
            Ok(Judgment::from_text("", text))
        }
        Format::Html => html::read(&bytes, is_named_as_document, options.ocr),
        Format::Word => word::read(&bytes, options.ocr),
        Format::Office => word::read(&office::to_docx(&bytes)?, options.ocr),
        #[cfg(feature = "pdf")]
        Format::Pdf => {
            let judgments = crate::pdf::read(bytes, options.ocr)?;
            return error_page::check("", &judgments[0].text, false).map(|()| judgments);
        }
        #[cfg(not(feature = "pdf"))]
        Format::Pdf => Err(Problem::new("unsupported", "this build lacks the `pdf` feature")),
        Format::Image => {
            return layout::judgments(ocr::file(&bytes, options.ocr, "it is a picture")?);
        }
    };
    Ok(vec![judgment?])
}
