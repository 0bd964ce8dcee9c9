//! Quotations and separate opinions, shown for what they are.

use peshkar_document::Document;
use peshkar_write::{Filter, Options};
use serde_json::{Value, json};

use crate::rows::rows;

/// The court quotes a case that it overrules, and one judge dissents.
fn divided() -> Document {
    let sentences = [
        ("Sen v. State was cited under Section 420.", "ANALYSIS"),
        ("Nair v. State is overruled.", "RATIO"),
        ("“Delay is always fatal.”", "RATIO"),
        ("Lata Rao must fail.", "RATIO"),
    ];
    let text = sentences.map(|(words, _)| words).join(" ");
    let at = |words: &str, mut keys: Value| {
        let start = text[..text.find(words).unwrap()].chars().count();
        (keys["start"], keys["end"]) = (start.into(), (start + words.chars().count()).into());
        keys
    };
    let sentence = |(words, role): (&str, &str)| {
        at(words, json!({"role": role, "paragraph": "7", "quoted": words.starts_with('“')}))
    };
    let entities = [
        ("Sen v. State", "PRECEDENT"),
        ("Section 420", "PROVISION"),
        ("Nair v. State", "PRECEDENT"),
        ("Lata Rao", "PETITIONER"),
    ];
    let row = json!({
        "text": text,
        "sentences": sentences.map(sentence),
        "entities": entities.map(|(words, label)| at(words, json!({"label": label}))),
        "case": {"division": "2:1"},
        "provisions": [{"kind": "section", "number": "420", "statute": "Indian Penal Code, 1860",
            "mentions": [1],
            "counterparts": [{"statute": "Bharatiya Nyaya Sanhita, 2023", "number": "318(4)"}]}],
        "precedents": [
            {"name": "Sen v. State", "mentions": [0], "treatment": "referred"},
            {"name": "Nair v. State", "mentions": [2], "treatment": "overruled",
             "treatment_sentence": 1, "cited_by": ["court"]},
        ],
        "people": [{"name": "Lata Rao", "label": "PETITIONER", "mentions": [3]}],
        "quotations": [at(sentences[2].0, json!({"source": "precedent", "precedent": 1}))],
        "opinions": [
            at(&text[..text.find(" Lata").unwrap()], json!({"kind": "majority", "author": "A. Das"})),
            at(sentences[3].0, json!({"kind": "dissenting", "author": "C. Roy", "summary": [3]})),
        ],
        "summary": [1],
    });
    serde_json::from_value(row).unwrap()
}

fn written(format: &str) -> String {
    let bytes = Options::named(format, None, None).unwrap().render(divided()).unwrap();
    match format {
        "docx" => crate::word::paragraphs(bytes).join("\n"),
        _ => String::from_utf8(bytes).unwrap(),
    }
}

#[test]
fn each_note_gives_the_division_the_dissent_counterparts_and_treatments() {
    for format in ["text", "md", "docx"] {
        let note =
            written(format).split_whitespace().collect::<Vec<_>>().join(" ").replace('\\', "");
        let mut rest = note.as_str();
        for words in [
            "2:1",
            "Reasoning",
            "is overruled.",
            "Dissent of C. Roy",
            "must fail.",
            "Bharatiya Nyaya Sanhita, 2023",
            "420 → 318(4)",
            "Overruled [para 7]",
        ] {
            rest = rest.split_once(words).unwrap_or_else(|| panic!("{words} is not in {note}")).1;
        }
    }
}

#[test]
fn the_report_heads_a_quotation_with_its_source_and_a_dissent_with_its_author() {
    let report = written("text");
    assert!(report.contains("\nQuoted from Nair v. State (para 7)\n  > “Delay is"), "{report}");
    assert!(report.contains("─\n\nDissent: Ratio of the decision (para 7)\n"), "{report}");
}

#[test]
fn rows_say_whose_words_they_hold() {
    for kind in ["sentences", "chunks"] {
        let rows = rows(kind, None, divided());
        let voices =
            rows[1..].iter().map(|row| json!([row["voice"], row["author"], row["quoted_from"]]));
        let expected = json!([
            ["court", "A. Das", null],
            ["quotation", null, "Nair v. State"],
            ["dissent", "C. Roy", null]
        ]);
        assert_eq!(voices.collect::<Value>(), expected);
    }
    let overruled = &rows("precedents", None, divided())[1];
    assert_eq!(overruled["treatment_text"], "Nair v. State is overruled.");
}

#[test]
fn the_ratio_is_the_courts_and_every_index_follows_it() {
    let mut document = divided();
    Filter { roles: vec!["RATIO".into()], entities: vec![] }.apply(&mut document);
    let [ratio] = &document.sentences[..] else { panic!("{:?}", document.sentences) };
    assert_eq!(document.slice(&ratio.span), "Nair v. State is overruled.");
    assert_eq!(document.quotations[0].precedent, Some(0));
    assert_eq!(document.precedents[0].treatment_sentence, Some(0));
    assert!(document.people.is_empty() && document.opinions[1].summary.is_empty());
}
