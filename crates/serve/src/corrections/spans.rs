//! Lists of things that stand in a text, in order and apart.

use peshkar_document::Span;
use peshkar_document::spans::trimmed;

pub fn overlap(a: &Span, b: &Span) -> usize {
    a.end.min(b.end).saturating_sub(a.start.max(b.start))
}

/// The indices of the items that lie wholly within a span, if any do.
pub fn within<T>(items: &[T], span_of: fn(&T) -> &Span, span: &Span) -> Option<Span> {
    let first = items.partition_point(|item| span_of(item).start < span.start);
    let end = items.partition_point(|item| span_of(item).end <= span.end);
    (first < end).then_some(first..end)
}

/// Adds a span, joining those that it touches.
pub fn include(spans: &mut Vec<Span>, span: Span) {
    let first = spans.partition_point(|other| other.end < span.start);
    let touching = first..spans.partition_point(|other| other.start <= span.end);
    let join = |a: Span, b: &Span| a.start.min(b.start)..a.end.max(b.end);
    let joined = spans[touching.clone()].iter().fold(span, join);
    spans.splice(touching, [joined]);
}

/// Takes a span out of the items, and puts `new` there. An item that reaches beyond it keeps the
/// words that do.
pub fn carve<T: Clone>(
    text: &str,
    items: &mut Vec<T>,
    span_of: fn(&mut T) -> &mut Span,
    span: &Span,
    new: Option<T>,
) {
    let rest = |item: &T, part: fn(&Span, &Span) -> Span| {
        let mut item = item.clone();
        *span_of(&mut item) = trimmed(text, part(span_of(&mut item), span))?;
        Some(item)
    };
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for mut item in items.drain(..) {
        let Span { start, end } = *span_of(&mut item);
        if end <= span.start {
            before.push(item);
        } else if start >= span.end {
            after.push(item);
        } else {
            before.extend(rest(&item, |whole, cut| whole.start..cut.start));
            after.extend(rest(&item, |whole, cut| cut.end..whole.end));
        }
    }
    items.extend(before.into_iter().chain(new).chain(after));
}
