use std::fs;

use peshkar_document::Document;
use peshkar_serve::Settings;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::{JUDGMENT, Reply, Running};

struct Desk {
    store: TempDir,
    server: Running,
    id: String,
}

fn range(words: &str) -> [usize; 2] {
    let start = JUDGMENT[..JUDGMENT.find(words).unwrap()].chars().count();
    [start, start + words.chars().count()]
}

impl Desk {
    fn new() -> Self {
        let store = tempdir().unwrap();
        let server = Running::start(store.path(), Settings::default());
        let id = server.ok("POST /api/reviews", JUDGMENT)[0]["id"].as_str().unwrap().to_owned();
        Self { store, server, id }
    }

    fn correct(&self, action: &str, [start, end]: [usize; 2], label: &str) -> Reply {
        let mut correction = json!({"action": action, "start": start, "end": end});
        if action.starts_with("set") {
            correction["label"] = label.into();
        }
        self.server.send(
            &format!("POST /api/reviews/{}/corrections", self.id),
            "",
            &correction.to_string(),
        )
    }

    fn post(&self, path: &str) -> Value {
        self.server.ok(&format!("POST /api/reviews/{}/{path}", self.id), "")
    }

    fn document(&self) -> Value {
        self.server.ok(&format!("GET /api/reviews/{}", self.id), "")
    }

    fn export(&self) -> String {
        self.server.send("GET /api/export", "", "").body
    }
}

#[test]
fn only_what_a_person_checked_is_exported_as_checked() {
    let desk = Desk::new();
    assert_eq!(desk.export(), "");
    assert_eq!(desk.document()["checked"], json!({"roles": [], "entities": []}));

    let (mill, order) =
        (range("The blue heron mill never delivered it."), range("The appeal is allowed."));
    desk.correct("set_role", mill, "ISSUE");
    desk.correct("set_entity", range(" blue heron "), "ORG");
    desk.correct("delete_entity", range("Section 420"), "");
    desk.correct("confirm", order, "");
    let exported: Value = serde_json::from_str(&desk.export()).unwrap();
    let entities = [range("blue heron"), range("Section 420"), order];
    assert_eq!(exported["checked"], json!({"roles": [mill, order], "entities": entities}));
    assert_eq!(exported["provisions"], json!([]));
}

#[test]
fn a_new_entity_reaches_the_authorities() {
    let desk = Desk::new();
    desk.correct("delete_entity", range("Section 420"), "");
    desk.correct("set_entity", range("Section 420"), "PROVISION");
    assert_eq!(desk.document()["provisions"][0]["statute"], "Indian Penal Code, 1860");
}

#[test]
fn corrections_outlast_the_server_and_a_second_upload() {
    let mut desk = Desk::new();
    let original = desk.document();
    desk.correct("set_entity", range("blue heron"), "ORG");
    let corrected = desk.document();
    desk.server = Running::start(desk.store.path(), Settings::default());
    assert_eq!(desk.server.ok("POST /api/reviews", JUDGMENT)[0]["corrections"], 1);
    assert_eq!(desk.document(), corrected);
    desk.post("undo");
    assert_eq!(desk.document(), original);
    desk.post("redo");
    assert_eq!(desk.document(), corrected);

    assert_eq!(desk.server.send(&format!("DELETE /api/reviews/{}", desk.id), "", "").status, 204);
    let left: Vec<_> =
        desk.store.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["lock"]);
}

#[test]
fn two_servers_on_one_store_lose_no_correction() {
    let desk = Desk::new();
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
fn a_correction_that_does_not_fit_changes_nothing() {
    let desk = Desk::new();
    let before = desk.document();
    for (action, range, label) in [
        ("set_role", range("blue heron"), "FAC"),
        ("set_entity", [5, 9999], "ORG"),
        ("set_entity", [9, 5], "ORG"),
        ("set_entity", range(" "), "ORG"),
        ("set_entity", range("loom"), ""),
        ("delete_entity", range("never"), ""),
        ("rewrite", range("never"), ""),
    ] {
        assert_eq!(
            desk.correct(action, range, label).refusal(),
            "400 bad_request",
            "{action} {range:?}"
        );
    }
    assert_eq!(desk.document(), before);
}

#[test]
fn a_newer_or_damaged_review_is_reported_and_left_alone() {
    for (content, cause) in
        [(r#"{"version": 2}"#, "upgrade peshkar"), (r#"{"vers"#, "cannot be read")]
    {
        let desk = Desk::new();
        let path = desk.store.path().join(format!("{}.review.json", desk.id));
        fs::write(&path, content).unwrap();
        desk.server.ok("POST /api/reviews", "The appeal is dismissed with costs.");
        let list = desk.server.ok("GET /api/reviews", "");
        assert_eq!(list[0]["sentences"], 1);
        assert!(list[1]["error"]["message"].as_str().unwrap().contains(cause));
        assert_eq!(desk.server.send("POST /api/reviews", "", JUDGMENT).refusal(), "500 store");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn any_corrections_leave_a_valid_document_and_can_be_undone() {
    let desk = Desk::new();
    let original = desk.document();
    let (mut random, mut made) = (fastrand::Rng::with_seed(11), 0);
    for _ in 0..60 {
        let action = ["set_role", "set_entity", "delete_entity", "confirm"][random.usize(..4)];
        let label = ["PROVISION", "STATUTE", "PRECEDENT", "RPC"][random.usize(..4)];
        let start = random.usize(..JUDGMENT.len());
        let status = desk.correct(action, [start, start + random.usize(..90)], label).status;
        assert!([200, 400].contains(&status));
        made += usize::from(status == 200);
        serde_json::from_value::<Document>(desk.document()).unwrap();
    }
    assert!(made > 20);
    (0..made).for_each(|_| drop(desk.post("undo")));
    assert_eq!(desk.document(), original);
}
