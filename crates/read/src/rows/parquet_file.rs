//! Parquet tables. Only the text and id columns are decoded.

use std::fs::File;

use parquet::basic::{LogicalType, Type as Physical};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::Type;

use super::parquet_json::rows_of;
use super::parquet_texts::Texts;
use super::{Row, Table};
use crate::problem::{Problem, Result, contain_panic};

/// `report` hears what share of the rows has been read.
pub(crate) fn parquet(table: &Table, file: File, report: impl Fn(f64)) -> Result<()> {
    let file = SerializedFileReader::new(file)?;
    let metadata = file.metadata().file_metadata();
    let rows = metadata.num_rows() as f64;
    let send = |id, number: u64, row| {
        report((number as f64 / rows).min(1.0));
        table.send(id, number, row)
    };
    let mut keys = metadata.key_value_metadata().into_iter().flatten();
    if table.whole_rows && keys.any(|pair| pair.key == "peshkar.version") {
        return (1..).zip(rows_of(file)).try_for_each(|(number, row)| {
            send(None, number, Row::Json(row?.to_string().into_bytes()))
        });
    }

    let fields = metadata.schema().get_fields();
    let names: Vec<&str> = fields.iter().map(|field| field.name()).collect();
    let text_name = names[table.columns.text(&names)?];
    let text_column = metadata.schema_descr().columns().iter().position(|column| {
        column.path().parts() == [text_name]
            && column.physical_type() == Physical::BYTE_ARRAY
            && column.max_rep_level() == 0
    });
    let text_column = text_column.ok_or_else(|| {
        Problem::new("bad_row", format!("the column `{text_name}` does not hold text"))
    })?;
    let id_column = table.columns.id(&names)?.filter(|&column| names[column] != text_name);
    let id_projection = id_column.map(|column| {
        let schema = Type::group_type_builder(metadata.schema().name());
        schema.with_fields(vec![fields[column].clone()]).build()
    });
    let id_projection = id_projection.transpose()?;

    let is_uuid = id_column.is_some_and(|column| {
        fields[column].get_basic_info().logical_type_ref() == Some(&LogicalType::Uuid)
    });

    let mut number = 0;
    for (index, group) in file.metadata().row_groups().iter().enumerate() {
        let last = number + group.num_rows() as u64;
        let read_group = || {
            let group = file.get_row_group(index)?;
            let mut texts = Texts::new(&*group, text_column)?;
            let ids = id_projection.clone().map(|ids| group.get_row_iter(Some(ids)));
            let mut ids = ids.transpose()?;
            while number < last {
                let id = ids.as_mut().and_then(Iterator::next).transpose()?;
                let id = id.and_then(|row| own_id(row.into_columns().pop()?.1, is_uuid));
                send(id, number + 1, Row::Cell(texts.next_cell()?))?;
                number += 1;
            }
            Ok(())
        };
        // Each group of rows is stored apart, so damage to one leaves the others.
        if let Err(Problem { kind, message }) = contain_panic(read_group) {
            let message = format!("rows {} to {last} were not read: {message}", number + 1);
            send(None, number + 1, Row::Failed(Problem { kind, message }))?;
            number = last;
        }
    }
    Ok(())
}

/// An id as a database would print it.
fn own_id(field: Field, is_uuid: bool) -> Option<String> {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let is_text = |text: &str| !text.contains(char::is_control);
    let id = match field {
        Field::Null => return None,
        Field::Str(id) => id,
        Field::Bytes(id) if is_uuid && id.len() == 16 => {
            [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&id.data()[part])).join("-")
        }
        Field::Bytes(id) if id.as_utf8().is_ok_and(is_text) => id.as_utf8().ok()?.to_owned(),
        Field::Bytes(id) => hex(id.data()),
        // pandas stores whole numbers so once a column has a gap, which it fills with NaN.
        Field::Double(id) => Some(id).filter(|id| !id.is_nan())?.to_string(),
        Field::Float(id) => Some(id).filter(|id| !id.is_nan())?.to_string(),
        other => other.to_string().trim_end_matches('.').to_owned(),
    };
    Some(id).filter(|id| !id.trim().is_empty())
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
