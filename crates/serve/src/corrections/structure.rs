//! Corrections to sentences, quotations and opinions.

use peshkar_document::spans::overlapping;
use peshkar_document::{Document, Opinion, OpinionKind, Quotation, Sentence, Source, Span};

use super::spans::{carve, overlap};

/// The new sentence takes the role of the one that gives it most words.
pub fn set_sentence(document: &mut Document, span: Span) -> Result<(), &'static str> {
    let Document { text, sentences, .. } = document;
    let old = &sentences[overlapping(sentences, |it| &it.span, &span)];
    let largest = old.iter().max_by_key(|it| overlap(&it.span, &span));
    let largest = largest.ok_or("holds no words of a sentence")?;
    let (paragraph, page) = (old[0].paragraph.clone(), old[0].page);
    let new = Sentence { span: span.clone(), paragraph, page, ..largest.clone() };
    carve(text, sentences, |it| &mut it.span, &span, Some(new));
    // These count sentences, and are drawn up again once every correction is in.
    document.summary.clear();
    document.opinions.iter_mut().for_each(|opinion| opinion.summary.clear());
    mark_quoted(document, &span);
    Ok(())
}

pub fn set_quotation(document: &mut Document, span: Span, source: Option<Source>) {
    let new = Quotation { span: span.clone(), source, precedent: None };
    carve(&document.text, &mut document.quotations, |it| &mut it.span, &span, Some(new));
    mark_quoted(document, &span);
}

pub fn delete_quotation(document: &mut Document, span: Span) -> Result<(), &'static str> {
    if overlapping(&document.quotations, |it| &it.span, &span).is_empty() {
        return Err("holds no quotation");
    }
    carve(&document.text, &mut document.quotations, |it| &mut it.span, &span, None);
    mark_quoted(document, &span);
    Ok(())
}

/// The authors of an opinion that starts there stay its authors.
pub fn set_opinion(document: &mut Document, span: Span, kind: Option<OpinionKind>) {
    let old = document.opinions.iter().find(|opinion| overlap(&opinion.span, &span) > 0);
    let starts_here = |old: &&Opinion| {
        document.text.get(old.span.start..span.start).is_none_or(|gap| gap.trim().is_empty())
    };
    let old = old.filter(starts_here).cloned().unwrap_or_default();
    let new = Opinion { span: span.clone(), kind, summary: Vec::new(), ..old };
    carve(&document.text, &mut document.opinions, |it| &mut it.span, &span, Some(new));
}

/// Says of each sentence in or beside a span whether most of it is quoted.
fn mark_quoted(document: &mut Document, span: &Span) {
    let Document { sentences, quotations, .. } = document;
    let touched = overlapping(sentences, |it| &it.span, span);
    let near = touched.start.saturating_sub(1)..sentences.len().min(touched.end + 1);
    for sentence in &mut sentences[near] {
        let inside = &quotations[overlapping(quotations, |it| &it.span, &sentence.span)];
        let quoted: usize = inside.iter().map(|it| overlap(&it.span, &sentence.span)).sum();
        sentence.quoted = quoted * 2 > sentence.span.len();
    }
}
