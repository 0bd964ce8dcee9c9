//! The tables of sentences and of entities that `peshkar analyze` writes, as a spreadsheet saves
//! them again. A table has no whole text, so a judgment is rebuilt from its sentences.

use peshkar_document::{Document, Entity, Sentence};
use rustc_hash::FxHashMap;

use super::{Fault, Labelled};
use crate::Task;

const DELIMITERS: [u8; 3] = *b",;\t";

/// One row, with the cells that training needs.
struct Row {
    line: u64,
    start: usize,
    text: String,
    label: String,
    sentence: String,
}

fn reader(contents: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(contents.as_bytes())
}

fn column(header: &csv::StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|cell| cell.eq_ignore_ascii_case(name))
}

/// The delimiter of a table that has the columns `id`, `start` and `text`.
pub(super) fn delimiter(contents: &str) -> Option<u8> {
    DELIMITERS.into_iter().find(|&delimiter| {
        let has =
            |header| ["id", "start", "text"].iter().all(|name| column(header, name).is_some());
        reader(contents, delimiter).headers().is_ok_and(has)
    })
}

pub(super) fn read(task: Task, contents: &str, delimiter: u8) -> Result<Vec<Labelled>, Fault> {
    let mut table = reader(contents, delimiter);
    let broken = |error: csv::Error| ("the table".to_owned(), error.to_string());
    let header = table.headers().map_err(broken)?.clone();
    let is_of_entities = column(&header, "label").is_some();
    if is_of_entities != (task == Task::Entities)
        || is_of_entities && column(&header, "sentence").is_none()
    {
        let rows = if task == Task::Roles { "sentences" } else { "entities" };
        let cause = format!("these are not the columns of `peshkar analyze --rows {rows}`");
        return Err(("line 1".into(), cause));
    }
    let label = if is_of_entities { "label" } else { "role" };
    let columns = ["id", "start", "text", label, "sentence"].map(|name| column(&header, name));

    let (mut judgments, mut places) = (Vec::<(String, Vec<Row>)>::new(), FxHashMap::default());
    for record in table.records() {
        let record = record.map_err(broken)?;
        let line = record.position().map_or(0, csv::Position::line);
        let [id, start, text, label, sentence] =
            columns.map(|at| unguarded(at.and_then(|at| record.get(at)).unwrap_or_default()));
        // A failed input's row has no text.
        if text.is_empty() {
            continue;
        }
        let wrong =
            |_| (format!("line {line}"), format!("its start, {start:?}, is not a whole number"));
        let row = Row { line, start: start.parse().map_err(wrong)?, text, label, sentence };
        let place = *places.entry(id.clone()).or_insert_with(|| {
            judgments.push((id, Vec::new()));
            judgments.len() - 1
        });
        judgments[place].1.push(row);
    }
    let rebuild = |(id, mut rows): (String, Vec<Row>)| {
        // People sort a sheet to check one label at a time.
        rows.sort_by_key(|row| row.start);
        let document = if is_of_entities { with_entities(rows)? } else { with_roles(rows) };
        Ok(Labelled::new(Document { id, ..document }))
    };
    judgments.into_iter().map(rebuild).collect()
}

/// Takes off the apostrophe that keeps a cell from being read as a formula.
fn unguarded(cell: &str) -> String {
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell)
        .into()
}

fn with_roles(rows: Vec<Row>) -> Document {
    let mut document = Document::default();
    for Row { text, label, .. } in rows {
        let span = document.text.len()..document.text.len() + text.len();
        document.text.extend([&text, "\n\n"]);
        document.sentences.push(Sentence { span, role: label.into(), ..Sentence::default() });
    }
    document
}

/// An entity whose label was emptied leaves its sentence as an example of what is no entity.
fn with_entities(rows: Vec<Row>) -> Result<Document, Fault> {
    let (mut document, mut last, mut from) = (Document::default(), String::new(), 0);
    for Row { line, text, label, sentence, .. } in rows {
        if sentence != last || find_whole(&document.text, from, &text).is_none() {
            from = document.text.len();
            document.text.extend([&sentence, "\n\n"]);
            last = sentence;
        }
        let start = find_whole(&document.text, from, &text).ok_or_else(|| {
            (format!("line {line}"), format!("its text, {text:?}, does not stand in its sentence"))
        })?;
        from = start + text.len();
        if !label.is_empty() {
            document.entities.push(Entity {
                span: start..from,
                label: label.into(),
                confidence: 1.0,
            });
        }
    }
    Ok(document)
}

/// Where some words next stand, other than as part of a longer word.
fn find_whole(text: &str, from: usize, words: &str) -> Option<usize> {
    let joins =
        |a: &str, b: &str| a.ends_with(char::is_alphabetic) && b.starts_with(char::is_alphabetic);
    let mut starts = text[from..].match_indices(words).map(|(at, _)| from + at);
    starts.find(|&at| !joins(&text[..at], words) && !joins(words, &text[at + words.len()..]))
}
