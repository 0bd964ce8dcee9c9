//! AILA's files: one judgment a file, and on each line a sentence, a tab and its role.

use peshkar_document::{Document, Sentence};

use super::{Fault, Labelled};
use crate::Task;

const SHAPE: &str = "each line is a sentence, a tab and a role";

pub(super) fn read(task: Task, name: &str, contents: &str) -> Result<Vec<Labelled>, Fault> {
    if task == Task::Entities {
        let cause = "entities need Label Studio JSON or peshkar's JSON, and this is not JSON";
        return Err(("line 1".into(), cause.into()));
    }
    let mut document = Document { id: name.to_owned(), ..Document::default() };
    let lines = contents.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty()) {
        let fault = |cause| (format!("line {number}"), format!("{cause}; {SHAPE}"));
        let (words, role) = line.trim().rsplit_once('\t').ok_or_else(|| fault("it has no role"))?;
        let (words, start) = (unquoted(words.trim(), role.starts_with('"')), document.text.len());
        let role = role.trim().trim_matches('"');
        if role.len() > words.len() && role.ends_with('.') || words.contains('\t') {
            return Err(fault("its columns are not as expected"));
        }
        let is_header = ["label", "role"].iter().any(|header| role.eq_ignore_ascii_case(header));
        if words.is_empty() || is_header && start == 0 {
            continue;
        }
        document.text.extend([&words, "\n"]);
        let span = start..start + words.len();
        document.sentences.push(Sentence { span, role: role.into(), ..Sentence::default() });
    }
    Ok(vec![Labelled::new(document)])
}

/// Undoes a spreadsheet's quoting. Other quotation marks are the judgment's own, paired or not.
fn unquoted(words: &str, all_quoted: bool) -> String {
    match words.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside)
            if (all_quoted || inside.contains('"'))
                && !inside.replace("\"\"", "").contains('"') =>
        {
            inside.replace("\"\"", "\"")
        }
        _ => words.to_owned(),
    }
}
