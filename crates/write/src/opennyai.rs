//! The shape that OpenNyAI's pipeline returns with all three of its components.

use std::io;

use peshkar_document::json::{Offsets, rounded};
use peshkar_document::labels::Part;
use peshkar_document::{Document, Failure, Provision};
use serde::Serialize;
use serde_json::json;

use crate::links::links;
use crate::printable;

const SECTIONS: [&str; 6] = ["PREAMBLE", "facts", "issue", "arguments", "ANALYSIS", "decision"];

#[derive(Serialize)]
struct Judgment<'a> {
    id: &'a str,
    data: Data<'a>,
    annotations: Vec<Annotation<'a>>,
    #[serde(serialize_with = "in_order")]
    summary: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
struct Data<'a> {
    text: &'a str,
    preamble_end_char_offset: usize,
}

#[derive(Serialize)]
struct Annotation<'a> {
    id: String,
    start: usize,
    end: usize,
    text: &'a str,
    labels: [&'a str; 1],
    in_summary: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    sent_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary_section: Option<&'static str>,
    entities: Vec<Entity<'a>>,
}

#[derive(Serialize)]
struct Entity<'a> {
    id: String,
    normalized_name: String,
    start: usize,
    end: usize,
    text: &'a str,
    labels: [&'a str; 1],
}

pub(crate) fn write(out: &mut Vec<u8>, result: &Result<Document, Failure>) -> io::Result<()> {
    let document = match result {
        Ok(document) => document,
        Err(failure) => {
            // With the usual keys present and empty, a script's loop passes over it.
            let mut row = serde_json::to_value(failure)?;
            row["data"] = json!({"text": "", "preamble_end_char_offset": 0});
            row["annotations"] = json!([]);
            row["summary"] = json!({});
            return Ok(serde_json::to_writer(out, &row)?);
        }
    };
    let offsets = Offsets::new(&document.text);
    let annotations = annotations(document, &offsets);
    let section = |name| {
        let chosen = annotations.iter().filter(|sentence| sentence.summary_section == Some(name));
        let text: String = chosen.map(|sentence| printable(sentence.text) + "\n").collect();
        (!text.is_empty()).then_some((name, text))
    };
    let summary = SECTIONS.into_iter().filter_map(section).collect();
    let preamble_end_char_offset = offsets.to_char(document.title_end);
    let data = Data { text: &document.text, preamble_end_char_offset };
    Ok(serde_json::to_writer(out, &Judgment { id: &document.id, data, annotations, summary })?)
}

fn annotations<'a>(document: &'a Document, offsets: &Offsets) -> Vec<Annotation<'a>> {
    let links = links(document);
    let stem = fingerprint(document);
    let with_act = |provision: &Provision| match &provision.statute {
        Some(statute) => format!("{provision} &&& {statute}"),
        None => provision.to_string(),
    };
    let entity = |index: usize| {
        let entity = &document.entities[index];
        let text = document.slice(&entity.span);
        let mut link = links[index].clone();
        // Scripts split the name at `&&&` into two, so a list shares one.
        let listed = link.provisions.drain(..link.provisions.len().saturating_sub(1));
        let listed: String = listed.map(|provision| format!("{provision}, ")).collect();
        Entity {
            id: format!("{stem:016x}{:016x}", index + 1),
            normalized_name: link.name(with_act).map_or_else(|| text.into(), |name| listed + &name),
            start: offsets.to_char(entity.span.start),
            end: offsets.to_char(entity.span.end),
            text,
            labels: [&entity.label],
        }
    };
    let sentences = document.sentences.iter().zip(summary_sections(document)).enumerate();
    let annotations = sentences.map(|(index, (sentence, summary_section))| Annotation {
        id: format!("{stem:016x}{:016x}_{index}", 0),
        start: offsets.to_char(sentence.span.start),
        end: offsets.to_char(sentence.span.end),
        text: document.slice(&sentence.span),
        labels: [&sentence.role],
        in_summary: summary_section.is_some(),
        sent_score: sentence.salience.map(rounded),
        summary_section,
        entities: document.entities_in(&sentence.span).map(entity).collect(),
    });
    annotations.collect()
}

/// The section of the summary that holds each sentence. It opens with the whole cause title.
fn summary_sections(document: &Document) -> Vec<Option<&'static str>> {
    let in_title = |start| (start < document.title_end).then_some("PREAMBLE");
    let mut sections: Vec<_> = document.sentences.iter().map(|s| in_title(s.span.start)).collect();
    for section in document.brief() {
        let name = match section.part {
            Some(Part::Formal) => "PREAMBLE",
            Some(Part::Facts) => "facts",
            Some(Part::Issues) => "issue",
            Some(Part::Arguments) => "arguments",
            Some(Part::Reasoning) | None => "ANALYSIS",
            Some(Part::Decision) => "decision",
        };
        section.sentences.iter().for_each(|&index| sections[index] = Some(name));
    }
    sections
}

/// FNV-1a of the id and text: ids differ between judgments, but never between runs or builds.
fn fingerprint(document: &Document) -> u64 {
    let bytes = document.id.bytes().chain(document.text.bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn in_order<S: serde::Serializer>(pairs: &[(&str, String)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
