//! Questions about spans, and about lists of things that stand in a text in order and apart.

use std::ops::Range;

use crate::Span;

/// The span without white space at either end, unless nothing is then left.
pub fn trimmed(text: &str, span: Span) -> Option<Span> {
    let words = text.get(span.clone())?;
    Some(span.end - words.trim_start().len()..span.start + words.trim_end().len())
        .filter(|span| !span.is_empty())
}

/// Takes in the brackets that close a span's own, as far as `limit`, and lets go of one at its edge
/// that has no partner.
///
/// ```
/// use peshkar_document::spans::with_paired_brackets;
///
/// let text = "(Rao v. Das [(2005) 4 SCC 9])";
/// let paired = |span, limit| &text[with_paired_brackets(text, &span, limit)];
/// assert_eq!(paired(1..27, text.len()), "Rao v. Das [(2005) 4 SCC 9]");
/// assert_eq!(paired(1..29, text.len()), "Rao v. Das [(2005) 4 SCC 9]");
/// assert_eq!(paired(0..13, 13), "Rao v. Das");
/// ```
pub fn with_paired_brackets(text: &str, span: &Span, limit: usize) -> Span {
    let (bytes, Span { mut start, mut end }) = (text.as_bytes(), span.clone());
    let (mut open, mut stray) = (Vec::new(), Vec::new());
    for at in span.clone() {
        match bytes[at] {
            b'(' | b'[' | b'{' => open.push(at),
            b')' | b']' | b'}' if open.pop().is_none() => stray.push(at),
            _ => {}
        }
    }
    while stray.pop().is_some_and(|at| at + 1 == end) {
        end -= 1;
    }
    while let Some(at) = open.pop() {
        let stop = usize::from(bytes.get(end) == Some(&b'.'));
        if at + 1 == end {
            end = at;
        } else if end + stop < limit && matches!(bytes[end + stop], b')' | b']' | b'}') {
            end += stop + 1;
        } else if at == start {
            start += 1;
        }
    }
    trimmed(text, start..end.max(start)).unwrap_or(span.clone())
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
