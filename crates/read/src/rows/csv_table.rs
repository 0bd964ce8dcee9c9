//! The judgments of a CSV table. A faulty row costs only itself.

use std::io::BufRead;

use super::csv_rows::{Cell, CsvRows, Cut, Fault};
use super::{CsvLayout, Row, Table};
use crate::problem::{Problem, Result};
use crate::{decode, limits};

pub(crate) fn csv(table: &Table, layout: CsvLayout, input: impl BufRead) -> Result<()> {
    let mut rows = CsvRows::new(input, layout.delimiter);
    let mut header = Vec::new();
    for _ in 0..=layout.header_row {
        let Some(row) = rows.peek()? else { return Ok(()) };
        rows.pass(&row)?;
        header = row.cells;
    }
    let names: Vec<_> = header.iter().map(|cell| decode::text(&cell.bytes)).collect();
    let (text_column, id_column) = (table.columns.text(&names)?, table.columns.id(&names)?);
    let is_spaced = names.iter().skip(1).any(|name| name.starts_with(' '));
    let mut form = Form { width: names.len(), text_column, is_spaced, first_cell: None };

    let mut number = 0;
    while let Some(mut row) = rows.peek()? {
        let first_line = rows.line;
        rows.pass(&row)?;
        if row.length.is_ok() && (row.cells.iter().all(is_blank) || repeats(&row.cells, &header)) {
            continue;
        }
        number += 1;
        let id = id_column.and_then(|column| row.cells.get(column)).filter(|id| !is_blank(id));
        let id = id.map(|id| decode::text(id.bytes.trim_ascii()));
        let fails = |kind, cause: &str| {
            Row::Failed(Problem::new(kind, format!("row {number} of {} {cause}", table.name)))
        };
        form.learn(&row);
        let content = match (row.length, row.cells.len()) {
            (Err(fault), _) => {
                let lines = pass_to_next_row(&mut rows, &form, first_line)?;
                let limit = limits::TEXT_BYTES >> 20;
                match fault {
                    Fault::Unclosed => fails("bad_row", &format!("({lines}) {UNCLOSED}")),
                    Fault::TooLarge => fails(
                        "too_large",
                        &format!("({lines}) is larger than the limit of {limit} MB, or {UNCLOSED}"),
                    ),
                }
            }
            _ if !row.cells.iter().skip(names.len()).all(is_blank) => fails(
                "bad_row",
                "has more cells than the header; put quotation marks round the text",
            ),
            (_, width) if width <= text_column => fails("bad_row", "ends before the text column"),
            _ => {
                let Cell { mut bytes, is_quoted } = row.cells.swap_remove(text_column);
                if is_spaced && !is_quoted && bytes.starts_with(b" ") {
                    bytes.remove(0);
                }
                Row::Cell(bytes)
            }
        };
        table.send(id, number, content)?;
    }
    Ok(())
}

const UNCLOSED: &str = "has a quotation mark that is never closed; within a cell, write it twice";

fn is_blank(cell: &Cell) -> bool {
    cell.bytes.trim_ascii().is_empty()
}

/// Tables that were joined end to end repeat their header, with its byte-order mark.
fn repeats(cells: &[Cell], header: &[Cell]) -> bool {
    let name =
        |cell: &'_ Cell| cell.bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&cell.bytes).to_vec();
    let is_same = |(cell, own): (&Cell, &Cell)| cell.bytes.len() < 200 && name(cell) == name(own);
    cells.len() == header.len() && cells.iter().zip(header).all(is_same)
}

/// What tells a row of this table from a line of a judgment that happens to hold a comma.
struct Form {
    width: usize,
    text_column: usize,
    /// Whether a space follows each delimiter.
    is_spaced: bool,
    /// The shape of the latest row's first cell that is not its text.
    first_cell: Option<Vec<u8>>,
}

impl Form {
    fn shape(&self, row: &Cut) -> Option<Vec<u8>> {
        let cell = row.cells.get(usize::from(self.text_column == 0))?;
        let class = |&byte: &u8| match byte {
            b'0'..=b'9' => b'9',
            _ if byte.is_ascii_alphabetic() || !byte.is_ascii() => b'a',
            _ => byte,
        };
        let mut shape: Vec<_> = cell.bytes.iter().take(100).map(class).collect();
        shape.dedup();
        Some(shape)
    }

    fn learn(&mut self, row: &Cut) {
        self.first_cell = self.shape(row).or(self.first_cell.take());
    }

    fn fits(&self, row: &Cut) -> bool {
        let is_alike = self.first_cell.is_some() && self.shape(row) == self.first_cell;
        let mut later = row.cells.iter().skip(1);
        let is_prose =
            !self.is_spaced && later.any(|cell| !cell.is_quoted && cell.bytes.starts_with(b" "));
        match row.length {
            Ok(_) if row.cells.len() != self.width => false,
            Ok(_) => row.cells[self.text_column].is_quoted || is_alike && !is_prose,
            Err(_) => row.cells.len() == self.text_column && is_alike,
        }
    }
}

/// Passes the rest of a faulty row, and says which lines it took.
fn pass_to_next_row(rows: &mut CsvRows<impl BufRead>, form: &Form, first: usize) -> Result<String> {
    let mut last = first;
    while rows.peek()?.is_some_and(|row| !form.fits(&row)) {
        last = rows.line;
        rows.pass_line()?;
    }
    Ok(if last == first { format!("line {first}") } else { format!("lines {first} to {last}") })
}
