//! Parquet tables. Only the text and id columns are decoded.

use std::fs::File;

use parquet::basic::Type as Physical;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::{Field, Row};
use parquet::schema::types::Type;

use super::parquet_texts::Texts;
use super::row_id;
use crate::batch::Walker;
use crate::item::Content;
use crate::problem::{Problem, Result};

/// `report` hears what share of the rows has been read.
pub(crate) fn parquet(walker: &Walker, name: &str, file: File, report: impl Fn(f64)) -> Result<()> {
    let table = SerializedFileReader::new(file)?;
    let metadata = table.metadata().file_metadata();
    let fields = metadata.schema().get_fields();
    let names: Vec<&str> = fields.iter().map(|field| field.name()).collect();
    let text_name = names[walker.columns().text(&names)?];
    let text_column = metadata.schema_descr().columns().iter().position(|column| {
        column.path().parts() == [text_name]
            && column.physical_type() == Physical::BYTE_ARRAY
            && column.max_rep_level() == 0
    });
    let text_column = text_column.ok_or_else(|| {
        Problem::new("bad_row", format!("the column `{text_name}` does not hold text"))
    })?;
    let id_column = walker.columns().id(&names)?.filter(|&column| names[column] != text_name);
    let id_projection = id_column.map(|column| {
        let schema = Type::group_type_builder(metadata.schema().name());
        schema.with_fields(vec![fields[column].clone()]).build()
    });
    let id_projection = id_projection.transpose()?;

    let mut number = 0;
    for index in 0..table.num_row_groups() {
        let group = table.get_row_group(index)?;
        let mut texts = Texts::new(&*group, text_column)?;
        let mut ids = id_projection.clone().map(|ids| group.get_row_iter(Some(ids))).transpose()?;
        for _ in 0..group.metadata().num_rows() {
            number += 1;
            let id = ids.as_mut().and_then(Iterator::next).transpose()?.and_then(own_id);
            let content = Content::Cell(texts.next_cell()?);
            report((number as f64 / metadata.num_rows() as f64).min(1.0));
            walker.send(id.unwrap_or_else(|| row_id(name, number)), content)?;
        }
    }
    Ok(())
}

fn own_id(row: Row) -> Option<String> {
    match row.into_columns().pop()?.1 {
        Field::Null => None,
        Field::Str(id) => Some(id),
        Field::Bytes(id) => Some(String::from_utf8_lossy(id.data()).into_owned()),
        other => Some(other.to_string()),
    }
}

impl From<ParquetError> for Problem {
    fn from(error: ParquetError) -> Self {
        if error.to_string().contains("Disabled feature") {
            Problem::new(
                "unsupported",
                "the table is compressed with Brotli; write it with Snappy or zstd",
            )
        } else {
            Problem::damaged("Parquet file", error)
        }
    }
}
