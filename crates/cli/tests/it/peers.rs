//! Faults that users have met in similar tools.

use serde_json::json;

use crate::{Desk, JUDGMENT, column, items, lines, rows};

#[test]
fn statutes_can_be_had_from_some_roles_alone() {
    let desk = Desk::new();
    let whole = desk.analyze(JUDGMENT, "");
    let offset = JUDGMENT[..JUDGMENT.find("Indian Penal").unwrap()].chars().count();
    let holder =
        items(&whole, "sentences").iter().find(|s| s["end"].as_u64() > Some(offset as u64));
    let role = holder.unwrap()["role"].as_str().unwrap();
    let some = desk.analyze(JUDGMENT, &format!("--roles {} --entities act", role.to_lowercase()));
    assert_eq!(column(items(&some, "entities"), "text"), ["Indian Penal Code, 1860"]);
    assert!(column(items(&some, "sentences"), "role").iter().all(|kept| *kept == role));
    assert_eq!(some["statutes"][0]["mentions"], json!([0]));
}

#[test]
fn a_fragment_needs_no_judgment_round_it() {
    let document =
        Desk::new().analyze("He was convicted under Section 302 of the Indian Penal Code.", "");
    assert_eq!(column(items(&document, "entities"), "label"), ["PROVISION", "STATUTE"]);
}

#[test]
fn a_result_does_not_depend_on_its_batch() {
    let desk = Desk::new();
    desk.put("rows.jsonl", rows(25));
    desk.put("one.txt", JUDGMENT);
    let in_batch = lines(&desk.run("analyze rows.jsonl one.txt --format jsonl --jobs 1").out);
    assert_eq!(in_batch[25], desk.analyze(JUDGMENT, ""));
}

#[test]
fn blank_and_identical_inputs_each_get_a_result() {
    let desk = Desk::new();
    let row = |id, text| format!("{}\n", json!({"id": id, "text": text}));
    desk.put("rows.jsonl", [row("a_1", JUDGMENT), row("b", ""), row("a_2", JUDGMENT)].concat());
    let ran = desk.run("analyze rows.jsonl --format opennyai");
    let results: Vec<serde_json::Value> = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(column(&results, "id"), ["a_1", "b", "a_2"]);
}

#[test]
fn offsets_index_the_users_own_text() {
    let text = format!("  𝐀\u{a0}“न्याय”\t\r\n\r\n{}  \n", JUDGMENT.replace('\n', "\r\n"));
    let document = Desk::new().analyze(&text, "");
    assert_eq!(document["text"], text);
    let chars: Vec<char> = text.chars().collect();
    assert!(items(&document, "entities").len() > 5);
    for entity in items(&document, "entities") {
        let at = |key: &str| entity[key].as_u64().unwrap() as usize;
        assert_eq!(entity["text"], String::from_iter(&chars[at("start")..at("end")]));
    }
}
