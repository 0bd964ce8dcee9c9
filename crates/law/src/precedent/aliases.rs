//! The short names that a judgment defines for cases, and their later uses.

use peshkar_text::Key;
use rustc_hash::FxHashMap;

use super::name;
use super::reference::{Name, Reference};
use crate::names::{Likeness, Party};
use crate::statute;
use crate::table::wording;
use crate::words::{At, Run, Words, overlaps};

const LEADING_IN: &[Key] = wording!("leading-in");
/// How many tokens of date and number may stand between a case and the brackets that rename it.
const REACH: At = 24;
/// Past this many short names that start alike, no more are looked for.
const MOST_ALIKE: usize = 16;

/// Gives each use of a defined short name to the reference that defines it.
/// `is_own` tells the parties to the judgment itself, whose names cite nothing.
pub fn join(words: &Words, references: &mut Vec<Reference>, is_own: impl Fn(&Party) -> bool) {
    let mut defined: FxHashMap<Key, Vec<(Run, usize)>> = FxHashMap::default();
    for (index, reference) in references.iter().enumerate() {
        let limit = references[index + 1..].iter().take(3).find(|next| next.is_whole());
        let limit = limit.map_or(words.end, |next| next.run.start);
        let places = std::iter::once(&reference.run).chain(&reference.notes);
        let mut found = places.filter_map(|place| definition(words, reference, place.end, limit));
        if let Some(alias) = found.find(|alias| !is_own(&name::party(words, alias))) {
            let alike = defined.entry(words.key(alias.start)).or_default();
            alike.extend((alike.len() < MOST_ALIKE).then_some((alias, index)));
        }
    }
    if defined.is_empty() {
        return;
    }
    let opens: Vec<bool> =
        words.segments.words.iter().map(|word| defined.contains_key(&word.key)).collect();
    let mut replaced = vec![false; references.len()];
    for at in (words.title..words.end)
        .filter(|&at| opens[words.segments.tokens[at as usize].word as usize])
    {
        let uses = defined[&words.key(at)].iter().filter(|(alias, _)| alias.start <= at);
        let uses = uses.filter_map(|(alias, index)| Some((end_of_use(words, alias, at)?, *index)));
        // "Rao-2" before "Rao"; of two definitions of one name, the later.
        let Some((end, index)) = uses.max() else { continue };
        let next = references.partition_point(|other| other.run.end <= at);
        if let Some(other) = references.get(next).filter(|other| overlaps(&other.run, &(at..end))) {
            if other.is_whole() || !other.citations.is_empty() {
                continue;
            }
            replaced[next] = true;
        }
        references[index].notes.push(at..end);
    }
    let mut replaced = replaced.into_iter();
    references.retain(|_| replaced.next() == Some(false));
}

/// The short name in the brackets after a reference that ends at `end`.
fn definition(words: &Words, reference: &Reference, end: At, limit: At) -> Option<Run> {
    let first = match &reference.name {
        Name::Parties(first, _) => first,
        Name::Sole(first) if first.is_in_re() => first,
        _ => return None,
    };
    let limit = if limit < end { words.end } else { limit };
    let reach = end..limit.min(end + REACH).min(words.sentence(end - 1).end);
    reach.filter(|&at| words.is_opening(at)).find_map(|open| {
        let inside = open + 1..words.past_bracket(open, 24)? - 1;
        let start = inside.clone().find(|&at| !words.is(at, LEADING_IN) && !words.is_mark(at))?;
        let is_closed = |&at: &At| {
            words.is_quote(at) && words.raw(at + 1) != "s" || words.is(at, keys!("for or in ,"))
        };
        let mut alias = start..(start..inside.end).find(is_closed).unwrap_or(inside.end);
        let names_a_case = words.is(alias.end - 1, keys!("case judgment decision"));
        alias.end -= At::from(names_a_case);
        alias.end -= 2 * At::from(words.reads(alias.end - 2, keys!("' s")));

        let is_adjacent = open <= words.past_all(end, keys!(". , ] )")) + 1;
        let is_announced =
            words.any(inside, statute::DEFINING) || is_adjacent && words.is_quote(start - 1);
        let party = name::party(words, &alias);
        let recalls = |own: &Party| {
            !own.is_common && party.words.first().is_some_and(|word| own.words.contains(word))
        };
        let recalls_a_party = reference.parties().any(recalls);
        let is_numbered =
            words.is_digits(alias.end - 1) || words.is(alias.end - 1, keys!("i ii iii iv"));
        let is_acronym = alias.end == start + 1
            && words.is_upper(start)
            && words.size(start) > 2
            && party.likeness(first) > Likeness::Different;
        let is_name = !alias.is_empty()
            && words.is_capital(start)
            && !words.any(alias.clone(), statute::SORT_WORDS);
        let is_defined = is_announced && (recalls_a_party || names_a_case || is_acronym)
            || is_adjacent && recalls_a_party && is_numbered;
        (is_name && is_defined).then_some(alias)
    })
}

/// The end of the short name if it stands at `at`, whatever dashes and brackets it has.
fn end_of_use(words: &Words, alias: &Run, start: At) -> Option<At> {
    let mut at = start;
    for word in alias.clone().filter(|&at| !words.is_mark(at)) {
        at = words.past_all(at, keys!("- ( . &"));
        (words.key(at) == words.key(word)).then_some(())?;
        at += 1;
    }
    let is_part = words.is_capital(start - 1)
        && !name::is_outside(words, start - 1)
        && words.sentence(start).start < start;
    let has_bracket = words.any(start..at, keys!("(")) && words.is_closing(at);
    (words.is_capital(start) && !is_part).then_some(at + At::from(has_bracket))
}
