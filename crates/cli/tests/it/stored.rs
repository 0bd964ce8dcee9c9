//! Result files that released versions wrote. Never change one: add a folder for a new format.

use peshkar_document::Document;
use serde_json::Value;

use crate::{Desk, column, lines};

const RESULTS: &str = include_str!("../stored/0.1.0/results.jsonl");

fn desk() -> Desk {
    let desk = Desk::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/0.1.0");
    for file in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        desk.put(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    desk
}

/// Whether `now` has every value of `then`. A later version may add keys.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            then.iter().all(|(key, then)| key == "version" || holds(&now[key], then))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn documents_open_with_every_value() {
    for stored in &lines(RESULTS)[..2] {
        let document: Document = serde_json::from_value(stored.clone()).unwrap();
        let reopened = serde_json::to_value(document).unwrap();
        assert!(holds(&reopened, stored), "{reopened}");
    }
}

#[test]
fn results_serve_as_input() {
    let (desk, stored) = (desk(), lines(RESULTS));
    for file in ["results.jsonl", "results.json", "results.parquet", "label-studio.json"] {
        let again = lines(&desk.run(&format!("analyze {file} --fast --format jsonl")).out);
        assert_eq!(column(&again, "id"), column(&stored, "id"), "{file}");
        assert_eq!(column(&again[..2], "text"), column(&stored[..2], "text"), "{file}");
    }
}

#[test]
fn results_and_exported_corrections_serve_as_labelled_data() {
    let desk = desk();
    let support = |task: &str, file: &str| {
        let ran = desk.run(&format!("evaluate {task} {file} --fast --format json"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        serde_json::from_str::<Value>(&ran.out).unwrap()["micro"]["support"].take()
    };
    assert_eq!([support("roles", "results.jsonl"), support("entities", "results.json")], [19, 12]);
    let checked = ["roles", "entities"].map(|task| support(task, "corrections.jsonl"));
    assert_eq!(checked, [2, 1]);
}
