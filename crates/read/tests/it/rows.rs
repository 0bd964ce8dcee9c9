use peshkar_read::{Options, inputs_in};

use crate::fixtures::{all, kind, read, summary, text};

#[test]
fn a_bad_json_line_costs_only_itself() {
    let rows = "\u{feff}{\"id\": 7, \"text\": \"One.\"}\r\n\r\n{\"text\": \"Tw\n{\"id\": \"c\"}\n{\"text\": \"\"}\n{\"text\": 5}\n{\"text\": \"One.\"}";
    assert_eq!(
        all("r", rows),
        ["7=One.", "r:3!bad_row", "c!no_text_column", "r:5!empty", "r:6!bad_row", "r:7=One."]
    );
}

#[test]
fn arrays_tasks_and_indented_objects_are_rows() {
    let tasks = r#"[ {"id": 1, "annotations": [{"result": []}], "data": {"text": "A \"]}\\"}}, null,
        {"text": "B"} ]"#;
    assert_eq!(all("t", tasks), ["1=A \"]}\\", "t:2!bad_row", "t:3=B"]);
    assert_eq!(all("t", "{\n  \"text\": \"A\"\n}\n{\n  \"text\": \"B\"\n}"), ["t:1=A", "t:2=B"]);
    assert_eq!(all("t", r#"[{"text": "A"},"#), ["t:1=A", "t!damaged"]);
    assert_eq!(all("t", "{\"text\": \"A\"}\r{\"text\": \"B\"}\r"), ["t:1=A", "t:2=B"]);
    assert_eq!(all("t.json", "// exported\n[{\"text\": \"A\"}]"), ["t.json:1!bad_row"]);
    assert_eq!(all("t", "[]"), ["t!empty"]);
    assert_eq!(kind("t", tasks), "many_documents");
}

#[test]
fn prose_that_looks_like_a_table_is_prose() {
    for prose in [
        "[2024] 3 S.C.R. 1044",
        "Judgment\nHeard, and allowed.\nNo costs.",
        "Judgment, reserved\nHeard.\nAllowed, no costs.\n",
        "{Corrected copy}",
    ] {
        assert_eq!(text("a.txt", prose), prose);
    }
}

#[test]
fn sentence_offsets_count_code_points() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..100 {
        let characters: Vec<char> = (0..30)
            .map(|_| ['a', ' ', '₹', '😀', '\n', '"'][random.usize(..6)])
            .chain(['z'])
            .collect();
        let (first, second) = (random.usize(1..10), random.usize(10..30));
        let row = serde_json::json!({
            "text": String::from_iter(&characters),
            "sentences": [{"start": second, "end": 31, "role": "FAC"}, {"start": 0, "end": first}],
        });
        let judgment = read("r", row.to_string()).unwrap();
        let slices: Vec<_> = judgment
            .sentences
            .unwrap()
            .into_iter()
            .map(|span| judgment.text[span].to_owned())
            .collect();
        assert_eq!(
            slices,
            [String::from_iter(&characters[..first]), String::from_iter(&characters[second..])]
        );
    }
}

#[test]
fn bad_sentences_are_named() {
    for (sentences, cause) in [
        ("[[0, 5]]", "past the text"),
        ("[[0, 3], [2, 4]]", "overlaps"),
        ("[[3, 1]]", "must end after"),
        (r#"[{"start": -1, "end": 2}]"#, "whole"),
    ] {
        let failure =
            read("r", format!(r#"{{"text": "₹ 10", "sentences": {sentences}}}"#)).unwrap_err();
        assert!(failure.message.contains(cause), "{failure}");
    }
}

#[test]
fn half_a_surrogate_pair_is_one_character() {
    assert_eq!(text("r", r#"{"text": "a\ud83d b"}"#), "a\u{fffd} b");
}

#[test]
fn csv_is_read_as_spreadsheets_save_it() {
    let expected = ["a=One, \"so\"\nheld.", "b=Two."];
    assert_eq!(all("t", "id,text\na,\"One, \"\"so\"\"\nheld.\"\nb,Two.\n"), expected);
    assert_eq!(
        all(
            "t.csv",
            "\u{feff}Judgments;\r\n;\r\nID; Full Text\r\na;\"One, \"\"so\"\"\nheld.\"\r\n;\r\nb;Two."
        ),
        expected
    );
    assert_eq!(all("t.tsv", "text\tcourt\nOne.\tX\n"), ["t.tsv:1=One."]);
    assert_eq!(
        all("t.csv", "id,text\na,One, two\nb\nc,\"Cut"),
        ["a!bad_row", "b!bad_row", "c!bad_row"]
    );
}

#[test]
fn columns_can_be_named() {
    let table = "cnr,order\nK1,Allowed.\n";
    assert!(read("t.csv", table).unwrap_err().message.contains("`cnr`, `order`"));
    let options = Options {
        text_column: Some("order".into()),
        id_column: Some("cnr".into()),
        ..Options::default()
    };
    assert_eq!(summary(inputs_in("t.csv", table.into(), &options)), ["K1=Allowed."]);
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_rows_are_read() {
    let table = crate::fixtures::parquet(&[(4, Some("One.")), (5, None), (6, Some("Two."))]);
    assert_eq!(all("t", table.clone()), ["4=One.", "5!empty", "6=Two."]);
    assert_eq!(all("t", &table[..table.len() - 9]), ["t!damaged"]);
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_rows_keep_their_ids_across_pages() {
    let texts: Vec<_> = (0..40).map(|id| (id % 7 != 3).then(|| format!("Order {id}."))).collect();
    let rows: Vec<_> = (0..).zip(texts.iter().map(Option::as_deref)).collect();
    let summarise = |(id, text): &(i64, Option<&str>)| match text {
        Some(text) => format!("{id}={text}"),
        None => format!("{id}!empty"),
    };
    let expected: Vec<_> = rows.iter().map(summarise).collect();
    assert_eq!(all("t", crate::fixtures::parquet(&rows)), expected);
}
