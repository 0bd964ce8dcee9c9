//! Finds every run of words that could be a name, whoever's it may be.

use peshkar_text::terms::VERSUS;
use peshkar_text::{Gap, Key, keys};
use rustc_hash::FxHashSet;

use crate::cues::{ALIAS, BODIES, KIN, ROLES};
use crate::lexicon::{self, Usage};
use crate::words::{Run, Tag, Words};

/// Capitalised words beside a name that are never part of it.
const NEVER: &[Key] = keys!(
    "the and of hon ble honourable justice lord judge advocate adv counsel learned sr senior \
     pw dw cw rw aw no nos ors anr others another aged age years through versus vs jj cj cji \
     jm am dy asst asstt addl assoc aadhar adhar headnote headnotes"
);

/// One mention of a name.
#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub(crate) run: Run,
    /// Its words, without initials.
    pub(crate) parts: Vec<Key>,
    pub(crate) tag: Tag,
}

/// The mentions, in order and apart.
pub(crate) fn find(words: &Words) -> Vec<Name> {
    let mut suspects: Vec<bool> = (0..words.len()).map(|at| is_suspect(words, at)).collect();
    // An ordinary word that is a name once ("Rose") may be one wherever it has a capital.
    let borne = (0..words.len()).filter(|&at| suspects[at] && words.is_capitalised(at));
    let mut borne: FxHashSet<Key> = borne.map(|at| words.key(at)).collect();
    let is_telling = |key: &&Key| lexicon::usage(**key) != Usage::Ordinary;
    borne.extend(words.to_mask.iter().flatten().filter(is_telling));
    for (at, suspect) in suspects.iter_mut().enumerate() {
        let may_be_name = || words.is_capitalised(at) || words.usage(at) != Usage::Ordinary;
        *suspect |= borne.contains(&words.key(at)) && can_be_part(words, at) && may_be_name();
    }

    let (mut names, mut at) = (Vec::<Name>::new(), 0);
    while let Some(first) = (at..words.len()).find(|&at| suspects[at]) {
        let floor = names.last().map_or(0, |last| last.run.end);
        let run = start_of(words, first, floor)..end_of(words, first, &suspects);
        let parts = run.clone().filter(|&at| suspects[at]).map(|at| words.key(at)).collect();
        at = run.end;
        names.push(Name { run, parts, tag: words.tags[first] });
    }
    names
}

fn can_be_part(words: &Words, at: usize) -> bool {
    words.is_alphabetic(at)
        && words.spelling(at).len() > 1
        && !words.is_honorific(at)
        && ![NEVER, ALIAS, ROLES, KIN].iter().any(|list| words.is(at, list))
}

fn is_suspect(words: &Words, at: usize) -> bool {
    let (usage, tag) = (words.usage(at), words.tags[at]);
    let is_person = matches!(tag, Tag::Private(_) | Tag::Official);
    let could_be = match usage {
        _ if !words.is_capitalised(at) => usage == Usage::Name && words.spelling(at).len() > 3,
        Usage::Name => true,
        Usage::Rare => is_person || !words.is_also_small(at) || words.announces_name(at),
        Usage::Ordinary => {
            let is_party = words.is_in_title(at) && tag != Tag::Official;
            (is_person && (!is_party || is_named_person(words, at)) || words.announces_name(at))
                && !words.is_also_small(at)
                && !words.is(at, BODIES)
        }
    };
    // The rest of a word that a line's end has broken is no word of its own.
    let is_tail = || !words.is_capitalised(at) && words.is(at.wrapping_sub(1), keys!("-"));
    could_be && can_be_part(words, at) && !is_tail()
}

/// A party may be an office that no word betrays. Its ordinary words are a name only beside a person's, or
/// before a person's particulars.
fn is_named_person(words: &Words, at: usize) -> bool {
    let is_same =
        |&other: &usize| words.tags[other] == words.tags[at] && words.is_alphabetic(other);
    let first = (0..=at).rev().take(4).take_while(is_same).last().unwrap_or(at);
    let last = (at..words.len()).take(4).take_while(is_same).last().unwrap_or(at);
    let run = first..last + 1;
    words.shows_person(&run) || run.clone().any(|at| words.usage(at) == Usage::Name)
}

/// Takes in the initials before a name's first word.
fn start_of(words: &Words, first: usize, floor: usize) -> usize {
    let mut start = first;
    loop {
        let initial =
            start.wrapping_sub(1 + usize::from(words.is(start.wrapping_sub(1), keys!("."))));
        let is_own = (floor..start).contains(&initial)
            && words.is_initial(initial)
            && words.segments.gap(start) < Gap::Blank
            // The last letter of "S/O", "M/S" or "Ext. P", and the "V." of a case, are no initials.
            && !words.is(initial.wrapping_sub(1), keys!("/ ' -"))
            && !(words.is(initial, VERSUS) && words.tags[initial] == Tag::CitedCase)
            && !(initial + 1 == start && words.is(initial, keys!("a i")) && words.tags[initial] == Tag::None);
        if !is_own {
            return start;
        }
        start = initial;
    }
}

/// Goes on over more words, initials and aliases, as far as one name runs.
fn end_of(words: &Words, first: usize, suspects: &[bool]) -> usize {
    let (tag, mut end) = (words.tags[first], first + 1);
    for (at, &is_suspect) in suspects.iter().enumerate().skip(first + 1) {
        let gap = words.segments.gap(at);
        let is_same = words.tags[at] == tag;
        let is_inside = is_same && matches!(tag, Tag::Private(_) | Tag::Official);
        let new_line = gap >= Gap::Wide && words.is_in_title(at) || gap == Gap::Blank;
        let is_joint = words.is(at, ALIAS)
            || words.is(at, keys!("- '")) && gap == Gap::None
            || words.is(at, keys!(".")) && (is_inside || words.is_initial(at - 1));
        let is_broken_off = words.is(at - 1, keys!("-")) && gap == Gap::Line && at == end + 1;
        let tags_agree = is_same || tag == Tag::None || words.tags[at] == Tag::None;
        if new_line && !is_inside || words.is_kinship(at) {
            break;
        } else if is_suspect && (tags_agree || words.is(at - 1, ALIAS))
            || is_inside && words.is_initial(at)
            || is_broken_off && words.is_alphabetic(at)
        {
            end = at + 1;
        } else if !is_joint && (!words.is_initial(at) || words.is(at, keys!("j v"))) {
            break;
        }
    }
    end
}
