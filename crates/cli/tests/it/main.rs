//! The command, run as users run it.

mod analyze;
mod batch;
mod corrections;
mod explain;
mod manual;
mod mask;
mod output;
mod peers;
mod resume;
mod stored;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const JUDGMENT: &str = include_str!("judgment.txt");

/// A scratch folder to run the command in.
struct Desk(TempDir);

/// What one run gave.
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    /// Holds the fictional judgment as `rao.txt`.
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.put("rao.txt", JUDGMENT);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn get(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command with arguments that are set apart by spaces.
    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_peshkar"));
        command.args(args.split_whitespace()).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str) -> Ran {
        Ran::from(self.command(args).output().unwrap())
    }

    /// The document for one text.
    fn analyze(&self, text: &str, options: &str) -> Value {
        self.put("one.txt", text);
        let ran = self.run(&format!("analyze one.txt --format jsonl {options}"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        lines(&ran.out).remove(0)
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status.code().unwrap();
        Self { status, out: text(&output.stdout), err: text(&output.stderr) }
    }
}

fn lines(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One key of each object in an array.
fn column<'a>(rows: impl IntoIterator<Item = &'a Value>, key: &str) -> Vec<&'a str> {
    rows.into_iter().map(|row| row[key].as_str().unwrap()).collect()
}

fn items<'a>(document: &'a Value, key: &str) -> &'a [Value] {
    document[key].as_array().unwrap()
}

/// JSON Lines of very unequal lengths, so that threads finish out of order. Ids repeat.
fn rows(count: usize) -> String {
    let row = |index: usize| {
        let text = if index.is_multiple_of(10) { JUDGMENT } else { "The appeal is dismissed." };
        format!("{}\n", json!({"id": format!("row-{}", index % 40), "text": text}))
    };
    (0..count).map(row).collect()
}
