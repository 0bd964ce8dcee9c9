//! The legend, whose entries filter the text.

use maud::{Markup, html};

use crate::voices::{self, VOICES};
use crate::{Swatch, View};

pub(crate) fn filters(view: &View) -> Markup {
    let document = view.document;
    let roles = view.roles.counted(|index| !voices::is_apart(document, index));
    let heard: Vec<_> =
        (0..document.sentences.len()).map(|index| voices::voice_label(document, index)).collect();
    let swatches = VOICES.map(|(label, name)| Swatch {
        label: label.into(),
        name: name.into(),
        class: "voice",
    });
    let count = |swatch: &Swatch| heard.iter().filter(|&&label| label == swatch.label).count();
    let mut voices: Vec<_> = swatches.iter().map(|swatch| (swatch, count(swatch))).collect();
    voices.retain(|&(swatch, count)| count > 0 && (swatch.label != "court" || count < heard.len()));
    html! {
        aside.filters id={ (view.id) "-filters" } {
            a.running href={ "#" (view.id) } { (view.title()) }
            (group("Roles", "roles", &roles))
            (group("Whose words", "voices", &voices))
            (group("Entities", "types", &view.types.counted(|_| true)))
            @if !view.types.swatches.is_empty() {
                button.tags type="button" aria-pressed="false" { "Show types in the text" }
            }
        }
    }
}

fn group(heading: &str, kind: &str, counted: &[(&Swatch, usize)]) -> Markup {
    html! {
        section.(kind) hidden[counted.is_empty()] {
            h2 { (heading) }
            div { @for (swatch, count) in counted {
                button.(swatch.class) type="button" aria-pressed="false" data-kind=(kind)
                    data-label=(swatch.label.as_str()) { span { (swatch.name) } " " small { (count) } }
            } }
        }
    }
}
