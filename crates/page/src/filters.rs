//! The legend, whose entries filter the text.

use maud::{Markup, html};

use crate::View;
use crate::palette::Palette;

pub(crate) fn filters(view: &View) -> Markup {
    html! {
        aside.filters id={ (view.id) "-filters" } {
            (group("Roles", "roles", &view.roles))
            (group("Entities", "types", &view.types))
            @if !view.types.swatches.is_empty() {
                button.tags type="button" aria-pressed="false" { "Show types in the text" }
            }
        }
    }
}

fn group(heading: &str, kind: &str, palette: &Palette) -> Markup {
    html! {
        section.(kind) hidden[palette.swatches.is_empty()] {
            h2 { (heading) }
            div { @for (swatch, count) in palette.counted() {
                button.(swatch.class) type="button" aria-pressed="false" data-kind=(kind)
                    data-label=(swatch.label.as_str()) { span { (swatch.name) } small { (count) } }
            } }
        }
    }
}
