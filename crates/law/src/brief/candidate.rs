//! Which sentences may stand in a brief, and how much each is worth there.

use std::sync::LazyLock;

use peshkar_document::Sentence;
use peshkar_document::labels::Part;
use peshkar_text::{Key, key};

use crate::cues::{Cue, Cues};
use crate::quotations::Quotations;
use crate::salience::Sheet;
use crate::table::rows;
use crate::words::{At, Run, Words};

/// A sentence with fewer words than this says nothing by itself.
const FEWEST_WORDS: usize = 6;
/// One with more than this says something besides its stock phrase or its lead into a quotation.
const FULL: usize = 35;
/// The share of numbers among a sentence's words past which it is a table.
const TABULAR: f32 = 0.45;

const RELIEF: &[Key] = keys!(
    "aside quashed quash acquitted acquit convicted sentenced restored remanded remitted modified
     reduced enhanced direct directed entitled"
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

/// The candidates, in the judgment's order.
pub fn find<'a>(
    words: &Words<'a>,
    cues: &Cues,
    quotations: &Quotations,
    sheet: &Sheet,
) -> Vec<Candidate<'a>> {
    let document = words.document;
    let outcome = document.outcome_sentence();
    let formulas = formula_sentences(words, cues);
    let mut found: Vec<Candidate> = Vec::new();
    let mut has_opening = false;
    for (index, sentence) in document.sentences.iter().enumerate() {
        let (run, part, length) =
            (sheet.tokens[index].clone(), sentence.part(), sheet.lengths[index]);
        let run = run.start as At..run.end as At;
        let candidate =
            |part, worth| Candidate { index, role: &sentence.role, part, length, worth };
        if outcome == Some(index) {
            found.push(candidate(Some(Part::Decision), f32::MAX));
            continue;
        }
        let is_quoted = quotations
            .around(run.start.midpoint(run.end))
            .is_some_and(|quotation| (quotation.end - quotation.start) * 2 > run.end - run.start);
        let gives_relief = part == Some(Part::Decision) && words.any(run.clone(), RELIEF);
        let is_formula = length <= FULL && !gives_relief && formulas.binary_search(&index).is_ok();
        if length < FEWEST_WORDS
            || is_formula
            || part == Some(Part::Formal)
            || part == Some(Part::Decision) && is_quoted
            || !(words.title..words.notes).contains(&run.start)
            || sheet.share_of_numbers(index) > TABULAR
        {
            continue;
        }
        let leads_in =
            document.slice(&sentence.span).trim_end_matches([' ', '-', '.', '–']).ends_with(':');
        // The first sentence of the facts usually says what the case is, which no score knows.
        let opens = !has_opening
            && part == Some(Part::Facts)
            && !is_quoted
            && length >= if leads_in { FULL } else { 2 * FEWEST_WORDS };
        if opens {
            has_opening = true;
            found.push(candidate(part, f32::MAX));
        } else if !leads_in {
            let of_voice = if is_quoted && part != Some(Part::Issues) { 0.4 } else { 1.0 };
            let of_relief = if gives_relief { 2.0 } else { 1.0 };
            found
                .push(candidate(part, of_voice * of_relief * worth(words, sentence, &run, length)));
        }
    }
    found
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
fn worth(words: &Words, sentence: &Sentence, run: &Run, length: usize) -> f32 {
    let of_role = match sentence.role.as_str() {
        "RATIO" => 1.25,
        "STA" | "Statute" | "PRE_RELIED" | "PRE_NOT_RELIED" | "Precedent" => 0.75,
        _ => 1.0,
    };
    let of_subject = if words.is(run.start, keys!("he she they his her")) { 0.75 } else { 1.0 };
    sentence.salience.unwrap_or(0.0) * of_role * of_subject * (length as f32 / 16.0).min(1.0)
}
