//! Divides a text into paragraphs for display. Roles and entities play no part, so correcting
//! them moves nothing.

use peshkar_document::{Document, Span};

/// Text that has lost its line breaks is still broken up, after about this much.
const LONGEST_PARAGRAPH: usize = 2500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zone {
    Title,
    Body,
    Footnote(usize),
}

pub(crate) struct Paragraph {
    pub span: Span,
    pub zone: Zone,
    pub pieces: Vec<Piece>,
}

/// A sentence, or text between sentences.
pub(crate) struct Piece {
    pub span: Span,
    pub sentence: Option<usize>,
}

pub(crate) fn paragraphs(document: &Document) -> Vec<Paragraph> {
    // Without blank lines between paragraphs, a line break must stand for one.
    let body = document.text.get(document.title_end..).unwrap_or_default().trim();
    let has_blank_lines = body.lines().any(|line| line.trim().is_empty());
    let breaks_needed = if has_blank_lines { 2 } else { 1 };
    let number = |piece: &Piece| piece.sentence.map(|index| &document.sentences[index].paragraph);
    let opinion = |offset| document.opinion_at(offset).map(|opinion| opinion.span.start);

    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for piece in pieces(document) {
        let zone = zone(document, piece.span.start);
        let continued = paragraphs.last_mut().filter(|last| {
            let apart = line_breaks(&document.text[last.span.end..piece.span.start]);
            let same_number = last.pieces.last().and_then(number) == number(&piece);
            let flows = zone == Zone::Title || (apart < breaks_needed && same_number);
            let same_opinion = opinion(last.span.start) == opinion(piece.span.start);
            last.zone == zone && same_opinion && flows && last.span.len() < LONGEST_PARAGRAPH
        });
        match continued {
            Some(last) => {
                last.span.end = piece.span.end;
                last.pieces.push(piece);
            }
            None => {
                paragraphs.push(Paragraph { span: piece.span.clone(), zone, pieces: vec![piece] })
            }
        }
    }
    paragraphs
}

pub(crate) fn line_breaks(space: &str) -> usize {
    space.matches('\n').count().max(space.matches('\r').count())
}

fn zone(document: &Document, offset: usize) -> Zone {
    let index = document.footnotes.partition_point(|note| note.span.end <= offset);
    match document.footnotes.get(index) {
        Some(note) if note.span.start <= offset => Zone::Footnote(index),
        _ if offset < document.title_end => Zone::Title,
        _ => Zone::Body,
    }
}

/// The sentences, and each line that lies between them, so that no word is left out.
fn pieces(document: &Document) -> Vec<Piece> {
    let lines = |gap: Span| {
        let mut start = gap.start;
        document.text[gap].split_inclusive('\n').filter_map(move |line| {
            let span = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
            start += line.len();
            (!span.is_empty()).then_some(Piece { span, sentence: None })
        })
    };
    let mut pieces = Vec::with_capacity(document.sentences.len());
    let mut done = 0;
    for (index, sentence) in document.sentences.iter().enumerate() {
        pieces.extend(lines(done..sentence.span.start));
        pieces.push(Piece { span: sentence.span.clone(), sentence: Some(index) });
        done = sentence.span.end;
    }
    pieces.extend(lines(done..document.text.len()));
    pieces
}
