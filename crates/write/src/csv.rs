//! Rows as CSV, fit for a spreadsheet.

use std::io;

use peshkar_document::Failure;
use serde_json::Value;

use crate::printable;

/// Excel holds 32,767 UTF-16 units in a cell, and spills the rest into the next row.
pub(crate) const CELL_UNITS: usize = 32_000;

/// Without the byte-order mark, Excel reads UTF-8 as the system's code page.
pub(crate) fn header(columns: &[&str]) -> String {
    format!("\u{feff}{},error\r\n", columns.join(","))
}

/// The `text` column is set on one line, unless it is `verbatim`.
pub(crate) fn rows(
    columns: &[&str],
    rows: impl Iterator<Item = serde_json::Result<Vec<Value>>>,
    verbatim: bool,
) -> io::Result<Vec<u8>> {
    let mut table = table();
    for row in rows {
        let cells = columns.iter().zip(row?).map(|(&column, value)| match value {
            Value::String(text) if column == "text" && verbatim => cell(text),
            Value::String(text) if column == "text" => cell(printable(&text)),
            Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
            other => cell(plain(other)),
        });
        table.write_record(cells.chain([String::new()]))?;
    }
    table.into_inner().map_err(|error| error.into_error())
}

pub(crate) fn failure(columns: &[&str], failure: &Failure) -> io::Result<Vec<u8>> {
    let mut row = vec![String::new(); columns.len()];
    row[0].clone_from(&failure.id);
    row.push(format!("{}: {}", failure.kind, failure.message));
    let mut table = table();
    table.write_record(row.into_iter().map(|text| cell(plain(text.into()))))?;
    table.into_inner().map_err(|error| error.into_error())
}

fn table() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new())
}

fn plain(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.contains(char::is_control) => {
            text.replace(char::is_control, " ")
        }
        Value::String(text) => text,
        Value::Array(items) => items.into_iter().map(plain).collect::<Vec<_>>().join("; "),
        other => other.to_string(),
    }
}

/// Text as a cell that no spreadsheet runs as a formula or splits.
fn cell(mut text: String) -> String {
    if text.len() > CELL_UNITS {
        let mut units = 0;
        let excess = text.find(|char: char| {
            units += char.len_utf16();
            units > CELL_UNITS
        });
        excess.into_iter().for_each(|at| text.replace_range(at.., "…"));
    }
    let shown = text.trim_start_matches(crate::wrap::is_break);
    if shown.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        text.insert(0, '\'');
    }
    text
}
