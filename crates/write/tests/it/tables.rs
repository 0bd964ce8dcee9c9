use std::collections::HashMap;

use peshkar_document::{Document, Failure};
use peshkar_write::{Format, Options, Rows};

use crate::{failure, one_sentence, sample, write};

fn table(rows: Rows, results: Vec<Result<Document, Failure>>) -> Vec<HashMap<String, String>> {
    let bytes = write(Options { rows, ..Options::new(Format::Csv) }, results);
    assert!(bytes.starts_with("\u{feff}id,".as_bytes()) && bytes.ends_with(b"\r\n"));
    csv::Reader::from_reader(&*bytes).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_row_for_each_sentence_and_each_failure() {
    let rows = table(Rows::Sentences, vec![Ok(sample()), Err(failure())]);
    assert_eq!(rows.len(), 5);
    let cells = ["start", "role", "paragraph", "in_brief", "text"].map(|key| &*rows[1][key]);
    assert_eq!(cells, ["20", "FAC", "1", "true", "“She paid ₹5” under Sections 302 and 34 IPC."]);
    assert_eq!(
        [&rows[4]["id"], &rows[4]["error"]],
        ["locked.pdf", "encrypted: it needs a password"]
    );
}

#[test]
fn an_entity_row_says_what_it_cites() {
    let rows = table(Rows::Entities, vec![Ok(sample()), Err(failure())]);
    let cells = ["label", "text", "role", "cites"].map(|key| &*rows[2][key]);
    assert_eq!(cells, ["STATUTE", "IPC", "FAC", "Indian Penal Code, 1860"]);
    assert!(rows[1]["cites"].ends_with("; Section 34, Indian Penal Code, 1860"));
}

#[test]
fn no_cell_can_act_as_a_formula() {
    for text in ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1+1", " \r=1+1"] {
        let row = &table(Rows::Sentences, vec![Ok(one_sentence(text, text))])[0];
        assert_eq!(row["text"], format!("'{}", text.trim()));
        assert!(row["id"].starts_with('\''), "{text:?}");
    }
}

#[test]
fn a_cell_fits_in_excel() {
    let row = &table(Rows::Sentences, vec![Ok(one_sentence("long", &"𝐀".repeat(20_000)))])[0];
    assert!(row["text"].encode_utf16().count() <= 32_767 && row["text"].ends_with('…'));
    assert_eq!(row["end"], "20000");
}
