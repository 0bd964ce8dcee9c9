//! What a user can set: the brief's length, and Acts beyond the built-in table.

use std::str::FromStr;

/// The settings of a [`Clerk`](crate::Clerk).
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    /// How long the brief is.
    pub brief: BriefLength,
    /// The user's own Acts. Their short forms win over the built-in ones.
    pub acts: Vec<Act>,
}

/// The length of a brief. It parses from `auto`, `300` (words) or `10%`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum BriefLength {
    /// A length that grows slowly with the judgment's.
    #[default]
    Auto,
    /// About this many words.
    Words(usize),
    /// This share of the judgment's words, from 0 to 1.
    Share(f32),
}

/// An Act and the other names by which judgments cite it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Act {
    /// The full name, with its year.
    pub name: String,
    /// Abbreviations and other names. Case, dots and spacing don't matter.
    pub short_forms: Vec<String>,
}

/// A setting that could not be understood.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    /// The brief's length.
    #[error("{0:?} is not a length: give words (300), a share (10%) or auto")]
    Length(String),
    /// A line of a table of Acts.
    #[error("line {line}: {cause}")]
    Table {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
}

impl FromStr for BriefLength {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let lower = text.trim().to_lowercase();
        let length = match lower.strip_suffix('%') {
            _ if lower == "auto" => Some(Self::Auto),
            Some(percent) => (percent.trim().parse().ok())
                .filter(|percent| (0.0..=100.0).contains(percent))
                .map(|percent: f32| Self::Share(percent / 100.0)),
            None => lower.trim_end_matches("words").trim().parse().ok().map(Self::Words),
        };
        length.ok_or_else(|| OptionError::Length(text.into()))
    }
}

const TABLE_VERSION: &str = "1";

impl Act {
    /// Reads a table with an Act a line: its full name, then its short forms, set apart by `|`,
    /// tabs, semicolons or commas. `#` starts a comment line.
    pub fn parse_table(table: &str) -> Result<Vec<Act>, OptionError> {
        let mut acts = Vec::new();
        let table = table.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (index, line) in table.split(['\n', '\r']).enumerate() {
            let fail = |cause: String| OptionError::Table { line: index + 1, cause };
            if let Some(comment) = line.trim().strip_prefix('#') {
                match comment.trim().strip_prefix("version ") {
                    Some(version) if version != TABLE_VERSION => {
                        return Err(fail(format!("version {version} needs a newer peshkar")));
                    }
                    _ => continue,
                }
            }
            let mut cells = cells(line).map_err(|error| fail(error.to_string()))?.into_iter();
            let Some(name) = cells.next() else { continue };
            if names_a_law(&name) {
                acts.push(Act { name, short_forms: cells.collect() });
            } else if !acts.is_empty() {
                return Err(fail(format!("{name:?} is not an Act's full name, which comes first")));
            }
        }
        if acts.is_empty() {
            let cause = "no line starts with an Act's full name, as in \"Arms Act, 1959 | AA\"";
            return Err(OptionError::Table { line: 1, cause: cause.into() });
        }
        Ok(acts)
    }
}

/// Tells a name from a heading such as `Act` or `Name of the Act`.
fn names_a_law(name: &str) -> bool {
    let lower = name.to_lowercase();
    let words: Vec<_> = lower.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let is_year = |word: &str| word.len() == 4 && word.parse::<u16>().is_ok();
    let is_kind = |word: &str| crate::statute::SORT_WORDS.contains(&peshkar_text::key(word));
    let is_heading = ["name", "full", "title", "list"].iter().any(|word| words.contains(word));
    words.len() > 1
        && (words.last().is_some_and(|word| is_year(word))
            || !is_heading && words.iter().any(|word| is_kind(word)))
}

fn cells(line: &str) -> csv::Result<Vec<String>> {
    let delimiter = b"|\t;".iter().copied().find(|&byte| line.contains(byte as char));
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(delimiter.unwrap_or(b','));
    let record = reader.from_reader(line.as_bytes()).records().next().transpose()?;
    let mut cells: Vec<String> = Vec::new();
    let is_padding = |c: char| c.is_whitespace() || c.is_control() || c == '"';
    let trimmed = record.iter().flatten().map(|cell| cell.trim_matches(is_padding));
    for cell in trimmed.filter(|cell| !cell.is_empty()) {
        let cell = cell.split_whitespace().collect::<Vec<_>>().join(" ");
        // A typed line leaves the comma before a year unquoted.
        match cells.last_mut() {
            Some(name) if cell.len() == 4 && cell.parse::<u16>().is_ok() => {
                *name = format!("{name}, {cell}");
            }
            _ => cells.push(cell),
        }
    }
    Ok(cells)
}
