use serde_json::{Value, json};

use crate::{Desk, JUDGMENT, column, items};

/// The analysis by a model adapted to a judgment in which only one sentence was corrected.
fn adapted(desk: &Desk, mut document: Value) -> Value {
    let sentences = items(&document, "sentences");
    let index = sentences.iter().position(|sentence| sentence["role"] == "FAC").unwrap();
    let range = json!([sentences[index]["start"], sentences[index]["end"]]);
    document["sentences"][index]["role"] = "PRE_NOT_RELIED".into();
    document["checked"] = json!({"roles": [range], "entities": []});
    desk.put("corrections.jsonl", document.to_string());
    let ran = desk.run("train roles corrections.jsonl --from fast -o adapted.model");
    assert!(ran.status == 0 && ran.err.contains("before"), "{}", ran.err);
    desk.analyze(JUDGMENT, "--fast --roles-model adapted.model")
}

#[test]
fn one_correction_does_not_overturn_the_confident_roles_around_it() {
    let desk = Desk::new();
    let before = desk.analyze(JUDGMENT, "--fast");
    let after = adapted(&desk, before.clone());
    assert_ne!(after["sentences"], before["sentences"]);
    let pairs = items(&before, "sentences").iter().zip(items(&after, "sentences"));
    let sure = pairs.filter(|(old, _)| old["confidence"].as_f64().unwrap() > 0.8);
    let (old, new): (Vec<_>, Vec<_>) = sure.unzip();
    let changed = column(old, "role").into_iter().zip(column(new, "role")).filter(|p| p.0 != p.1);
    assert!(changed.count() <= 1);
}

#[test]
fn unchecked_roles_teach_nothing() {
    let desk = Desk::new();
    let document = desk.analyze(JUDGMENT, "--fast");
    let mut spoilt = document.clone();
    for sentence in spoilt["sentences"].as_array_mut().unwrap() {
        if sentence["role"] != "FAC" {
            sentence["role"] = "ISSUE".into();
        }
    }
    assert_eq!(adapted(&desk, spoilt), adapted(&desk, document));
}
