//! What to write: a format, and what its rows stand for.

use std::num::NonZero;
use std::str::FromStr;

use crate::Format;

/// What a row stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rows {
    /// A whole document. CSV, which cannot hold one, gives sentences.
    #[default]
    Documents,
    /// A sentence with its role.
    Sentences,
    /// An entity with its type.
    Entities,
    /// A judgment's card.
    Judgments,
    /// A passage of at most so many code points.
    Chunks(NonZero<usize>),
    /// A date of the case, with its event.
    Dates,
    /// A cited case, with its treatment.
    Precedents,
}

const ROWS: [(&str, Rows); 6] = [
    ("sentences", Rows::Sentences),
    ("entities", Rows::Entities),
    ("judgments", Rows::Judgments),
    ("chunks", Rows::Chunks(Rows::CHUNK_SIZE)),
    ("dates", Rows::Dates),
    ("precedents", Rows::Precedents),
];

impl Rows {
    /// The usual size of a chunk, which an embedding model of 512 tokens reads whole.
    pub const CHUNK_SIZE: NonZero<usize> = NonZero::new(1500).unwrap();

    /// The names that parse as rows.
    pub fn names() -> [&'static str; ROWS.len()] {
        ROWS.map(|(name, _)| name)
    }
}

impl FromStr for Rows {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = ROWS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, rows)| rows).ok_or_else(|| {
            format!("{name:?} is not a kind of row: choose from {}", Self::names().join(", "))
        })
    }
}

/// How to write.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Options {
    /// The shape of the output.
    pub format: Format,
    /// What a row stands for.
    pub rows: Rows,
    /// Whether the text report uses a terminal's colours.
    pub colour: bool,
}

impl Options {
    /// A format with its default settings.
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// The options that a user named. The error says what does not fit.
    pub fn named(
        format: &str,
        rows: Option<&str>,
        chunk_size: Option<usize>,
    ) -> Result<Self, String> {
        let format: Format = format.parse()?;
        let rows = match (rows.map(str::parse).transpose()?.unwrap_or_default(), chunk_size) {
            (rows, None) => rows,
            (Rows::Chunks(_), Some(size)) => {
                Rows::Chunks(NonZero::new(size).ok_or("a chunk's size must be at least 1")?)
            }
            (_, Some(_)) => return Err("a chunk size is for rows of chunks alone".into()),
        };
        let is_note = matches!(format, Format::Text | Format::Markdown | Format::Docx);
        if format.holds_rows() || rows == Rows::Documents || rows == Rows::Dates && is_note {
            return Ok(Self { rows, ..Self::new(format) });
        }
        let notes = if rows == Rows::Dates { "text, markdown, docx, " } else { "" };
        Err(format!("these rows are written as {notes}csv, jsonl, json or parquet"))
    }
}
