//! Label Studio's tasks and peshkar's documents, as an array or one a line.

use std::collections::BTreeMap;

use peshkar_document::json::{Offsets, VERSION};
use peshkar_document::{Document, Entity, Footnote, Label, Sentence, Span};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Fault, Labelled, covers, trimmed};
use crate::Task;

/// The keys of both shapes.
#[derive(Deserialize)]
struct Record {
    version: Option<u32>,
    id: Option<Value>,
    text: Option<String>,
    entities: Option<Vec<Mark>>,
    sentences: Option<Vec<Mark>>,
    footnotes: Option<Vec<Mark>>,
    checked: Option<Checked>,
    error: Option<Value>,
    data: Option<Data>,
    annotations: Option<Vec<Annotation>>,
    meta: Option<Value>,
}

#[derive(Deserialize)]
struct Mark {
    start: usize,
    end: usize,
    #[serde(alias = "role")]
    label: Option<Label>,
    #[serde(default)]
    probabilities: BTreeMap<Label, f32>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Checked {
    roles: Vec<(usize, usize)>,
    entities: Vec<(usize, usize)>,
}

#[derive(Deserialize)]
struct Data {
    text: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Annotation {
    result: Vec<Region>,
    was_cancelled: bool,
}

#[derive(Deserialize)]
struct Region {
    from_name: Option<String>,
    value: Option<RegionValue>,
}

#[derive(Deserialize)]
struct RegionValue {
    start: Option<usize>,
    end: Option<usize>,
    labels: Option<Vec<Label>>,
}

pub(super) fn read(task: Task, name: &str, contents: &str) -> Result<Vec<Labelled>, Fault> {
    let broken =
        |error: serde_json::Error| (format!("line {}", error.line()), format!("bad JSON: {error}"));
    let records: Vec<&RawValue> = if contents.trim_start().starts_with('[') {
        serde_json::from_str(contents).map_err(broken)?
    } else {
        let values = serde_json::Deserializer::from_str(contents).into_iter();
        values.collect::<Result<_, _>>().map_err(broken)?
    };
    let mut documents = Vec::new();
    for (number, raw) in (1..).zip(records) {
        let place = format!("record {number}");
        let mut record: Record =
            serde_json::from_str(raw.get()).map_err(|e| (place.clone(), e.to_string()))?;
        let id =
            record.id.take().map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
        let place = id.as_ref().map_or(place.clone(), |id| format!("{place} (id {id})"));
        if let Some(mut labelled) = convert(task, record).map_err(|cause| (place, cause))? {
            labelled.document.id = id.unwrap_or_else(|| format!("{name}:{number}"));
            documents.push(labelled);
        }
    }
    Ok(documents)
}

/// `None` for a record that nobody has labelled.
fn convert(task: Task, record: Record) -> Result<Option<Labelled>, String> {
    if let Some(version) = record.version.filter(|&version| version > VERSION) {
        return Err(format!(
            "its version, {version}, is newer than this peshkar reads; upgrade peshkar"
        ));
    }
    let Some(text) = record.text.or(record.data.and_then(|data| data.text)) else {
        return record.error.map(|_| None).ok_or_else(|| "it has no `text` or `data.text`".into());
    };
    let own = if task == Task::Entities { record.entities } else { record.sentences };
    let marks = own.map(Ok).or_else(|| regions(task, record.annotations?));
    let Some(marks) = marks.transpose()? else { return Ok(None) };

    let offsets = Offsets::new(&text);
    let mut spans = Vec::with_capacity(marks.len());
    for mark in marks {
        if task == Task::Entities && mark.label.as_deref().is_none_or(str::is_empty) {
            return Err(format!("the entity at {:?} has no label", mark.start..mark.end));
        }
        spans.extend(trimmed(&text, &offsets, mark.start..mark.end)?.map(|span| (span, mark)));
    }
    spans.sort_by_key(|(span, _)| span.start);
    spans.dedup_by(|a, b| a.0 == b.0 && a.1.label == b.1.label);
    if let Some([(_, a), (_, b)]) = spans.array_windows().find(|[a, b]| a.0.end > b.0.start) {
        return Err(format!("the spans {:?} and {:?} overlap", a.start..a.end, b.start..b.end));
    }
    let ranges =
        |checked: Checked| if task == Task::Entities { checked.entities } else { checked.roles };
    let checked =
        record.checked.map(|checked| merged(&text, &offsets, ranges(checked))).transpose()?;
    let mut footnotes = Vec::new();
    for note in record.footnotes.unwrap_or_default() {
        let span = trimmed(&text, &offsets, note.start..note.end)?;
        footnotes.extend(span.map(|span| Footnote { span, anchor: None }));
    }

    let mut labelled = Labelled::new(Document { text, footnotes, ..Document::default() });
    if let Some(source) = record.meta.as_ref().and_then(source_address) {
        labelled.group = xxhash_rust::xxh3::xxh3_64(source.as_bytes());
    }
    let is_checked = |span: &Span| checked.as_deref().is_none_or(|checked| covers(checked, span));
    let document = &mut labelled.document;
    for (span, mark) in spans {
        let label = mark.label.filter(|_| is_checked(&span));
        if task == Task::Entities {
            document.entities.extend(label.map(|label| Entity { span, label, confidence: 1.0 }));
        } else {
            labelled.probabilities.push(mark.probabilities.into_iter().collect());
            document.sentences.push(Sentence {
                span,
                role: label.unwrap_or_default(),
                ..Sentence::default()
            });
        }
    }
    Ok(Some(Labelled { checked, ..labelled }))
}

/// The spans of the first annotation. peshkar's own export names each span's task in `from_name`.
fn regions(task: Task, annotations: Vec<Annotation>) -> Option<Result<Vec<Mark>, String>> {
    let other_task = if task == Task::Entities { "role" } else { "entity" };
    let regions = annotations.into_iter().find(|annotation| !annotation.was_cancelled)?.result;
    let mark = |region: Region| {
        let value = region.value.filter(|_| region.from_name.as_deref() != Some(other_task))?;
        let label = value.labels?.into_iter().next();
        let Some((start, end)) = value.start.zip(value.end) else {
            return Some(Err("a labelled span has no start or no end".into()));
        };
        Some(Ok(Mark { start, end, label, probabilities: BTreeMap::new() }))
    };
    Some(regions.into_iter().filter_map(mark).collect())
}

/// The address of the judgment that an excerpt came from, as OpenNyAI's data gives it.
fn source_address(meta: &Value) -> Option<&str> {
    let source = meta.get("source")?.as_str()?;
    Some(source[source.find("http")?..].trim_end_matches('/'))
}

/// Byte ranges in order, joined where nothing but white space parts them.
fn merged(
    text: &str,
    offsets: &Offsets,
    mut ranges: Vec<(usize, usize)>,
) -> Result<Vec<Span>, String> {
    ranges.sort_unstable();
    let mut merged: Vec<Span> = Vec::new();
    for (start, end) in ranges {
        let Some(span) = trimmed(text, offsets, start..end)? else { continue };
        match merged.last_mut() {
            Some(last)
                if text.get(last.end..span.start).is_none_or(|gap| gap.trim().is_empty()) =>
            {
                last.end = last.end.max(span.end);
            }
            _ => merged.push(span),
        }
    }
    Ok(merged)
}
