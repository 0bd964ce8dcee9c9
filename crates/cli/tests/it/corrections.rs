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

#[test]
fn the_default_entity_model_learns_a_corrected_type() {
    let desk = Desk::new();
    let text = "The goods were shipped from Kochi on 12.06.2016.";
    let label = |options| desk.analyze(text, options)["entities"][0]["label"].take();
    let row = |day| {
        let entities = [json!({"start": 28, "end": 33, "label": "ORG"})];
        let checked = json!({"roles": [], "entities": [[28, 33]]});
        let text = text.replace("12", &format!("{day}"));
        format!("{}\n", json!({"text": text, "entities": entities, "checked": checked}))
    };
    desk.put("corrections.jsonl", (10..30).map(row).collect::<String>());
    let ran = desk.run("train entities corrections.jsonl --from default -o adapted.model");
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert_eq!([label(""), label("--entities-model adapted.model")], ["GPE", "ORG"]);
}
