use std::io::Write;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use peshkar_write::{Format, Options};
use serde_json::{Value, json};

use crate::{failure, one_sentence, sample, write};

fn read(bytes: &[u8]) -> (usize, Vec<Value>) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    let reader = SerializedFileReader::new(file).unwrap();
    let groups = reader.num_row_groups();
    (groups, reader.into_iter().map(|row| to_json(&Field::Group(row.unwrap()))).collect())
}

fn to_json(field: &Field) -> Value {
    match field {
        Field::Str(text) => json!(text),
        Field::Int(number) => json!(number),
        Field::Double(number) => json!(number),
        Field::Date(_) => json!(field.to_string()),
        Field::ListInternal(list) => list.elements().iter().map(to_json).collect(),
        Field::Group(row) => {
            row.get_column_iter().map(|(name, field)| (name.clone(), to_json(field))).collect()
        }
        _ => Value::Null,
    }
}

/// Parquet has a null wherever JSON has no key.
fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        Value::Object(fields) => (fields.iter().filter(|(_, value)| !value.is_null()))
            .map(|(key, value)| (key.clone(), without_nulls(value)))
            .collect(),
        _ => value.clone(),
    }
}

#[test]
fn rows_hold_all_that_json_does() {
    let results = || [Ok(sample()), Err(failure()), Ok(one_sentence("", "Dismissed."))];
    let (_, rows) = read(&write(Options::new(Format::Parquet), results()));
    let expected = serde_json::from_slice(&write(Options::new(Format::Json), results())).unwrap();
    assert_eq!(without_nulls(&json!(rows)), without_nulls(&expected));
}

#[test]
fn a_long_run_is_written_in_groups() {
    let text = "word ".repeat(200_000);
    let documents = (0..20).map(|id| Ok(one_sentence(&id.to_string(), &text)));
    let (groups, rows) = read(&write(Options::new(Format::Parquet), documents));
    assert_eq!((groups, rows.len()), (4, 20));
    assert_eq!(rows[19]["id"], "19");
}

#[test]
fn no_results_make_an_empty_table() {
    assert_eq!(read(&write(Options::new(Format::Parquet), [])), (0, vec![]));
}
