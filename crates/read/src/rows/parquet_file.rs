//! Parquet tables. Only the text and id columns are decoded.

use std::fs::File;

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::Type;

use super::row_id;
use crate::batch::Walker;
use crate::item::Content;
use crate::problem::{Problem, Result};

/// Rows decoded at a time. The library's default would hold a thousand judgments.
const BATCH_ROWS: usize = 16;

/// `report` hears what share of the rows has been read.
pub(crate) fn parquet(walker: &Walker, name: &str, file: File, report: impl Fn(f64)) -> Result<()> {
    let table = SerializedFileReader::new(file).map_err(problem)?;
    let metadata = table.metadata().file_metadata();
    let fields = metadata.schema().get_fields();
    let names: Vec<&str> = fields.iter().map(|field| field.name()).collect();
    let text_column = walker.columns().text(&names)?;
    let id_column = walker.columns().id(&names)?.filter(|&column| column != text_column);
    let wanted =
        [text_column].into_iter().chain(id_column).map(|column| fields[column].clone()).collect();
    let projection = Type::group_type_builder(metadata.schema().name())
        .with_fields(wanted)
        .build()
        .map_err(problem)?;

    for (number, row) in (1..)
        .zip(table.get_row_iter(Some(projection)).map_err(problem)?.with_batch_size(BATCH_ROWS))
    {
        let mut cells = row.map_err(problem)?.into_columns().into_iter().map(|(_, cell)| cell);
        let content = match cells.next() {
            Some(Field::Str(text)) => Content::Cell(text.into_bytes()),
            Some(Field::Bytes(bytes)) => Content::Cell(bytes.data().to_vec()),
            Some(Field::Null) => Content::Cell(Vec::new()),
            _ => Content::Failed(Problem::new(
                "bad_row",
                format!("the column `{}` does not hold text", names[text_column]),
            )),
        };
        let id = match cells.next() {
            None | Some(Field::Null) => row_id(name, number),
            Some(Field::Str(id)) => id,
            Some(Field::Bytes(id)) => String::from_utf8_lossy(id.data()).into_owned(),
            Some(other) => other.to_string(),
        };
        report((number as f64 / metadata.num_rows() as f64).min(1.0));
        walker.send(id, content)?;
    }
    Ok(())
}

fn problem(error: ParquetError) -> Problem {
    if error.to_string().contains("Disabled feature") {
        Problem::new(
            "unsupported",
            "the table is compressed with Brotli; write it with Snappy or zstd",
        )
    } else {
        Problem::damaged("Parquet file", error)
    }
}
