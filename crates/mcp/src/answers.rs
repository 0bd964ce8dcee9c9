//! Answers cut down to what an assistant needs: no offsets, and nothing that is empty.

use peshkar_check::{Finding, Report};
use peshkar_document::{Treatment, labels};
use peshkar_library::{Card, CitedBy, Citing, Passage, Results};
use serde_json::{Value, json};

use crate::requests::Page;

/// The most characters of any one string, but for a judgment's text that was asked for.
const LONGEST: usize = 1200;

/// A text on one line, cut if it is very long.
pub(crate) fn short(text: &str) -> String {
    let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(end.., "…");
    }
    text
}

/// Drops nulls and empty lists, and what is left of an object.
pub(crate) fn tidy(mut value: Value) -> Value {
    let is_empty = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    match &mut value {
        Value::Object(fields) => {
            fields.retain(|_, value| !is_empty(value));
            fields.values_mut().for_each(|value| *value = tidy(value.take()));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| *item = tidy(item.take())),
        _ => {}
    }
    value
}

fn card(card: &Card) -> Value {
    json!({
        "key": card.key,
        "id": short(&card.id),
        "title": short(&card.title),
        "court": card.court,
        "date": card.date,
        "citations": &card.citations[..card.citations.len().min(4)],
        "outcome": card.outcome,
        "record_only": (!card.has_text).then_some(true),
    })
}

fn passage(passage: &Passage) -> Value {
    json!({
        "text": short(&passage.text),
        "partial": passage.partial.then_some(true),
        "pinpoint": passage.pinpoint(),
        "sentence": passage.sentence,
        "whose_words": passage.voice.plain_name(),
        "role": labels::plain_name(&passage.role),
    })
}

fn with(mut value: Value, key: &str, more: impl Into<Value>) -> Value {
    value[key] = more.into();
    value
}

pub(crate) fn results(results: &Results, page: &Page) -> Value {
    let hits = results.hits.iter().map(|hit| {
        with(card(&hit.card), "passages", hit.passages.iter().map(passage).collect::<Vec<_>>())
    });
    json!({
        "total": results.total,
        "library_size": results.library_size,
        "note": results.relaxed.then_some("No judgment has all the words; these have some."),
        "judgments": hits.collect::<Vec<_>>(),
        "next_offset": page.next(results.hits.len(), results.total),
    })
}

pub(crate) fn cited_by(cited: &CitedBy, treatment: Option<Treatment>, page: &Page) -> Value {
    let row = |citing: &Citing| {
        let row = with(card(&citing.card), "treatment", json!(citing.treatment));
        with(
            with(row, "cited_by", json!(citing.cited_by)),
            "passage",
            citing.passage.as_ref().map(passage),
        )
    };
    let wanted = cited
        .citing
        .iter()
        .filter(|citing| treatment.is_none_or(|wanted| wanted == citing.treatment));
    let rows: Vec<_> = wanted.clone().skip(page.offset()).take(page.limit(2)).map(row).collect();
    let quoted = cited.quoted.iter().take(if page.offset() == 0 { 3 } else { 0 });
    json!({
        "case": cited.case.to_string(),
        "key": cited.case.card.as_ref().map(|card| card.key),
        "total": wanted.clone().count(),
        "library_size": cited.library_size,
        "note": "These are only the judgments in this library. They cannot show that the case is good law.",
        "next_offset": page.next(rows.len(), wanted.count()),
        "citing": rows,
        "most_quoted": quoted.map(|quoted| with(passage(&quoted.passage), "quoted_by", quoted.count)).collect::<Vec<_>>(),
    })
}

/// Faults come before notes.
pub(crate) fn report(report: &Report, page: &Page) -> Value {
    let row = |finding: &Finding| {
        let source = finding
            .source
            .as_ref()
            .map(|s| with(card(&s.card), "passage", s.passage.as_ref().map(passage)));
        json!({
            "kind": finding.kind,
            "fault": finding.fault,
            "draft_paragraph": finding.paragraph,
            "draft_words": short(&finding.text),
            "message": short(&finding.message),
            "source": source,
        })
    };
    let (faults, notes): (Vec<_>, Vec<_>) =
        report.findings.iter().partition(|finding| finding.fault);
    let rows = faults.iter().chain(&notes).copied().skip(page.offset()).take(page.limit(2));
    let rows: Vec<_> = rows.map(row).collect();
    json!({
        "faults": faults.len(),
        "notes": notes.len(),
        "cases_cited": report.cases,
        "cases_in_library": report.cases_found,
        "library_size": report.library_size,
        "next_offset": page.next(rows.len(), report.findings.len()),
        "findings": rows,
    })
}
