use peshkar::{Dataset, Task};
use serde_json::json;

use crate::scratch;

fn spans(task: Task, name: &str, contents: impl AsRef<[u8]>) -> Vec<(String, String)> {
    let (_folder, path) = scratch(name, contents);
    let labelled = &Dataset::read(task, &[path]).unwrap().documents[0];
    let words = |(span, label): (_, &peshkar::Label)| {
        (labelled.document.slice(&span).into(), label.to_string())
    };
    labelled.spans(task).into_iter().map(words).collect()
}

fn fault(task: Task, contents: &str) -> String {
    let (_folder, path) = scratch("labels.json", contents);
    Dataset::read(task, &[path]).unwrap_err().to_string()
}

#[test]
fn label_studio_offsets_count_code_points_and_are_trimmed() {
    let region = json!({"value": {"start": 5, "end": 10, "labels": ["PAYEE"]}});
    let tasks =
        json!([{"data": {"text": "₹5 to Rao today"}, "annotations": [{"result": [region]}]}]);
    assert_eq!(
        spans(Task::Entities, "a.json", format!("\u{feff}{tasks}")),
        [("Rao".into(), "PAYEE".into())]
    );
}

#[test]
fn tab_separated_lines_are_not_csv() {
    let expected =
        [("He said \"no.".into(), "Facts".into()), ("[1] So held.".into(), "Ratio".into())];
    let lines = "He said \"no.\tFacts\r\n\r\n[1] So held.\tRatio \n";
    assert_eq!(spans(Task::Roles, "a.txt", lines), expected);
    let utf16: Vec<u8> =
        format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(spans(Task::Roles, "a.txt", utf16), expected);
}

#[test]
fn a_spreadsheets_quoting_is_undone_and_its_other_columns_refused() {
    let expected = [("He said \"no\".".into(), "Facts".into()), ("\"Go.\"".into(), "Facts".into())];
    assert_eq!(
        spans(Task::Roles, "a.tsv", "\"He said \"\"no\"\".\"\tFacts\n\"Go.\"\tFacts"),
        expected
    );
    for line in ["Facts\tHe went home.", "He went home.\tFacts\tchecked"] {
        assert!(fault(Task::Roles, line).contains("line 1: its columns are not as expected"));
    }
}

#[test]
fn unchecked_labels_are_not_read() {
    let sentences =
        json!([{"start": 0, "end": 4, "role": "A"}, {"start": 5, "end": 9, "role": "B"}]);
    let row = json!({"text": "One. Two.", "sentences": sentences, "checked": {"roles": [[5, 9]]}});
    assert_eq!(spans(Task::Roles, "a.jsonl", row.to_string()), [("Two.".into(), "B".into())]);
}

#[test]
fn bad_data_is_named_by_file_and_record() {
    let good = json!({"text": "Rao came.", "entities": [{"start": 0, "end": 3, "label": "A"}]});
    let bad = |spans: [(usize, usize); 2]| {
        let entities = spans.map(|(start, end)| json!({"start": start, "end": end, "label": "A"}));
        format!("{good}\n{}", json!({"id": 7, "text": "Rao came.", "entities": entities}))
    };
    let faults = [
        (bad([(0, 3), (4, 40)]), "labels.json, record 2 (id 7): the span 4..40 runs past the end"),
        (bad([(0, 6), (4, 8)]), "labels.json, record 2 (id 7): the spans 0..6 and 4..8 overlap"),
        (r#"{"text": "Rao came."}"#.into(), "labels.json: it has no labelled entities"),
        (format!("{good}\n{{\"text\": "), "labels.json, line 2: bad JSON"),
    ];
    for (contents, expected) in faults {
        let message = fault(Task::Entities, &contents);
        assert!(message.contains(expected), "{message}");
    }
    assert!(fault(Task::Roles, "One.\tA\nTwo.\n").contains("line 2: it has no role"));
}
