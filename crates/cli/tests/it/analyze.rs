use std::fs::File;

use crate::{Desk, JUDGMENT, Ran, column, items, lines};

#[test]
fn the_default_is_a_plain_report() {
    let ran = Desk::new().run("analyze rao.txt");
    assert_eq!((ran.status, &*ran.err), (0, ""));
    assert!(ran.out.contains("\nRuling of this court"), "{}", ran.out);
    assert!(ran.out.contains("[Section 420 | Provision]") && !ran.out.contains('\x1b'));
    assert!(Desk::new().run("analyze rao.txt --color always").out.contains('\x1b'));
}

#[test]
fn the_extension_chooses_the_format_unless_one_is_named() {
    let desk = Desk::new();
    for (output, start) in [
        ("a.json", "[\n{\"version\":1"),
        ("a.JSONL", "{\"version\":1"),
        ("a.csv", "\u{feff}id,"),
        ("a.html", "<!DOCTYPE html>"),
        ("a.parquet", "PAR1"),
        ("a.out", "rao.txt\n"),
        ("b.json --format opennyai", "[\n{\"id\":\"rao.txt\""),
    ] {
        assert_eq!(desk.run(&format!("analyze rao.txt -o {output}")).status, 0);
        let written = std::fs::read(desk.path(output.split(' ').next().unwrap())).unwrap();
        assert!(written[..start.len()].eq_ignore_ascii_case(start.as_bytes()), "{output}");
    }
}

#[test]
fn standard_input_is_an_input() {
    let desk = Desk::new();
    let mut command = desk.command("analyze - --format jsonl");
    let ran = Ran::from(command.stdin(File::open(desk.path("rao.txt")).unwrap()).output().unwrap());
    assert_eq!(lines(&ran.out)[0]["text"], JUDGMENT);
}

#[test]
fn the_scheme_chooses_the_roles() {
    let document = Desk::new().analyze(JUDGMENT, "--scheme aila");
    assert!(column(items(&document, "sentences"), "role").contains(&"Ruling by Present Court"));
}

#[test]
fn the_brief_has_the_length_asked_for() {
    let length = |brief| items(&Desk::new().analyze(JUDGMENT, brief), "summary").len();
    assert!(length("--brief 20") < length("--brief 90%"));
}

#[test]
fn a_table_of_acts_names_a_short_form() {
    let desk = Desk::new();
    desk.put("acts.txt", "Coastal Tolls Act, 1911 | CT Act\r\n");
    let document = desk.analyze("The levy falls under Section 4 of the CT Act.", "--acts acts.txt");
    assert_eq!(column(items(&document, "statutes"), "name"), ["Coastal Tolls Act, 1911"]);
}

#[test]
fn a_wrong_call_names_its_fault_and_writes_nothing() {
    let desk = Desk::new();
    for (args, fault) in [
        ("", "INPUT"),
        ("rao.txt --format xml", "jsonl"),
        ("rao.txt --jobs 0", "--jobs"),
        ("rao.txt --roles FCT", "choose from"),
        ("rao.txt --brief long", "not a length"),
        ("rao.txt --acts none.txt", "none.txt"),
        ("rao.txt --roles-model rao.txt", "rao.txt"),
        ("rao.txt --rows entities -o a.html", "csv, jsonl"),
        ("rao.txt --rows dates --chunk-size 9", "chunks"),
        ("rao.txt --rows chunks --chunk-size 0", "at least 1"),
        ("rao.txt -o a.csv --resume", "JSON Lines"),
        ("rao.txt -o a.xlsx", ".csv"),
        ("rao.txt -o .", "folder"),
    ] {
        let ran = desk.run(&format!("analyze {args}"));
        assert_eq!((ran.status, &*ran.out), (2, ""), "{args}");
        assert!(ran.err.contains(fault), "{args}: {}", ran.err);
    }
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 1);
}
