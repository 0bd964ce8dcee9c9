//! Finds where people live: under a party's name in the cause title, and after a lead-in anywhere.

use peshkar_text::terms::VERSUS;
use peshkar_text::{Gap, Key, keys};

use crate::cues::{KIN, ROLES};
use crate::names::Name;
use crate::secret::{Category, Secret};
use crate::words::{Run, Tag, Words};

/// The words in small letters that an address may hold.
const INSIDE: &[Key] = keys!(include_str!("../data/address.txt"));
const DWELLINGS: &[Key] = keys!("house flat door quarter quarters qtr jhuggi h d");
const PARTICULARS: &[Key] = keys!("aged age about years year yrs major both all are is by");
const AFTER_PARTY: &[Key] = keys!(
    "through thr rep represented advocate advocates adv advs counsel coram opposite opp between \
     judgment order on lr lrs dead .."
);
/// No address runs to more tokens than this.
const LONGEST: usize = 70;

/// `people` are the names that are masked, in order.
pub(crate) fn find(words: &Words, people: &[Name]) -> Vec<Secret> {
    let led = (0..words.len()).filter_map(|at| start_after_lead_in(words, at));
    let mut runs: Vec<Run> = led.map(|start| start..end_in_prose(words, start)).collect();
    for (index, name) in people.iter().enumerate() {
        let is_party =
            matches!(name.tag, Tag::Private(Category::Petitioner | Category::Respondent));
        if is_party && words.is_in_title(name.run.start) {
            let start = after_particulars(words, name.run.end, &people[index + 1..]);
            runs.push(start..end_in_title(words, start));
        }
    }
    let trimmed = runs.into_iter().filter_map(|run| trimmed(words, run));
    trimmed.map(|run| words.secret(&run, Category::Address)).collect()
}

fn start_after_lead_in(words: &Words, at: usize) -> Option<usize> {
    let is_living = words.is(at, keys!("residing resides resided residence address"));
    if is_living && words.is(at + 1, keys!("at in :"))
        || words.is(at, keys!("resident residents")) && words.is(at + 1, keys!("of at"))
    {
        Some(at + 2)
    } else if words.is(at, keys!("r")) && words.is(at + 1, keys!("/")) {
        words.is(at + 2, keys!("o at a")).then_some(at + 3)
    } else if words.is(at, DWELLINGS) && !words.is(at.wrapping_sub(1), keys!(".")) {
        let next = at + 1 + usize::from(words.is(at + 1, keys!(".")));
        (words.is(next, keys!("no number")) && words.tags[at] != Tag::Formal).then_some(at)
    } else {
        None
    }
}

fn end_in_prose(words: &Words, start: usize) -> usize {
    if start < words.len() && words.is_in_title(start) {
        return end_in_title(words, start);
    }
    let sentences = &words.segments.sentences;
    let sentence = sentences.get(sentences.partition_point(|sentence| sentence.end <= start));
    let limit = sentence.map_or(start, |sentence| sentence.end.min(start + LONGEST));
    let is_out = |&at: &usize| {
        let is_glued = words.segments.gap(at) == Gap::None && words.is_number(at - 1);
        words.is_alphabetic(at) && !words.is_capitalised(at) && !words.is(at, INSIDE) && !is_glued
            || words.is(at, keys!("; ( ) \""))
            || words.is(at, keys!("and")) && !words.is(at + 1, INSIDE)
            || words.is_honorific(at)
            || words.is(at, ROLES)
    };
    (start..limit).find(is_out).unwrap_or(limit)
}

/// Passes over a party's age and kin, which are masked as people or not at all.
fn after_particulars(words: &Words, mut at: usize, later: &[Name]) -> usize {
    let mut later = later.iter().peekable();
    while at < words.len() {
        while later.next_if(|name| name.run.start < at).is_some() {}
        let is_age =
            words.is_number(at) && (words.is(at + 1, PARTICULARS) || words.is(at - 1, PARTICULARS));
        let is_mark =
            !words.is_alphabetic(at) && !words.is_number(at) && !words.is(at, AFTER_PARTY);
        let is_tail =
            words.is(at, keys!("and ors anr others another etc")) && !words.starts_line(at);
        if let Some(kin) = later.next_if(|it| it.run.start == at && words.shows_person(&it.run)) {
            at = kin.run.end;
        } else if words.is_kinship(at) {
            at += if words.is(at, KIN) { 2 } else { 3 };
        } else if is_age
            || is_mark
            || is_tail
            || words.is(at, PARTICULARS)
            || words.is_honorific(at)
        {
            at += 1;
        } else {
            return start_after_lead_in(words, at).unwrap_or(at);
        }
    }
    at
}

/// A party's lines run up to the next party, the name of its side, or its counsel.
fn end_in_title(words: &Words, start: usize) -> usize {
    let limit = words.len().min(start + LONGEST);
    let is_out = |&at: &usize| {
        let starts_entity = at == 0 || words.tags[at] != words.tags[at - 1];
        let is_other = matches!(
            words.tags[at],
            Tag::Private(Category::Petitioner | Category::Respondent) | Tag::Official | Tag::Formal
        );
        let is_serial = words.is_number(at)
            && words.spelling(at).len() <= 2
            && (words.is(at + 1, keys!(". )")) || words.segments.gap(at + 1) >= Gap::Wide);
        let is_alone = words.is(at, keys!("and")) && words.ends_line(at);
        !words.is_in_title(at)
            || starts_entity && is_other
            || words.starts_line(at) && (is_serial || is_alone)
            || words.is(at, VERSUS) && (words.spelling(at) != "V" || words.is(at + 1, keys!("/")))
            || words.is(at, ROLES)
            || words.is(at, AFTER_PARTY) && !words.is(at, INSIDE)
            || words.is(at + 1, keys!("party parties appeal petition application"))
    };
    (start..limit).find(is_out).unwrap_or(limit)
}

/// From the first word or number to the last that is capitalised or a number.
fn trimmed(words: &Words, run: Run) -> Option<Run> {
    let is_solid = |&at: &usize| {
        words.is_number(at) || words.is_capitalised(at) && !words.is(at, keys!("by the and for"))
    };
    let start = run.clone().find(|&at| words.is_alphabetic(at) || words.is_number(at))?;
    Some(start..(start..run.end).rfind(is_solid)? + 1)
}
