//! `--resume` goes by content and settings.

use std::fs;
use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use crate::{Desk, JUDGMENT, column, lines, rows};

/// Resumes, checks the file against a fresh run, and returns how many results were used again.
fn resumed(desk: &Desk, args: &str) -> usize {
    let ran = desk.run(&format!("analyze {args} --fast -o out.jsonl --resume"));
    let fresh = desk.run(&format!("analyze {args} --fast --format jsonl"));
    assert_eq!((ran.status, desk.get("out.jsonl")), (fresh.status, fresh.out), "{}", ran.err);
    assert!(!desk.path("out.jsonl.partial").exists());
    let kept = ran.err.split_once(" kept").and_then(|(before, _)| before.rsplit_once('('));
    kept.map_or(0, |(_, count)| count.parse().unwrap())
}

#[test]
fn rows_without_ids_may_be_added_moved_and_removed() {
    for rows in ["", "--rows sentences"] {
        let desk = Desk::new();
        let tables = [
            ("Allowed.\nDismissed.", 0),
            ("Withdrawn.\nAllowed.\nDismissed.", 2),
            ("Dismissed.\nDismissed.", 2),
        ];
        for (table, kept) in tables {
            desk.put("t.csv", format!("text\n{table}\n"));
            assert_eq!(resumed(&desk, &format!("t.csv {rows}")), kept, "{table}");
        }
    }
}

#[test]
fn a_changed_file_is_read_again_and_a_moved_one_is_not() {
    let desk = Desk::new();
    desk.put("d/a.txt", JUDGMENT);
    desk.put("d/b.txt", " ");
    assert_eq!(resumed(&desk, "d"), 0);
    desk.put("d/b.txt", "The appeal is allowed.");
    assert_eq!(resumed(&desk, "d"), 1);
    desk.put("d/b.txt", "The appeal is dismissed.");
    assert_eq!(resumed(&desk, "./d"), 1);
    fs::rename(desk.path("d"), desk.path("e")).unwrap();
    assert_eq!(resumed(&desk, "e"), 2);
}

#[test]
fn results_of_inputs_that_are_not_named_again_stay() {
    let desk = Desk::new();
    desk.put("a.csv", "id,text\n1,Allowed.\n");
    desk.put("b.csv", "id,text\n1,Dismissed.\n");
    desk.put("copy.txt", JUDGMENT);
    for inputs in ["a.csv rao.txt", "b.csv", "copy.tx", "copy.txt"] {
        desk.run(&format!("analyze {inputs} --fast -o out.jsonl --resume"));
    }
    assert_eq!(column(&lines(&desk.get("out.jsonl")), "id"), ["1", "rao.txt", "1", "copy.txt"]);
}

#[test]
fn a_finished_file_is_extended_only_with_the_options_that_made_it() {
    let desk = Desk::new();
    desk.put("acts.txt", "Coastal Tolls Act, 1911 | CT Act");
    desk.run("analyze rao.txt --fast -o out.jsonl");
    let before = desk.get("out.jsonl");
    for other in [
        "",
        "--fast --acts acts.txt",
        "--fast --brief 9",
        "--fast --roles FAC",
        "--fast --rows dates",
    ] {
        let ran = desk.run(&format!("analyze rao.txt -o out.jsonl --resume {other}"));
        assert!(ran.status == 2 && ran.err.contains("other options"), "{other}: {}", ran.err);
        assert!(desk.get("out.jsonl") == before && !desk.path("out.jsonl.partial").exists());
    }
}

#[test]
fn resuming_from_any_cut_redoes_and_repeats_nothing() {
    let desk = Desk::new();
    desk.put("rows.jsonl", format!("{{\"id\": \"blank\", \"text\": \"\"}}\n{}", rows(3)));
    resumed(&desk, "rows.jsonl");
    let whole = desk.get("out.jsonl");
    let line_end = whole.match_indices('\n').nth(1).unwrap().0;
    let in_rupee_sign = whole.find('₹').unwrap() + 1;
    for (cut, kept) in [(0, 0), (1, 0), (in_rupee_sign, 0), (line_end, 0), (line_end + 1, 1)] {
        desk.put("out.jsonl", &whole.as_bytes()[..cut]);
        assert_eq!(resumed(&desk, "rows.jsonl"), kept, "{cut}");
    }
    assert_eq!(resumed(&desk, "rows.jsonl"), 3);
}

#[test]
fn killing_a_run_that_extends_a_file_leaves_the_file() {
    let desk = Desk::new();
    desk.put("rows.jsonl", rows(300));
    desk.run("analyze rao.txt --fast -o out.jsonl");
    let before = desk.get("out.jsonl");
    let mut command = desk.command("analyze - --fast -o out.jsonl --resume");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(rows(300).as_bytes()).unwrap();
    let written = || desk.path("out.jsonl.partial").metadata().map_or(0, |file| file.len());
    while written() < 3 * before.len() as u64 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(desk.get("out.jsonl"), before);
    assert!(resumed(&desk, "rao.txt rows.jsonl") > 1);
}

#[test]
fn a_file_without_its_ledger_is_analysed_again_and_loses_nothing() {
    let desk = Desk::new();
    let released = lines(include_str!("../stored/0.1.0/results.jsonl"));
    desk.put("out.jsonl", include_str!("../stored/0.1.0/results.jsonl"));
    desk.put("moved.txt", released[0]["text"].as_str().unwrap());
    let ran = desk.run("analyze moved.txt --fast -o out.jsonl --resume");
    assert!(ran.err.contains("1 earlier results are kept as they were"), "{}", ran.err);
    let now = lines(&desk.get("out.jsonl"));
    assert_eq!((&now[0], &now[now.len() - 1]["id"]), (&released[1], &"moved.txt".into()));
    assert!(now.iter().all(|line| line["id"] != released[0]["id"]));
}

#[test]
fn only_a_runs_own_file_is_resumed() {
    let desk = Desk::new();
    let own_row = r#"{"id": "a", "text": "The appeal is allowed."}"#;
    for own_rows in [own_row.to_owned(), format!("{own_row}\n")] {
        desk.put("mine.jsonl", &own_rows);
        assert_eq!(desk.run("analyze rao.txt -o mine.jsonl --resume").status, 2);
        assert_eq!(desk.get("mine.jsonl"), own_rows);
    }
}
