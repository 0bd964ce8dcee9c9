//! Word (.docx) files: the body as it reads with tracked changes accepted, then its notes.

mod body;
mod fields;
mod numbering;
mod styles;
mod xml;

use peshkar_document::Judgment;
use rustc_hash::FxHashMap;

use crate::problem::{Problem, Result};
use crate::prose::cues::has_neutral_citation;
use crate::prose::draft::Draft;
use crate::prose::marks::page_mark;
use crate::prose::paragraphs::{Paragraph, join};
use crate::prose::title_cues::{is_order, names_court, names_parties};
use crate::{decode, html, layout, limits, office, pasted};
use body::{NoteKey, Reader};
use numbering::Numbering;
use styles::Styles;
use xml::{Node, Package};

/// How many paragraphs at the start may be the cause title.
const TITLE_PARAGRAPHS: usize = 40;

pub(crate) fn read(bytes: &[u8], ocr: bool) -> Result<Judgment> {
    read_nested(bytes, ocr, 0)
}

fn read_nested(bytes: &[u8], ocr: bool, depth: usize) -> Result<Judgment> {
    let mut package = Package::open(bytes)?;
    let styles = Styles::read(&mut package)?;
    let mut reader = Reader::new(&styles, Numbering::read(&mut package, &styles)?);
    let main = package.main_part();
    package.walk(&main, |node| reader.visit(node))?;
    let Reader { mut paragraphs, inserts, references, page_breaks, .. } = reader;

    let parts = package.parts_of(&main)?;
    if inserts.iter().filter(|insert| insert.picture.is_none()).count()
        > limits::EMBEDDED_DOCUMENTS >> (4 * depth)
    {
        return Err(Problem::new(
            "too_large",
            "the Word file has too many documents embedded in it",
        ));
    }
    let mut embedded = Vec::new();
    for insert in &inserts {
        let bytes =
            parts.get(&insert.relationship).map(|name| package.bytes(name)).transpose()?.flatten();
        embedded.push(match (bytes, insert.picture) {
            (Some(bytes), Some(size)) => {
                pasted::text(&bytes, size, ocr, pasted::is_extract(insert.place, &paragraphs))?
            }
            (Some(bytes), None) => embedded_text(&bytes, ocr, depth)?,
            (None, Some(_)) => String::new(),
            (None, None) => {
                return Err(Problem::damaged("Word file", "a part of its text is in another file"));
            }
        });
    }
    for (insert, text) in inserts.iter().zip(embedded).rev().filter(|(_, text)| !text.is_empty()) {
        paragraphs.insert(insert.place.min(paragraphs.len()), Paragraph::finished(text));
    }
    add_margins(&mut paragraphs, &mut package, &styles)?;
    if page_breaks > 0
        && let Some(first) = paragraphs.iter_mut().find(|own| !own.text.trim().is_empty())
    {
        first.text.insert(0, page_mark(1));
    }

    let (mut texts, mut counts) = (note_texts(&mut package, &styles)?, [0, 0]);
    let notes = references.iter().map(|(key, page)| {
        counts[usize::from(key.0)] += 1;
        let mark: String = (page_breaks > 0).then(|| page_mark(*page)).into_iter().collect();
        format!("{mark}{} {}", counts[usize::from(key.0)], texts.remove(key).unwrap_or_default())
    });
    let (body, layout) = join(paragraphs);
    Draft { body, layout, notes: notes.collect(), is_reprint: false }.finish()
}

/// Programs that write orders often put the body in as a web page or as another document.
fn embedded_text(bytes: &[u8], ocr: bool, depth: usize) -> Result<String> {
    let text = decode::text(bytes);
    Ok(if bytes.starts_with(b"PK") {
        read_nested(bytes, ocr, depth + 1)?.text
    } else if bytes.starts_with(office::RICH_TEXT) {
        read_nested(&office::to_docx(bytes)?, ocr, depth + 1)?.text
    } else if text.trim_start().starts_with('<') || html::is_web_archive(bytes) {
        html::read_whole(bytes, ocr)?.text
    } else {
        layout::typescript(&text)
    })
}

/// Adds what only a header or a footer says: the neutral citation, the cause title or the order.
fn add_margins(body: &mut Vec<Paragraph>, package: &mut Package, styles: &Styles) -> Result<()> {
    for name in package.margin_parts() {
        let mut reader = Reader::new(styles, Numbering::default());
        package.walk(&name, |node| reader.visit(node))?;
        let mut own = reader.paragraphs;
        let lacks = |test: fn(&str) -> bool| {
            let has = |paragraphs: &[Paragraph]| {
                paragraphs.iter().take(TITLE_PARAGRAPHS).any(|own| own.text.lines().any(test))
            };
            has(&own) && !has(body)
        };
        if !(name.contains("header") && (lacks(names_court) || lacks(names_parties))) {
            let (lacks_citation, is_new) =
                (lacks(has_neutral_citation), |text: &str| body.iter().all(|own| own.text != text));
            let orders: Vec<_> =
                own.extract_if(.., |own| is_order(&own.text) && is_new(&own.text)).collect();
            own.retain(|own| lacks_citation && has_neutral_citation(&own.text));
            body.extend(orders);
        }
        body.splice(..0, own);
    }
    Ok(())
}

fn note_texts(package: &mut Package, styles: &Styles) -> Result<FxHashMap<NoteKey, String>> {
    let mut texts = FxHashMap::default();
    for (name, is_endnote) in [("word/footnotes.xml", false), ("word/endnotes.xml", true)] {
        let (mut reader, mut id) = (Reader::new(styles, Numbering::default()), None);
        package.walk(name, |node| match node {
            Node::Open("footnote" | "endnote", attributes) => id = attributes.number("id"),
            Node::Close("footnote" | "endnote") => {
                reader.visit(node);
                let text = join(std::mem::take(&mut reader.paragraphs)).0.replace("\n\n", " ");
                texts.extend(id.map(|id| ((is_endnote, id), text)));
            }
            Node::Open("lastRenderedPageBreak" | "footnoteReference" | "endnoteReference", _) => {}
            _ => reader.visit(node),
        })?;
    }
    Ok(texts)
}
