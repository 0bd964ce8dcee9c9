//! One judgment as an `<article>`, put together from parts that can be replaced one by one.

use maud::{Markup, html};
use peshkar_document::Opinion;

use crate::layout::Paragraph;
use crate::{View, authorities, brief, card, filters, map, text, voices};

/// Browsers lay out only the leaves on screen, which keeps a long judgment quick.
const LEAF_BYTES: usize = 6000;

impl View<'_> {
    /// The whole `<article>`.
    pub fn html(&self) -> String {
        let skip = |part, words| html! { a.skip href={ "#" (self.id) "-" (part) } { (words) } };
        let article = html! {
            article.judgment id=(self.id) data-length=(self.offsets.char_count()) {
                (skip("text", "Skip to the text"))
                (skip("authorities", "Skip to the authorities"))
                .front { (card::card(self)) (brief::brief(self)) }
                (map::map(self))
                .columns {
                    (filters::filters(self))
                    .text id={ (self.id) "-text" } {
                        .notices { p.showing role="status" hidden {} p.stepper hidden {} }
                        @for paragraphs in self.leaves() { (self.leaf(paragraphs)) }
                    }
                    (authorities::authorities(self))
                }
            }
        };
        article.into_string()
    }

    /// The elements that differ from those of the same text with other labels. Each replaces the
    /// element that has its `id`.
    pub fn changes_since(&self, earlier: &View) -> Vec<String> {
        let (now, then) = (self.paragraphs.iter(), earlier.paragraphs.iter());
        let spans =
            |view: &View| Vec::from_iter(view.document.opinions.iter().map(|it| it.span.clone()));
        if now.map(|it| &it.span).ne(then.map(|it| &it.span)) || spans(self) != spans(earlier) {
            return vec![self.html()];
        }
        let pairs = self.parts().zip(earlier.parts());
        pairs.filter(|(now, then)| now.0 != then.0).map(|(now, _)| now.into_string()).collect()
    }

    fn parts(&self) -> impl Iterator<Item = Markup> {
        let panels: [fn(&View) -> Markup; 5] =
            [card::card, brief::brief, map::map, filters::filters, authorities::authorities];
        let headings = self.document.opinions.iter().map(|opinion| voices::heading(self, opinion));
        let paragraphs = self.paragraphs.iter().map(|paragraph| text::paragraph(self, paragraph));
        panels.into_iter().map(|panel| panel(self)).chain(headings).chain(paragraphs)
    }

    fn leaves(&self) -> impl Iterator<Item = &[Paragraph]> {
        self.paragraphs.chunk_by(|a, b| a.span.start / LEAF_BYTES == b.span.start / LEAF_BYTES)
    }

    fn leaf(&self, paragraphs: &[Paragraph]) -> Markup {
        let span = paragraphs[0].span.start..paragraphs[paragraphs.len() - 1].span.end;
        let chars = self.offsets.to_chars(&span);
        let size = format!("--chars:{};--paragraphs:{}", chars.len(), paragraphs.len());
        html! {
            .leaf data-start=(chars.start) data-end=(chars.end) style=(size) {
                @for paragraph in paragraphs {
                    @if let Some(opinion) = self.opened_by(paragraph) { (voices::heading(self, opinion)) }
                    (text::paragraph(self, paragraph)) "\n"
                }
            }
        }
    }

    /// The opinion whose first paragraph this is.
    fn opened_by(&self, paragraph: &Paragraph) -> Option<&Opinion> {
        let opinion = self.document.opinion_at(paragraph.span.start)?;
        let first = self.paragraphs.partition_point(|it| it.span.start < opinion.span.start);
        (self.paragraphs[first].span == paragraph.span).then_some(opinion)
    }
}
