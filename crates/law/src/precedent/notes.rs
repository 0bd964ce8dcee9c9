//! Citations that stand in footnotes, apart from the names that they belong to.

use peshkar_document::{Document, Footnote, Precedent};
use rustc_hash::FxHashSet;

use super::reference::{Name, Reference};
use super::{name, short_name};
use crate::words::{At, Run, Words};

/// How many tokens after its marker a note may stand, where notes are left in the flow of a text.
pub const PAGE: At = 1200;

fn note_at(document: &Document, offset: usize) -> Option<&Footnote> {
    let notes = &document.footnotes;
    let note = notes.get(notes.partition_point(|note| note.span.end <= offset));
    note.filter(|note| note.span.start <= offset)
}

/// The number of the footnote that a bare citation opens, in a text whose notes stand in its flow.
pub fn note_number(words: &Words, citation: At) -> Option<u32> {
    let opening = citation - At::from(words.mark(citation - 1) == b'[');
    let number = opening - 1 - At::from(words.is(opening - 1, keys!(". )")));
    words.number(number).filter(|&number| number < 1000)
}

/// Whether a mention is only the citation of a footnote that stands in the flow of a text.
pub fn is_stray_note(words: &Words, mention: &Run) -> bool {
    let is_citation = mention.clone().take(6).any(|at| words.is_digits(at))
        && !words.any(mention.clone(), name::VERSUS)
        && words.is_digits(words.word_before(mention.end));
    let start = mention.start - At::from(words.is_opening(mention.start - 1));
    let first = words.past(start, keys!("("));
    let is_numbered =
        note_number(words, start).is_some() || words.size(first) == 1 && words.is_digits(first);
    is_citation && is_numbered && !words.is(words.word_before(start - 3), keys!("in"))
}

/// Whether a note's marker stands here, left in the text as a number stuck to a word.
pub fn is_glued_marker(words: &Words, at: At) -> bool {
    words.is_digits(at)
        && words.size(at) <= 3
        && words.touches(at)
        && words.size(at - 1) > 1
        && words.is_letters(at - 1)
}

/// The first token after a name that is no part of it, nor of an aside such as "(3-Judge Bench)".
fn past_name(words: &Words, name: &Reference) -> At {
    let trailing = keys!(", . ' \" s case ) ] ; supra");
    let end = words.past_all(name.run.end, trailing);
    let aside =
        words.past_bracket(end, 10).filter(|&after| after > end + 3 || !words.is_digits(end + 1));
    words.past_all(aside.unwrap_or(end), trailing)
}

/// The number of the note that marks a name, in the flow of a text.
fn marker(words: &Words, name: &Reference) -> Option<u32> {
    let at = words.past(past_name(words, name), keys!("( ["));
    // A scan reads "(1)" as "(l)".
    let is_one = words.is(at, keys!("l i")) && words.is_opening(at - 1) && words.is_closing(at + 1);
    let number = words.number(at).or(is_one.then_some(1));
    number.filter(|_| words.size(at) <= 3 && name.citations.is_empty())
}

/// The name, not far before a bare citation, that bears the number of its note.
fn marked_name(words: &Words, earlier: &[Reference], note: &Reference, reach: At) -> Option<usize> {
    let number = note_number(words, note.run.start)?;
    let near = (0..earlier.len()).rev().take(200);
    let mut near = near.take_while(|&index| note.run.start - earlier[index].run.end < reach);
    near.find(|&index| marker(words, &earlier[index]) == Some(number))
}

/// The name that stands before a note's anchor. One that no parser found is added to `earlier`.
fn anchored_name(words: &Words, earlier: &mut Vec<Reference>, anchor: At) -> Option<usize> {
    let place = earlier.partition_point(|other| other.run.start < anchor);
    let before = place.checked_sub(1).map(|index| &earlier[index]);
    if before.is_some_and(|name| words.past(past_name(words, name), keys!("(")) >= anchor) {
        return Some(place - 1);
    }
    let floor = before.map_or(words.title, |name| name.run.end);
    let run = short_name::announced_before(words, anchor, floor)?;
    earlier.insert(place, Reference::new(run.clone(), Name::Short(name::party(words, &run)), true));
    Some(place)
}

/// The names that a row of notes belongs to, where a copy has lost the notes' numbers. They pair off
/// only if the page has just as many marked names, numbered one after another.
fn names_in_order(words: &Words, earlier: &[Reference], notes: &[Reference]) -> Vec<usize> {
    let is_bare = |note: &Reference| {
        matches!(note.name, Name::None) && note_number(words, note.run.start).is_none()
    };
    let adjoins = |pair: &&[Reference]| {
        matches!(pair[1].name, Name::None) && words.past_marks(pair[0].run.end) >= pair[1].run.start
    };
    let Some(first) = notes.first().filter(|first| {
        is_bare(first) && !words.is(words.word_before(first.run.start), keys!("in see reported"))
    }) else {
        return Vec::new();
    };
    let count = 1 + notes.windows(2).take(32).take_while(adjoins).count();
    let is_on_page = |&index: &usize| {
        let name = &earlier[index];
        first.run.start - name.run.end < PAGE
            && !matches!(name.name, Name::None)
            && name.notes.is_empty()
    };
    let page = (0..earlier.len()).rev().take(200).take_while(is_on_page);
    let marked: Vec<_> =
        page.filter_map(|index| Some((index, marker(words, &earlier[index])?))).collect();
    let is_in_order =
        marked.len() == count && marked.windows(2).all(|pair| pair[0].1 == pair[1].1 + 1);
    marked.into_iter().rev().map(|(index, _)| index).filter(|_| is_in_order).collect()
}

/// Gives each bare citation in a note to the name that the note marks.
pub fn give_to_names(words: &Words, references: Vec<Reference>) -> Vec<Reference> {
    let mut kept: Vec<Reference> = Vec::with_capacity(references.len());
    let mut in_order = Vec::new().into_iter();
    let mut references = references.into_iter();
    while references.len() > 0 {
        if in_order.len() == 0 {
            in_order = names_in_order(words, &kept, references.as_slice()).into_iter();
        }
        let Some(reference) = references.next() else { break };
        let owner = match note_at(words.document, words.span(&reference.run).start) {
            _ if !matches!(reference.name, Name::None) => None,
            Some(Footnote { anchor: Some(anchor), .. }) => {
                anchored_name(words, &mut kept, words.at_offset(*anchor))
            }
            Some(_) => marked_name(words, &kept, &reference, At::MAX),
            None => in_order.next().or_else(|| marked_name(words, &kept, &reference, PAGE)),
        };
        match owner.filter(|&index| reference.citations.iter().all(|cite| kept[index].admits(cite)))
        {
            Some(index) => {
                let owner = &mut kept[index];
                owner.citations.extend(reference.citations);
                owner.notes.push(reference.run);
                owner.certain = true;
            }
            None => kept.push(reference),
        }
    }
    kept
}

/// For an offset in a footnote, the last byte of the words that the note marks.
pub fn anchor_of(document: &Document, offset: usize) -> Option<usize> {
    Some(document.text[..note_at(document, offset)?.anchor?].trim_end().len().saturating_sub(1))
}

/// The sentences that cite a case. A mention in a footnote counts where the note's marker stands.
fn citing_sentences(document: &Document, mentions: &[usize]) -> Vec<usize> {
    let sentence = |&mention: &usize| {
        let offset = document.entities[mention].span.start;
        let is_in_note = note_at(document, offset).is_some();
        document.sentence_at(if is_in_note { anchor_of(document, offset)? } else { offset })
    };
    let mut sentences: Vec<_> = mentions.iter().filter_map(sentence).collect();
    sentences.sort_unstable();
    sentences.dedup();
    sentences
}

/// A precedent with the sentences, paragraphs and roles of its mentions.
pub fn with_places(document: &Document, precedent: Precedent) -> Precedent {
    let sentences = citing_sentences(document, &precedent.mentions);
    let citing = || sentences.iter().map(|&index| &document.sentences[index]);
    let paragraphs = distinct(citing().filter_map(|sentence| sentence.paragraph.as_deref()));
    let roles = distinct(citing().map(|sentence| sentence.role.as_str()));
    Precedent { paragraphs, roles, sentences, ..precedent }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    names.filter(|name| !name.is_empty() && seen.insert(*name)).map(String::from).collect()
}
