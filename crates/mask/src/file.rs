//! Writes a masked copy as a new file. It is made from the masked text alone, so nothing of the
//! original can be hidden in it.

use std::io;
use std::str::FromStr;

use maud::{DOCTYPE, html};
use peshkar_write::WordFile;

use crate::copy::Masked;

const STYLE: &str = "body{max-width:44em;margin:2em auto;padding:0 1em;font:1.1rem/1.6 Georgia,serif}\
                     p{white-space:pre-wrap;overflow-wrap:anywhere}";

/// The kind of file that a copy is written as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    /// Plain text.
    #[default]
    Text,
    /// A page for a browser.
    Html,
    /// A Word file.
    Docx,
}

/// Parses a format's name or its file extension, as `analyze` takes them.
impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.parse() {
            Ok(peshkar_write::Format::Text) => Ok(Self::Text),
            Ok(peshkar_write::Format::Html) => Ok(Self::Html),
            Ok(peshkar_write::Format::Docx) => Ok(Self::Docx),
            _ => Err(format!("a masked copy is written as text, html or docx, not {name:?}")),
        }
    }
}

impl Masked {
    /// The copy as the bytes of a file, without the lists.
    pub fn write(&self, format: Format) -> io::Result<Vec<u8>> {
        match format {
            Format::Text => Ok(self.text.clone().into_bytes()),
            Format::Html => Ok(self.page().into_bytes()),
            Format::Docx => WordFile::from_text(&self.text).to_bytes(),
        }
    }

    fn page(&self) -> String {
        let text = self.text.replace("\r\n", "\n");
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Judgment, with private people masked" }
                style { (STYLE) }
                main {
                    @for paragraph in text.split("\n\n").filter(|it| !it.trim().is_empty()) {
                        p { (paragraph.trim_matches('\n')) }
                    }
                }
            }
        };
        page.into_string()
    }
}
