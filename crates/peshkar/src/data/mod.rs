//! Labelled documents, for training and for scoring.

mod complete;
mod json;
mod lines;
mod repair;
mod table;

use std::path::{Path, PathBuf};

use peshkar_document::json::Offsets;
use peshkar_document::spans::{self, covers};
use peshkar_document::{Document, Label, Span};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{Error, Task};

/// A model has a row of weights for every label, so more than this is surely a mistaken column.
const MOST_LABELS: usize = 200;

/// A document with labels to learn from or to score against.
#[derive(Debug, Clone, Default)]
pub struct Labelled {
    /// Its text, and its entities or sentences. An empty role is unknown.
    pub document: Document,
    /// Where the entities are known to be complete; `None` for everywhere.
    pub checked: Option<Vec<Span>>,
    /// For each sentence, a teacher's probabilities of roles. Empty for plain labels.
    pub probabilities: Vec<Vec<(Label, f32)>>,
    /// The same for all excerpts of one judgment, which cross-validation keeps together.
    pub group: u64,
}

impl Labelled {
    /// A fully labelled document.
    pub fn new(document: Document) -> Self {
        Self { group: xxh3_64(document.text.as_bytes()), document, ..Self::default() }
    }

    /// Its labelled spans, in order.
    pub fn spans(&self, task: Task) -> Vec<(Span, &Label)> {
        let Document { entities, sentences, .. } = &self.document;
        match task {
            Task::Entities => entities.iter().map(|e| (e.span.clone(), &e.label)).collect(),
            Task::Roles => {
                let known = sentences.iter().filter(|sentence| !sentence.role.is_empty());
                known.map(|sentence| (sentence.span.clone(), &sentence.role)).collect()
            }
        }
    }

    /// Whether a span lies where the entities are known.
    pub fn is_checked(&self, span: &Span) -> bool {
        self.checked.as_deref().is_none_or(|checked| covers(checked, span))
    }

    pub(crate) fn text_hash(&self) -> u32 {
        xxh3_64(self.document.text.as_bytes()) as u32
    }
}

/// The labelled documents of one task.
#[derive(Debug, Clone)]
pub struct Dataset {
    /// What the labels are of.
    pub task: Task,
    /// The documents, in the order of their files.
    pub documents: Vec<Labelled>,
}

impl Dataset {
    /// Reads files and folders of Label Studio JSON, peshkar's JSON, JSON Lines or CSV, and, for roles,
    /// lines of sentence, tab, role.
    pub fn read(task: Task, paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let mut documents = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let before = documents.len();
            for file in files_in(path)? {
                documents.extend(read_file(task, &file)?);
            }
            if documents[before..].iter().all(|labelled| labelled.spans(task).is_empty()) {
                let cause = format!("it has no labelled {}", task.name());
                return Err(Error::Data { place: path.display().to_string(), cause });
            }
        }
        let data = Self { task, documents };
        match data.labels().len() {
            ..=MOST_LABELS => Ok(data),
            count => Err(Error::Data {
                place: "the labelled data".into(),
                cause: format!("it has {count} distinct labels; the limit is {MOST_LABELS}"),
            }),
        }
    }

    /// The distinct labels, sorted.
    pub fn labels(&self) -> Vec<Label> {
        let spans = self.documents.iter().flat_map(|labelled| labelled.spans(self.task));
        let labels: std::collections::BTreeSet<_> = spans.map(|(_, label)| label).collect();
        labels.into_iter().cloned().collect()
    }

    /// A hash of the texts and their labels.
    pub fn fingerprint(&self) -> String {
        let mut hash = Xxh3::new();
        for labelled in &self.documents {
            hash.update(labelled.document.text.as_bytes());
            for (span, label) in labelled.spans(self.task) {
                hash.update(format!("\0{span:?}{label}").as_bytes());
            }
        }
        format!("{:016x}", hash.digest())
    }

    /// Each document's fold: its judgment's position among the judgments, modulo `count`.
    pub fn folds(&self, count: usize) -> Vec<usize> {
        let mut positions = rustc_hash::FxHashMap::default();
        let fold = |labelled: &Labelled| {
            let next = positions.len();
            *positions.entry(labelled.group).or_insert(next) % count
        };
        self.documents.iter().map(fold).collect()
    }

    /// The documents outside one fold, and those in it.
    pub fn split(&self, folds: usize, fold: usize) -> (Self, Self) {
        let part = |inside: bool| {
            let pairs = self.documents.iter().zip(self.folds(folds));
            let kept = pairs.filter(|(_, own)| (*own == fold) == inside);
            Self {
                task: self.task,
                documents: kept.map(|(labelled, _)| labelled.clone()).collect(),
            }
        };
        (part(false), part(true))
    }
}

/// The path itself, or the data files below it in order of name.
fn files_in(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_data = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        ["csv", "json", "jsonl", "txt", "tsv"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    };
    let walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let visible = walk
        .filter_entry(|e| e.depth() == 0 || !e.file_name().as_encoded_bytes().starts_with(b"."));
    let entries: Vec<_> =
        visible.collect::<Result<_, _>>().map_err(|e| Error::io(path)(e.into()))?;
    Ok(entries
        .into_iter()
        .map(|entry| entry.into_path())
        .filter(|p| p.is_file() && is_data(p))
        .collect())
}

/// Reads a text file in UTF-8, or in the encoding that its byte-order mark names.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = std::fs::read(path).map_err(Error::io(path))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Error::Data {
            place: path.display().to_string(),
            cause: "it is not UTF-8 text; save it as UTF-8".into(),
        }),
    }
}

fn read_file(task: Task, path: &Path) -> Result<Vec<Labelled>, Error> {
    let (name, text) = (path.display().to_string(), read_text(path)?);
    // A sentence may open with a bracket too, but never with one before a quoted key.
    let inside = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let documents = if inside.is_empty() || inside.starts_with(['{', ']']) {
        json::read(task, &name, &text)
    } else if let Some(delimiter) = table::delimiter(&text) {
        table::read(task, &text, delimiter)
    } else {
        lines::read(task, &name, &text)
    };
    documents.map_err(|(record, cause)| Error::Data { place: format!("{name}, {record}"), cause })
}

/// The record that is wrong, and why.
type Fault = (String, String);

/// The bytes of a span of characters, less white space at its edges; `None` if nothing is left.
fn trimmed(text: &str, offsets: &Offsets, chars: Span) -> Result<Option<Span>, String> {
    let Some(span) = offsets.to_bytes(&chars) else {
        let length = offsets.char_count();
        return Err(match chars.start > chars.end {
            true => format!("the span {chars:?} ends before it starts"),
            false => {
                format!("the span {chars:?} runs past the end of the text ({length} characters)")
            }
        });
    };
    Ok(spans::trimmed(text, span))
}
