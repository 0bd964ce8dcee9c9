//! Labels that cost nothing: what a judge has marked or set apart beyond doubt.

use std::ops::Range;

use peshkar_document::Span;
use peshkar_structure::Body;
use peshkar_text::Segments;

/// How many pieces a doubt lasts, unless a paragraph's number ends it sooner.
const DOUBT: usize = 25;
/// How many characters further in than its lead-in a quotation is set.
const SET_APART: i16 = 4;

pub struct Labels {
    /// Each piece, and whether it is quoted, if that is known.
    pieces: Vec<(Span, Option<bool>)>,
    /// The opening and closing marks of each quotation of whole pieces.
    pub marks: Vec<[Span; 2]>,
}

impl Labels {
    pub fn find(body: &Body, segments: &Segments) -> Self {
        let spans: Vec<_> = body.pieces.iter().map(|piece| segments.span(&piece.tokens)).collect();
        let count = spans.len();
        let is_own = |index: usize| {
            let next =
                segments.paragraphs.partition_point(|number| number.start < spans[index].start);
            segments
                .paragraphs
                .get(next)
                .is_some_and(|number| number.start <= spans[index].start + 1)
        };
        let piece_at = |token| body.pieces.partition_point(|piece| piece.tokens.end <= token);
        let onward = |from: usize| {
            from..from + 1 + (from + 1..count).take(DOUBT).take_while(|&at| !is_own(at)).count()
        };
        let mut labels = vec![Some(false); count];
        let mut set = |pieces: Range<usize>, label| {
            labels[pieces.start.min(count)..pieces.end.min(count)].fill(label)
        };

        // Doubts first, so that what is sure overwrites them.
        for mark in segments.quote_marks.iter().filter(|mark| mark.partner.is_none()) {
            let at = piece_at(mark.token).min(count);
            let back = (0..at).rev().take(DOUBT).take_while(|&at| !is_own(at)).count();
            set(if mark.opens { onward(at) } else { at - back..at + 1 }, None);
        }
        let indent = |index: usize| body.settings.get(index).map_or(0, |setting| setting.indent);
        let mut set_apart = Vec::new();
        for index in 1..count {
            let (lead, first) = (&body.pieces[index - 1], body.pieces[index].tokens.start);
            let is_marked =
                segments.quote_marks.binary_search_by_key(&first, |mark| mark.token).is_ok();
            let is_inside =
                |&at: &usize| indent(at) >= indent(index - 1).max(0) + SET_APART && !is_own(at);
            if lead.leads_in(segments) && lead.has_quoting_word() && !is_marked && !is_own(index) {
                if lead.may_open_list() {
                    continue;
                }
                set(onward(index), None);
                set_apart.push(index..index + (index..count).take_while(is_inside).count());
            }
        }
        for pieces in set_apart.into_iter().filter(|pieces| !pieces.is_empty()) {
            set(pieces.clone(), Some(true));
            if pieces.end < count && indent(pieces.end) <= 0 && indent(pieces.start - 1) <= 0 {
                set(pieces.end..pieces.end + 1, Some(false));
            }
        }
        let mut marks = Vec::new();
        for run in segments.between_marks() {
            let first = piece_at(run.start);
            let starts_piece =
                body.pieces.get(first).is_some_and(|piece| piece.tokens.start == run.start);
            let pieces = first..piece_at(run.end + 1).max(piece_at(run.end));
            if starts_piece && !pieces.is_empty() {
                let is_sound = !pieces.clone().any(is_own);
                set(pieces, is_sound.then_some(true));
                marks.push([run.start, run.end - 1].map(|token| segments.tokens[token].span()));
            }
        }
        Self { pieces: spans.into_iter().zip(labels).collect(), marks }
    }

    /// Whether the middle of a span is quoted, if that is known.
    pub fn of(&self, span: &Span) -> Option<bool> {
        let middle = span.start.midpoint(span.end);
        self.pieces.get(self.pieces.partition_point(|(piece, _)| piece.end <= middle))?.1
    }
}
