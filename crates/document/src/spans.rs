//! Questions about spans, and about lists of things that stand in a text in order and apart.

use std::ops::Range;

use crate::Span;

/// The span without white space at either end, unless nothing is then left.
pub fn trimmed(text: &str, span: Span) -> Option<Span> {
    let words = text.get(span.clone())?;
    Some(span.end - words.trim_start().len()..span.start + words.trim_end().len())
        .filter(|span| !span.is_empty())
}

/// Whether one of the ranges holds a span.
pub fn covers(ranges: &[Span], span: &Span) -> bool {
    let after = ranges.partition_point(|range| range.start <= span.start);
    after > 0 && span.end <= ranges[after - 1].end
}

/// The indices of the items that share words with a span.
pub fn overlapping<T>(items: &[T], span_of: fn(&T) -> &Span, span: &Span) -> Range<usize> {
    let first = items.partition_point(|item| span_of(item).end <= span.start);
    first..items.partition_point(|item| span_of(item).start < span.end).max(first)
}
