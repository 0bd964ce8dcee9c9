//! Reads a document back, checking every offset and index in it.

use serde::{Deserialize, Deserializer, de};

use super::shape::DocumentRow;
use super::{Offsets, VERSION};
use crate::{Document, Entity, Footnote, Sentence, Span};

/// Only `text` is required. A missing role is empty, and a missing confidence is 1.
impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let document = convert(DocumentRow::deserialize(deserializer)?);
        document.map(sorted_if_unlinked).and_then(checked).map_err(de::Error::custom)
    }
}

fn convert(mut row: DocumentRow) -> Result<Document, String> {
    if row.version > VERSION {
        return Err(format!(
            "the document is of version {}, but this peshkar reads up to {VERSION}: \
             upgrade peshkar",
            row.version
        ));
    }
    let text = std::mem::take(&mut row.text).into_owned();
    let offsets = Offsets::new(&text);
    let span = |what: &str, start: usize, end: usize| {
        offsets.to_bytes(&(start..end)).ok_or_else(|| match start > end {
            true => format!("the {what} at {start}..{end} ends before it starts"),
            false => format!(
                "the {what} at {start}..{end} runs past the end of the text ({} characters)",
                offsets.char_count()
            ),
        })
    };
    for (what, chars) in row.spans_mut() {
        *chars = span(what, chars.start, chars.end)?;
    }
    let footnotes = row.footnotes.into_iter().map(|note| {
        let anchor = note.anchor.map(|at| span("footnote anchor", at, at)).transpose()?;
        let span = span("footnote", note.start, note.end)?;
        Ok(Footnote { span, anchor: anchor.map(|anchor| anchor.start) })
    });
    let sentences = row.sentences.into_iter().map(|sentence| {
        Ok(Sentence {
            span: span("sentence", sentence.start, sentence.end)?,
            role: sentence.role,
            confidence: sentence.confidence.unwrap_or(1.0) as f32,
            paragraph: sentence.paragraph,
            page: sentence.page,
            salience: sentence.salience.map(|salience| salience as f32),
            quoted: sentence.quoted,
        })
    });
    let entities = row.entities.into_iter().map(|entity| {
        Ok(Entity {
            span: span("entity", entity.start, entity.end)?,
            label: entity.label,
            confidence: entity.confidence.unwrap_or(1.0) as f32,
        })
    });
    Ok(Document {
        id: row.id.into_owned(),
        title_end: span("cause title", 0, row.title_end)?.end,
        footnotes: footnotes.collect::<Result<_, String>>()?,
        sentences: sentences.collect::<Result<_, String>>()?,
        entities: entities.collect::<Result<_, String>>()?,
        case: row.case,
        statutes: row.statutes.into_owned(),
        provisions: row.provisions.into_owned(),
        precedents: row.precedents.into_owned(),
        summary: row.summary.into_owned(),
        quotations: row.quotations,
        opinions: row.opinions,
        people: row.people.into_owned(),
        text,
    })
}

fn mentions(document: &Document) -> impl Iterator<Item = &usize> {
    let statutes = document.statutes.iter().flat_map(|statute| &statute.mentions);
    let provisions = document.provisions.iter().flat_map(|provision| &provision.mentions);
    let precedents = document.precedents.iter().flat_map(|precedent| &precedent.mentions);
    let people = document.people.iter().flat_map(|person| &person.mentions);
    statutes.chain(provisions).chain(precedents).chain(people)
}

fn sentence_links(document: &Document) -> impl Iterator<Item = &usize> {
    let precedents = document.precedents.iter();
    let precedents = precedents.flat_map(|p| p.sentences.iter().chain(&p.treatment_sentence));
    let opinions = document.opinions.iter().flat_map(|opinion| &opinion.summary);
    document.summary.iter().chain(precedents).chain(opinions)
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
    document.quotations.sort_by_key(|quotation| quotation.span.start);
    document.opinions.sort_by_key(|opinion| opinion.span.start);
    document
}

fn checked(document: Document) -> Result<Document, String> {
    let Document { text, sentences, entities, quotations, opinions, precedents, .. } = &document;
    check_apart("sentences", text, sentences.iter().map(|sentence| &sentence.span))?;
    check_apart("entities", text, entities.iter().map(|entity| &entity.span))?;
    check_apart("quotations", text, quotations.iter().map(|quotation| &quotation.span))?;
    check_apart("opinions", text, opinions.iter().map(|opinion| &opinion.span))?;
    check_below("a mention refers to entity", mentions(&document), entities.len())?;
    let link = "a summary or a precedent refers to sentence";
    check_below(link, sentence_links(&document), sentences.len())?;
    let sources = quotations.iter().flat_map(|quotation| &quotation.precedent);
    check_below("a quotation refers to precedent", sources, precedents.len())?;
    Ok(document)
}

fn check_below<'a>(
    what: &str,
    mut indices: impl Iterator<Item = &'a usize>,
    count: usize,
) -> Result<(), String> {
    let stray = indices.find(|&&index| index >= count);
    stray.map_or(Ok(()), |index| Err(format!("{what} {index}, of {count}")))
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
