//! A Label Studio task, with the roles and entities as its prediction.

use std::io;

use peshkar_document::json::{Offsets, rounded};
use peshkar_document::{Document, Failure, Span};
use serde_json::{Value, json};

const MODEL_VERSION: &str = concat!("peshkar ", env!("CARGO_PKG_VERSION"));

pub(crate) fn write(out: &mut Vec<u8>, result: &Result<Document, Failure>) -> io::Result<()> {
    let task = match result {
        Ok(document) => json!({
            "data": {"id": document.id, "text": document.text},
            "predictions": [prediction(document)],
        }),
        Err(failure) => {
            // Label Studio refuses a whole file in which one task has no text.
            let mut data = serde_json::to_value(failure)?;
            data["text"] = "".into();
            json!({"data": data, "predictions": []})
        }
    };
    Ok(serde_json::to_writer(out, &task)?)
}

fn prediction(document: &Document) -> Value {
    let offsets = Offsets::new(&document.text);
    let region = |control: &str, span: &Span, label: &str, confidence: f32| {
        let Span { start, end } = offsets.to_chars(span);
        json!({
            "id": format!("{control}-{start}"),
            "from_name": control,
            "to_name": "text",
            "type": "labels",
            "value": {"start": start, "end": end, "text": document.slice(span), "labels": [label]},
            "score": rounded(confidence),
        })
    };
    let Document { sentences, entities, .. } = document;
    let roles = sentences.iter().map(|s| region("role", &s.span, &s.role, s.confidence));
    let names = entities.iter().map(|e| region("entity", &e.span, &e.label, e.confidence));
    let regions: Vec<_> = roles.chain(names).collect();
    let total: f32 = sentences.iter().map(|sentence| sentence.confidence).sum();
    let mean = total / sentences.len().max(1) as f32;
    json!({"model_version": MODEL_VERSION, "score": rounded(mean), "result": regions})
}
