//! Cuts a judgment into passages under a size, each of one paragraph, role and voice.

use std::ops::Range;

use peshkar_document::json::Offsets;
use peshkar_document::{Document, Span};

use crate::quoting::quotation_of;

/// A heading is shorter than this, in bytes.
const HEADING_BYTES: usize = 80;

pub(super) struct Passage {
    pub span: Span,
    /// The sentence whose paragraph, role and voice it has.
    pub sentence: usize,
}

/// Passages of at most `size` code points, which together hold every sentence.
pub(super) fn passages(document: &Document, offsets: &Offsets, size: usize) -> Vec<Passage> {
    let length = |span: &Span| offsets.to_chars(span).len();
    let mut passages: Vec<Passage> = Vec::new();
    for run in runs(document) {
        let sentences = &document.sentences[run.clone()];
        let whole = length(&(sentences[0].span.start..sentences[sentences.len() - 1].span.end));
        // Even shares, so that no stub is left at the end.
        let share = whole.div_ceil(whole.div_ceil(size).max(1));
        let first = passages.len();
        for (sentence, own) in run.zip(sentences) {
            for piece in pieces(&document.text, offsets, own.span.clone(), size) {
                match passages[first..].last_mut() {
                    Some(last)
                        if length(&last.span) < share
                            && length(&(last.span.start..piece.end)) <= size =>
                    {
                        last.span.end = piece.end;
                        if is_heading(document, last.sentence) {
                            last.sentence = sentence;
                        }
                    }
                    _ => passages.push(Passage { span: piece, sentence }),
                }
            }
        }
    }
    passages
}

/// Sentences that belong together, whatever their length. A heading goes with what it heads.
fn runs(document: &Document) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in 0..document.sentences.len() {
        match runs.last_mut() {
            Some(run) if continues(document, index, run.len() == 1) => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}

fn continues(document: &Document, index: usize, follows_one: bool) -> bool {
    let (before, sentence) = (&document.sentences[index - 1], &document.sentences[index]);
    let gap = &document.text[before.span.end..sentence.span.start];
    let notes = document.footnotes.first().map_or(usize::MAX, |note| note.span.start);
    let speaker = |sentence: &peshkar_document::Sentence| {
        let start = sentence.span.start;
        let opinion = document.opinion_at(start).map(|opinion| opinion.span.start);
        let quotation = quotation_of(document, sentence).map(|quotation| quotation.span.start);
        (start < document.title_end, start >= notes, opinion, sentence.quoted, quotation)
    };
    if !gap.trim().is_empty() || speaker(before) != speaker(sentence) {
        return false;
    }
    let is_formal = sentence.span.start < document.title_end || sentence.span.start >= notes;
    let is_new_paragraph = before.paragraph != sentence.paragraph
        || sentence.paragraph.is_none() && gap.matches('\n').count() > 1;
    is_formal
        || !is_new_paragraph && before.role == sentence.role
        || follows_one && is_heading(document, index - 1)
}

fn is_heading(document: &Document, sentence: usize) -> bool {
    let words = document.slice(&document.sentences[sentence].span);
    let is_sentence =
        words.ends_with(['.', '?', '"', '”']) && words.split_whitespace().nth(2).is_some();
    words.len() < HEADING_BYTES && !is_sentence
}

/// A sentence, or its parts if it is too long: cut after a clause, or else between words.
fn pieces(
    text: &str,
    offsets: &Offsets,
    mut rest: Span,
    size: usize,
) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        rest.start = rest.end - text[rest.clone()].trim_start().len();
        let left = offsets.to_chars(&rest);
        let limit = offsets.to_byte(left.start + left.len().min(size))?;
        let window = &text[rest.start..limit];
        let is_late = |at: &usize| *at > window.len() / 2;
        let after_clause = || {
            ["; ", ";\n", ": ", ", ", ",\n"]
                .iter()
                .find_map(|mark| window.rfind(mark).map(|at| at + 1).filter(is_late))
        };
        let end = match limit == rest.end {
            true => window.len(),
            false => after_clause().or(window.rfind(char::is_whitespace)).unwrap_or(window.len()),
        };
        let piece = rest.start..rest.start + window[..end].trim_end().len();
        rest.start += end;
        (!piece.is_empty()).then_some(piece)
    })
}
