//! The formats and their names.

use std::path::Path;
use std::str::FromStr;

/// A shape of output.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    /// A report for people.
    #[default]
    Text,
    /// An array of documents.
    Json,
    /// A document a line.
    Jsonl,
    /// Rows for a spreadsheet.
    Csv,
    /// One self-contained page.
    Html,
    /// A case note for each judgment.
    Markdown,
    /// The same as a Word file.
    Docx,
    /// Tasks with predictions, for Label Studio to import.
    LabelStudio,
    /// What OpenNyAI's pipeline returns.
    Opennyai,
    /// A row for each document.
    Parquet,
}

/// Each format with its name and the file extensions that imply it.
const FORMATS: [(Format, &str, &[&str]); 10] = [
    (Format::Text, "text", &["txt"]),
    (Format::Json, "json", &["json"]),
    (Format::Jsonl, "jsonl", &["jsonl", "ndjson"]),
    (Format::Csv, "csv", &["csv"]),
    (Format::Html, "html", &["html", "htm"]),
    (Format::Markdown, "markdown", &["md", "markdown"]),
    (Format::Docx, "docx", &["docx"]),
    (Format::LabelStudio, "label-studio", &[]),
    (Format::Opennyai, "opennyai", &[]),
    (Format::Parquet, "parquet", &["parquet"]),
];

/// A format answers to its extensions too, and to these.
const ALIASES: [(&str, &str); 3] =
    [("word", "docx"), ("labelstudio", "label-studio"), ("pq", "parquet")];

impl Format {
    /// The names that parse as formats.
    pub fn names() -> [&'static str; FORMATS.len()] {
        FORMATS.map(|(_, name, _)| name)
    }

    /// The other names of the format with this name.
    pub fn aliases(name: &str) -> impl Iterator<Item = &'static str> {
        let extensions = FORMATS.iter().filter(move |(_, own, _)| *own == name);
        let others = ALIASES.iter().filter(move |(_, own)| *own == name).map(|(alias, _)| alias);
        let all = extensions.flat_map(|(.., extensions)| extensions.iter()).chain(others);
        all.copied().filter(move |alias| *alias != name)
    }

    /// The extension that files of this format take.
    pub fn extension(self) -> &'static str {
        let own = FORMATS.iter().find(|(format, ..)| *format == self);
        own.and_then(|(.., extensions)| extensions.first()).unwrap_or(&"json")
    }

    /// The name that it parses from.
    pub fn name(self) -> &'static str {
        FORMATS.iter().find(|(format, ..)| *format == self).map_or("", |(_, name, _)| name)
    }

    /// Its `Content-Type` in HTTP.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Text => "text/plain; charset=utf-8",
            Self::Json | Self::LabelStudio | Self::Opennyai => "application/json",
            Self::Jsonl => "application/x-ndjson",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Html => "text/html; charset=utf-8",
            Self::Markdown => "text/markdown; charset=utf-8",
            Self::Docx => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
            Self::Parquet => "application/vnd.apache.parquet",
        }
    }

    /// Whether it can hold every kind of [`Rows`](crate::Rows).
    pub(crate) fn holds_rows(self) -> bool {
        matches!(self, Self::Csv | Self::Json | Self::Jsonl | Self::Parquet)
    }

    /// Whether its files are not text.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Docx | Self::Parquet)
    }

    /// The format that a file's extension implies.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        let found = FORMATS.iter().find(|(.., extensions)| extensions.contains(&&*extension));
        found.map(|&(format, ..)| format)
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let is_it = |known: &str| known.eq_ignore_ascii_case(name);
        let found = FORMATS.iter().find(|(_, own, _)| is_it(own) || Self::aliases(own).any(is_it));
        found.map(|&(format, ..)| format).ok_or_else(|| {
            format!("{name:?} is not a format: choose from {}", Self::names().join(", "))
        })
    }
}
