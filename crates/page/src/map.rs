//! The strip that maps the whole judgment: a lane for each part, so colour is not the only cue.

use std::fmt::Write;

use maud::{Markup, html};
use peshkar_document::OpinionKind;
use peshkar_document::labels::{self, Part};

use crate::{Swatch, View, voices};

const WIDTH: usize = 2000;
const THINNEST: usize = 4;
/// A bar this wide has room for its role's name.
const NAMED: usize = 110;
const PARTS: [(Part, &str); 5] = [
    (Part::Facts, "Facts"),
    (Part::Issues, "Issues"),
    (Part::Arguments, "Arguments"),
    (Part::Reasoning, "Reasoning"),
    (Part::Decision, "Decision"),
];

pub(crate) fn map(view: &View) -> Markup {
    let swatches = &view.roles.swatches;
    let mut lanes: Vec<&str> = Vec::new();
    if swatches.iter().any(|swatch| labels::term(&swatch.label).is_some()) {
        lanes.extend(PARTS.map(|(_, name)| name));
    }
    for name in swatches.iter().filter_map(lane_name) {
        if !lanes.contains(&name) {
            lanes.push(name);
        }
    }
    let lane_of = |swatch| lane_name(swatch).and_then(|name| lanes.iter().position(|l| *l == name));

    let mut outlines = vec![String::new(); swatches.len()];
    let mut names = Vec::new();
    let mut firsts = vec![None; lanes.len()];
    let x = |byte| view.offsets.to_char(byte) * WIDTH / view.offsets.char_count().max(1);
    let mut index = 0;
    for run in view.roles.places.chunk_by(usize::eq) {
        let sentences = &view.document.sentences[index..index + run.len()];
        if let Some(lane) = lane_of(&swatches[run[0]]) {
            let left = x(sentences[0].span.start).min(WIDTH - THINNEST);
            let width = (x(sentences[run.len() - 1].span.end) - left).max(THINNEST);
            let _ = write!(outlines[run[0]], "M{left} {}h{width}v8h-{width}z", lane * 10 + 1);
            let own = (index..index + run.len()).find(|&at| !voices::is_apart(view.document, at));
            firsts[lane] = firsts[lane].or(own);
            if width >= NAMED {
                let [left, width] = [left, width].map(percent);
                let top = lane as f32 * 100.0 / lanes.len() as f32;
                let place = format!("left:{left:.1}%;width:{width:.1}%;top:{top:.1}%");
                names.push(html! { span style=(place) { (swatches[run[0]].name) } });
            }
        }
        index += run.len();
    }

    let opinions = view.document.opinions.iter();
    let separate = opinions.filter(|opinion| opinion.kind != Some(OpinionKind::Majority));
    html! {
        nav.map id={ (view.id) "-map" } aria-label={ "Map of " (view.title()) } {
            .lanes style={ "--lanes:" (lanes.len().max(1)) } {
                @for (name, first) in lanes.iter().zip(firsts) {
                    a href=[first.map(|index| format!("#{}", view.sentence_id(index)))] { (name) }
                }
            }
            .strip style={ "--lanes:" (lanes.len().max(1)) } {
                svg viewBox={ "0 0 " (WIDTH) " " (lanes.len().max(1) * 10) }
                    preserveAspectRatio="none" aria-hidden="true" {
                    @for (swatch, outline) in swatches.iter().zip(&outlines) {
                        path.(swatch.class) data-label=(swatch.label.as_str()) d=(outline) {
                            title { (swatch.name) }
                        }
                    }
                }
                @for name in names { (name) }
                @for opinion in separate {
                    @let [left, right] = [opinion.span.start, opinion.span.end].map(|at| percent(x(at)));
                    .separate style=(format!("left:{left:.1}%;width:{:.1}%", right - left)) {
                        (opinion.voice().plain_name())
                    }
                }
                .here {}
            }
            .shortcuts {
                a href={ "#" (view.id) } { "Top" }
                a.narrow href={ "#" (view.id) "-filters" } { "Filters" }
                a.narrow href={ "#" (view.id) "-authorities" } { "Cited" }
                a.to-contents href="#contents" { "Contents" }
            }
        }
    }
}

fn percent(x: usize) -> f32 {
    x as f32 * 100.0 / WIDTH as f32
}

/// Formal matter has no lane, and a user's own role has one to itself.
fn lane_name(swatch: &Swatch) -> Option<&str> {
    match labels::term(&swatch.label).and_then(|term| term.part) {
        Some(part) => PARTS.iter().find(|lane| lane.0 == part).map(|lane| lane.1),
        None => Some(swatch.name.as_str()).filter(|name| !name.is_empty()),
    }
}
