//! One JSON row: peshkar's own document, a Label Studio task, or any object with a text.

use std::collections::BTreeMap;

use peshkar_document::json::Offsets;
use peshkar_document::{Judgment, Span};
use serde::Deserialize;
use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

use super::Columns;
use crate::problem::{Problem, Result};

/// A row's keys and unparsed values. Label Studio keeps the task's own keys under `data`.
pub(crate) struct JsonRow<'a> {
    keys: Vec<String>,
    values: Vec<&'a RawValue>,
}

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// A sentence's place in code points. Its labels are never read.
#[derive(Deserialize)]
struct GivenSentence {
    start: usize,
    end: usize,
}

impl<'a> JsonRow<'a> {
    pub fn parse(json: &'a str) -> Result<Self> {
        let row: Object = serde_json::from_str(json.trim_end()).map_err(|error| {
            bad_row(match error.classify() {
                serde_json::error::Category::Eof => "the row is cut short".to_owned(),
                serde_json::error::Category::Data => {
                    "the row is not a JSON object such as {\"text\": \"…\"}".to_owned()
                }
                _ => format!("the row is not valid JSON: {error} of the row"),
            })
        })?;
        let data: Object = row
            .get("data")
            .and_then(|data| serde_json::from_str(data.get()).ok())
            .unwrap_or_default();
        let (keys, values) = row.into_iter().chain(data).unzip();
        Ok(Self { keys, values })
    }

    pub fn id(&self, columns: &Columns) -> Option<String> {
        let value = self.values[columns.id(&self.keys).ok()??];
        let id = string(value)
            .or_else(|| value.get().parse::<f64>().is_ok().then(|| value.get().to_owned()));
        id.filter(|id| !id.is_empty())
    }

    pub fn judgment(&self, columns: &Columns) -> Result<Judgment> {
        let column = columns.text(&self.keys)?;
        columns.id(&self.keys)?;
        let text = string(self.values[column]).ok_or_else(|| {
            bad_row(format!(
                "`{}` is not a string but `{:.30}`",
                self.keys[column],
                self.values[column].get()
            ))
        })?;
        let given = self
            .keys
            .iter()
            .position(|key| key == "sentences")
            .map(|index| self.values[index].get());
        // Data sets also use this key for a count or a list of strings, which say nothing of spans.
        let given = given.filter(|json| {
            json.strip_prefix('[').is_some_and(|rest| !rest.trim_start().starts_with('"'))
        });
        let sentences = given.map(|json| sentence_spans(json, &text)).transpose()?;
        Ok(Judgment { text, sentences, ..Judgment::default() })
    }
}

fn bad_row(message: String) -> Problem {
    Problem::new("bad_row", message)
}

fn sentence_spans(json: &str, text: &str) -> Result<Vec<Span>> {
    let mut given: Vec<GivenSentence> = serde_json::from_str(json).map_err(|error| {
        bad_row(format!("each of `sentences` needs a whole `start` and `end`: {error}"))
    })?;
    given.sort_by_key(|sentence| (sentence.start, sentence.end));
    let (offsets, mut passed) = (Offsets::new(text), 0);
    let mut spans = Vec::with_capacity(given.len());
    for GivenSentence { start, end } in given {
        let fault = |cause: &str| bad_row(format!("the sentence at {start}..{end} {cause}"));
        if end <= start {
            return Err(fault("must end after it starts"));
        }
        if start < passed {
            return Err(fault("overlaps the one before it"));
        }
        passed = end;
        spans.push(offsets.to_bytes(&(start..end)).ok_or_else(|| {
            fault(&format!("ends past the text, which has {} code points", offsets.char_count()))
        })?);
    }
    Ok(spans)
}

/// A JSON string. Python writes half a surrogate pair without complaint; each becomes one U+FFFD,
/// which keeps the offsets that Python would count.
fn string(value: &RawValue) -> Option<String> {
    struct Lenient;
    impl Visitor<'_> for Lenient {
        type Value = String;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> std::result::Result<String, E> {
            Ok(str::from_utf8(bytes).map_or_else(
                |_| String::from_utf8_lossy(bytes).replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}"),
                str::to_owned,
            ))
        }
    }
    serde_json::Deserializer::from_str(value.get()).deserialize_bytes(Lenient).ok()
}
