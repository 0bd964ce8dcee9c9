//! The citations of the judgment itself, by which later judgments know it.

use super::Answer;
use super::head::Head;
use crate::citation::{self, Cite};
use crate::cues::Cues;
use crate::words::{At, Run, Words};

impl From<Cite> for Answer {
    fn from(cite: Cite) -> Self {
        Self { value: cite.citation.to_string(), run: cite.run }
    }
}

pub fn neutral_citation(words: &Words, head: &Head) -> Option<Answer> {
    let is_neutral = |&at: &At| words.is(at + 1, keys!("insc : /")) && words.year(at).is_some();
    head.run.clone().filter(is_neutral).find_map(|at| citation::read(words, at)).map(Answer::from)
}

/// Its pages in law reports: on a report's first line, or in a list under a label.
pub fn citations(words: &Words, cues: &Cues, head: &Head) -> Vec<Answer> {
    let first_line = 0..words.line(0, 24).end.min(head.run.end);
    let lists = (0..head.reach + 2).filter_map(|at| list_after(words, at)).take(3);
    let mut found: Vec<Answer> = Vec::new();
    for place in std::iter::once(first_line).chain(lists) {
        for citation in citation::find(words, cues, place) {
            let is_new = found.iter().all(|known| known.value != citation.citation.to_string());
            if is_new && citation.is_listed && !citation.citation.is_neutral() {
                found.push(citation.into());
            }
        }
    }
    found
}

/// The list that "Equivalent citations:" or "CITATION:" opens, if that label stands at `at`.
pub fn list_after(words: &Words, at: At) -> Option<Run> {
    let is_label = words.reads(at - 1, keys!("equivalent citations"))
        || words.reads(at, keys!("citation :")) && words.is_upper(at);
    let ends = |&at: &At| {
        words.is(at, keys!("author bench judgment order petitioner citator act headnote"))
    };
    is_label.then(|| at..(at..at + 400).find(ends).unwrap_or(words.line(at, 120).end))
}
