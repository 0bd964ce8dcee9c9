use serde_json::Value;

use crate::{Desk, items};

const TEXT: &str =
    "She paid ₹40,000 for a loom.  She was convicted under Section\n420 of the Indian Penal Code.";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("one.txt", TEXT);
    desk
}

fn json(desk: &Desk, args: &str) -> Value {
    let ran = desk.run(&format!("explain {args} --format json"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn the_reasons_are_for_the_labels_of_analyze_and_sum_to_the_margin() {
    let desk = desk();
    for options in ["", "--fast", "--scheme aila"] {
        let document = desk.analyze(TEXT, options);
        let entity = items(&document, "entities").last().unwrap();
        let why = json(&desk, &format!("one.txt --at {} {options}", entity["start"]));
        assert_eq!(why["entity"]["label"], entity["label"]);
        assert_eq!(why["role"]["label"], document["sentences"][1]["role"]);
        for explanation in [&why["role"], &why["entity"]] {
            let weights = items(explanation, "contributions").iter().map(|c| c["weight"].as_f64());
            let sum: f64 = weights.map(Option::unwrap).sum();
            assert!((sum - explanation["margin"].as_f64().unwrap()).abs() < 1e-2);
        }
    }
}

#[test]
fn an_offset_between_sentences_stands_for_the_next() {
    let why = json(&desk(), "one.txt --at 29");
    assert_eq!((&why["role"]["start"], &why["entity"]), (&30.into(), &Value::Null));
}

#[test]
fn words_are_found_across_lines_and_the_reasons_are_marked() {
    let output =
        desk().command("explain one.txt --fast --find").arg("Section 420").output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.starts_with("Sentence at 30..91 is "), "{report}");
    assert!(report.contains("Entity “Section 420” at 54..65 is Provision (PROVISION)"), "{report}");
    assert!(report.contains("[Section]"), "{report}");
}

#[test]
fn a_label_may_be_given_in_any_case() {
    let profile = json(&desk(), "--label judge");
    assert_eq!(profile["label"], "JUDGE");
    assert!(profile["features_for"][0]["weight"].as_f64().unwrap() > 0.0);
    assert!(profile["features_against"][0]["weight"].as_f64().unwrap() < 0.0);
    assert!(!items(&profile, "transitions").is_empty());
}

#[test]
fn a_judgment_among_several_is_chosen_by_id() {
    let desk = desk();
    desk.put("rows.jsonl", crate::rows(3));
    assert!(desk.run("explain rows.jsonl --at 0").err.contains("choose one with --id"));
    assert_eq!(
        json(&desk, "rows.jsonl --id row-2 --at 0")["role"]["text"],
        "The appeal is dismissed."
    );
}

#[test]
fn wrong_calls_say_what_is_wrong() {
    let desk = desk();
    for (args, status, cause) in [
        ("one.txt --at 91", 2, "has 91 characters"),
        ("--label BAILIFF", 2, "no label BAILIFF"),
        ("one.txt", 2, "--at"),
        ("one.txt --find bailiff", 1, "does not have the words"),
        ("none.txt --at 0", 1, "none.txt"),
    ] {
        let ran = desk.run(&format!("explain {args}"));
        assert!(ran.status == status && ran.err.contains(cause), "{args}: {}", ran.err);
    }
}
