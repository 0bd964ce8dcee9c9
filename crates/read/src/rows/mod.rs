//! Tables with a judgment in each row: JSON, CSV and Parquet.

mod columns;
mod csv_layout;
mod csv_rows;
mod csv_table;
mod json_row;
mod json_stream;
#[cfg(feature = "parquet")]
mod parquet_file;
#[cfg(feature = "parquet")]
mod parquet_json;
#[cfg(feature = "parquet")]
mod parquet_texts;
mod table;

pub(crate) use columns::Columns;
pub(crate) use csv_layout::CsvLayout;
pub(crate) use csv_table::csv;
pub(crate) use json_row::JsonRow;
pub(crate) use json_stream::{json_lines, json_values};
#[cfg(feature = "parquet")]
pub(crate) use parquet_file::parquet;
#[cfg(feature = "parquet")]
pub use parquet_json::parquet_rows;
pub(crate) use table::{Row, Table};

#[cfg(not(feature = "parquet"))]
pub(crate) fn parquet(_: &Table, _: std::fs::File, _: impl Fn(f64)) -> crate::problem::Result<()> {
    Err(crate::problem::Problem::new("unsupported", "this build lacks the `parquet` feature"))
}
