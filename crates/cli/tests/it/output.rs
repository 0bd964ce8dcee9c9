use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use crate::{Desk, JUDGMENT, column, lines, rows};

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::new();
    desk.put("court/a.txt", JUDGMENT);
    desk.put("acts.txt", "Coastal Tolls Act, 1911 | CT Act");
    desk.put("b.txt.partial", JUDGMENT);
    for (args, victim) in [
        ("rao.txt -o rao.txt", "rao.txt"),
        ("./rao.txt -o court/../rao.txt", "rao.txt"),
        ("court -o court/a.txt", "court/a.txt"),
        ("court -o court/a.txt --format jsonl --resume", "court/a.txt"),
        ("rao.txt --acts acts.txt -o acts.txt", "acts.txt"),
        ("b.txt.partial -o b.txt", "b.txt.partial"),
    ] {
        let before = desk.get(victim);
        assert_eq!(desk.run(&format!("analyze {args}")).status, 2, "{args}");
        assert_eq!(desk.get(victim), before);
    }
    let mut command = desk.command("analyze - -o rao.txt");
    command.stdin(std::fs::File::open(desk.path("rao.txt")).unwrap());
    assert_eq!(command.output().unwrap().status.code(), Some(2));
}

#[test]
fn a_run_does_not_read_its_own_output() {
    let desk = Desk::new();
    for (resume, ids) in [("", 1), ("--resume", 2)] {
        desk.put(&format!("court/{ids}.txt"), JUDGMENT);
        assert_eq!(desk.run(&format!("analyze court -o court/z.jsonl {resume}")).status, 0);
        assert_eq!(lines(&desk.get("court/z.jsonl")).len(), ids);
    }
}

#[test]
fn a_killed_run_leaves_the_old_result_and_can_be_finished() {
    let desk = Desk::new();
    desk.put("rows.jsonl", rows(1500));
    desk.put("out.jsonl", "old");
    let mut command = desk.command("analyze - --fast -o out.jsonl");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(rows(1000).as_bytes()).unwrap();
    while desk.path("out.jsonl.partial").metadata().map_or(0, |file| file.len()) < 50_000 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(desk.run("analyze rao.txt -o out.jsonl").err.contains("another run"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(desk.get("out.jsonl"), "old");

    // None of these changes a line that is already there.
    desk.put("acts.txt", "Coastal Tolls Act, 1911 | CT Act");
    for other in ["--acts acts.txt", "--no-ocr", "--text-column text"] {
        let ran = desk.run(&format!("analyze rows.jsonl --fast -o out.jsonl --resume {other}"));
        assert!(ran.status == 2 && ran.err.contains("other options"), "{other}: {}", ran.err);
    }

    let ran = desk.run("analyze rows.jsonl --fast -o out.jsonl --resume");
    assert!(ran.err.contains("1,500 analysed") && ran.err.contains("earlier run"), "{}", ran.err);
    assert!(desk.get("out.jsonl") == desk.run("analyze rows.jsonl --fast --format jsonl").out);
    assert!(
        ["partial", "partial.settings"]
            .iter()
            .all(|end| !desk.path(&format!("out.jsonl.{end}")).exists())
    );
}

#[test]
fn a_finished_file_is_extended_only_with_the_options_that_made_it() {
    let desk = Desk::new();
    let given = serde_json::json!({"text": JUDGMENT, "sentences": [{"start": 3, "end": 30}]});
    desk.put("given.jsonl", given.to_string());
    desk.run("analyze given.jsonl rao.txt --fast -o out.jsonl");
    let (before, call) = (desk.get("out.jsonl"), "analyze rao.txt rao.txt -o out.jsonl --resume");
    for other in [
        "",
        "--fast --scheme aila",
        "--fast --brief 9",
        "--fast --roles FAC",
        "--fast --entities DATE",
    ] {
        let ran = desk.run(&format!("{call} {other}"));
        assert!(ran.status == 2 && ran.err.contains("other options"), "{other}: {}", ran.err);
        assert_eq!(desk.get("out.jsonl"), before);
    }
    assert_eq!(desk.run(&format!("{call} --fast")).status, 0);
    assert_eq!(lines(&desk.get("out.jsonl")).len(), 3);
}

#[test]
fn resuming_from_any_cut_redoes_and_repeats_nothing() {
    let desk = Desk::new();
    desk.put("rows.jsonl", format!("{{\"id\": \"blank\", \"text\": \"\"}}\n{}", rows(45)));
    // A mark that only the lines kept from the earlier run can have.
    let whole = desk.run("analyze rows.jsonl --fast --format jsonl").out;
    let marked = whole.replace("\"version\":1,", "\"version\":1,\"kept\":true,");
    let line_end = marked.match_indices('\n').nth(42).unwrap().0;
    let in_rupee_sign = marked.find('₹').unwrap() + 1;
    for cut in [0, 1, 700, in_rupee_sign, line_end, line_end + 1, marked.len()] {
        let earlier = &marked.as_bytes()[..cut];
        desk.put("out.jsonl", earlier);
        assert_eq!(desk.run("analyze rows.jsonl --fast -o out.jsonl --resume").status, 1);
        let (result, expected) = (lines(&desk.get("out.jsonl")), lines(&whole));
        assert_eq!(column(&result, "id"), column(&expected, "id"), "{cut}");
        let whole_lines = earlier.iter().filter(|&&byte| byte == b'\n').count();
        let kept = result.iter().filter(|row| row["kept"] == true).count();
        assert_eq!(kept, whole_lines.saturating_sub(1), "{cut}");
    }
}

#[test]
fn only_a_runs_own_file_is_resumed() {
    let desk = Desk::new();
    let own_rows = r#"{"id": "a", "text": "The appeal is allowed."}"#;
    desk.put("mine.jsonl", own_rows);
    assert_eq!(desk.run("analyze rao.txt -o mine.jsonl --resume").status, 2);
    assert_eq!(desk.get("mine.jsonl"), own_rows);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let ran = Desk::new().run("analyze rao.txt -o /dev/full");
    assert_eq!(ran.status, 1);
    assert!(ran.err.contains("cannot write /dev/full: No space"), "{}", ran.err);
}
