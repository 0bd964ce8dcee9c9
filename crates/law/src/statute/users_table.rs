//! Reads a user's own table of Acts, as typed or as a spreadsheet saves it.

use peshkar_text::key;

use super::name::{SORT_WORDS, split_year};
use crate::error::OptionError;
use crate::table::words_of;

const TABLE_VERSION: &str = "1";

/// An Act and the other names by which judgments cite it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Act {
    /// The full name, with its year.
    pub name: String,
    /// Abbreviations and other names. Case, dots and spacing don't matter.
    pub short_forms: Vec<String>,
}

impl Act {
    /// Reads a table with an Act a line: its full name and its short forms in any order, set apart
    /// by `|`, tabs, semicolons or commas. `#` starts a comment line.
    pub fn parse_table(table: &str) -> Result<Vec<Act>, OptionError> {
        let (mut acts, mut is_headed) = (Vec::new(), false);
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
            let cells = cells(line).map_err(|error| fail(error.to_string()))?;
            match Self::of_cells(&cells) {
                Some(act) => acts.push(act),
                None if cells.is_empty() => {}
                // A title, and then the columns' headings, may stand above the first Act.
                None if acts.is_empty() && !is_headed => {
                    is_headed = cells.len() > 1
                        && cells.iter().flat_map(|cell| words_of(cell)).any(is_heading_word);
                }
                None => return Err(fail(format!("{:?} has no Act's full name", line.trim()))),
            }
        }
        if acts.is_empty() {
            let cause = "no line has an Act's full name, as in \"Arms Act, 1959 | AA\"";
            return Err(OptionError::Table { line: 1, cause: cause.into() });
        }
        Ok(acts)
    }

    /// The fullest name in a row is the Act's own. Its year may have a cell to itself.
    fn of_cells(cells: &[String]) -> Option<Self> {
        let is_number = |cell: &&String| !cell.contains(char::is_alphabetic);
        let is_year = |cell: &&String| cell.len() == 4 && is_number(cell);
        let fullness = |&index: &usize| {
            let (title, year) = split_year(&cells[index]);
            let ends_as_a_law = words_of(title).next_back().is_some_and(is_sort_word);
            let is_spelt_out =
                words_of(title).all(|word| word.len() > 4 || word.contains(char::is_lowercase));
            let has_year =
                year.is_some() || cells.get(index + 1).is_some_and(|next| is_year(&next));
            (ends_as_a_law || has_year, has_year && is_spelt_out, title.len())
        };
        let index = (0..cells.len())
            .rev()
            .filter(|&index| names_a_law(cells, index))
            .max_by_key(fullness)?;
        let year = cells[index..].iter().chain(cells).find(is_year);
        let name = match year.filter(|_| split_year(&cells[index]).1.is_none()) {
            Some(year) => format!("{}, {year}", cells[index]),
            None => cells[index].clone(),
        };
        let others = cells.iter().filter(|cell| !is_number(cell) && **cell != cells[index]);
        Some(Self { name, short_forms: others.cloned().collect() })
    }
}

fn is_sort_word(word: &str) -> bool {
    SORT_WORDS.contains(&key(word))
}

fn is_heading_word(word: &str) -> bool {
    keys!("name full title list short abbreviation").contains(&key(word))
}

/// Tells a name from a heading such as `Act` or `Name of the Act`.
fn names_a_law(cells: &[String], index: usize) -> bool {
    let name = &cells[index];

    let has_year = split_year(name).1.is_some()
        || cells.get(index + 1).is_some_and(|next| next.len() == 4 && next.parse::<u16>().is_ok());
    words_of(name).count() > 1
        && (has_year || !words_of(name).any(is_heading_word) && words_of(name).any(is_sort_word))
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
        // A typed line leaves the commas inside a name's brackets unquoted.
        match cells.last_mut() {
            Some(name) if name.rfind('(') > name.rfind(')') => *name = format!("{name}, {cell}"),
            _ => cells.push(cell),
        }
    }
    Ok(cells)
}
