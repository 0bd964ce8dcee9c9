//! A row for each passage, with all that a retrieval system needs to cite it.

use peshkar_document::json::Offsets;
use peshkar_document::{Document, Outcome, Voice};

use super::passages::passages;
use super::{Place, Row};
use crate::links::links;
use crate::note::authorities::with_act;
use crate::{Format, Options, Rows, csv};

row! {
    struct ChunkRow {
        id: String,
        chunk: usize,
        start: usize,
        end: usize,
        text: String,
        page: Option<u32>,
        paragraph: Option<String>,
        role: Option<String>,
        voice: Option<Voice>,
        author: Option<String>,
        quoted_from: Option<String>,
        statutes: Vec<String>,
        provisions: Vec<String>,
        precedents: Vec<String>,
        title: Option<String>,
        court: Option<String>,
        #[schemars(extend("format" = "date"))]
        date: Option<String>,
        case_numbers: Vec<String>,
        neutral_citation: Option<String>,
        judges: Vec<String>,
        outcome: Option<Outcome>,
    }
}

/// A batch of connected cases may have thousands of numbers, which every row would repeat.
const CASE_NUMBERS: usize = 10;

impl Row for ChunkRow {
    const IS_VERBATIM: bool = true;

    fn all(document: &Document, options: &Options) -> impl Iterator<Item = Self> {
        let size =
            if let Rows::Chunks(size) = options.rows { size } else { Rows::CHUNK_SIZE }.get();
        // A code point may take two of a cell's units.
        let size = if options.format == Format::Csv { size.min(csv::CELL_UNITS / 2) } else { size };
        let (offsets, links, case) =
            (Offsets::new(&document.text), links(document), &document.case);
        let passages = passages(document, &offsets, size).into_iter().enumerate();
        passages.map(move |(chunk, passage)| {
            let Place { page, paragraph, role, voice, author, quoted_from } =
                Place::of(document, passage.sentence);
            let cited = &links[document.entities_in(&passage.span)];
            let provisions = cited.iter().flat_map(|link| link.provisions.iter().copied());
            let acts = cited.iter().filter_map(|link| Some(link.statute?.name.clone()));
            let cases = cited.iter().filter_map(|link| link.precedent);
            let chars = offsets.to_chars(&passage.span);
            Self {
                id: document.id.clone(),
                chunk,
                start: chars.start,
                end: chars.end,
                text: document.slice(&passage.span).into(),
                page,
                paragraph,
                role,
                voice,
                author,
                quoted_from,
                statutes: each_once(
                    acts.chain(provisions.clone().filter_map(|p| p.statute.clone())),
                ),
                provisions: each_once(provisions.map(with_act)),
                precedents: each_once(cases.map(ToString::to_string)),
                title: case.title(),
                court: case.court.clone(),
                date: case.date.clone(),
                case_numbers: case.case_numbers.iter().take(CASE_NUMBERS).cloned().collect(),
                neutral_citation: case.neutral_citation.clone(),
                judges: case.judges.clone(),
                outcome: case.outcome,
            }
        })
    }
}

fn each_once(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|name| seen.insert(name.clone())).collect()
}
