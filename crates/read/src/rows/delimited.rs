//! CSV and its relatives, as spreadsheets save them.

use std::cell::Cell;
use std::io::{self, Read};

use super::{Columns, row_id};
use crate::batch::Walker;
use crate::item::Content;
use crate::problem::{Problem, Result};
use crate::{decode, limits};

/// How far down the header may stand, under a title and notes.
const HEADER_SEARCH_ROWS: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CsvLayout {
    delimiter: u8,
    header_row: usize,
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
    let has_plain_name = header.iter().any(|name| name == "text");
    let rows_match =
        whole.iter().all(|row| row.len() == header.len()) && (!whole.is_empty() || last.len() > 1);
    has_plain_name && header.len() > 1
        || rows_match
            && (has_plain_name
                || header.len() > 1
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

pub(crate) fn csv(walker: &Walker, file: &str, layout: CsvLayout, input: impl Read) -> Result<()> {
    let row_bytes = Cell::new(0);
    // If the table ends inside quotation marks, this last row is swallowed by the open cell.
    let input = RowLimit { input, row_bytes: &row_bytes }.chain(&b"\n\0"[..]);
    let mut table = reader(layout.delimiter, input);
    let mut next = |row: &mut csv::ByteRecord| {
        row_bytes.set(0);
        table.read_byte_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => Problem::from(error),
            other => Problem::damaged("table", format!("{other:?}")),
        })
    };
    let mut row = csv::ByteRecord::new();
    for _ in 0..=layout.header_row {
        next(&mut row)?;
    }
    let names: Vec<_> = row.iter().map(decode::text).collect();
    let (text_column, id_column) = (walker.columns().text(&names)?, walker.columns().id(&names)?);

    let is_blank = |cell: &[u8]| cell.trim_ascii().is_empty() || cell == b"\0";
    let mut number = 0;
    while next(&mut row)? {
        if row.iter().all(is_blank) {
            continue;
        }
        number += 1;
        let own_id = id_column
            .and_then(|column| row.get(column))
            .filter(|id| !is_blank(id) && !id.ends_with(b"\0"));
        let id = own_id.map_or_else(|| row_id(file, number), |id| decode::text(id.trim_ascii()));
        let bad_row = |cause| {
            Content::Failed(Problem::new("bad_row", format!("row {number} of {file} {cause}")))
        };
        let content = match row.get(text_column) {
            _ if row.as_slice().ends_with(b"\n\0") => {
                bad_row("opens a quotation mark that is never closed")
            }
            _ if !row.iter().skip(names.len()).all(is_blank) => {
                bad_row("has more cells than the header; put quotation marks round the text")
            }
            None => bad_row("ends before the text column"),
            Some(text) if names[text_column].starts_with(' ') => {
                Content::Cell(text.strip_prefix(b" ").unwrap_or(text).to_vec())
            }
            Some(text) => Content::Cell(text.to_vec()),
        };
        walker.send(id, content)?;
    }
    Ok(())
}

/// Keeps one unclosed quotation mark from drawing a whole table into memory.
struct RowLimit<'a, R> {
    input: R,
    row_bytes: &'a Cell<u64>,
}

impl<R: Read> Read for RowLimit<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.row_bytes.get() > limits::TEXT_BYTES {
            return Err(io::Error::other(Problem::too_large("next row", limits::TEXT_BYTES)));
        }
        self.input
            .read(buffer)
            .inspect(|&length| self.row_bytes.update(|bytes| bytes + length as u64))
    }
}
