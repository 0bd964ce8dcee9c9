use serde_json::{Value, json};

use super::Offsets;
use crate::{Document, Failure};

#[test]
fn offsets_agree_with_counting_characters() {
    let alphabet = ['a', 'é', '₹', '𝐀', ' '];
    let mut state = 1_u64;
    for length in 0..300 {
        let text: String = (0..length)
            .map(|_| {
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                alphabet[(state >> 33) as usize % (1 + length % alphabet.len())]
            })
            .collect();
        let offsets = Offsets::new(&text);
        let bytes = text.char_indices().map(|(byte, _)| byte).chain([text.len()]);
        for (char, byte) in bytes.enumerate() {
            assert_eq!((offsets.to_char(byte), offsets.to_byte(char)), (char, Some(byte)));
        }
        assert_eq!(offsets.to_byte(length + 1), None);
    }
}

#[test]
fn a_document_survives_the_round_trip() {
    let written = json!({
        "id": "rao.txt",
        "text": "“Rao” paid ₹5. 1 Nair",
        "title_end": 5,
        "footnotes": [{"start": 15, "end": 21, "anchor": 14}],
        "sentences": [{"start": 0, "end": 14, "role": "FAC", "confidence": 0.93,
                       "paragraph": "3", "page": 2, "salience": 0.41, "quoted": true}],
        "entities": [{"start": 1, "end": 4, "label": "JUDGE", "text": "Rao", "confidence": 0.5}],
        "summary": [0],
    });
    let mut row = written.clone();
    row["case"] = json!({"evidence": [{"field": "judges", "index": 0, "start": 1, "end": 4}]});
    let document: Document = serde_json::from_value(row).unwrap();
    assert_eq!(document.slice(&document.case.evidence[0].span), "Rao");
    assert_eq!(document.slice(&document.footnotes[0].span), "1 Nair");

    let again = serde_json::to_value(&document).unwrap();
    for (key, value) in written.as_object().unwrap() {
        assert_eq!(&again[key], value, "{key}");
    }
    assert_eq!(again["case"]["evidence"][0]["end"], 4);
    assert_eq!(again["version"], 1);
}

#[test]
fn a_faulty_document_is_refused_with_its_cause() {
    let cause = |row: Value| serde_json::from_value::<Document>(row).unwrap_err().to_string();
    let spans = |spans: Value| cause(json!({"text": "a₹cdef", "sentences": spans}));
    assert!(spans(json!([{"start": 0, "end": 7}])).contains("past the end"));
    assert!(spans(json!([{"start": 3, "end": 2}])).contains("ends before it starts"));
    assert_eq!(
        spans(json!([{"start": 2, "end": 5}, {"start": 0, "end": 3}])),
        "the sentences at 0..3 and 2..5 overlap"
    );
    assert!(cause(json!({"text": "", "summary": [0]})).contains("sentence 0"));
    assert!(cause(json!({"text": "", "precedents": [{"sentences": [4]}]})).contains("sentence 4"));
    assert!(cause(json!({"text": "", "version": 2})).contains("upgrade"));
    let twice = json!([{"start": 0, "end": 2}, {"start": 1, "end": 2}]);
    for (key, items, words) in [
        ("quotations", twice.clone(), "quotations at 0..2 and 1..2 overlap"),
        ("opinions", twice, "opinions at 0..2 and 1..2 overlap"),
        ("quotations", json!([{"start": 0, "end": 3}]), "quotation at 0..3 runs past"),
        ("quotations", json!([{"start": 0, "end": 1, "precedent": 0}]), "precedent 0, of 0"),
        ("opinions", json!([{"start": 0, "end": 1, "summary": [2]}]), "sentence 2, of 0"),
        ("people", json!([{"mentions": [3]}]), "entity 3, of 0"),
        ("precedents", json!([{"treatment_sentence": 4}]), "sentence 4, of 0"),
    ] {
        let cause = cause(json!({"text": "a₹", key: items}));
        assert!(cause.contains(words), "{cause}");
    }
}

#[test]
fn a_null_is_as_good_as_a_missing_key() {
    let row = json!({"id": 7, "text": "Heard.", "version": null, "case": null, "people": null,
                     "sentences": [{"start": 0, "end": 6, "role": null, "confidence": null}]});
    let document: Document = serde_json::from_value(row).unwrap();
    assert_eq!((document.id.as_str(), document.sentences[0].confidence), ("7", 1.0));
}

#[test]
fn the_published_schema_is_the_documents_own() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/document.schema.json");
    let schema = format!("{:#}\n", super::schema::<Document>());
    if std::env::var_os("PESHKAR_UPDATE").is_some() {
        std::fs::write(path, &schema).unwrap();
    }
    let published = std::fs::read_to_string(path).unwrap();
    assert!(published.lines().eq(schema.lines()), "the shape changed: see scripts/python_parts.py");
}

#[test]
fn a_failure_is_an_error_object() {
    let failure = Failure { id: "a.pdf".into(), kind: "empty", message: "It is empty.".into() };
    assert_eq!(
        serde_json::to_value(failure).unwrap(),
        json!({"id": "a.pdf", "error": {"kind": "empty", "message": "It is empty."}})
    );
}
