//! The opinions, paragraphs and quotations of a judgment.
//!
//! ```
//! use peshkar_structure::Structure;
//! use peshkar_text::Segments;
//!
//! let text = "1. Section 3 reads thus:\n\n“3. No suit shall lie after a year.”\n\n2. This one is late.";
//! let structure = Structure::find(text, &Segments::new(text), &[]);
//! assert_eq!(&text[structure.quotations[0].span.clone()], "“3. No suit shall lie after a year.”");
//! assert_eq!(structure.paragraph_at(text.len() - 1).map(|number| &text[number]), Some("2"));
//! ```

mod body;
mod cues;
mod opinions;
mod pieces;
pub mod quotations;
mod setting;

use std::ops::Range;

use peshkar_document::{Block, Opinion, Quotation, Span};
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
        let quoted = quotations::Finder::embedded().find(&body);
        let opinions = opinions::find(&body, &quoted);
        let starts: Vec<_> = opinions.iter().map(|opinion| segments.tokens_in(&opinion.span).start).collect();
        let own = segments.own_numbers(&starts, &quoted);
        let numbers = segments.numbers.iter().zip(own).filter(|(_, own)| *own);
        let paragraphs = numbers.map(|(number, _)| number.span.clone()).collect();
        Self { quotations: quotations::with_sources(&body, &quoted), opinions, paragraphs }
    }

    /// The number of the paragraph that holds a byte offset. No paragraph outlasts its opinion.
    pub fn paragraph_at(&self, offset: usize) -> Option<Span> {
        let last = self.paragraphs.partition_point(|number| number.start <= offset).checked_sub(1)?;
        let number = self.paragraphs[last].clone();
        let next = self.opinions.partition_point(|opinion| opinion.span.start <= number.start);
        let is_over = self.opinions.get(next).is_some_and(|opinion| opinion.span.start <= offset);
        (!is_over).then_some(number)
    }

    /// The quotation in which most of a span lies.
    pub fn quotation_of(&self, span: &Span) -> Option<&Quotation> {
        let first = self.quotations.partition_point(|quotation| quotation.span.end <= span.start);
        let inside = self.quotations[first..].iter().take_while(|each| each.span.start < span.end);
        let shared = |each: &&Quotation| each.span.end.min(span.end) - each.span.start.max(span.start);
        let quoted: usize = inside.clone().map(|each| shared(&each)).sum();
        inside.max_by_key(shared).filter(|_| quoted * 2 > span.len())
    }
}

/// Some tokens in a row.
type Run = Range<usize>;

/// Whether one of some runs, which are in order and apart, holds a token.
fn holds(runs: &[Run], token: usize) -> bool {
    runs.get(runs.partition_point(|run| run.end <= token)).is_some_and(|run| run.start <= token)
}
