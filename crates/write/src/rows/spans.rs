//! A row for each sentence, or for each entity.

use peshkar_document::json::{Offsets, rounded};
use peshkar_document::{Document, Treatment, Voice};

use super::{Place, Row};
use crate::links::links;
use crate::note::authorities::{counterpart, with_act};
use crate::{Options, printable};

row! {
    struct SentenceRow {
        id: String,
        start: usize,
        end: usize,
        page: Option<u32>,
        paragraph: Option<String>,
        role: Option<String>,
        text: String,
        confidence: f64,
        salience: Option<f64>,
        in_brief: bool,
        voice: Option<Voice>,
        author: Option<String>,
        quoted_from: Option<String>,
    }
}

impl Row for SentenceRow {
    fn all(document: &Document, _: &Options) -> impl Iterator<Item = Self> {
        let offsets = Offsets::new(&document.text);
        let mut brief = document.summary.clone();
        brief.sort_unstable();
        document.sentences.iter().enumerate().map(move |(index, sentence)| {
            let Place { page, paragraph, role, voice, author, quoted_from } =
                Place::of(document, index);
            let chars = offsets.to_chars(&sentence.span);
            Self {
                id: document.id.clone(),
                start: chars.start,
                end: chars.end,
                page,
                paragraph,
                role,
                text: document.slice(&sentence.span).into(),
                confidence: rounded(sentence.confidence),
                salience: sentence.salience.map(rounded),
                in_brief: brief.binary_search(&index).is_ok(),
                voice,
                author,
                quoted_from,
            }
        })
    }
}

row! {
    struct EntityRow {
        id: String,
        start: usize,
        end: usize,
        page: Option<u32>,
        paragraph: Option<String>,
        role: Option<String>,
        label: String,
        text: String,
        cites: Option<String>,
        confidence: f64,
        voice: Option<Voice>,
        counterparts: Vec<String>,
        treatment: Option<Treatment>,
        sentence: Option<String>,
    }
}

/// A longer sentence, in bytes, is a table or a list, which each of its entities would repeat.
const LONGEST_CONTEXT: usize = 8000;

impl Row for EntityRow {
    fn all(document: &Document, _: &Options) -> impl Iterator<Item = Self> {
        let offsets = Offsets::new(&document.text);
        document.entities.iter().zip(links(document)).map(move |(entity, link)| {
            let sentence = document.sentence_at(entity.span.start);
            let place = sentence.map(|index| Place::of(document, index)).unwrap_or_default();
            let context = sentence.map(|index| document.slice(&document.sentences[index].span));
            let context = context.filter(|words| words.len() <= LONGEST_CONTEXT);
            let is_quoted = document.quotation_at(entity.span.start).is_some();
            let chars = offsets.to_chars(&entity.span);
            Self {
                id: document.id.clone(),
                start: chars.start,
                end: chars.end,
                page: place.page,
                paragraph: place.paragraph,
                role: place.role,
                label: entity.label.to_string(),
                text: document.slice(&entity.span).into(),
                cites: link.name(with_act),
                confidence: rounded(entity.confidence),
                voice: if is_quoted { Some(Voice::Quotation) } else { place.voice },
                counterparts: link.provisions.iter().copied().filter_map(counterpart).collect(),
                treatment: link.precedent.and_then(|precedent| precedent.treatment),
                sentence: context.map(printable),
            }
        })
    }
}
