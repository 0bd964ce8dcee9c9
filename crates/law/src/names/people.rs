//! Joins the mentions of each person in a judgment.

use std::cmp::Reverse;

use peshkar_document::{Document, Person};
use rustc_hash::FxHashMap;

use super::person::{PersonName, Roll};
use super::printed::{is_body, without_titles};

/// The entity types that name people. Someone with several takes the earliest.
pub const PERSON_LABELS: [&str; 6] =
    ["JUDGE", "LAWYER", "PETITIONER", "RESPONDENT", "WITNESS", "OTHER_PERSON"];
/// Places in [`PERSON_LABELS`].
const LAST_OF_THE_BAR: usize = 1;
const UNPLACED: usize = 5;

/// One spelling under one label, and everywhere that it stands.
struct Form<'a> {
    printed: &'a str,
    label: usize,
    names: Vec<PersonName>,
    mentions: Vec<usize>,
}

/// The people that a document's entities name, in order of first mention. Firms, States and
/// offices are left out. A short name joins a fuller one only if it fits no other.
pub fn people(document: &Document) -> Vec<Person> {
    let mut forms = forms(document);
    forms.sort_by_cached_key(|form| (Reverse(form.names[0].fullness()), form.label));
    let mut people: Vec<Form> = Vec::new();
    let mut roll = Roll::default();
    let mut by_name: FxHashMap<PersonName, usize> = FxHashMap::default();
    for mut form in forms {
        let may_be = |person: usize| may_be_one(people[person].label, form.label);
        let exact = by_name.get(&form.names[0]).copied().filter(|&person| may_be(person));
        let known = exact.or_else(|| form.names.iter().find_map(|name| roll.only(name, may_be)));
        let person = known.unwrap_or(people.len());
        by_name.insert(form.names[0].clone(), person);
        // A shorter form is not listed, lest "Rao" draw in every other Rao.
        let new_names = form.names.drain(..).skip(usize::from(known.is_some()));
        new_names.for_each(|name| roll.add(name, person));
        match people.get_mut(person) {
            Some(person) => {
                person.label = person.label.min(form.label);
                person.mentions.append(&mut form.mentions);
            }
            None => people.push(form),
        }
    }
    let person = |mut form: Form| {
        form.mentions.sort_unstable();
        let name = without_titles(form.printed).split_whitespace().collect::<Vec<_>>().join(" ");
        Person { name, label: PERSON_LABELS[form.label].into(), mentions: form.mentions }
    };
    let mut people: Vec<Person> = people.into_iter().map(person).collect();
    people.sort_by_key(|person| person.mentions[0]);
    people
}

/// A party may also give evidence, but is no judge or advocate.
fn may_be_one(a: usize, b: usize) -> bool {
    a == b || a.max(b) == UNPLACED || a.min(b) > LAST_OF_THE_BAR
}

fn forms(document: &Document) -> Vec<Form<'_>> {
    let mut forms = Vec::new();
    let mut places = FxHashMap::default();
    for (index, entity) in document.entities.iter().enumerate() {
        let Some(label) = PERSON_LABELS.iter().position(|&label| entity.label == label) else {
            continue;
        };
        let printed = document.slice(&entity.span);
        let place = *places.entry((printed, label)).or_insert_with(|| {
            let names = PersonName::with_aliases(printed).filter(|_| !is_body(printed)).collect();
            forms.push(Form { printed, label, names, mentions: Vec::new() });
            forms.len() - 1
        });
        forms[place].mentions.push(index);
    }
    forms.retain(|form| !form.names.is_empty());
    forms
}
