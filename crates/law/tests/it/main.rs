//! Tests the clerk alone, with no tagger's entities to lean on.

mod authorities;
mod brief;
mod card;
mod lookup;
mod names;
mod precedents;
mod robustness;
mod titles;
mod treatment;

use peshkar_document::{Document, Footnote, Sentence};
use peshkar_law::{Clerk, Options};
use peshkar_structure::Structure;
use peshkar_text::Segments;

/// A document with its sentences but no labels.
fn segmented(text: &str, footnotes: Vec<Footnote>) -> (Document, Segments) {
    let notes: Vec<_> = footnotes.iter().map(|note| note.span.start).collect();
    let segments = Segments::with_notes(text, &notes);
    let sentence = |tokens| Sentence { span: segments.span(tokens), ..Sentence::default() };
    let sentences = segments.sentences.iter().map(sentence).collect();
    let title_end = segments.title_end();
    let mut document =
        Document { text: text.into(), title_end, footnotes, sentences, ..Document::default() };
    Structure::find(text, &segments, &[]).file(&mut document);
    (document, segments)
}

fn annotated_with(text: &str, options: Options) -> Document {
    let (mut document, segments) = segmented(text, Vec::new());
    Clerk::new(options).annotate(&mut document, &segments);
    document
}

fn annotated(text: &str) -> Document {
    annotated_with(text, Options::default())
}
