//! Tables with a judgment in each row: JSON, CSV and Parquet.

mod columns;
mod delimited;
mod json_row;
mod json_stream;
#[cfg(feature = "parquet")]
mod parquet_file;
#[cfg(feature = "parquet")]
mod parquet_texts;

pub(crate) use columns::Columns;
pub(crate) use delimited::{CsvLayout, csv};
pub(crate) use json_row::JsonRow;
pub(crate) use json_stream::{json_lines, json_values};
#[cfg(feature = "parquet")]
pub(crate) use parquet_file::parquet;

#[cfg(not(feature = "parquet"))]
pub(crate) fn parquet(
    _: &crate::batch::Walker,
    _: &str,
    _: std::fs::File,
    _: impl Fn(f64),
) -> crate::problem::Result<()> {
    Err(crate::problem::Problem::new("unsupported", "this build lacks the `parquet` feature"))
}

/// The id of a row that has none of its own.
fn row_id(file: &str, number: u64) -> String {
    format!("{file}:{number}")
}
