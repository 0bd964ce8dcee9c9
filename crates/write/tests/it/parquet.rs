use std::fs::File;
use std::io::Write;

use parquet::file::reader::{FileReader, SerializedFileReader};
use peshkar_document::{Document, Quotation, Source};
use peshkar_read::parquet_rows;
use peshkar_write::{Format, Options};
use serde_json::{Value, json};

use crate::{failure, one_sentence, sample, write};

fn file(bytes: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    file
}

pub fn read(bytes: &[u8]) -> (usize, Vec<Value>) {
    let groups = SerializedFileReader::new(file(bytes)).unwrap().num_row_groups();
    (groups, parquet_rows(file(bytes)).unwrap().map(Result::unwrap).collect())
}

/// Parquet has a null wherever JSON has no key.
pub fn without_nulls(value: &Value) -> Value {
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
    let mut quoting = sample();
    quoting.sentences[1].quoted = true;
    let span = quoting.sentences[1].span.clone();
    quoting.quotations = vec![Quotation { span, source: Some(Source::Order), precedent: None }];
    let results = || [Ok(quoting.clone()), Err(failure()), Ok(one_sentence("", "Dismissed."))];
    let (_, rows) = read(&write(Options::new(Format::Parquet), results()));
    let expected = serde_json::from_slice(&write(Options::new(Format::Json), results())).unwrap();
    assert_eq!(json!(rows), without_nulls(&expected));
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

const RELEASED: &[u8] = include_bytes!("../../../cli/tests/stored/0.1.0/results.parquet");

#[test]
fn released_results_open_whole() {
    let lines = include_str!("../../../cli/tests/stored/0.1.0/results.jsonl").lines();
    let expected: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let rows = read(RELEASED).1;
    assert_eq!(json!(rows), without_nulls(&json!(expected)));
    let document: Document = serde_json::from_value(rows[0].clone()).unwrap();
    assert_eq!(document.provisions[1].rule.as_deref(), Some("11"));
}

#[test]
fn released_columns_keep_their_names_types_and_order() {
    let columns = |bytes: &[u8]| -> Vec<String> {
        let reader = SerializedFileReader::new(file(bytes)).unwrap();
        let columns = reader.metadata().file_metadata().schema_descr().columns();
        columns.iter().map(|column| format!("{} {:?}", column.path(), column.self_type())).collect()
    };
    let (released, mut now) =
        (columns(RELEASED), columns(&write(Options::new(Format::Parquet), [])));
    now.retain(|column| released.contains(column));
    assert_eq!(now, released);
}
