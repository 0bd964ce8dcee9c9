//! Reviews as they are kept: checked ranges, undo, other windows, and damage.

use std::fs;
use std::path::{Path, PathBuf};

use peshkar_library::Library;
use peshkar_serve::Settings;
use serde_json::{Value, json};

use crate::{Desk, JUDGMENT, Running};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn only_what_a_person_checked_is_exported_as_checked() {
    let desk = Desk::new(JUDGMENT);
    let export = || desk.server.send("GET /api/export", "", "").body;
    assert_eq!(export(), "");
    assert_eq!(desk.document()["checked"], json!({"roles": [], "entities": []}));

    let (mill, order) = ("The blue heron mill never delivered it.", "The appeal is allowed.");
    desk.correct("set_role", mill, json!({"label": "ISSUE"}));
    desk.correct("set_entity", " blue heron ", json!({"label": "ORG"}));
    desk.correct("delete_entity", "Section 420", json!({}));
    desk.correct("confirm", order, json!({}));
    let exported: Value = serde_json::from_str(&export()).unwrap();
    let roles = [mill, order].map(|words| desk.range(words));
    let entities = ["blue heron", "Section 420", order].map(|words| desk.range(words));
    assert_eq!(exported["checked"], json!({"roles": roles, "entities": entities}));
    assert_eq!(exported["provisions"], json!([]));
}

#[test]
fn corrections_outlast_the_server_a_second_upload_and_a_backup() {
    let mut desk = Desk::new(JUDGMENT);
    let original = desk.document();
    desk.correct("set_entity", "blue heron", json!({"label": "ORG"}));
    let corrected = desk.document();
    desk.server = Running::start(desk.store.path(), Settings::default());
    assert_eq!(desk.server.ok("POST /api/reviews", JUDGMENT)[0]["corrections"], 1);
    assert_eq!(desk.document(), corrected);
    assert_eq!(desk.post("undo")["correction"]["label"], "ORG");
    assert_eq!(desk.document(), original);
    desk.post("redo");
    assert_eq!(desk.document(), corrected);

    let path = format!("/api/library/{}/backup", desk.id);
    let backup = desk.server.send(&format!("GET {path}"), "", "").body;
    assert_eq!(desk.server.send(&format!("DELETE /api/reviews/{}", desk.id), "", "").status, 204);
    assert_eq!(desk.server.ok("GET /api/reviews", ""), json!([]));
    assert_eq!(desk.server.send(&format!("PUT {path}"), "", &backup).status, 204);
    assert_eq!(desk.document(), corrected);
    desk.correct("delete_entity", "blue heron", json!({}));
    assert_eq!(desk.server.send(&format!("PUT {path}"), "", &backup).refusal(), "409 stale");
}

#[test]
fn deleting_leaves_no_copy_not_even_one_from_a_kill() {
    let desk = Desk::new(JUDGMENT);
    desk.correct("set_entity", "blue heron", json!({"label": "ORG"}));
    fs::write(desk.store.path().join(".tmpAb12Cd"), JUDGMENT).unwrap();
    assert_eq!(desk.server.send(&format!("DELETE /api/library/{}", desk.id), "", "").status, 204);
    for file in files_under(desk.store.path()) {
        let content = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        assert!(
            !content.contains("heron") && !file.ends_with(format!("{}.zst", desk.id)),
            "{file:?}"
        );
    }
}

#[test]
fn a_window_that_is_out_of_date_changes_nothing() {
    let desk = Desk::new(JUDGMENT);
    let seen = desk.server.ok("GET /api/reviews", "")[0]["revision"].take();
    desk.correct("set_role", "The appeal is allowed.", json!({"label": "ISSUE"}));
    let before = desk.document();
    let confirm = json!({"action": "confirm", "start": 0, "end": 200}).to_string();
    for path in ["corrections", "undo"] {
        let request = format!("POST /api/reviews/{}/{path}?revision={seen}", desk.id);
        assert_eq!(desk.server.send(&request, "", &confirm).refusal(), "409 stale");
    }
    assert_eq!(desk.document(), before);
}

#[test]
fn two_servers_on_one_store_lose_no_correction() {
    let desk = Desk::new(JUDGMENT);
    let other = Running::start(desk.store.path(), Settings::default());
    let request = format!("POST /api/reviews/{}/corrections", desk.id);
    let correction = json!({"action": "confirm", "start": 0, "end": 200}).to_string();
    std::thread::scope(|scope| {
        for server in [&desk.server, &other].repeat(6) {
            scope.spawn(|| server.ok(&request, &correction));
        }
    });
    assert_eq!(other.ok("GET /api/reviews", "")[0]["corrections"], 12);
}

#[test]
fn a_cut_review_is_named_and_adding_the_judgment_again_mends_it() {
    let desk = Desk::new(JUDGMENT);
    desk.correct("set_entity", "blue heron", json!({"label": "ORG"}));
    let path = desk.store.path().join(format!("reviews/{}.zst", desk.id));
    fs::write(&path, &fs::read(&path).unwrap()[..20]).unwrap();
    for listing in ["GET /api/reviews", "GET /api/export"] {
        assert!(
            desk.server.send(listing, "", "").body.contains("upload: its review cannot be read")
        );
    }
    assert_eq!(desk.server.ok("POST /api/reviews", JUDGMENT)[0]["corrections"], 0);
    assert_eq!(desk.document()["text"], JUDGMENT);
}

#[test]
fn a_newer_review_is_reported_and_left_alone() {
    let desk = Desk::new(JUDGMENT);
    let (library, key) = (Library::open(desk.store.path()), desk.id.parse().unwrap());
    let newer = br#"{"version": 3}"#;
    library.edit().unwrap().save_review(key, newer, None).unwrap();
    let list = desk.server.ok("GET /api/reviews", "");
    assert!(list[0]["error"]["message"].as_str().unwrap().contains("upgrade peshkar"));
    assert_eq!(desk.server.send("POST /api/reviews", "", JUDGMENT).refusal(), "500 store");
    assert_eq!(library.review(key).unwrap().unwrap(), newer);
}
