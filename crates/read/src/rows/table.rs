//! A table that is being read, and where its rows go.

use super::Columns;
use crate::problem::{Problem, Result};

/// One row, not yet decoded.
pub(crate) enum Row {
    Json(Vec<u8>),
    Cell(Vec<u8>),
    Failed(Problem),
}

pub(crate) struct Table<'a> {
    /// The file's id.
    pub name: &'a str,
    pub columns: Columns<'a>,
    /// Whether a table of peshkar's own results gives whole rows, as JSON.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    pub whole_rows: bool,
    /// Takes a row with its id. Its failure ends the reading.
    pub take: &'a dyn Fn(String, Row) -> Result<()>,
}

impl Table<'_> {
    /// A row with no id of its own is named by its number.
    pub fn send(&self, id: Option<String>, number: u64, row: Row) -> Result<()> {
        (self.take)(id.unwrap_or_else(|| format!("{}:{number}", self.name)), row)
    }
}
