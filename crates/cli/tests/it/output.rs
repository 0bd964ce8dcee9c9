use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use crate::{Desk, JUDGMENT, lines, rows};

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
    assert!(!desk.path("out.jsonl.partial").exists());
}

#[test]
fn a_mistake_never_replaces_a_finished_output() {
    let desk = Desk::new();
    desk.put("blank.txt", " ");
    for output in ["out.jsonl", "out.csv"] {
        desk.run(&format!("analyze rao.txt --fast -o {output}"));
        let before = desk.get(output);
        for (inputs, status) in [("rao.tx", 2), ("rao.txt roa.txt", 2), ("blank.txt", 1)] {
            let ran = desk.run(&format!("analyze {inputs} --fast -o {output}"));
            assert!(ran.status == status && ran.err.contains("left as it was"), "{}", ran.err);
            assert!(
                desk.get(output) == before && !desk.path(&format!("{output}.partial")).exists()
            );
        }
    }
}

#[test]
fn a_folder_gets_a_file_for_each_input() {
    let desk = Desk::new();
    for name in ["court/rao.txt", "court/Rao.html", "court/2020/W.P.12"] {
        desk.put(name, JUDGMENT);
    }
    desk.put("t.csv", "id,text\n../../up,Heard.\n,Heard again.\n");
    assert_eq!(desk.run("analyze court t.csv --fast -f md -o notes/").status, 0);
    for name in ["Rao", "rao-2", "2020/W.P.12", "up", "t-2"] {
        assert!(desk.get(&format!("notes/{name}.md")).starts_with("# "), "{name}");
    }

    assert_eq!(desk.run("analyze rao.txt --fast -o ./").status, 0);
    assert!(desk.get("rao.txt") == JUDGMENT && desk.get("rao-2.txt").contains("by role"));
    assert_eq!(desk.run("analyze court --fast -o court/2020/").status, 2);
    assert!(desk.run("analyze court --fast -o court/zz/").err.contains("3 analysed"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let ran = Desk::new().run("analyze rao.txt -o /dev/full");
    assert_eq!(ran.status, 1);
    assert!(ran.err.contains("cannot write /dev/full: No space"), "{}", ran.err);
}
