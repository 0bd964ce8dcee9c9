//! Citations that stand in footnotes, apart from the names that they belong to.

use peshkar_document::{Document, Footnote};

use super::reference::{Name, Reference};
use crate::words::{At, Words};

/// How many tokens after its marker a note may stand, where notes are left in the flow of a text.
const PAGE: At = 1200;

fn note_at(document: &Document, offset: usize) -> Option<&Footnote> {
    let notes = &document.footnotes;
    let note = notes.get(notes.partition_point(|note| note.span.end <= offset));
    note.filter(|note| note.span.start <= offset)
}

/// The number of the footnote that a bare citation opens, in a text whose notes stand in its flow.
pub fn note_number(words: &Words, citation: At) -> Option<u32> {
    words
        .number(citation - 1 - At::from(words.is(citation - 1, keys!(". )"))))
        .filter(|&number| number < 1000)
}

/// The name, not far before a bare citation, that bears the number of its note.
fn marked_name(words: &Words, earlier: &[Reference], note: &Reference, reach: At) -> Option<usize> {
    let number = note_number(words, note.run.start)?;
    let marks = |name: &Reference| {
        words.number(words.past_all(name.run.end, keys!(", . ' \" s case ( ["))) == Some(number)
    };
    let near = (0..earlier.len())
        .rev()
        .take(200)
        .take_while(|&index| note.run.start - earlier[index].run.end < reach);
    near.into_iter().find(|&index| earlier[index].citations.is_empty() && marks(&earlier[index]))
}

/// Gives each bare citation in a note to the name that the note marks.
pub fn give_to_names(words: &Words, references: Vec<Reference>) -> Vec<Reference> {
    let mut kept: Vec<Reference> = Vec::with_capacity(references.len());
    for reference in references {
        let owner = match note_at(words.document, words.span(&reference.run).start) {
            _ if !matches!(reference.name, Name::None) => None,
            Some(note) if note.anchor.is_none() => marked_name(words, &kept, &reference, At::MAX),
            Some(note) => note.anchor.and_then(|anchor| {
                let anchor = words.at_offset(anchor);
                let index =
                    kept.partition_point(|other| other.run.start < anchor).checked_sub(1)?;
                (words.past_all(kept[index].run.end, keys!(", . ' \" s case ) ; ( supra"))
                    >= anchor)
                    .then_some(index)
            }),
            None => marked_name(words, &kept, &reference, PAGE),
        };
        match owner.filter(|&index| {
            reference.citations.iter().all(|citation| kept[index].admits(citation))
        }) {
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

/// The sentences that cite a case. A mention in a footnote counts where the note's marker stands.
pub fn citing_sentences(document: &Document, mentions: &[usize]) -> Vec<usize> {
    let sentence = |&mention: &usize| {
        let offset = document.entities[mention].span.start;
        match note_at(document, offset) {
            Some(note) => document
                .sentence_at(document.text[..note.anchor?].trim_end().len().saturating_sub(1)),
            None => document.sentence_at(offset),
        }
    };
    let mut sentences: Vec<_> = mentions.iter().filter_map(sentence).collect();
    sentences.sort_unstable();
    sentences.dedup();
    sentences
}
