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
        let (mut best, mut problem) = (None, None);
        for delimiter in delimiters {
            if !named_as_table
                && columns.text(&first_line.split(delimiter as char).collect::<Vec<_>>()).is_err()
            {
                problem = None;
                continue;
            }
            let records = reader(delimiter, head.as_bytes()).into_records();
            let rows: Vec<_> = records.take(HEADER_SEARCH_ROWS).flatten().collect();
            for (header_row, row) in rows.iter().enumerate().rev() {
                let names: Vec<_> = row.iter().collect();
                let is_plausible = || header_row == 0 && looks_like_table(&names, &rows[1..]);
                match columns.text(&names) {
                    Ok(_) if named_as_table || is_plausible() => {
                        if best.is_none_or(|(width, _)| names.len() >= width) {
                            best = Some((names.len(), Self { delimiter, header_row }));
                        }
                    }
                    Err(missing) if named_as_table => problem = Some(missing),
                    _ => {}
                }
            }
        }
        match (best, problem) {
            (None, Some(problem)) => Err(problem),
            _ => Ok(best.map(|(_, layout)| layout)),
        }
    }
}

fn looks_like_table(names: &[&str], rows: &[csv::StringRecord]) -> bool {
    let Some((_cut_short, whole)) = rows.split_last() else { return false };
    (names.len() > 1 || names == ["text"])
        && names.iter().all(|name| name.len() <= 40)
        && whole.iter().all(|row| row.len() == names.len())
        && rows[0].len() >= names.len().min(2)
        || names.len() > 1 && names[0] == "text"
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
    let names: Vec<_> = row.iter().map(|name| decode::text(name.to_vec())).collect();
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
        let id = own_id
            .map_or_else(|| row_id(file, number), |id| decode::text(id.trim_ascii().to_vec()));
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
