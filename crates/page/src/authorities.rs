//! The table of authorities, with a link to every mention.

use std::collections::{HashMap, HashSet};

use maud::{Markup, html};
use peshkar_document::{Citer, Counterpart, Document, Precedent, Provision, Treatment};

use crate::{View, voices};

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
            @if !precedents.is_empty() { h2 { "Cases cited" } }
            ul {
                @for (index, precedent) in precedents.iter().enumerate() {
                    @let name = html! {
                        @if let Some(name) = &precedent.name { cite { (name) } " " }
                        span.citation { (precedent.citations.join(" : ")) }
                    };
                    li {
                        (authority(view, &name, &precedent.mentions))
                        .standing {
                            (standing(view, precedent))
                            @if let Some(Some(address)) = view.addresses.get(index) {
                                " " a.elsewhere href=(address) aria-label={ "Open " (precedent) } { "Open this case" }
                            }
                        }
                    }
                }
            }
            @if !acts.is_empty() { h2 { "Legislation" } }
            ul {
                @for act in &acts {
                    li {
                        @let name = html! { b { (act.name.unwrap_or("Act not named")) } };
                        (authority(view, &name, act.mentions))
                        @if let Some(other) = act.provisions.iter().find_map(|it| it.counterparts.first()) {
                            " " span.counterpart { (tense(other)) " the " (other.statute) }
                        }
                        ul {
                            @for provision in &act.provisions {
                                li {
                                    (authority(view, &html! { (provision) }, &provision.mentions))
                                    (counterparts(provision))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Each Act with its provisions by number, and last the provisions of no known Act.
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
    let in_order = |provision: &&Provision| {
        let digits = provision.number.split(|c: char| !c.is_ascii_digit()).next();
        let number = digits.and_then(|digits| digits.parse::<u32>().ok());
        (number.unwrap_or(u32::MAX), provision.number.clone())
    };
    acts.iter_mut().for_each(|act| act.provisions.sort_by_cached_key(in_order));
    acts
}

fn tense(counterpart: &Counterpart) -> &'static str {
    if counterpart.statute.ends_with("2023") { "now" } else { "formerly" }
}

fn counterparts(provision: &Provision) -> Markup {
    let numbers: Vec<_> = provision.counterparts.iter().map(|it| it.number.as_str()).collect();
    html! {
        @if let Some(first) = provision.counterparts.first() {
            " " span.counterpart title=(first.statute) { (tense(first)) " s.\u{a0}" (numbers.join(", ")) }
        } @else if provision.no_counterpart {
            " " span.counterpart { "no counterpart in the other code" }
        }
    }
}

/// A treatment as JSON spells it.
pub(crate) fn treatment_label(treatment: Treatment) -> &'static str {
    match treatment {
        Treatment::Followed => "followed",
        Treatment::Distinguished => "distinguished",
        Treatment::Disapproved => "disapproved",
        Treatment::Overruled => "overruled",
        Treatment::Referred => "referred",
    }
}

/// What the court made of a case, or else who alone cites it.
fn standing(view: &View, precedent: &Precedent) -> Markup {
    let sentence = precedent.treatment_sentence.filter(|&at| at < view.document.sentences.len());
    let cited_by = |citer| precedent.cited_by.contains(&citer);
    html! {
        @if let Some(treatment) = precedent.treatment.filter(|&it| it != Treatment::Referred) {
            a.treatment data-treatment=(treatment_label(treatment))
                href=[sentence.map(|index| format!("#{}", view.sentence_id(index)))] {
                (treatment.plain_name())
                @if let Some(place) = sentence.and_then(|index| view.pinpoint(index)) { " " (place) }
            }
        } @else if !cited_by(Citer::Court) {
            @if cited_by(Citer::Counsel) { small { "Cited by counsel" } }
            @else if cited_by(Citer::Quotation) { small { "Cited within a quotation" } }
        }
    }
}

/// The name steps through every mention in reading order; after it comes one link for each place.
fn authority(view: &View, name: &Markup, mentions: &[usize]) -> Markup {
    let start = |entity: usize| view.document.entities[entity].span.start;
    let mut mentions = mentions.to_vec();
    mentions.sort_by_key(|&entity| view.called_at(start(entity)));
    let ids: Vec<_> = mentions.iter().map(|&entity| view.entity_id(entity)).collect();
    let mut seen = HashSet::new();
    let place = |(number, &entity): (usize, &usize)| {
        let place = view.document.sentence_at(start(entity)).and_then(|index| view.pinpoint(index));
        let place = place.unwrap_or_else(|| format!("#{}", number + 1));
        // Each opinion numbers its own paragraphs.
        let opinion = view.document.opinion_at(view.called_at(start(entity)));
        let is_new = seen.insert((place.clone(), opinion.map(|opinion| opinion.span.start)));
        let separate = voices::separate_at(view.document, view.called_at(start(entity)));
        is_new.then_some((place, &ids[number], separate))
    };
    let places: Vec<_> = mentions.iter().enumerate().filter_map(place).collect();
    html! {
        @match ids.first() {
            Some(first) => a.authority href={ "#" (first) } data-mentions=(ids.join(" ")) { (name) },
            None => (name),
        }
        @for (place, id, separate) in places {
            " " a.pin href={ "#" (id) } {
                (place)
                @if let Some(opinion) = separate { " (" (voices::kind_label(opinion)) ")" }
            }
        }
    }
}
