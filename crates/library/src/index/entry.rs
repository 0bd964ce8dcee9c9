//! What the index holds of one judgment. Making it is the costly part of adding, and needs no lock.

use std::io;

use peshkar_document::json::Offsets;
use peshkar_document::{Document, Span, Voice};
use peshkar_law::{CaseName, Citation};
use serde::Serialize;
use tantivy::TantivyDocument;
use xxhash_rust::xxh3::Xxh3;

use super::class::Class;
use super::link::{Link, is_adverse};
use super::outline::{Outline, Stretch};
use super::schema::{Names, Number, Stored, TAGS, WORDS, outcome_code};
use super::stream::Stream;
use super::terms::{self, Tag};
use crate::card::Card;
use crate::key::Key;
use crate::store::pack::{self, Place, Stamp};
use crate::words::{self, QUOTED};

pub(crate) struct Entry {
    pub card: Card,
    pub trail: Vec<u16>,
    /// `None` for a record.
    pub wording: Option<u128>,
    fields: TantivyDocument,
}

impl Entry {
    pub fn new(document: &Document, stamp: &Stamp) -> io::Result<Self> {
        let card = Card::new(document, Key::of(document), stamp.added);
        let Reading { stream, outline, mut trail } = Reading::new(document);
        let marks: Vec<_> = trail.iter().map(|mark| mark.to_le_bytes()).collect();
        trail.iter_mut().for_each(|mark| *mark &= !QUOTED);
        let wording = card.has_text.then(|| wording(&stream, &trail, card.key));
        let mut fields = TantivyDocument::with_capacity(stream.text.len() * 3 / 2 + 1024);
        fields.add_text(WORDS, &stream.text);
        for tag in tags(document, &card, wording, stamp) {
            fields.add_text(TAGS, tag);
        }
        add_columns(&mut fields, document, stream.words);
        fields.add_bytes(Stored::Card.field(), &serde_json::to_vec(&card)?);
        if card.has_text {
            let offsets = Offsets::new(&document.text);
            let links =
                document.precedents.iter().map(|cited| Link::new(document, &offsets, cited));
            fields.add_bytes(Stored::Links.field(), &packed(&links.collect::<Vec<_>>())?);
            fields.add_bytes(Stored::Outline.field(), &packed(&outline)?);
            fields.add_bytes(Stored::Trail.field(), marks.as_flattened());
        }
        Ok(Self { card, trail, wording, fields })
    }

    /// The index's document, once it is known where the judgment is kept.
    pub fn placed(self, place: Place) -> TantivyDocument {
        let mut fields = self.fields;
        fields.add_text(TAGS, Tag::Pack(place.pack).text());
        fields.add_text(TAGS, Tag::Place(place).text());
        fields.add_u64(Number::Pack.field(), place.pack);
        fields.add_u64(Number::Offset.field(), place.offset);
        fields.add_u64(Number::Length.field(), place.length);
        fields
    }
}

fn packed(value: &impl Serialize) -> io::Result<Vec<u8>> {
    pack::compress(&serde_json::to_vec(value)?)
}

/// One pass over a judgment's words.
struct Reading {
    stream: Stream,
    outline: Outline,
    trail: Vec<u16>,
}

impl Reading {
    fn new(document: &Document) -> Self {
        let (mut stream, mut outline) = (Stream::default(), Outline::default());
        stream.text.reserve(document.text.len());
        let mut trail = Vec::with_capacity(document.text.len() / 10);
        let mut aliases = aliases(document).into_iter().peekable();
        let mut quotations = document.quotations.iter().map(|quoted| &quoted.span).peekable();
        for stretch in Stretch::all(document) {
            let first = stream.words;
            let [own, quoted] =
                [stretch.voice, Voice::Quotation].map(|v| Class::new(stretch.role, v));
            words::each(document.slice(&stretch.span), |span, stem| {
                let (start, end) = (stretch.span.start + span.start, stretch.span.start + span.end);
                while quotations.next_if(|quotation| quotation.end <= start).is_some() {}
                let is_quoted = quotations.peek().is_some_and(|quotation| quotation.start <= start);
                stream.set_class(if is_quoted { quoted } else { own });
                while let Some((_, term)) = aliases.next_if(|(at, _)| *at < end) {
                    stream.alias(&term);
                }
                stream.word(&stem.text);
                let flag = if is_quoted || own == quoted { QUOTED } else { 0 };
                trail.extend(stem.mark.map(|mark| mark | flag));
            });
            outline.push(&stretch, stream.words - first);
        }
        Self { stream, outline, trail }
    }
}

/// The terms of provisions and citations, each with the offset of the word that it stands on.
fn aliases(document: &Document) -> Vec<(usize, String)> {
    let spans = |mentions: &[usize]| -> Vec<Span> {
        let entities = mentions.iter().filter_map(|&index| document.entities.get(index));
        entities.map(|entity| entity.span.clone()).collect()
    };
    let mut aliases = Vec::new();
    for provision in &document.provisions {
        let terms = terms::provision_mentioned(provision);
        let digits =
            provision.number.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        for span in spans(&provision.mentions) {
            let at = span.start + document.slice(&span).find(digits).unwrap_or_default();
            aliases.extend(terms.iter().map(|term| (at, term.clone())));
        }
    }
    for precedent in &document.precedents {
        let spans = spans(&precedent.mentions);
        for term in keys(&precedent.citations).map(|key| terms::citation(&key)) {
            aliases.extend(spans.iter().map(|span| (span.start, term.clone())));
        }
    }
    aliases.sort();
    aliases.dedup();
    aliases
}

pub(crate) fn keys(citations: &[String]) -> impl Iterator<Item = String> {
    citations.iter().filter_map(|citation| Some(citation.parse::<Citation>().ok()?.key().into()))
}

/// Common words count only by their number, which is enough to tell "not guilty" from "guilty".
fn wording(stream: &Stream, trail: &[u16], key: Key) -> u128 {
    let mut hash = Xxh3::new();
    hash.update(&stream.words.to_le_bytes());
    hash.update(trail.iter().map(|mark| mark.to_le_bytes()).collect::<Vec<_>>().as_flattened());
    // So few marks could agree by chance.
    if trail.len() < 20 {
        hash.update(key.to_string().as_bytes());
    }
    hash.digest128()
}

/// The date and the digits of the first case number, which two prints of a judgment share.
pub(crate) fn docket(card: &Card) -> Option<String> {
    let digits: String = card.case_numbers.first()?.chars().filter(char::is_ascii_digit).collect();
    Some(format!("{} {digits}", card.date.as_ref()?))
}

fn tags(document: &Document, card: &Card, wording: Option<u128>, stamp: &Stamp) -> Vec<String> {
    let index_words = |name: &str| CaseName::parse(name).index_words();
    let mut tags = [Tag::Key(card.key), Tag::Id(&card.id)].map(Tag::text).to_vec();
    tags.extend(keys(&card.citations).map(|key| Tag::Reported(&key).text()));
    let parties = card.parties().unwrap_or_default();
    let words = index_words(parties);
    tags.extend(words.iter().map(|word| Tag::Party(word).text()));
    tags.extend((!words.is_empty()).then(|| Tag::Named(&words).text()));
    let Some(wording) = wording else { return tags };
    tags.extend([Tag::Wording(wording), Tag::Analyzer(&stamp.analyzer)].map(Tag::text));
    tags.extend(docket(card).map(|docket| Tag::Docket(&docket).text()));
    tags.extend(words::stems(parties).iter().map(|stem| Tag::Title(&stem.text).text()));
    for precedent in &document.precedents {
        tags.extend(precedent.treatment.is_some_and(is_adverse).then(|| Tag::Adverse.text()));
        tags.extend(keys(&precedent.citations).map(|key| Tag::Cites(&key).text()));
        let words = precedent.name.as_deref().map(index_words).unwrap_or_default();
        tags.extend(words.iter().map(|word| Tag::CitesParty(word).text()));
        tags.extend((!words.is_empty()).then(|| Tag::CitesNamed(&words).text()));
    }
    tags
}

/// A date as `YYYYMMDD`.
pub(crate) fn date_number(date: Option<&str>) -> u64 {
    let digits = date.map(|date| date.replace('-', "")).filter(|digits| digits.len() == 8);
    digits.and_then(|digits| digits.parse().ok()).unwrap_or_default()
}

/// The year of decision, or else the latest that the judgment mentions as a date or in a citation.
pub(crate) fn era(document: &Document) -> u64 {
    let decided = date_number(document.case.date.as_deref()) / 10_000;
    if decided > 0 {
        return decided;
    }
    let dated = |label: &str| matches!(label, "DATE" | "PRECEDENT" | "CASE_NUMBER");
    let entities = document.entities.iter().filter(|entity| dated(&entity.label));
    let numbers =
        entities.flat_map(|e| document.slice(&e.span).split(|c: char| !c.is_ascii_digit()));
    let years = numbers.filter_map(|number| number.parse().ok());
    years.filter(|year| (1800..=u64::from(this_year())).contains(year)).max().unwrap_or_default()
}

/// The year by the system's clock, in India.
pub fn this_year() -> u16 {
    let now = tantivy::time::OffsetDateTime::now_utc() + tantivy::time::Duration::minutes(330);
    now.year() as u16
}

fn add_columns(fields: &mut TantivyDocument, document: &Document, words: u32) {
    let case = &document.case;
    let mut roles: Vec<_> = document.sentences.iter().map(|s| s.role.as_str()).collect();
    roles.dedup();
    let names = [
        (Names::Court, case.court.as_deref().into_iter().collect()),
        (Names::Judge, case.judges.iter().map(String::as_str).collect()),
        (Names::Act, document.statutes.iter().map(|act| act.name.as_str()).collect()),
        (Names::Role, roles),
    ];
    for (column, mut names) in names.into_iter().filter(|_| words > 0) {
        names.sort_unstable();
        names.dedup();
        names
            .iter()
            .filter(|name| !name.is_empty())
            .for_each(|n| fields.add_text(column.field(), n));
    }
    let numbers = [
        (Number::Date, date_number(case.date.as_deref())),
        (Number::Era, era(document)),
        (Number::Outcome, case.outcome.map_or(0, outcome_code)),
        (Number::Words, u64::from(words).max((!document.text.is_empty()).into())),
        (Number::TextBytes, document.text.len() as u64),
    ];
    for (column, number) in numbers {
        fields.add_u64(column.field(), number);
    }
}
