//! The table of authorities, with a link to every mention.

use std::collections::HashMap;

use maud::{Markup, html};
use peshkar_document::{Document, Provision};

use crate::View;

struct Act<'a> {
    name: Option<&'a str>,
    mentions: &'a [usize],
    provisions: Vec<&'a Provision>,
}

pub(crate) fn authorities(view: &View) -> Markup {
    let (acts, precedents) = (acts(view.document), &view.document.precedents);
    html! {
        aside.authorities id={ (view.id) "-authorities" } {
            @if acts.is_empty() && precedents.is_empty() {
                h2 { "Authorities" }
                p.quiet { "None found." }
            }
            @if !acts.is_empty() { h2 { "Legislation" } }
            ul {
                @for act in &acts {
                    li {
                        @let name = html! { b { (act.name.unwrap_or("Act not named")) } };
                        (authority(view, &name, act.mentions))
                        ul {
                            @for provision in &act.provisions {
                                li { (authority(view, &html! { (provision) }, &provision.mentions)) }
                            }
                        }
                    }
                }
            }
            @if !precedents.is_empty() { h2 { "Cases cited" } }
            ul {
                @for precedent in precedents {
                    @let name = html! {
                        @if let Some(name) = &precedent.name { cite { (name) } " " }
                        span.citation { (precedent.citations.join(" : ")) }
                    };
                    li { (authority(view, &name, &precedent.mentions)) }
                }
            }
        }
    }
}

/// Each Act with its provisions, and last the provisions of no known Act.
fn acts(document: &Document) -> Vec<Act<'_>> {
    let mut acts = Vec::new();
    let mut places = HashMap::new();
    for statute in &document.statutes {
        let name = Some(statute.name.as_str());
        places.insert(name, acts.len());
        acts.push(Act { name, mentions: &statute.mentions, provisions: Vec::new() });
    }
    for provision in &document.provisions {
        let name = provision.statute.as_deref();
        let place = *places.entry(name).or_insert_with(|| {
            acts.push(Act { name, mentions: &[], provisions: Vec::new() });
            acts.len() - 1
        });
        acts[place].provisions.push(provision);
    }
    acts.sort_by_key(|act| act.name.is_none());
    acts
}

/// The name steps through every mention; after it comes one link for each place.
fn authority(view: &View, name: &Markup, mentions: &[usize]) -> Markup {
    let ids: Vec<_> = mentions.iter().map(|&entity| view.entity_id(entity)).collect();
    let pinpoint = |(number, &entity): (usize, &usize)| {
        let sentence = view.document.sentence_at(view.document.entities[entity].span.start);
        let place = sentence.and_then(|index| view.pinpoint(index));
        place.unwrap_or_else(|| format!("#{}", number + 1))
    };
    let mut places: Vec<_> = mentions.iter().enumerate().map(pinpoint).zip(&ids).collect();
    places.dedup_by(|a, b| a.0 == b.0);
    html! {
        @match ids.first() {
            Some(first) => a.authority href={ "#" (first) } data-mentions=(ids.join(" ")) { (name) },
            None => (name),
        }
        @for (place, id) in places { " " a.pin href={ "#" (id) } { (place) } }
    }
}
