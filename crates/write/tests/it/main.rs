//! The writers, through their public interface.

mod data;
mod note;
#[cfg(feature = "parquet")]
mod parquet;
mod report;
mod rows;
mod tables;
mod voices;
mod word;

use peshkar_document::{Document, Failure};
use peshkar_write::{Options, Writer};
use serde_json::{Value, json};

const TEXT: &str = "MEERA RAO\nv. STATE\n\n“She paid ₹5” under Sections 302 and 34\nIPC. \
                    See Nair v. State. The appeal is allowed.";

/// The code-point span of some words of the text, joined with other keys.
fn at(words: &str, mut keys: Value) -> Value {
    let start = TEXT[..TEXT.find(words).unwrap()].chars().count();
    keys["start"] = start.into();
    keys["end"] = (start + words.chars().count()).into();
    keys
}

fn sample() -> Document {
    let code = "Indian Penal Code, 1860";
    let row = json!({
        "id": "rao.pdf",
        "text": TEXT,
        "title_end": 18,
        "sentences": [
            at("MEERA RAO\nv. STATE", json!({"role": "PREAMBLE", "page": 1})),
            at("“She paid ₹5” under Sections 302 and 34\nIPC.",
               json!({"role": "FAC", "paragraph": "1", "page": 1, "salience": 0.5})),
            at("See Nair v. State.", json!({"role": "PRE_RELIED", "confidence": 0.75})),
            at("The appeal is allowed.", json!({"role": "RPC"})),
        ],
        "entities": [
            at("MEERA RAO", json!({"label": "PETITIONER"})),
            at("Sections 302 and 34", json!({"label": "PROVISION"})),
            at("IPC", json!({"label": "STATUTE"})),
            at("Nair v. State", json!({"label": "PRECEDENT"})),
        ],
        "case": {"date": "2020-02-29", "petitioners": ["Meera Rao"], "outcome": "allowed",
                 "counsel": [{"name": "A. Sen", "side": "petitioner"}], "lawyers": ["A. Sen"],
                 "evidence": [at("MEERA RAO", json!({"field": "petitioners", "index": 0}))]},
        "statutes": [{"name": code, "mentions": [2]}],
        "provisions": [{"kind": "section", "number": "302", "statute": code, "mentions": [1]},
                       {"kind": "section", "number": "34", "statute": code, "mentions": [1]}],
        "precedents": [{"name": "Nair v. State", "citations": ["(2004) 3 SCC 101"],
                        "mentions": [3], "sentences": [2]}],
        "summary": [1, 3],
    });
    serde_json::from_value(row).unwrap()
}

fn failure() -> Failure {
    Failure { id: "locked.pdf".into(), kind: "encrypted", message: "it needs a password".into() }
}

/// A document that is one sentence.
fn one_sentence(id: &str, text: &str) -> Document {
    let sentence = json!({"start": 0, "end": text.chars().count(), "role": "FAC"});
    serde_json::from_value(json!({"id": id, "text": text, "sentences": [sentence]})).unwrap()
}

fn write(
    options: Options,
    results: impl IntoIterator<Item = Result<Document, Failure>>,
) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), &options).unwrap();
    for result in results {
        writer.write(options.encode(result).unwrap()).unwrap();
    }
    writer.finish().unwrap()
}
