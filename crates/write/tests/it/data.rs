use peshkar_document::Document;
use peshkar_write::{Filter, Format, Options};
use serde_json::{Value, json};

use crate::{TEXT, failure, sample, write};

fn array(format: Format) -> Value {
    serde_json::from_slice(&write(Options::new(format), [Ok(sample()), Err(failure())])).unwrap()
}

fn assert_indexes_the_text(span: &Value) {
    let offset = |key: &str| span[key].as_u64().unwrap() as usize;
    let words: String = TEXT.chars().take(offset("end")).skip(offset("start")).collect();
    assert_eq!(span["text"], words);
}

#[test]
fn json_and_json_lines_hold_the_same_rows() {
    let lines = write(Options::new(Format::Jsonl), [Ok(sample()), Err(failure())]);
    let lines = String::from_utf8(lines).unwrap();
    let rows: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(array(Format::Json), json!(rows));
    assert_eq!(serde_json::from_value::<Document>(rows[0].clone()).unwrap(), sample());
    assert_eq!(rows[1]["error"]["kind"], "encrypted");
}

#[test]
fn no_results_make_an_empty_array() {
    let bytes = write(Options::new(Format::Json), []);
    assert_eq!(serde_json::from_slice::<Value>(&bytes).unwrap(), json!([]));
}

#[test]
fn label_studio_gets_both_tasks_as_predictions() {
    let tasks = array(Format::LabelStudio);
    let regions = tasks[0]["predictions"][0]["result"].as_array().unwrap();
    regions.iter().for_each(|region| assert_indexes_the_text(&region["value"]));
    let controls: Vec<_> = regions.iter().map(|region| &region["from_name"]).collect();
    assert_eq!(controls, [["role"; 4], ["entity"; 4]].concat());
    assert_eq!(regions[6]["value"]["labels"], json!(["STATUTE"]));
    assert_eq!(tasks[0]["data"]["text"], TEXT);
    assert_eq!(tasks[1]["data"]["text"], "");
    assert_eq!(tasks[1]["data"]["error"]["kind"], "encrypted");
}

#[test]
fn opennyai_has_links_and_a_summary() {
    let results = array(Format::Opennyai);
    let sentences = results[0]["annotations"].as_array().unwrap();
    let entities = sentences.iter().flat_map(|sentence| sentence["entities"].as_array().unwrap());
    sentences.iter().chain(entities.clone()).for_each(assert_indexes_the_text);
    assert_eq!(
        entities.map(|entity| &entity["normalized_name"]).collect::<Vec<_>>(),
        [
            "MEERA RAO",
            "Section 302, Section 34 &&& Indian Penal Code, 1860",
            "Indian Penal Code, 1860",
            "Nair v. State, (2004) 3 SCC 101"
        ]
    );
    assert_eq!(
        results[0]["summary"],
        json!({
            "PREAMBLE": "MEERA RAO v. STATE\n",
            "facts": "“She paid ₹5” under Sections 302 and 34 IPC.\n",
            "decision": "The appeal is allowed.\n",
        })
    );
    assert_eq!(sentences[2]["in_summary"], false);
    assert_eq!(results[1]["annotations"], json!([]));
}

#[test]
fn a_filter_renumbers_what_it_keeps() {
    let mut document = sample();
    Filter { roles: vec!["PRE_RELIED".into(), "RPC".into()], entities: vec![] }
        .apply(&mut document);
    assert_eq!(document.entities.len(), 1);
    assert_eq!(
        (&*document.precedents[0].mentions, &*document.precedents[0].sentences),
        (&[0][..], &[0][..])
    );
    assert_eq!(
        document.slice(&document.sentences[document.summary[0]].span),
        "The appeal is allowed."
    );
    assert!(document.statutes.is_empty() && document.provisions.is_empty());

    let mut document = sample();
    Filter { roles: vec![], entities: vec!["STATUTE".into()] }.apply(&mut document);
    assert_eq!(document.sentences.len(), 4);
    assert_eq!(document.slice(&document.entities[document.statutes[0].mentions[0]].span), "IPC");
}
