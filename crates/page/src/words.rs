//! A stretch of the text, code point for code point, with its entities and footnote markers.

use maud::{Markup, Render, html};
use peshkar_document::Span;
use peshkar_document::spans::covers;

use crate::View;
use crate::authorities::treatment_label;
use crate::layout::{Zone, line_breaks};

/// Rounded down, since no model is wholly sure.
pub(crate) fn percent(confidence: f32) -> u8 {
    ((confidence * 100.0) as u8).min(99)
}

/// Text with its entities. One that crosses the span's edge is marked in parts.
pub(crate) struct Marked<'a> {
    pub view: &'a View<'a>,
    pub zone: Zone,
    pub span: Span,
}

impl Marked<'_> {
    /// Text with the markers of the footnotes that follow its words.
    fn plain(&self, span: Span, out: &mut String) {
        let Self { view, zone, .. } = *self;
        let first = view.markers.partition_point(|&(anchor, _)| anchor <= span.start);
        let mut done = span.start;
        for &(anchor, note) in view.markers[first..].iter().take_while(|m| m.0 <= span.end) {
            Verbatim { view, zone, span: done..anchor }.render_to(out);
            done = anchor;
            let (number, note) = (view.note_number(note), &view.document.footnotes[note].span);
            let marker = html! {
                a.marker href={ "#" (view.paragraph_id(note.start)) } data-name=(number)
                    title=(view.document.slice(note)) aria-label={ "Footnote " (number) } {}
            };
            marker.render_to(out);
        }
        Verbatim { view, zone, span: done..span.end }.render_to(out);
    }

    fn entity(&self, index: usize, part: Span) -> Markup {
        let view = self.view;
        let entity = &view.document.entities[index];
        let swatch = view.types.of(index);
        let chars = view.offsets.to_chars(&entity.span);
        let mut words = String::new();
        self.plain(part.clone(), &mut words);
        html! {
            mark.e.(swatch.class)
                .continues[part.end < entity.span.end]
                .checked[covers(view.checked_entities, &entity.span)]
                id=[(part.start == entity.span.start).then(|| view.entity_id(index))]
                data-label=(swatch.label.as_str()) title=(swatch.name)
                data-start=(chars.start) data-end=(chars.end)
                data-treatment=[view.treatments.get(&index).map(|&it| treatment_label(it))]
                data-confidence=(percent(entity.confidence)) { (maud::PreEscaped(words)) }
        }
    }
}

impl Render for Marked<'_> {
    fn render_to(&self, out: &mut String) {
        if self.span.is_empty() {
            return;
        }
        let entities = &self.view.document.entities;
        let first = entities.partition_point(|entity| entity.span.end <= self.span.start);
        let mut done = self.span.start;
        let end = self.view.document.entities_in(&self.span).end;
        for (index, entity) in (first..end).zip(&entities[first..]) {
            let whole = &entity.span;
            let part = whole.start.max(done)..whole.end.min(self.span.end);
            self.plain(done..part.start, out);
            done = part.end;
            self.entity(index, part).render_to(out);
        }
        self.plain(done..self.span.end, out);
    }
}

/// Text, code point for code point, with a `<br>` wherever a line break carries meaning.
pub(crate) struct Verbatim<'a> {
    pub view: &'a View<'a>,
    pub zone: Zone,
    pub span: Span,
}

impl Verbatim<'_> {
    /// A cause title keeps its lines. Elsewhere, only the items of a list do.
    fn breaks_at(&self, offset: usize) -> bool {
        let (before, after) = self.view.document.text.split_at(offset);
        let words = before.trim_end_matches(|c: char| c.is_whitespace() && c != '\n' && c != '\r');
        if words.ends_with(['\n', '\r']) {
            return false;
        }
        let space = &after[..after.len() - after.trim_start().len()];
        self.zone == Zone::Title
            || (line_breaks(space) > 1 && words.ends_with([':', ';', '.', '-', '—', '?']))
    }
}

impl Render for Verbatim<'_> {
    fn render_to(&self, out: &mut String) {
        let text = self.view.document.slice(&self.span);
        let mut done = 0;
        for (index, special) in text.match_indices(['\n', '\r', '\0']) {
            text[done..index].render_to(out);
            done = index + 1;
            if special != "\0" && self.breaks_at(self.span.start + index) {
                out.push_str("<br>");
            }
            // An HTML parser drops a NUL and merges CR with LF, which would shift every offset.
            out.push_str(match special {
                "\0" => "\u{fffd}",
                "\r" => " ",
                _ => special,
            });
        }
        text[done..].render_to(out);
    }
}
