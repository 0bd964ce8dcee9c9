//! The judges, from the coram, the signatures, the author's line and a website's list.

use peshkar_text::key;

use super::Answer;
use super::head::Head;
use super::lines::{Class, Labelled, Region};
use super::named::Named;
use crate::names::{self, Likeness, PersonName};
use crate::table::words_of;
use crate::words::{At, Words};

/// How sure the model must be of a judge.
const LIKELY: f32 = 0.5;
/// Two names this alike, as a share of their letters, are one judge misprinted.
const MISPRINT: f64 = 0.8;
/// The largest bench that has sat had thirteen judges. A list far longer than that is none.
const LARGEST: usize = 40;

/// How many tokens may stand between a dotted line and the name under it.
const UNDER_RULE: At = 18;
/// How many tokens an opinion's heading may have.
const OPINION_HEADING: At = 60;

/// Where a name stands, from the most trusted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Coram,
    Signature,
    Author,
    Website,
}

struct Judge<'a> {
    answer: &'a Answer,
    name: PersonName,
    source: Source,
}

pub fn find(
    words: &Words,
    head: &Head,
    title: &[Labelled],
    names: &[Named],
    signatures: &[Named],
    court: Option<&Answer>,
) -> Vec<Answer> {
    let in_title =
        names.iter().filter(is_judge).map(|name| (source(words, head, title, name), name));
    let ruled = ruled(words, signatures).len();
    // Beside two ruled signatures, another name is the last that the order mentions.
    let signed = signatures
        .iter()
        .filter(is_judge)
        .filter(|name| ruled < 2 || is_ruled(words, &name.answer));
    let signed = signed.map(|name| (Source::Signature, name));
    let authors = authors(words);
    let written = authors.iter().map(|name| (Source::Author, name));
    let mut found: Vec<_> = in_title.chain(signed).chain(written).collect();
    found.sort_by_key(|&(source, _)| source);
    let court = court.map(|court| court.value.as_str());

    // A coram may give the Chief Justice no name.
    let has_chief = title.iter().any(|line| {
        line.label.region() == Region::Coram && words.any(line.phrase.run.clone(), keys!("chief"))
    });
    let mut bench: Vec<Judge> = Vec::new();
    for (source, named) in found {
        let name = PersonName::new(&named.answer.value);
        let count = |source| bench.iter().filter(|judge| judge.source == source).count();
        let (has_coram, run) = (count(Source::Coram) > 0, &named.answer.run);
        let is_set_apart = words
            .any(words.line(run.start, 6).start.max(run.start - 4)..run.start, keys!("( ["))
            || words.is_upper(run.end - 1);
        let may_join = match source {
            Source::Coram => true,
            Source::Signature => {
                !has_coram || is_set_apart && (count(Source::Coram) < 2 || has_chief)
            }
            Source::Author => !has_coram && ruled < 2,
            Source::Website => !has_coram && count(Source::Signature) < 2,
        };
        let may_join = may_join && bench.len() < LARGEST && name.words().next().is_some();
        let mut alike = bench.iter_mut().filter(|judge| is_one(&judge.name, &name));
        match (alike.next(), alike.next()) {
            (None, _) if may_join => bench.push(Judge { answer: &named.answer, name, source }),
            (Some(judge), None) if is_fuller(&name, &judge.name) => {
                (judge.answer, judge.name) = (&named.answer, name)
            }
            _ => {}
        }
    }
    // Signatures are in order of seniority; failing a full set, the author comes first.
    if bench.iter().all(|judge| judge.source != Source::Coram) {
        bench.sort_by_key(|judge| judge.source == Source::Signature);
    }
    let mut judges: Vec<Answer> = Vec::new();
    for Judge { answer, .. } in bench {
        let value = names::judge(&answer.value, court);
        if judges.iter().all(|judge| judge.value != value) {
            judges.push(Answer { value, run: answer.run.clone() });
        }
    }
    judges
}

/// Those who write or join an opinion, where it opens with their names.
fn authors(words: &Words) -> Vec<Named> {
    let opinions = words.document.opinions.iter().take(LARGEST);
    let named = opinions.flat_map(|opinion| {
        let start = words.at_offset(opinion.span.start);
        let opening = words.span(&(start..start + OPINION_HEADING));
        opinion.author.iter().chain(&opinion.joined_by).filter_map(move |name| {
            let offset = opening.start + words.document.slice(&opening).find(name.as_str())?;
            let answer =
                Answer { value: name.clone(), run: words.run(&(offset..offset + name.len())) };
            Some(Named { answer, region: Region::Coram, line: 0, sureness: 1.0 })
        })
    });
    named.collect()
}

/// The signatures under a ruled line, beside which the Supreme Court writes the date.
pub fn ruled<'a>(words: &Words, signatures: &'a [Named]) -> Vec<&'a Answer> {
    let names = signatures.iter().filter(is_judge).map(|name| &name.answer);
    names.filter(|name| is_ruled(words, name)).collect()
}

fn is_ruled(words: &Words, name: &Answer) -> bool {
    let mut before = name.run.start - UNDER_RULE..name.run.start;
    before.any(|at| words.is(at, keys!("..")) || words.reads(at, keys!(". . .")))
}

fn is_judge(name: &&Named) -> bool {
    let is_numeral =
        |word: &str| word.len() > 2 && word.bytes().all(|letter| b"IVXL".contains(&letter));
    let is_foreign = |word: &str| {
        is_numeral(word)
            || word.eq_ignore_ascii_case("at")
            || word.starts_with(char::is_numeric)
            || word.len() > 2
                && matches!(Class::of(key(word)), Class::Forum | Class::Case | Class::Prose)
    };
    name.region == Region::Coram
        && name.sureness >= LIKELY
        && !words_of(&name.answer.value).any(is_foreign)
}

fn source(words: &Words, head: &Head, title: &[Labelled], name: &Named) -> Source {
    let list =
        title[..name.line].iter().rev().take_while(|line| line.label.region() == Region::Coram);
    let label = list
        .map(|line| &line.phrase)
        .find(|phrase| matches!(phrase.class, Class::Bench | Class::Judicial));
    let label = label.map_or(-1, |phrase| phrase.run.start);
    let mut after_title =
        title[..name.line].iter().rev().take_while(|line| line.phrase.run.start >= head.lines_end);
    match words.raw(label) {
        // An order may be so short that the title's passage takes in its end.
        _ if after_title.any(|line| line.label.region() == Region::Body) => Source::Signature,
        "Author" | "Bench" if !head.captions.is_empty() => Source::Website,
        _ if words.is(label, keys!("per")) => Source::Author,
        _ if label < 0 && name.answer.run.start >= head.lines_end => Source::Author,
        _ => Source::Coram,
    }
}

fn is_one(a: &PersonName, b: &PersonName) -> bool {
    let letters = |name: &PersonName| name.words().collect::<String>();
    a.likeness(b) != Likeness::Different
        || a.words().count() > 1
            && strsim::normalized_levenshtein(&letters(a), &letters(b)) >= MISPRINT
}

/// A name with several more words has taken in the one beside it.
fn is_fuller(new: &PersonName, known: &PersonName) -> bool {
    let (size, known_size) = (new.words().count(), known.words().count());
    new.fullness() > known.fullness()
        && (new.likeness(known) == Likeness::Same
            || known_size == 1 && size <= 3
            || size <= known_size + 1)
}
