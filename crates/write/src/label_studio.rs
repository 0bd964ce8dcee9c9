//! A Label Studio task, with the roles and entities as its prediction.

use std::io;

use peshkar_document::json::{Offsets, rounded};
use peshkar_document::{Document, Failure, Span};
use serde::Serialize;
use serde_json::json;

const MODEL_VERSION: &str = concat!("peshkar ", env!("CARGO_PKG_VERSION"));

#[derive(Serialize)]
struct Task<'a> {
    data: Data<'a>,
    predictions: [Prediction<'a>; 1],
}

#[derive(Serialize)]
struct Data<'a> {
    id: &'a str,
    text: &'a str,
}

#[derive(Serialize)]
struct Prediction<'a> {
    model_version: &'static str,
    score: f64,
    result: Vec<Region<'a>>,
}

#[derive(Serialize)]
struct Region<'a> {
    id: String,
    from_name: &'static str,
    to_name: &'static str,
    r#type: &'static str,
    value: Marked<'a>,
    score: f64,
}

#[derive(Serialize)]
struct Marked<'a> {
    start: usize,
    end: usize,
    text: &'a str,
    labels: [&'a str; 1],
}

pub(crate) fn write(out: &mut Vec<u8>, result: &Result<Document, Failure>) -> io::Result<()> {
    match result {
        Ok(document) => {
            let data = Data { id: &document.id, text: &document.text };
            Ok(serde_json::to_writer(out, &Task { data, predictions: [prediction(document)] })?)
        }
        Err(failure) => {
            // Label Studio refuses a whole file in which one task has no text.
            let mut data = serde_json::to_value(failure)?;
            data["text"] = "".into();
            Ok(serde_json::to_writer(out, &json!({"data": data, "predictions": []}))?)
        }
    }
}

fn prediction<'a>(document: &'a Document) -> Prediction<'a> {
    let offsets = Offsets::new(&document.text);
    let region = |control: &'static str, span: &Span, label: &'a str, confidence: f32| {
        let Span { start, end } = offsets.to_chars(span);
        Region {
            id: format!("{control}-{start}"),
            from_name: control,
            to_name: "text",
            r#type: "labels",
            value: Marked { start, end, text: document.slice(span), labels: [label] },
            score: rounded(confidence),
        }
    };
    let Document { sentences, entities, .. } = document;
    let roles = sentences.iter().map(|s| region("role", &s.span, &s.role, s.confidence));
    let names = entities.iter().map(|e| region("entity", &e.span, &e.label, e.confidence));
    let total: f32 = sentences.iter().map(|sentence| sentence.confidence).sum();
    let score = rounded(total / sentences.len().max(1) as f32);
    Prediction { model_version: MODEL_VERSION, score, result: roles.chain(names).collect() }
}
