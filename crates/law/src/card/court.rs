//! The court, under its standard name, and its neutral citation of the judgment.

use peshkar_text::{Key, key, section};

use super::head::Head;
use super::lines::{Class, Labelled, Region};
use super::table::TABLE;
use super::{Answer, named, report};
use crate::casing::title_case;
use crate::courts::{self, COURTS};
use crate::table::rows;
use crate::words::{At, Run, Words, only};

const FORUMS: &[Key] = keys!(section(TABLE, "forums"));
/// How many tokens from the start a sign of the court may stand.
const TOP: At = 200;
/// How many tokens apart the phrases of a house style may stand.
const CLOSE: At = 32;

pub fn find(
    words: &Words,
    head: &Head,
    title: &[Labelled],
    neutral: Option<&Answer>,
) -> Option<Answer> {
    let by_code = || {
        let neutral = neutral?;
        let name = courts::of_code(words.raw(words.past(neutral.run.start + 1, keys!(": /"))))?;
        Some(Answer { value: name.into(), run: neutral.run.clone() })
    };
    let headings = || {
        let runs = title.chunk_by(|a, b| a.label == b.label);
        runs.filter(|lines| lines[0].label.region() == Region::Court)
    };
    // A website's "Delhi District Court" says less than the court's own heading.
    let is_full = |lines: &[Labelled]| lines.iter().any(|line| line.phrase.class == Class::Office);
    let standard = |lines: &[Labelled]| {
        let mut tokens = lines.iter().flat_map(|line| line.phrase.run.clone());
        tokens.find_map(|at| listed(words, at))
    };
    let unheaded = || {
        let lines = title.iter().take_while(|line| !matches!(line.label.region(), Region::Body));
        let lines = lines
            .filter(|line| line.label.region() == Region::Other && line.phrase.run.start < TOP);
        lines
            .filter(|line| !head.in_caption(line.phrase.run.start))
            .find_map(|line| standard(std::slice::from_ref(line)))
    };
    headings()
        .find_map(|lines| {
            standard(lines).or_else(|| printed(words, lines).filter(|_| is_full(lines)))
        })
        .or_else(|| letter_spaced(words, head))
        .or_else(|| headings().find_map(|lines| by_letters(words, extent(lines))))
        .or_else(by_code)
        .or_else(|| by_registry_number(words, head))
        .or_else(|| headings().find_map(|lines| printed(words, lines)))
        .or_else(|| by_reports(words, head))
        .or_else(|| by_house_style(words, head))
        .or_else(unheaded)
        .or_else(|| in_front_matter(words))
}

fn extent(lines: &[Labelled]) -> Run {
    lines[0].phrase.run.start..lines[lines.len() - 1].phrase.run.end
}

/// The court that some words name.
pub fn named_by(words: &Words, run: &Run) -> String {
    let standard = run.clone().find_map(|at| listed(words, at));
    standard.map_or_else(|| title_case(&words.written(run)), |court| court.value)
}

/// "I N T H E H I G H C O U R T O F K E R A L A".
fn letter_spaced(words: &Words, head: &Head) -> Option<Answer> {
    let opens =
        |&at: &At| words.reads(at, keys!("h i g h")) || words.reads(at, keys!("s u p r e m e"));
    let start = (0..head.run.end.min(TOP)).find(opens)?;
    let run = start..(start..start + 80).find(|&at| words.size(at) > 2).unwrap_or(start + 80);
    by_letters(words, run)
}

/// A heading whose spaces are lost or out of place.
fn by_letters(words: &Words, run: Run) -> Option<Answer> {
    let letters: String = run.clone().map(|at| words.raw(at).to_ascii_lowercase()).collect();
    let court = COURTS.iter().find(|court| match court.is_high() {
        true => {
            letters.contains("highcourt")
                && court.spelling.split(' ').any(|place| letters.contains(place))
        }
        false => letters.starts_with(&court.spelling.replace(' ', "")),
    })?;
    Some(Answer { value: court.name.into(), run })
}

/// The court's code in the case's registry number, as in "APHC010583722024".
fn by_registry_number(words: &Words, head: &Head) -> Option<Answer> {
    let is_number =
        |&at: &At| words.is_upper(at) && words.size(at + 1) == 12 && words.touches(at + 1);
    let at = (0..head.reach.min(TOP)).find(is_number)?;
    Some(Answer { value: courts::of_code(words.raw(at))?.into(), run: at..at + 2 })
}

fn listed(words: &Words, at: At) -> Option<Answer> {
    if !words.is(at, FORUMS) {
        return None;
    }
    if words.is(at - 1, keys!("high")) {
        return high_court(words, at);
    }
    COURTS.iter().filter(|court| !court.is_high()).find_map(|court| {
        let position = court.words.iter().position(|&word| word == words.key(at))?;
        let mut start = at;
        for &word in court.words[..position].iter().rev() {
            start = Some(words.word_before(start)).filter(|&at| words.key(at) == word)?;
        }
        let rest = &court.words[position + 1..];
        words
            .reads(at + 1, rest)
            .then(|| Answer { value: court.name.into(), run: start..at + 1 + rest.len() as At })
    })
}

fn high_court(words: &Words, at: At) -> Option<Answer> {
    let place = |at: At| COURTS.iter().find(|court| court.is_high() && words.is(at, &court.words));
    let after = (at + 1..at + 10)
        .take_while(|&at| !words.is_digits(at))
        .find(|&at| place(at).is_some())
        .unwrap_or(at);
    let before = at - 2 - At::from(words.is(at - 2, keys!("pradesh")));
    let is_pair = words.is(before - 1, keys!("and & -")) && place(before - 2).is_some();
    let before = if is_pair { before - 2 } else { before };
    let (court, run) = match (place(before), place(after)) {
        (Some(court), _) if !words.opens_line(at - 1) => (court, before..at + 1),
        (_, Some(court)) => (court, at - 1..words.past(after + 1, keys!("pradesh"))),
        _ => return None,
    };
    Some(Answer { value: court.name.into(), run })
}

/// A court that the table lacks, as it is printed, without "In the".
fn printed(words: &Words, lines: &[Labelled]) -> Option<Answer> {
    let run = extent(lines);
    let start = run
        .clone()
        .find(|&at| !words.is_mark(at) && !words.is(at, keys!("in before the hon ble")))?;
    let run: Run = named::closed(words, start..run.end);
    let telling = run.clone().filter(|&at| {
        words.size(at) > 1
            && words.is_letters(at)
            && !words.is(at, keys!("court high of the at judicature"))
    });
    let is_forum = |line: &Labelled| {
        line.phrase.classes & (Class::Forum.bit() | Class::Office.bit()) != 0
            || words.any(line.phrase.run.clone(), FORUMS)
    };
    let least = if words.any(run.clone(), keys!("high")) { 1 } else { 2 };
    (telling.count() >= least
        && !words.is(run.end - 1, keys!("of"))
        && lines.iter().any(is_forum)
        && !words.any(run.clone(), keys!("supreme")))
    .then(|| Answer { value: title_case(&words.written(&run)), run })
}

/// "Equivalent citations: [1988]71STC401(AP)".
fn by_reports(words: &Words, head: &Head) -> Option<Answer> {
    let line = (0..head.reach.min(TOP)).find_map(|at| report::list_after(words, at))?;
    let named = line
        .clone()
        .filter(|&at| words.is_upper(at) || words.is_opening(at - 1))
        .filter_map(|at| {
            let code = match () {
                _ if words.reads(at, keys!("p & h")) => "PH",
                _ if words.reads(at - 2, keys!("air")) && words.is(at, keys!("supreme"))
                    || words.is(at, keys!("scc scr")) =>
                {
                    "SC"
                }
                _ if words.is_opening(at - 1) || words.is(at - 2, keys!("air")) => words.raw(at),
                _ => return None,
            };
            courts::of_code(code)
        });
    only(named).map(|name| Answer { value: name.into(), run: line })
}

/// A scraper's `court: "Allahabad High Court"`.
fn in_front_matter(words: &Words) -> Option<Answer> {
    let field = (0..60).find(|&at| words.reads(at, keys!("court :")) && words.opens_line(at))?;
    (field + 2..words.line(field, 12).end).find_map(|at| listed(words, at))
}

fn by_house_style(words: &Words, head: &Head) -> Option<Answer> {
    rows(include_str!("../../data/house-styles.txt")).find_map(|mut cells| {
        let court = courts::of_code(cells.next()?)?;
        let mut found: Option<Run> = None;
        for phrase in cells {
            let phrase: Vec<Key> = phrase.split(' ').map(key).collect();
            let mut places =
                found.as_ref().map_or(0..head.run.end.min(TOP), |run| run.end..run.end + CLOSE);
            let at = places.find(|&at| words.reads(at, &phrase) && words.is_capital(at))?;
            found = Some(found.map_or(at, |run| run.start)..at + phrase.len() as At);
        }
        Some(Answer { value: court.into(), run: found? })
    })
}
