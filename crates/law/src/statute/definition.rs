//! The short names that a judgment gives to Acts, in brackets or in footnotes.

use peshkar_text::Key;

use super::mention::{self, Mention, Way, print_of};
use super::name::{Print, SORT_WORDS};
use super::table::Acts;
use crate::table::wording;
use crate::words::{At, Run, Words};

/// A short name for the Act of one mention.
#[derive(Debug, Clone)]
pub struct Definition {
    /// The mention that names the Act.
    pub of: usize,
    pub print: Print,
    pub year: Option<u16>,
    /// Whether the short name is "the said Act".
    pub is_said: bool,
}

pub const DEFINING: &[Key] = wording!("defining");
const LEADING_IN: &[Key] = wording!("leading-in");

/// Finds the definitions, and adds the mentions of abbreviations that they introduce.
pub fn find(words: &Words, acts: &Acts, mentions: &mut Vec<Mention>) -> Vec<Definition> {
    let mut found: Vec<(At, Run)> = Vec::new();
    for mention in
        mentions.iter_mut().filter(|mention| mention.is_named() || mention.way == Way::Number)
    {
        let names = in_brackets(words, mention);
        found.extend(names.into_iter().map(|name| (mention.run.start, name)));
    }
    found.extend(in_footnotes(words, mentions));
    found.sort_by_key(|(_, name)| name.start);
    add_abbreviations(words, acts, &found, mentions);

    let mut definitions = Vec::new();
    for (start, run) in found {
        let Ok(of) = mentions.binary_search_by_key(&start, |mention| mention.run.start) else {
            continue;
        };
        let year = run.clone().find_map(|at| words.year(at));
        let is_said = words.any(run.clone(), keys!("said"));
        let mut prints = vec![print_of(words, &run)];
        // Having defined "COTPA", a judgment goes on to "COTP Act" and "COTPA Act".
        if !words.any(run.clone(), SORT_WORDS) && year.is_none() {
            let letters = words.written(&run);
            prints.extend(
                [&letters, letters.trim_end_matches('A')]
                    .map(|name| Print::of(&format!("{name} Act"))),
            );
        }
        prints.retain(|&print| print != mentions[of].print || year != mentions[of].year);
        definitions.extend(prints.into_iter().map(|print| Definition { of, print, year, is_said }));
    }
    definitions
}

/// The short names after a mention, whose `end` is moved past them.
fn in_brackets(words: &Words, mention: &mut Mention) -> Vec<Run> {
    for _ in 0..2 {
        let open = words.past(mention.end, keys!(", ."));
        let Some(end) = words.past_bracket(open, 40) else {
            let open = words.past(open, keys!("("));
            if !words.any(open..open + 2, keys!("hereinafter hereafter short")) {
                break;
            }
            let end = (open + 2..open + 16).find(|&at| words.is(at, SORT_WORDS));
            return end.map_or(Vec::new(), |end| short_names(words, open..end + 1));
        };
        let inside = open + 1..end - 1;
        let announced = words.any(inside.clone(), DEFINING);
        let numbers_the_act = words.is(end - 3, keys!("of")) && !words.is(end - 4, SORT_WORDS);
        if let Some(year) = words.year(end - 2).filter(|_| numbers_the_act && !announced) {
            (mention.end, mention.year) = (end, mention.year.or(Some(year)));
            continue;
        }
        let is_aside = inside.clone().any(|at| {
            words.is_lower(at) && !words.is(at, keys!("the or of said and s"))
                || words.is(at, keys!("section now sec"))
        });
        let is_shorter = words.span(&inside).len() < words.span(&mention.run).len() + 6;
        if announced || !is_aside && is_shorter && mention.way != Way::Acronym {
            mention.end = end;
            return short_names(words, inside);
        }
        break;
    }
    Vec::new()
}

/// The names in the words of a definition, such as `for short, "the Act" or "1996 Act"`.
fn short_names(words: &Words, inside: Run) -> Vec<Run> {
    let mut names = Vec::new();
    let starts = |&at: &At| {
        !words.is(at, LEADING_IN)
            && !words.is_mark(at)
            && (!words.is_lower(at) || words.is(at, keys!("said")))
    };
    let ends = |&at: &At| {
        words.is_quote(at) && words.raw(at + 1) != "s"
            || words.is(at, keys!("or for in"))
            || words.is_digits(at) && words.year(at).is_none()
    };
    let mut at = inside.start;
    while let Some(start) = (at..inside.end).find(starts) {
        let end = (start + 1..inside.end).find(ends).unwrap_or(inside.end);
        let name = start..(start..end).rfind(|&at| !words.is_mark(at)).map_or(end, |last| last + 1);
        let mut letters = name.clone().filter(|&at| words.is_letters(at)).peekable();
        let is_abbreviation = letters.peek().is_some()
            && letters.all(|at| words.raw(at).ends_with(char::is_uppercase));
        if words.any(name.clone(), SORT_WORDS) || is_abbreviation && words.span(&name).len() > 2 {
            names.push(name);
        }
        at = end + 1;
    }
    names
}

/// A note on an Act's name that holds its short name, or on a short name that holds the full one.
fn in_footnotes(words: &Words, mentions: &[Mention]) -> Vec<(At, Run)> {
    let mut found = Vec::new();
    let from = |at: At| mentions.partition_point(|mention| mention.run.start < at);
    for note in &words.document.footnotes {
        let Some(anchor) = note.anchor.map(|offset| words.at_offset(offset)) else { continue };
        let run = words.run(&note.span);
        let Some(marked) = from(anchor).checked_sub(1).map(|index| &mentions[index]) else {
            continue;
        };
        if anchor > marked.end + 1 || run.end - run.start > 40 {
            continue;
        }
        let inside = words.past(run.start + 1, keys!("."))..run.end;
        let noted = mentions.get(from(inside.start));
        let noted =
            noted.filter(|noted| noted.run.start < inside.start + 3 && noted.way == Way::Name);
        let size = |mention: &Mention| words.span(&mention.run).len();
        let is_prose = inside
            .clone()
            .any(|at| words.is_lower(at) && words.size(at) > 4 && !words.is(at, LEADING_IN));
        match noted {
            Some(noted) if size(noted) > size(marked) => {
                found.push((noted.run.start, marked.run.clone()))
            }
            _ if marked.is_named() && !is_prose => {
                found.extend(
                    short_names(words, inside).into_iter().map(|name| (marked.run.start, name)),
                );
            }
            _ => {}
        }
    }
    found
}

fn add_abbreviations(words: &Words, acts: &Acts, found: &[(At, Run)], mentions: &mut Vec<Mention>) {
    let is_new = |name: &&Run| {
        !words.any((*name).clone(), SORT_WORDS) && acts.forms(print_of(words, name)).is_empty()
    };
    let new = found.iter().map(|(_, name)| name).filter(is_new).take(16);
    let (starts, prints): (Vec<Key>, Vec<Print>) =
        new.map(|name| (words.key(name.start), print_of(words, name))).unzip();
    if !starts.is_empty() {
        let uses = (0..words.end).filter(|&at| words.is(at, &starts));
        mentions.extend(
            uses.filter_map(|at| mention::acronym(words, at, |print| prints.contains(&print))),
        );
        mention::keep_longest(mentions);
    }
}
