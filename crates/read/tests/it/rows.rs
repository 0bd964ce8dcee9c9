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

#[test]
fn a_quotation_mark_left_open_costs_only_its_row() {
    let table = "id,text\n2,\"One.\n3,\"Two.\"\n4,Three.\n";
    assert_eq!(all("t.csv", table), ["2!bad_row", "3=Two.", "4=Three."]);
    let table =
        "id,text\r\n2,\"One,\r\n2019, and more\r\n3,\"Cut\r\n4,Four.\r\n5,\"Five,\r\nsix.\"";
    assert_eq!(all("t.csv", table), ["2!bad_row", "3!bad_row", "4=Four.", "5=Five,\r\nsix."]);
    assert_eq!(
        all("t.csv", "text,id\nOne.,a1\n\"Two.,a2\nThree.,a3\n")[1..],
        ["t.csv:2!bad_row", "a3=Three."]
    );
    let failure = inputs_in("t.csv", table.into(), &Options::default()).next().unwrap().read();
    assert!(failure.unwrap_err().message.contains("(lines 2 to 3)"));

    let array = "[\n {\"text\": \"One.},\n {\n  \"text\": \"Two.\"\n },\n {\"text\": \"Cut}\n]";
    assert_eq!(all("t", array), ["t:1!bad_row", "t:2=Two.", "t:3!bad_row"]);
}

#[test]
fn a_row_past_the_limit_costs_only_itself() {
    let long = "x".repeat(peshkar_read::limits::TEXT_BYTES as usize + (1 << 20));
    let table = format!("id,text\n1,\"{long}\nHeld, so.\"\n2,Two.\n");
    assert_eq!(all("t.csv", table), ["1!too_large", "2=Two."]);
}

#[test]
fn typed_and_joined_tables_lose_no_word() {
    assert_eq!(all("t.tsv", "id\ttext\na\t\"Bail\" is granted.\n"), ["a=\"Bail\" is granted."]);
    assert_eq!(
        all("t.csv", "id, text\na, \"One, two.\"\nb, Three.\n"),
        ["a=One, two.", "b=Three."]
    );
    assert_eq!(all("t.csv", "id,text\na,One.\n\u{feff}id,text\nb,Two."), ["a=One.", "b=Two."]);
    let numbered = "JUDGMENT\t\n1.\tThe appeal is allowed, with costs.\n2.\tNo more.\n";
    assert_eq!(text("a.txt", numbered), numbered);
}

#[test]
fn what_a_csv_library_writes_is_read_back() {
    let mut random = fastrand::Rng::with_seed(5);
    let pieces = ["a", " ", ",", "\"", "\n", "\r\n", "₹", ";", &"long ".repeat(9000)];
    for _ in 0..20 {
        let mut text = || (0..12).fold("A".to_owned(), |text, _| text + pieces[random.usize(..9)]);
        let rows: Vec<_> = (0..8).map(|id| [id.to_string(), text()]).collect();
        let mut table = csv::Writer::from_writer(b"id,text\n".to_vec());
        rows.iter().for_each(|row| table.write_record(row).unwrap());
        let items = inputs_in("t.csv", table.into_inner().unwrap(), &Options::default());
        // By their hashes, since such texts are refused as not English.
        let found: Vec<_> = items.map(|mut item| (item.id(), item.digest().unwrap())).collect();
        let hashed = |[id, text]: [String; 2]| (id, xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
        assert_eq!(found, rows.into_iter().map(hashed).collect::<Vec<_>>());
    }
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_ids_are_printed_as_a_database_does() {
    use parquet::column::writer::ColumnWriter;
    use parquet::data_type::ByteArray;

    let id_of = |column: &str| {
        let schema = format!("message t {{ required {column}; required binary text (UTF8); }}");
        let schema = parquet::schema::parser::parse_message_type(&schema).unwrap().into();
        let mut file = parquet::file::writer::SerializedFileWriter::new(
            Vec::new(),
            schema,
            Default::default(),
        )
        .unwrap();
        let mut group = file.next_row_group().unwrap();
        while let Some(mut column) = group.next_column().unwrap() {
            let written = match column.untyped() {
                ColumnWriter::ByteArrayColumnWriter(own) => {
                    own.write_batch(&["Heard.".into()], None, None)
                }
                ColumnWriter::Int64ColumnWriter(own) => own.write_batch(&[1200], None, None),
                ColumnWriter::DoubleColumnWriter(own) => own.write_batch(&[1200.0], None, None),
                ColumnWriter::FixedLenByteArrayColumnWriter(own) => {
                    own.write_batch(&[ByteArray::from(Vec::from_iter(0..16)).into()], None, None)
                }
                _ => unreachable!(),
            };
            written.and_then(|_| column.close()).unwrap();
        }
        group.close().unwrap();
        read("t", file.into_inner().unwrap()).unwrap().id
    };
    for (column, id) in [
        ("fixed_len_byte_array(16) id (UUID)", "00010203-0405-0607-0809-0a0b0c0d0e0f"),
        ("fixed_len_byte_array(16) id", "000102030405060708090a0b0c0d0e0f"),
        ("int64 id (DECIMAL(18,0))", "1200"),
        ("int64 id (DECIMAL(18,2))", "12.00"),
        ("double id", "1200"),
    ] {
        assert_eq!(id_of(column), id);
    }
}

#[test]
#[cfg(feature = "parquet")]
fn stored_results_can_be_had_whole() {
    let stored = include_bytes!("../../../cli/tests/stored/0.1.0/results.parquet");
    let options = Options { whole_rows: true, ..Options::default() };
    let row = inputs_in("t", stored.into(), &options).next().unwrap().json().unwrap();
    let document: peshkar_document::Document = serde_json::from_str(&row).unwrap();
    assert_eq!(document.provisions[1].rule.as_deref(), Some("11"));
}
