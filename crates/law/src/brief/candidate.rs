//! Which sentences may stand in a brief, and how much each is worth there.

use std::sync::LazyLock;

use peshkar_document::Sentence;
use peshkar_document::labels::Part;
use peshkar_text::{Key, key};

use super::opening;
use crate::cues::{Cue, Cues};
use crate::quotations::Quotations;
use crate::salience::Sheet;
use crate::table::rows;
use crate::words::{At, Run, Words};

/// A sentence with fewer words than this says nothing by itself.
const FEWEST_WORDS: usize = 6;
/// One with more than this says something besides its stock phrase or its lead into a quotation.
pub const FULL: usize = 35;
/// The share of numbers among a sentence's words past which it is a table.
const TABULAR: f32 = 0.45;

const RELIEF: &[Key] = keys!(
    "aside quashed quash acquitted acquit convicted sentenced restored remanded remitted modified
     reduced enhanced direct directed entitled released"
);

static FORMULAS: LazyLock<Vec<Vec<Key>>> = LazyLock::new(|| {
    let phrases = rows(include_str!("../../data/formulas.txt")).flatten();
    phrases.map(|phrase| phrase.split(' ').map(key).collect()).collect()
});

/// The word of each stock phrase by which it is looked for.
pub fn formula_cues() -> Vec<Key> {
    FORMULAS.iter().map(|phrase| phrase[cue_of(phrase)]).collect()
}

fn cue_of(phrase: &[Key]) -> usize {
    phrase.iter().rposition(|word| !keys!("the to order judgment").contains(word)).unwrap_or(0)
}

pub struct Candidate<'a> {
    pub index: usize,
    pub role: &'a str,
    /// `None` for a role of the user's own.
    pub part: Option<Part>,
    pub length: usize,
    pub worth: f32,
}

/// What a brief needs to know of a sentence.
pub struct Passage {
    pub index: usize,
    pub run: Run,
    pub part: Option<Part>,
    pub length: usize,
    pub is_quoted: bool,
    /// Whether it ends in a colon.
    pub leads_in: bool,
    pub gives_relief: bool,
    /// Whether it is in the body, and neither a scrap, a table nor a stock phrase.
    pub is_prose: bool,
}

impl Passage {
    fn stands_alone(&self) -> bool {
        self.is_prose
            && match self.part {
                Some(Part::Formal) => false,
                // An order may lead into its conditions. A quoted one is another court's.
                Some(Part::Decision) => !self.is_quoted && (!self.leads_in || self.length > FULL),
                _ => !self.leads_in,
            }
    }
}

fn passages(words: &Words, cues: &Cues, quotations: &Quotations, sheet: &Sheet) -> Vec<Passage> {
    let formulas = formula_sentences(words, cues);
    let passage = |(index, sentence): (usize, &Sentence)| {
        let (part, length) = (sentence.part(), sheet.lengths[index]);
        let run = sheet.tokens[index].start as At..sheet.tokens[index].end as At;
        let quotation = quotations.around(run.start.midpoint(run.end));
        let is_quoted = quotation.is_some_and(|quotation| quotation.len() * 2 > run.len());
        let text = words.document.slice(&sentence.span);
        let leads_in = text.trim_end_matches([' ', '-', '.', '–']).ends_with(':');
        let gives_relief = part == Some(Part::Decision) && words.any(run.clone(), RELIEF);
        let is_formula = length <= FULL && !gives_relief && formulas.binary_search(&index).is_ok();
        let is_prose = length >= FEWEST_WORDS
            && !is_formula
            && (words.title..words.notes).contains(&run.start)
            && sheet.share_of_numbers(index) <= TABULAR;
        Passage { index, run, part, length, is_quoted, leads_in, gives_relief, is_prose }
    };
    words.document.sentences.iter().enumerate().map(passage).collect()
}

/// The candidates, in the judgment's order.
pub fn find<'a>(
    words: &Words<'a>,
    cues: &Cues,
    quotations: &Quotations,
    sheet: &Sheet,
) -> Vec<Candidate<'a>> {
    let passages = passages(words, cues, quotations, sheet);
    let outcome = words.document.outcome_sentence();
    let opening = opening::find(words, &passages);
    let candidate = |passage: &Passage| {
        let &Passage { index, length, .. } = passage;
        let sentence = &words.document.sentences[index];
        let (part, worth) = match () {
            _ if outcome == Some(index) => (Some(Part::Decision), f32::MAX),
            _ if opening.contains(&Some(index)) => (sentence.part_in_brief(), f32::MAX),
            _ if passage.stands_alone() => (passage.part, worth(words, sentence, passage)),
            _ => return None,
        };
        Some(Candidate { index, role: &sentence.role, part, length, worth })
    };
    passages.iter().filter_map(candidate).collect()
}

/// The indices of the sentences that hold a stock phrase, in order.
fn formula_sentences(words: &Words, cues: &Cues) -> Vec<usize> {
    let is_formula = |&at: &At| {
        let holds = |phrase: &&Vec<Key>| phrase.contains(&words.key(at));
        FORMULAS.iter().filter(holds).any(|phrase| words.reads(at - cue_of(phrase) as At, phrase))
    };
    let offsets =
        cues.of(Cue::Formula).filter(is_formula).map(|at| words.span(&(at..at + 1)).start);
    offsets.filter_map(|offset| words.document.sentence_at(offset)).collect()
}

/// A headnote borrows freely from statutes and precedents, but a brief should give the court's own
/// reasons, in sentences that can stand alone.
fn worth(words: &Words, sentence: &Sentence, passage: &Passage) -> f32 {
    let of_role = match sentence.role.as_str() {
        "RATIO" => 1.25,
        "STA" | "Statute" | "PRE_RELIED" | "PRE_NOT_RELIED" | "Precedent" => 0.75,
        _ => 1.0,
    };
    let of_subject =
        if words.is(passage.run.start, keys!("he she they his her")) { 0.75 } else { 1.0 };
    let of_voice = if passage.is_quoted && passage.part != Some(Part::Issues) { 0.4 } else { 1.0 };
    let of_relief = if passage.gives_relief { 2.0 } else { 1.0 };
    let of_length = (passage.length as f32 / 16.0).min(1.0);
    sentence.salience.unwrap_or(0.0) * of_role * of_subject * of_voice * of_relief * of_length
}
