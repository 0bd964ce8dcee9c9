//! Research over HTTP.

use serde_json::json;

use crate::{Desk, example};

/// Leela Nair, with the judgment that follows it and the one that overrules it.
fn library() -> Desk {
    let desk = Desk::new(&example("library/nair.txt"));
    for name in ["pillai.txt", "khan.txt"] {
        let text = example(&format!("library/{name}"));
        assert_eq!(
            desk.server.ok(&format!("POST /api/library?name={name}"), &text)[0]["new"],
            true
        );
    }
    desk
}

#[test]
fn judgments_are_found_cited_and_linked() {
    let Desk { server, id, store: _store, .. } = library();
    let found = server.ok("POST /api/search", r#"{"words": "\"hereby overruled\""}"#);
    assert_eq!([&found["total"], &found["library_size"]], [1, 3]);
    let citing = server.ok(&format!("GET /api/cites?case={id}"), "")["citing"].take();
    assert_eq!([&citing[0]["id"], &citing[0]["treatment"]], ["khan.txt", "overruled"]);
    let view =
        server.ok(&format!("GET /api/reviews/{}/view", citing[0]["key"].as_str().unwrap()), "");
    assert!(view["html"][0].as_str().unwrap().contains(&format!("href=\"?judgment={id}\"")));

    let facts = json!({"text": "A cashier of a co-operative bank cheated its depositors."});
    assert_eq!(server.ok("POST /api/like", &facts.to_string())["hits"][0]["key"], id);
    let report = server.ok("POST /api/check", &example("draft.txt"));
    assert!(report["findings"].as_array().unwrap().iter().any(|it| it["kind"] == "overruled"));
    assert_eq!(server.ok("GET /api/library", "")["judgments"], 3);
}

#[test]
fn a_file_of_rows_is_answered_row_by_row_and_each_judgment_is_kept_once() {
    let desk = library();
    let mut finished = desk.server.ok("POST /api/analyze", &example("judgment.txt"));
    finished["case"]["outcome"] = "withdrawn".into();
    let rows =
        [json!({"text": desk.text}), json!({"text": " "}), finished].map(|row| row.to_string());
    let arrivals = desk.server.ok("POST /api/library?name=rows.jsonl", &rows.join("\n"));
    assert_eq!([&arrivals[0]["new"], &arrivals[2]["new"]], [false, true]);
    assert_eq!(arrivals[1]["error"]["kind"], "empty");
    assert_eq!(desk.found(&json!({"outcomes": ["withdrawn"]})), 1);
}
