//! The marks that a reader leaves for words that were redacted or could not be read. They are not
//! the judgment's words, so they get no label.

use peshkar_document::{REDACTED, Span, UNREADABLE};

/// Where the marks stand in one text, in order.
pub(crate) struct Gaps(Vec<Span>);

impl Gaps {
    pub(crate) fn of(text: &str) -> Self {
        let mark_at = |(start, _)| {
            let mark =
                [UNREADABLE, REDACTED].into_iter().find(|mark| text[start..].starts_with(mark))?;
            Some(start..start + mark.len())
        };
        Self(text.match_indices('[').filter_map(mark_at).collect())
    }

    /// How many bytes of a span are marks.
    fn within(&self, span: &Span) -> usize {
        let first = self.0.partition_point(|gap| gap.end <= span.start);
        let touching = self.0[first..].iter().take_while(|gap| gap.start < span.end);
        touching.map(|gap| gap.end.min(span.end) - gap.start.max(span.start)).sum()
    }

    pub(crate) fn touch(&self, span: &Span) -> bool {
        self.within(span) > 0
    }

    /// Whether a span has little but marks: at most a paragraph's number and a full stop.
    pub(crate) fn fill(&self, span: &Span) -> bool {
        3 * self.within(span) > 2 * span.len()
    }
}
