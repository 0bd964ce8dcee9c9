//! AILA's files: one judgment a file, and on each line a sentence, a tab and its role.

use peshkar_document::{Document, Sentence};

use super::{Fault, Labelled};
use crate::Task;

pub(super) fn read(task: Task, name: &str, contents: &str) -> Result<Vec<Labelled>, Fault> {
    if task == Task::Entities {
        let cause = "entities need Label Studio JSON or peshkar's JSON, and this is not JSON";
        return Err(("line 1".into(), cause.into()));
    }
    let mut document = Document { id: name.to_owned(), ..Document::default() };
    let lines = contents.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty()) {
        let Some((words, role)) = line.trim_end().rsplit_once('\t') else {
            let cause = "it has no role; each line is a sentence, a tab and a role";
            return Err((format!("line {number}"), cause.into()));
        };
        let (words, role, start) =
            (words.trim(), role.trim().trim_matches('"'), document.text.len());
        let is_header = ["label", "role"].iter().any(|header| role.eq_ignore_ascii_case(header));
        if words.is_empty() || is_header && start == 0 {
            continue;
        }
        document.text.extend([words, "\n"]);
        let span = start..start + words.len();
        document.sentences.push(Sentence { span, role: role.into(), ..Sentence::default() });
    }
    Ok(vec![Labelled::new(document)])
}
