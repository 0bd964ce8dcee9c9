//! Reads a document back, checking every offset and index in it.

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::{Offsets, VERSION};
use crate::{
    Case, Document, Entity, Footnote, Label, Opinion, Person, Precedent, Provision, Quotation,
    Sentence, Span, Statute,
};

#[derive(Deserialize)]
struct DocumentRow {
    version: Option<u32>,
    id: Option<Value>,
    text: String,
    title_end: Option<usize>,
    footnotes: Option<Vec<FootnoteRow>>,
    sentences: Option<Vec<SentenceRow>>,
    entities: Option<Vec<EntityRow>>,
    case: Option<Case>,
    statutes: Option<Vec<Statute>>,
    provisions: Option<Vec<Provision>>,
    precedents: Option<Vec<Precedent>>,
    summary: Option<Vec<usize>>,
    quotations: Option<Vec<Quotation>>,
    opinions: Option<Vec<Opinion>>,
    people: Option<Vec<Person>>,
}

#[derive(Deserialize)]
struct FootnoteRow {
    start: usize,
    end: usize,
    anchor: Option<usize>,
}

#[derive(Deserialize)]
struct SentenceRow {
    start: usize,
    end: usize,
    role: Option<Label>,
    confidence: Option<f32>,
    paragraph: Option<Label>,
    page: Option<u32>,
    salience: Option<f32>,
    quoted: Option<bool>,
}

#[derive(Deserialize)]
struct EntityRow {
    start: usize,
    end: usize,
    label: Label,
    confidence: Option<f32>,
}

/// Only `text` is required. A missing role is empty, and a missing confidence is 1.
impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let document = convert(DocumentRow::deserialize(deserializer)?);
        document.map(sorted_if_unlinked).and_then(checked).map_err(de::Error::custom)
    }
}

fn convert(row: DocumentRow) -> Result<Document, String> {
    if let Some(version) = row.version.filter(|&version| version > VERSION) {
        return Err(format!(
            "the document is of version {version}, but this peshkar reads up to {VERSION}: \
             upgrade peshkar"
        ));
    }
    let offsets = Offsets::new(&row.text);
    let span = |what: &str, start: usize, end: usize| {
        offsets.to_bytes(&(start..end)).ok_or_else(|| match start > end {
            true => format!("the {what} at {start}..{end} ends before it starts"),
            false => format!(
                "the {what} at {start}..{end} runs past the end of the text ({} characters)",
                offsets.char_count()
            ),
        })
    };
    let footnotes = convert_all(row.footnotes, |note| {
        let anchor = note.anchor.map(|at| span("footnote anchor", at, at)).transpose()?;
        let span = span("footnote", note.start, note.end)?;
        Ok(Footnote { span, anchor: anchor.map(|anchor| anchor.start) })
    })?;
    let sentences = convert_all(row.sentences, |sentence| {
        Ok(Sentence {
            span: span("sentence", sentence.start, sentence.end)?,
            role: sentence.role.unwrap_or_default(),
            confidence: sentence.confidence.unwrap_or(1.0),
            paragraph: sentence.paragraph,
            page: sentence.page,
            salience: sentence.salience,
            quoted: sentence.quoted.unwrap_or_default(),
        })
    })?;
    let entities = convert_all(row.entities, |entity| {
        Ok(Entity {
            span: span("entity", entity.start, entity.end)?,
            label: entity.label,
            confidence: entity.confidence.unwrap_or(1.0),
        })
    })?;
    let quotations = convert_all(row.quotations, |quotation| {
        let span = span("quotation", quotation.span.start, quotation.span.end)?;
        Ok(Quotation { span, ..quotation })
    })?;
    let opinions = convert_all(row.opinions, |opinion| {
        Ok(Opinion { span: span("opinion", opinion.span.start, opinion.span.end)?, ..opinion })
    })?;
    let mut case = row.case.unwrap_or_default();
    for evidence in &mut case.evidence {
        evidence.span = span("evidence", evidence.span.start, evidence.span.end)?;
    }
    Ok(Document {
        id: match row.id {
            Some(Value::String(id)) => id,
            other => other.map(|id| id.to_string()).unwrap_or_default(),
        },
        title_end: span("cause title", 0, row.title_end.unwrap_or(0))?.end,
        text: row.text,
        footnotes,
        sentences,
        entities,
        case,
        statutes: row.statutes.unwrap_or_default(),
        provisions: row.provisions.unwrap_or_default(),
        precedents: row.precedents.unwrap_or_default(),
        summary: row.summary.unwrap_or_default(),
        quotations,
        opinions,
        people: row.people.unwrap_or_default(),
    })
}

fn convert_all<R, T>(
    rows: Option<Vec<R>>,
    convert: impl Fn(R) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    rows.into_iter().flatten().map(convert).collect()
}

fn mentions(document: &Document) -> impl Iterator<Item = &usize> {
    let statutes = document.statutes.iter().flat_map(|statute| &statute.mentions);
    let provisions = document.provisions.iter().flat_map(|provision| &provision.mentions);
    let precedents = document.precedents.iter().flat_map(|precedent| &precedent.mentions);
    statutes.chain(provisions).chain(precedents)
}

fn sentence_links(document: &Document) -> impl Iterator<Item = &usize> {
    let precedents = document.precedents.iter().flat_map(|precedent| &precedent.sentences);
    document.summary.iter().chain(precedents)
}

/// Labelling tools list spans in the order they were drawn. That is harmless until something
/// refers to a span by its position.
fn sorted_if_unlinked(mut document: Document) -> Document {
    if sentence_links(&document).next().is_none() {
        document.sentences.sort_by_key(|sentence| sentence.span.start);
    }
    if mentions(&document).next().is_none() {
        document.entities.sort_by_key(|entity| entity.span.start);
    }
    document
}

fn checked(document: Document) -> Result<Document, String> {
    let Document { text, sentences, entities, .. } = &document;
    check_apart("sentences", text, sentences.iter().map(|sentence| &sentence.span))?;
    check_apart("entities", text, entities.iter().map(|entity| &entity.span))?;
    if let Some(index) = mentions(&document).find(|&&index| index >= entities.len()) {
        return Err(format!("a mention refers to entity {index}, of {}", entities.len()));
    }
    if let Some(index) = sentence_links(&document).find(|&&index| index >= sentences.len()) {
        return Err(format!(
            "the summary or a precedent refers to sentence {index}, of {}",
            sentences.len()
        ));
    }
    Ok(document)
}

fn check_apart<'a>(
    what: &str,
    text: &str,
    spans: impl Iterator<Item = &'a Span> + Clone,
) -> Result<(), String> {
    let Some((first, second)) = spans.clone().zip(spans.skip(1)).find(|(a, b)| a.end > b.start)
    else {
        return Ok(());
    };
    let fault = if second.end <= first.start { "are out of order" } else { "overlap" };
    let offsets = Offsets::new(text);
    let (first, second) = (offsets.to_chars(first), offsets.to_chars(second));
    Err(format!("the {what} at {first:?} and {second:?} {fault}"))
}
