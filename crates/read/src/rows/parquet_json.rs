//! Reads a Parquet file's rows back as the JSON that they were shredded from.

use std::fs::File;
use std::io;

use parquet::file::reader::SerializedFileReader;
use parquet::record::Field;
use serde_json::Value;

/// The rows of a Parquet file as JSON objects, without their nulls. A row of results is what the
/// `jsonl` format has on a line: a document, or a failure if it has the key `error`.
pub fn parquet_rows(file: File) -> io::Result<impl Iterator<Item = io::Result<Value>>> {
    Ok(rows_of(SerializedFileReader::new(file)?))
}

pub(super) fn rows_of(file: SerializedFileReader<File>) -> impl Iterator<Item = io::Result<Value>> {
    // The library would otherwise hold a thousand judgments at once.
    file.into_iter().with_batch_size(16).map(|row| Ok(to_json(Field::Group(row?))))
}

fn to_json(field: Field) -> Value {
    match field {
        Field::Str(text) => text.into(),
        Field::Bool(flag) => flag.into(),
        Field::Int(number) => number.into(),
        Field::Long(number) => number.into(),
        Field::Float(number) => number.into(),
        Field::Double(number) => number.into(),
        Field::Null => Value::Null,
        Field::ListInternal(list) => list.elements().iter().cloned().map(to_json).collect(),
        Field::Group(row) => (row.into_columns().into_iter())
            .filter(|(_, field)| !matches!(field, Field::Null))
            .map(|(name, field)| (name, to_json(field)))
            .collect(),
        other => other.to_string().into(),
    }
}
