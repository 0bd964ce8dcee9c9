//! A row for each sentence or each entity, fit for a spreadsheet.

use std::io;

use peshkar_document::json::{Offsets, rounded};
use peshkar_document::{Document, Failure, Provision, Sentence, Span};

use crate::links::links;
use crate::{Rows, printable};

/// Excel holds 32,767 UTF-16 units in a cell, and spills the rest into the next row.
const CELL_UNITS: usize = 32_000;

/// Without the byte-order mark, Excel reads UTF-8 as the system's code page.
pub(crate) fn header(rows: Rows) -> &'static str {
    match rows {
        Rows::Sentences => {
            "\u{feff}id,start,end,page,paragraph,role,text,confidence,salience,in_brief,error\r\n"
        }
        Rows::Entities => {
            "\u{feff}id,start,end,page,paragraph,role,label,text,cites,confidence,error\r\n"
        }
    }
}

pub(crate) fn write(
    out: &mut Vec<u8>,
    result: &Result<Document, Failure>,
    rows: Rows,
) -> io::Result<()> {
    let cells = match (result, rows) {
        (Ok(document), Rows::Sentences) => sentence_rows(document),
        (Ok(document), Rows::Entities) => entity_rows(document),
        (Err(failure), _) => {
            let mut row = vec![String::new(); header(rows).matches(',').count()];
            row[0] = cell(&failure.id);
            row.push(cell(&format!("{}: {}", failure.kind, failure.message)));
            vec![row]
        }
    };
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    cells.iter().try_for_each(|row| table.write_record(row))?;
    table.flush()
}

fn sentence_rows(document: &Document) -> Vec<Vec<String>> {
    let offsets = Offsets::new(&document.text);
    let mut in_brief = vec![false; document.sentences.len()];
    document.summary.iter().for_each(|&index| in_brief[index] = true);
    let row = |(sentence, in_brief): (&Sentence, bool)| {
        let mut row = place(document, offsets.to_chars(&sentence.span), Some(sentence));
        row.extend([
            cell(&printable(document.slice(&sentence.span))),
            rounded(sentence.confidence).to_string(),
            optional(sentence.salience.map(rounded)),
            in_brief.to_string(),
            String::new(),
        ]);
        row
    };
    document.sentences.iter().zip(in_brief).map(row).collect()
}

fn entity_rows(document: &Document) -> Vec<Vec<String>> {
    let offsets = Offsets::new(&document.text);
    let with_act = |provision: &Provision| match &provision.statute {
        Some(statute) => format!("{provision}, {statute}"),
        None => provision.to_string(),
    };
    let rows = document.entities.iter().zip(links(document)).map(|(entity, link)| {
        let sentence = document.sentence_at(entity.span.start).map(|at| &document.sentences[at]);
        let mut row = place(document, offsets.to_chars(&entity.span), sentence);
        row.extend([
            cell(&entity.label),
            cell(&printable(document.slice(&entity.span))),
            cell(&link.name(with_act).unwrap_or_default()),
            rounded(entity.confidence).to_string(),
            String::new(),
        ]);
        row
    });
    rows.collect()
}

/// The columns that both kinds of row start with.
fn place(document: &Document, chars: Span, sentence: Option<&Sentence>) -> Vec<String> {
    vec![
        cell(&document.id),
        chars.start.to_string(),
        chars.end.to_string(),
        optional(sentence.and_then(|sentence| sentence.page)),
        cell(sentence.and_then(|sentence| sentence.paragraph.as_deref()).unwrap_or_default()),
        cell(sentence.map_or("", |sentence| &sentence.role)),
    ]
}

fn optional(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// Text as a cell that no spreadsheet runs as a formula or splits.
fn cell(text: &str) -> String {
    let mut cell = String::with_capacity(text.len());
    let shown = text.trim_start_matches(crate::wrap::is_break);
    if shown.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        cell.push('\'');
    }
    let mut units = 0;
    for char in text.chars() {
        units += char.len_utf16();
        if units > CELL_UNITS {
            cell.push('…');
            break;
        }
        cell.push(if char.is_control() { ' ' } else { char });
    }
    cell
}
