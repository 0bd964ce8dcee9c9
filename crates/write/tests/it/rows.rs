//! Judgments, chunks, dates and precedents as rows, in each format.

use peshkar_document::{Document, Sentence};
use peshkar_write::{Options, Rows};
use serde_json::{Value, json};

use crate::{failure, one_sentence, sample, write};

pub fn rows(kind: &str, size: Option<usize>, document: Document) -> Vec<Value> {
    let options = Options::named("json", Some(kind), size).unwrap();
    serde_json::from_slice(&options.render(document).unwrap()).unwrap()
}

fn dated() -> Document {
    one_sentence("suit", "The suit, filed on 2.3.2011, was on a note of 1st May, 2009.")
}

#[test]
fn a_judgments_row_has_its_card_and_authorities() {
    let [row] = &rows("judgments", None, sample())[..] else { panic!("not one row") };
    let cells = ["date", "petitioners", "outcome", "statutes", "precedents"].map(|key| &row[key]);
    let cited = "Nair v. State, (2004) 3 SCC 101";
    let expected =
        json!(["2020-02-29", ["Meera Rao"], "allowed", ["Indian Penal Code, 1860"], [cited]]);
    assert_eq!(json!(cells), expected);
}

#[test]
fn dates_come_earliest_first_as_rows_and_as_a_list() {
    let dates: Vec<_> =
        rows("dates", None, dated()).iter().map(|row| json!([row["date"], row["text"]])).collect();
    assert_eq!(json!(dates), json!([["2009-05-01", "1st May, 2009"], ["2011-03-02", "2.3.2011"]]));
    let list = Options::named("md", Some("dates"), None).unwrap().render(dated()).unwrap();
    assert!(String::from_utf8(list).unwrap().contains("| 1 May 2009 | The suit, filed on"));
}

#[test]
fn every_format_holds_the_same_rows_and_failures() {
    for kind in Rows::names() {
        let written = |format| {
            let results =
                [Ok(one_sentence("a", "Heard.")), Ok(sample()), Err(failure()), Ok(dated())];
            write(Options::named(format, Some(kind), None).unwrap(), results)
        };
        let array: Vec<Value> = serde_json::from_slice(&written("json")).unwrap();
        let lines = String::from_utf8(written("jsonl")).unwrap();
        let lines: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(lines, array, "{kind}");
        assert!(array.iter().any(|row| row["error"]["kind"] == "encrypted"));
        let table = written("csv");
        let table = csv::Reader::from_reader(&*table).into_records();
        let ids: Vec<_> = table.map(|row| row.unwrap()[0].to_owned()).collect();
        assert_eq!(json!(ids), array.iter().map(|row| row["id"].clone()).collect::<Value>());
        #[cfg(feature = "parquet")]
        assert_eq!(
            json!(crate::parquet::read(&written("parquet")).1),
            crate::parquet::without_nulls(&json!(array))
        );
    }
}

#[test]
fn a_chunk_carries_its_place_its_authorities_and_the_card() {
    let chunks = rows("chunks", None, sample());
    let cells = ["paragraph", "role", "voice", "statutes", "title"].map(|key| &chunks[1][key]);
    assert_eq!(
        json!(cells),
        json!(["1", "FAC", "court", ["Indian Penal Code, 1860"], "Meera Rao"])
    );
    assert_eq!(chunks[2]["precedents"], json!(["Nair v. State, (2004) 3 SCC 101"]));
    assert_eq!(chunks.len(), 4);
}

#[test]
fn chunks_cover_the_judgment_within_any_size() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let mut document = Document::default();
        for _ in 0..random.usize(1..12) {
            let words = ["a ", "née, ", "₹5;\n", "😀", "unconstitutional  ", "\u{a0}"];
            let start = document.text.len();
            document.text.push('A');
            document.text.extend((0..random.usize(..30)).map(|_| words[random.usize(..6)]));
            document.text.push('.');
            let (span, role) =
                (start..document.text.len(), ["FAC", "RPC"][random.usize(..2)].into());
            document.sentences.push(Sentence { span, role, ..Sentence::default() });
            document.text.push_str([" ", "\n\n"][random.usize(..2)]);
        }
        let text: Vec<char> = document.text.chars().collect();
        let (size, mut passed) = (random.usize(1..200), 0);
        for chunk in rows("chunks", Some(size), document) {
            let [start, end] = ["start", "end"].map(|key| chunk[key].as_u64().unwrap() as usize);
            assert!(start < end && end - start <= size);
            assert_eq!(chunk["text"], String::from_iter(&text[start..end]));
            assert!(text[passed..start].iter().all(|char| char.is_whitespace()));
            passed = end;
        }
        assert!(text[passed..].iter().all(|char| char.is_whitespace()));
    }
}
