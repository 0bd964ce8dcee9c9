use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use crate::{Desk, Ran, column, lines, rows};

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let desk = Desk::new();
    desk.put("rows.jsonl", rows(300));
    for format in ["jsonl", "opennyai", "html", "parquet"] {
        let run = |jobs| {
            let args = format!("analyze rows.jsonl --fast --format {format} --jobs {jobs}");
            desk.command(&args).output().unwrap().stdout
        };
        assert!(run(1) == run(7), "{format}");
    }
    let ran = desk.run("analyze rows.jsonl --fast --format jsonl --jobs 7");
    assert_eq!(column(&lines(&ran.out), "id"), column(&lines(&rows(300)), "id"));
}

#[test]
fn a_failure_takes_its_place_and_the_rest_is_written() {
    let desk = Desk::new();
    desk.put("blank.txt", " \n");
    let ran = desk.run("analyze blank.txt rao.txt missing.pdf rao.txt --format jsonl");
    let results = lines(&ran.out);
    assert_eq!(column(&results, "id"), ["blank.txt", "rao.txt", "missing.pdf", "rao.txt"]);
    assert_eq!([&results[0]["error"]["kind"], &results[2]["error"]["kind"]], ["empty", "io"]);
    assert_eq!(ran.status, 1);
    for line in ["peshkar: blank.txt: ", "peshkar: missing.pdf: ", "2 analysed, 2 failed"] {
        assert!(ran.err.contains(line), "{}", ran.err);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    desk.put("rows.jsonl", rows(2000));
    for format in ["text", "jsonl", "csv", "html"] {
        let args = format!("analyze rows.jsonl --fast --format {format}");
        let mut child = desk.command(&args).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.status, &*ran.err), (0, ""), "{format}");
    }
}

#[test]
fn results_flow_before_the_input_ends() {
    let desk = Desk::new();
    let mut command = desk.command("analyze - --fast --format jsonl");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let feeder = std::thread::spawn(move || input.write_all(rows(1000).as_bytes()).map(|()| input));
    let output = BufReader::new(child.stdout.take().unwrap());
    assert_eq!(output.lines().take(1000).count(), 1000);
    drop(feeder.join());
    assert!(child.wait().unwrap().success());
}
