//! The brief: the court's own sentences, and apart from them those of each separate opinion.

use maud::{Markup, html};
use peshkar_document::labels::Part;

use crate::{View, voices};

pub(crate) fn brief(view: &View) -> Markup {
    let document = view.document;
    let mut sections = document.brief();
    // However long the rest may be, the decision is in sight.
    sections.sort_by_key(|section| section.part != Some(Part::Decision));
    let separate: Vec<_> = document.separate_briefs().collect();
    html! {
        section.brief id={ (view.id) "-brief" } hidden[sections.is_empty() && separate.is_empty()] {
            @if !sections.is_empty() {
                h2 { "In brief" " " small { "in the court’s own words" } }
                dl {
                    @for section in &sections {
                        dt.(view.roles.of(section.sentences[0]).class) { (section.heading) }
                        dd { (extracts(view, &section.sentences)) }
                    }
                }
            }
            @for opinion in separate {
                .separate data-opinion=(voices::kind_label(opinion)) {
                    h2 { a href={ "#" (view.opinion_id(opinion)) } { (opinion.heading()) } }
                    (extracts(view, &opinion.summary))
                }
            }
        }
    }
}

fn extracts(view: &View, sentences: &[usize]) -> Markup {
    html! {
        @for &index in sentences {
            p {
                span.extract { (view.document.quotation(index).0) } " "
                a.pin href={ "#" (view.sentence_id(index)) } {
                    (view.pinpoint(index).as_deref().unwrap_or("see"))
                }
            }
        }
    }
}
