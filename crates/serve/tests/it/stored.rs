//! Stores that released versions wrote. Never change one: add a folder for a new format.

use std::fs;

use peshkar_document::Document;
use peshkar_serve::Settings;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Running;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/0.1.0");
const ID: &str = "5ee1c0e511b384991a384e23";

fn released() -> TempDir {
    let store = tempfile::tempdir().unwrap();
    for file in fs::read_dir(FOLDER).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), store.path().join(file.file_name())).unwrap();
    }
    store
}

#[test]
fn a_store_of_version_1_opens_with_its_analysis_corrections_and_undo() {
    let store = released();
    let original = fs::read(format!("{FOLDER}/{ID}.document.json")).unwrap();
    // The command's tests check that a stored document loses nothing on the way.
    let original = json!(serde_json::from_slice::<Document>(&original).unwrap());
    let server = Running::start(store.path(), Settings::default());
    let post = |path: &str| server.ok(&format!("POST /api/reviews/{ID}/{path}"), "");
    let document = || server.ok(&format!("GET /api/reviews/{ID}"), "");
    let label = |list: &str, key: &str, start: u64| {
        let document = document();
        let found = document[list].as_array().unwrap().iter().find(|item| item["start"] == start);
        found.map(|item| item[key].as_str().unwrap().to_owned()).unwrap_or_default()
    };

    assert_eq!(server.ok("POST /api/search", r#"{"words": "heron"}"#)["hits"][0]["key"], ID);
    // The same text finds its review again.
    let listed = server.ok("POST /api/reviews", &json!({"text": original["text"]}).to_string());
    assert_eq!(listed, server.ok("GET /api/reviews", ""));
    assert_eq!([&listed[0]["corrections"], &listed[0]["undone"]], [4, 1]);
    let checked = json!({
        "roles": [[342, 381], [647, 687]],
        "entities": [[183, 196], [346, 356], [647, 687]],
    });
    assert_eq!(server.ok("GET /api/export", "")["checked"], checked);
    assert_eq!(label("sentences", "role", 342), "ISSUE");
    assert_eq!([346, 183, 336].map(|start| label("entities", "label", start)), ["ORG", "", ""]);
    post("redo");
    assert_eq!(label("entities", "label", 336), "GPE");

    (0..5).for_each(|_| drop(post("undo")));
    let reopened = document();
    for (key, value) in original.as_object().unwrap() {
        assert_eq!(&reopened[key], value, "{key}");
    }
}

#[test]
fn a_released_review_with_a_cut_or_missing_file_is_named_and_can_be_mended_or_deleted() {
    let original = fs::read(format!("{FOLDER}/{ID}.document.json")).unwrap();
    let text = serde_json::from_slice::<Value>(&original).unwrap()["text"].take();
    for (half, is_cut, corrections) in
        [("document", true, 4), ("document", false, 4), ("review", true, 0)]
    {
        for mends in [true, false] {
            let store = released();
            let path = store.path().join(format!("{ID}.{half}.json"));
            if is_cut { fs::write(path, "{\"vers") } else { fs::remove_file(path) }.unwrap();
            let server = Running::start(store.path(), Settings::default());
            for listing in ["GET /api/reviews", "GET /api/export"] {
                assert!(server.send(listing, "", "").body.contains("rao.html"), "{half} {listing}");
            }
            if mends {
                let added = server.ok("POST /api/reviews", &json!({"text": text}).to_string());
                assert_eq!(added[0]["corrections"], corrections);
                assert_eq!(server.ok("GET /api/reviews", ""), added);
            } else {
                assert_eq!(server.send(&format!("DELETE /api/reviews/{ID}"), "", "").status, 204);
                assert_eq!(store.path().read_dir().unwrap().count(), 0);
            }
        }
    }
}
