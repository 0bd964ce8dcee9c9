//! Whether a text is a CSV table, and where its header stands.

use std::io::Read;

use super::Columns;
use crate::problem::Result;

/// How far down the header may stand, under a title and notes.
const HEADER_SEARCH_ROWS: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CsvLayout {
    pub(super) delimiter: u8,
    pub(super) header_row: usize,
}

impl CsvLayout {
    /// Looks for a header with a text column. Prose can have a line that reads "Judgment", so a
    /// file that is not named as a table must also open with that header and have rows to match.
    pub fn find(head: &str, columns: &Columns, named_as_table: bool) -> Result<Option<Self>> {
        let first_line = head.trim_start().lines().next().unwrap_or_default();
        let mut delimiters = *b"|\t;,";
        delimiters
            .sort_by_key(|&delimiter| first_line.bytes().filter(|&byte| byte == delimiter).count());
        let rows_by = |delimiter| {
            reader(delimiter, head.as_bytes())
                .into_records()
                .take(HEADER_SEARCH_ROWS)
                .flatten()
                .collect::<Vec<_>>()
        };
        let has_text = |row: &csv::StringRecord| columns.text(&row.iter().collect::<Vec<_>>());
        let likeliest = delimiters[delimiters.len() - 1];
        if !named_as_table {
            let is_table =
                columns.text(&first_line.split(likeliest as char).collect::<Vec<_>>()).is_ok()
                    && looks_like_table(&rows_by(likeliest));
            return Ok(is_table.then_some(Self { delimiter: likeliest, header_row: 0 }));
        }
        let headers = delimiters.into_iter().flat_map(|delimiter| {
            let rows = rows_by(delimiter)
                .into_iter()
                .enumerate()
                .rev()
                .filter(|(_, row)| has_text(row).is_ok());
            rows.map(move |(header_row, row)| {
                (row.iter().filter(|name| !name.is_empty()).count(), Self { delimiter, header_row })
            })
        });
        match (headers.max_by_key(|(width, _)| *width), rows_by(likeliest).first()) {
            (None, Some(first)) => has_text(first).map(|_| None),
            (widest, _) => Ok(widest.map(|(_, layout)| layout)),
        }
    }
}

/// The last row is not judged, since only the head of the file is at hand.
fn looks_like_table(rows: &[csv::StringRecord]) -> bool {
    let [header, whole @ .., last] = rows else { return false };
    // "JUDGMENT" and a tab or comma make no header: another column must have a name too.
    let names = header.iter().filter(|name| name.contains(char::is_alphabetic)).count();
    let has_plain_name = header.iter().any(|name| name == "text");
    let rows_match =
        whole.iter().all(|row| row.len() == header.len()) && (!whole.is_empty() || last.len() > 1);
    has_plain_name && header.len() > 1
        || rows_match
            && (has_plain_name
                || names > 1
                    && !header.as_slice().contains(". ")
                    && header.as_slice().len() < 25 * header.len())
}

fn reader<R: Read>(delimiter: u8, input: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(input)
}
