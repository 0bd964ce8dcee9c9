//! Makes a person keep one label through a judgment. The model reads a sentence at a time, so it
//! cannot know that "Meera" is the appellant named in the cause title.

use peshkar_document::Entity;
use peshkar_law::names::{Party, PersonName, is_body};
use peshkar_text::{Key, key, keys};
use rustc_hash::FxHashMap;

use crate::text::Text;

const IN_TITLE: [&str; 4] = ["PETITIONER", "RESPONDENT", "JUDGE", "LAWYER"];
const WITNESS: &str = "WITNESS";
const UNPLACED: &str = "OTHER_PERSON";
const ORGANISATION: &str = "ORG";
/// A label that is passed on must be at least this sure.
const SURE: f32 = 0.6;

/// Words after a name that show it to be a case's.
const CITING: &[Key] = keys!("supra case");

type Name = Vec<Key>;

/// What the judgment's mentions say of one name.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    /// The index of an entity that gives its label.
    By(usize),
    Disputed,
}

pub(crate) fn reconcile(text: &Text, entities: &mut [Entity]) {
    let title_end = text.segments.title_end();
    let in_title = |entity: &Entity| entity.span.start < title_end;
    let is_source = |entity: &Entity| {
        let label = entity.label.as_str();
        entity.confidence >= SURE
            && (label == WITNESS || in_title(entity) && IN_TITLE.contains(&label))
    };
    if !entities.iter().any(is_source) {
        return;
    }
    let people: Vec<(usize, Vec<Name>)> = (entities.iter().enumerate())
        .filter(|(_, entity)| {
            let label = entity.label.as_str();
            [WITNESS, UNPLACED, ORGANISATION].contains(&label) || IN_TITLE.contains(&label)
        })
        .map(|(index, entity)| (index, names(text, entity)))
        .collect();

    let claim = |claims: &mut FxHashMap<Name, Claim>, name: &[Key], new: Claim| {
        let old = claims.entry(name.to_vec()).or_insert(new);
        match (*old, new) {
            (Claim::By(a), Claim::By(b)) if entities[a].label == entities[b].label => {}
            _ => *old = Claim::Disputed,
        }
    };
    let (mut whole, mut part) = (FxHashMap::default(), FxHashMap::default());
    for (index, names) in people.iter().filter(|(index, _)| is_source(&entities[*index])) {
        names.iter().for_each(|name| claim(&mut whole, name, Claim::By(*index)));
    }
    // A lone first name or surname is claimed by everyone who bears it, known or not.
    for (index, names) in people.iter().filter(|(index, _)| entities[*index].label != ORGANISATION)
    {
        for name in names.iter().filter(|name| matches!(name.len(), 2..=4)) {
            let owner = whole.get(name).copied().unwrap_or(Claim::Disputed);
            let is_counsel = matches!(entities[*index].label.as_str(), "JUDGE" | "LAWYER");
            for word in [name[name.len() - 1]].into_iter().chain((!is_counsel).then_some(name[0])) {
                claim(&mut part, &[word], owner);
            }
        }
    }

    for (index, names) in &people {
        let entity = &entities[*index];
        let found = names.iter().find_map(|name| {
            let is_common = || PersonName::new(&text.source[entity.span.clone()]).is_common();
            let by_part = part.get(name).filter(|_| entity.label == UNPLACED);
            let by_part = by_part.map(|claim| if is_common() { &Claim::Disputed } else { claim });
            // "A.K. Rao" is one word too, but so is his brother "B.K. Rao".
            whole.get(name).filter(|_| by_part != Some(&Claim::Disputed)).or(by_part)
        });
        let Some(&Claim::By(source)) = found else { continue };
        let source = entities[source].clone();
        let outranks = match entity.label.as_str() {
            UNPLACED => true,
            ORGANISATION => matches!(source.label.as_str(), "PETITIONER" | "RESPONDENT"),
            WITNESS => false,
            _ => {
                in_title(&source)
                    && source.label != entity.label
                    && source.confidence > entity.confidence
            }
        };
        if outranks
            && !in_title(entity)
            && !names_a_case(text, entity)
            && initials_agree(text, entity, &source)
        {
            let confidence = source.confidence.min(entity.confidence.max(0.9));
            entities[*index] =
                Entity { span: entity.span.clone(), label: source.label, confidence };
        }
    }
}

/// The name and each alias, without initials and titles.
fn names(text: &Text, entity: &Entity) -> Vec<Name> {
    let printed = &text.source[entity.span.clone()];
    let mut names: Vec<Name> = match is_body(printed) {
        true => vec![Party::new(printed).words.iter().map(|word| key(word)).collect()],
        false => {
            PersonName::with_aliases(printed).map(|name| name.words().map(key).collect()).collect()
        }
    };
    names.retain(|name| !name.is_empty());
    names
}

/// A mention with an initial must start with the same letter as the name it would follow.
fn initials_agree(text: &Text, mention: &Entity, source: &Entity) -> bool {
    let first = |entity: &Entity| text.segments.tokens_in(&entity.span).start;
    let letter =
        |entity| text.spelling(first(entity)).chars().next().map(|c| c.to_ascii_lowercase());
    let abbreviated = |entity| text.spelling(first(entity)).len() == 1;
    !abbreviated(mention) || letter(mention) == letter(source)
}

fn names_a_case(text: &Text, entity: &Entity) -> bool {
    let end = text.segments.tokens_in(&entity.span).end;
    (end..end + 3)
        .filter_map(|token| text.segments.get(token))
        .any(|word| CITING.contains(&word.key))
}
