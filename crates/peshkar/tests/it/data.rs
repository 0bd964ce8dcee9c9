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

fn read_table(task: Task, contents: &str) -> Result<Vec<Vec<(String, String)>>, peshkar::Error> {
    let (_folder, path) = scratch("rows.csv", contents);
    let labelled = |it: &peshkar::Labelled| {
        let spans = it.spans(task).into_iter();
        spans.map(|(span, label)| (it.document.slice(&span).into(), label.to_string())).collect()
    };
    Ok(Dataset::read(task, &[path])?.documents.iter().map(labelled).collect())
}

#[test]
fn a_table_of_sentences_is_read_however_it_was_sorted_and_saved() {
    let table = "\u{feff}id;start;role;text;error\r\n\
                 a;40;RPC;'- Dismissed.;\r\nb;0;FAC;\"He fell; she ran.\";\r\nc;;;;empty: no text\r\n\
                 a;0;FAC;She sued.;\r\n;;;;\r\n";
    let pair = |text: &str, role: &str| (text.to_owned(), role.to_owned());
    let expected = [
        vec![pair("She sued.", "FAC"), pair("- Dismissed.", "RPC")],
        vec![pair("He fell; she ran.", "FAC")],
    ];
    assert_eq!(read_table(Task::Roles, table).unwrap(), expected);
    let message = read_table(Task::Entities, table).unwrap_err().to_string();
    assert!(message.contains("rows.csv") && message.contains("--rows entities"), "{message}");
}

#[test]
fn a_table_of_entities_finds_each_in_its_sentence() {
    let table = "id,start,label,text,sentence\n\
                 a,9,WITNESS,Ram,Ramu saw Ram at Pune.\na,16,GPE,Pune,Ramu saw Ram at Pune.\n\
                 a,22,,Later,Later he left.\n";
    let (_folder, path) = scratch("rows.csv", table);
    let document = Dataset::read(Task::Entities, &[path]).unwrap().documents.remove(0).document;
    assert_eq!(document.text, "Ramu saw Ram at Pune.\n\nLater he left.\n\n");
    assert_eq!(Vec::from_iter(document.entities.iter().map(|it| it.span.clone())), [9..12, 16..20]);
    let message =
        read_table(Task::Entities, &table.replace(",Pune,", ",Goa,")).unwrap_err().to_string();
    assert!(message.contains("line 3") && message.contains("\"Goa\", does not stand"), "{message}");
}

#[test]
fn what_is_glued_to_an_entity_is_taken_off() {
    for (label, marked, right) in [
        ("RESPONDENT", "9.Selvan", "Selvan"),
        ("PETITIONER", "14.Dr.T.C.Mathai", "T.C.Mathai"),
        ("PETITIONER", "3M India Ltd.", "3M India Ltd."),
        ("ORG", "M/s. Anand Mills", "Anand Mills"),
        ("LAWYER", "A.Verma(APP", "A.Verma"),
        ("LAWYER", "MS.Raman:-", "MS.Raman"),
        ("DATE", "dt.03-07-2020", "03-07-2020"),
        ("DATE", "30.11.2011.", "30.11.2011"),
        ("PRECEDENT", "Rao v. Devi Lal97", "Rao v. Devi Lal"),
        ("PRECEDENT", "Rao v. Lal, 1960 Mys.L.J.315", "Rao v. Lal, 1960 Mys.L.J.315"),
        ("GPE", "Chennai-600", "Chennai"),
        ("PROVISION", "Section 13(1)", "Section 13(1)"),
        ("PRECEDENT", "Rao v. Lal, AIR 1977 SC 136)", "Rao v. Lal, AIR 1977 SC 136"),
        ("CLAUSE", "9.Notice,", "9.Notice,"),
    ] {
        let entities =
            vec![peshkar::Entity { span: 0..marked.len(), label: label.into(), confidence: 1.0 }];
        let document = peshkar::Document { text: marked.into(), entities, ..Default::default() };
        let data =
            Dataset { task: Task::Entities, documents: vec![peshkar::Labelled::new(document)] };
        let document = &data.repaired().documents[0].document;
        assert_eq!(document.slice(&document.entities[0].span), right);
    }
}
