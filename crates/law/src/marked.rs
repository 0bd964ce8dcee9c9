//! The authorities that a person has marked, where the parsers see none.

use peshkar_document::{Document, Precedent, Provision, Statute};
use rustc_hash::FxHashSet;

use crate::citation::Citation;
use crate::lookup::{acts_named, provisions_in};
use crate::precedent::with_places;

/// Lists each entity that a person gave as an Act, a provision or a case, and that no list has.
pub fn list(document: &mut Document) {
    let statutes = document.statutes.iter().flat_map(|own| &own.mentions);
    let provisions = document.provisions.iter().flat_map(|own| &own.mentions);
    let precedents = document.precedents.iter().flat_map(|own| &own.mentions);
    let listed: FxHashSet<usize> = statutes.chain(provisions).chain(precedents).copied().collect();
    for index in (0..document.entities.len()).filter(|index| !listed.contains(index)) {
        let entity = &document.entities[index];
        let text = document.slice(&entity.span).split_whitespace().collect::<Vec<_>>().join(" ");
        match entity.label.as_str() {
            _ if entity.confidence < 1.0 || text.is_empty() => {}
            "STATUTE" => add_statute(document, index, text),
            "PROVISION" => add_provisions(document, index, &text),
            "PRECEDENT" => add_precedent(document, index, &text),
            _ => {}
        }
    }
}

/// The item that `is_same` picks, or else the new one, added.
fn entry<T>(list: &mut Vec<T>, new: T, is_same: impl Fn(&T, &T) -> bool) -> &mut T {
    let index = list.iter().position(|own| is_same(own, &new)).unwrap_or(list.len());
    list.extend((index == list.len()).then_some(new));
    &mut list[index]
}

fn insert(mentions: &mut Vec<usize>, entity: usize) {
    mentions.insert(mentions.partition_point(|&own| own < entity), entity);
}

fn add_statute(document: &mut Document, entity: usize, text: String) {
    let name = match acts_named(&text)[..] {
        [act] => act.name.to_string(),
        _ => text,
    };
    let new = Statute { name, mentions: Vec::new() };
    let statute = entry(&mut document.statutes, new, |a, b| a.name.eq_ignore_ascii_case(&b.name));
    insert(&mut statute.mentions, entity);
}

fn add_provisions(document: &mut Document, entity: usize, text: &str) {
    let mut found: Vec<_> = provisions_in(text).into_iter().map(|(_, own)| own).collect();
    if found.is_empty() {
        let named = text.split_once(' ').filter(|(kind, _)| kind.starts_with(char::is_alphabetic));
        let (kind, number) = named.unwrap_or(("provision", text));
        found.push(Provision {
            kind: kind.to_lowercase(),
            number: number.into(),
            ..Provision::default()
        });
    }
    for new in found {
        let is_same =
            |a: &Provision, b: &Provision| a.to_string() == b.to_string() && a.statute == b.statute;
        insert(&mut entry(&mut document.provisions, new, is_same).mentions, entity);
    }
}

fn add_precedent(document: &mut Document, entity: usize, text: &str) {
    let found = Citation::find_all(text);
    let name = &text[..found.first().map_or(text.len(), |(span, _)| span.start)];
    let name =
        Some(name.trim_end_matches([' ', ',', '(', '[', ':'])).filter(|name| !name.is_empty());
    let citations = found.iter().map(|(_, citation)| citation.to_string()).collect();
    let new = Precedent { name: name.map(String::from), citations, ..Precedent::default() };
    let mut precedents = std::mem::take(&mut document.precedents);
    let precedent = entry(&mut precedents, new, |a, b| a.to_string() == b.to_string());
    insert(&mut precedent.mentions, entity);
    *precedent = with_places(document, std::mem::take(precedent));
    document.precedents = precedents;
}
