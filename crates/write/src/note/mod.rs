//! The case note: the card, the brief and a table of authorities, whatever they are written as.

pub(crate) mod authorities;
pub(crate) mod card;
mod markdown;
mod plain;
mod word;

use peshkar_dates::list_of_dates;
use peshkar_document::{Document, Failure, Voice};

pub(crate) use plain::{write_plain, write_plain_dates};

const NO_DATES: &str = "The judgment gives no dates of the case.";

/// A title, and what stands under it.
pub(crate) struct Note {
    title: String,
    blocks: Vec<Block>,
}

enum Block {
    Heading(String),
    Paragraph(String),
    /// Answers under their labels.
    Card(Vec<(&'static str, String)>),
    Points(Vec<Point>),
    /// Each column's heading and share of the width, and the rows.
    Table(&'static [(&'static str, usize)], Vec<Vec<String>>),
}

/// Words of the judgment, and where to find them.
type Point = (String, Option<String>);

impl Note {
    pub fn of_failure(failure: &Failure) -> Self {
        Self { title: "Not analysed".into(), blocks: vec![Block::Paragraph(failure.to_string())] }
    }

    pub fn of_dates(document: &Document) -> Self {
        let rows: Vec<_> = dates(document).map(Vec::from).collect();
        let list = match rows.is_empty() {
            true => Block::Paragraph(NO_DATES.into()),
            false => Block::Table(&[("Date", 3), ("Event", 9), ("Where", 2)], rows),
        };
        Self { title: title(document), blocks: vec![Block::Heading("List of dates".into()), list] }
    }

    pub fn of_case(document: &Document) -> Self {
        let card = Some(card::card(document)).filter(|rows| !rows.is_empty()).map(Block::Card);
        let brief = brief(document)
            .into_iter()
            .flat_map(|(heading, points)| [Block::Heading(heading), Block::Points(points)]);
        let blocks = card.into_iter().chain(brief).chain(table_of_authorities(document));
        Self { title: title(document), blocks: blocks.collect() }
    }
}

fn title(document: &Document) -> String {
    let title = document.case.title().unwrap_or_else(|| document.id.clone());
    if title.trim().is_empty() || title == "-" { "Case note".into() } else { title }
}

/// The court's brief under its headings, and then each separate opinion's under its own name.
fn brief(document: &Document) -> Vec<(String, Vec<Point>)> {
    let points = |sentences: &[usize]| {
        let point = |&index| {
            let (words, place) = document.quotation(index);
            (words.to_owned(), place)
        };
        sentences.iter().map(point).collect()
    };
    let sections = document.brief().into_iter();
    let separate = document.separate_briefs();
    sections
        .map(|section| (section.heading.to_owned(), points(&section.sentences)))
        .chain(separate.map(|opinion| (opinion.heading(), points(&opinion.summary))))
        .collect()
}

/// Each date, its event, and where to find it and in whose words, if they are not the court's.
fn dates(document: &Document) -> impl Iterator<Item = [String; 3]> {
    list_of_dates(document).into_iter().map(|event| {
        // The line that dates a judgment says nothing of it.
        let order = document.outcome_sentence().filter(|_| event.is_decision);
        let words = match order {
            Some(order) => format!("This judgment: {}", document.quotation(order).0),
            None => document.slice(&event.words).into(),
        };
        let sentence = order.unwrap_or(event.sentence);
        let voice = Some(document.voice(sentence)).filter(|&voice| voice != Voice::Court);
        let place = document.quotation(sentence).1.into_iter();
        let place: Vec<_> =
            place.chain(voice.map(|voice| voice.plain_name().to_lowercase())).collect();
        [event.date.in_words(), words, place.join(", ")]
    })
}

fn table_of_authorities(document: &Document) -> Vec<Block> {
    let statutes = authorities::statutes(document).into_iter();
    let counterparts = authorities::counterparts(document).into_iter();
    let precedents = document.precedents.iter().map(|precedent| {
        vec![
            precedent.name.clone().unwrap_or_default(),
            authorities::references(precedent),
            precedent.paragraphs.join(", "),
            authorities::citers(precedent),
            authorities::treatment(document, precedent),
        ]
    });
    let tables = [
        Block::Table(
            &[("Statute", 1), ("Provisions", 1)],
            statutes.map(|(name, provisions)| vec![name.into(), provisions]).collect(),
        ),
        Block::Table(
            &[("Criminal code", 2), ("Its counterpart", 2), ("Sections", 3)],
            counterparts.map(Vec::from).collect(),
        ),
        Block::Table(
            &[("Case", 6), ("Citations", 4), ("Paragraphs", 3), ("Cited by", 3), ("Treatment", 3)],
            precedents.collect(),
        ),
    ];
    let is_filled = |table: &Block| matches!(table, Block::Table(_, rows) if !rows.is_empty());
    let mut blocks: Vec<_> = tables.into_iter().filter(is_filled).collect();
    if !blocks.is_empty() {
        blocks.insert(0, Block::Heading("Table of authorities".into()));
    }
    blocks
}
