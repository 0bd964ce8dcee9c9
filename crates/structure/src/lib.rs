//! The opinions, paragraphs and quotations of a judgment.
//!
//! ```
//! use peshkar_structure::Structure;
//! use peshkar_text::Segments;
//!
//! let text = "1. Section 3 reads thus:\n\n“3. No suit shall lie after a year.”\n\n2. This one is late.";
//! let structure = Structure::find(text, &Segments::new(text), &[]);
//! assert_eq!(&text[structure.quotations[0].span.clone()], "“3. No suit shall lie after a year.”");
//! assert_eq!(structure.paragraphs.len(), 2);
//! ```

mod body;
mod cues;
mod opinions;
mod pieces;
pub mod quotations;
mod setting;

use std::ops::Range;

use peshkar_document::{Block, Document, Opinion, Quotation, Span};
use peshkar_text::Segments;

pub use body::Body;

/// Whose words stand where, and under which number.
#[derive(Debug, Clone, Default)]
pub struct Structure {
    /// Passages taken from elsewhere, in order and apart. None names its precedent yet.
    pub quotations: Vec<Quotation>,
    /// The opinions, in order and apart. Of several, only those have a kind that declare it.
    pub opinions: Vec<Opinion>,
    /// The bytes of each paragraph's own number, such as `12` or `12.3`, in order.
    pub paragraphs: Vec<Span>,
}

impl Structure {
    /// Reads a text, given its segments and whatever is known of its layout.
    pub fn find(text: &str, segments: &Segments, layout: &[Block]) -> Self {
        let body = Body::new(text, segments, layout);
        let mut quoted = quotations::Finder::embedded().find(&body);
        let opinions = opinions::find(&body, &quoted);
        let starts: Vec<_> =
            opinions.iter().map(|opinion| segments.tokens_in(&opinion.span).start).collect();
        for run in &mut quoted {
            // One that runs into the next opinion has lost its end, and only its start is sure.
            if starts.iter().any(|&start| run.start < start && start < run.end) {
                run.end = run.end.min(body.pieces[body.piece_at(run.start)].tokens.end);
            }
        }
        let own = segments.own_numbers(&starts, &quoted);
        let numbers = segments.numbers.iter().zip(own).filter(|(_, own)| *own);
        let paragraphs = numbers.map(|(number, _)| number.span.clone()).collect();
        Self { quotations: quotations::with_sources(&body, &quoted), opinions, paragraphs }
    }

    /// Gives a document its quotations and opinions, and tells each of its sentences whether it is
    /// quoted and in which paragraph it stands.
    pub fn file(self, document: &mut Document) {
        let Document { text, sentences, footnotes, .. } = document;
        for sentence in sentences {
            let start = sentence.span.start;
            let note = footnotes.partition_point(|note| note.span.start <= start).checked_sub(1);
            // A paragraph's number may follow white space or a bracket.
            let words = text[sentence.span.clone()].trim_start().trim_start_matches(['(', '[']);
            // A footnote belongs to the paragraph that calls it.
            let offset =
                note.map_or(Some(sentence.span.end - words.len()), |note| footnotes[note].anchor);
            let number = offset.and_then(|offset| self.paragraph_at(offset));
            sentence.paragraph = number.map(|number| text[number].into());
            sentence.quoted = self.quoted_in(&sentence.span) * 2 > sentence.span.len();
        }
        (document.quotations, document.opinions) = (self.quotations, self.opinions);
    }

    /// The number of the paragraph that holds a byte offset. No paragraph outlasts its opinion.
    fn paragraph_at(&self, offset: usize) -> Option<Span> {
        let last =
            self.paragraphs.partition_point(|number| number.start <= offset).checked_sub(1)?;
        let number = self.paragraphs[last].clone();
        let own = self.opinions.iter().find(|opinion| opinion.span.contains(&number.start));
        let first = self.opinions.first().map_or(usize::MAX, |first| first.span.start);
        (offset < own.map_or(first, |opinion| opinion.span.end)).then_some(number)
    }

    /// How many bytes of a span are quoted.
    fn quoted_in(&self, span: &Span) -> usize {
        let first = self.quotations.partition_point(|quotation| quotation.span.end <= span.start);
        let quoted = self.quotations[first..].iter().map(|quotation| &quotation.span);
        let inside = quoted.take_while(|quoted| quoted.start < span.end);
        inside.map(|quoted| quoted.end.min(span.end) - quoted.start.max(span.start)).sum()
    }
}

/// Some tokens in a row.
type Run = Range<usize>;

/// Whether one of some runs, which are in order and apart, holds a token.
fn holds(runs: &[Run], token: usize) -> bool {
    runs.get(runs.partition_point(|run| run.end <= token)).is_some_and(|run| run.start <= token)
}
