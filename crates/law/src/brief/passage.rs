//! What a brief needs to know of each sentence: above all, whether it can be read alone.

use std::sync::LazyLock;

use peshkar_document::labels::Part;
use peshkar_document::{Sentence, UNREADABLE};
use peshkar_text::{Key, key};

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
/// The share of capitalised words past which it is a heading, a list of names or a table's cells.
const HEADLINE: f32 = 0.66;
/// How many sentences a stray quotation mark casts doubt on.
const STRAY_REACH: usize = 10;

const RELIEF: &[Key] = keys!(
    "aside quashed quash acquitted acquit convicted sentenced restored remanded remitted modified
     reduced enhanced direct directed entitled released"
);
const OVERRULING: &[Key] = keys!("overruled overrule incuriam");

static FORMULAS: LazyLock<Vec<Vec<Key>>> = LazyLock::new(|| {
    let phrases = rows(include_str!("../../data/formulas.txt")).flatten();
    phrases.map(|phrase| phrase.split(' ').map(key).collect()).collect()
});

/// The words by which stock phrases and overrulings are looked for.
pub fn formula_cues() -> Vec<Key> {
    FORMULAS.iter().map(|phrase| phrase[cue_of(phrase)]).chain(OVERRULING.iter().copied()).collect()
}

fn cue_of(phrase: &[Key]) -> usize {
    phrase.iter().rposition(|word| !keys!("the to order judgment").contains(word)).unwrap_or(0)
}

pub struct Passage {
    pub index: usize,
    pub run: Run,
    pub part: Option<Part>,
    pub length: usize,
    /// Whether a fair part of it is quoted.
    pub is_quoted: bool,
    /// Whether it ends in a colon.
    pub leads_in: bool,
    /// Whether it opens with a word such as "He", which needs the sentence before.
    pub hangs: bool,
    pub gives_relief: bool,
    pub overrules: bool,
    /// Whether a mark without a partner hints that it is quoted after all.
    pub may_be_quoted: bool,
    /// The chance that it is a holding.
    pub holding: f32,
    /// Whether it is a whole sentence of the body, and neither a table nor a stock phrase.
    pub is_prose: bool,
}

impl Passage {
    pub fn may_stand(&self) -> bool {
        self.is_prose
            && match self.part {
                Some(Part::Formal) => false,
                // Questions are often given in the words in which they were framed.
                Some(Part::Issues) => !self.leads_in,
                // An order may lead into its conditions.
                Some(Part::Decision) => !self.is_quoted && (!self.leads_in || self.length > FULL),
                _ => !self.is_quoted && !self.leads_in,
            }
    }
}

pub fn all(
    words: &Words,
    cues: &Cues,
    quotations: &Quotations,
    sheet: &Sheet,
    holdings: &[f32],
) -> Vec<Passage> {
    let document = words.document;
    let formulas = sentences_with(words, cues, |at| is_formula(words, at));
    let overrulings = sentences_with(words, cues, |at| overrules(words, at));
    let doubted = near_stray_marks(words);
    let is_damaged = words.has(key("unreadable"));
    let passage = |(index, sentence): (usize, &Sentence)| {
        let (part, length) = (sentence.part(), sheet.lengths[index]);
        let run = sheet.tokens[index].start as At..sheet.tokens[index].end as At;
        let text = document.slice(&sentence.span);
        let leads_in = text.trim_end_matches([' ', '-', '.', '–', '—']).ends_with(':');
        let gives_relief = part == Some(Part::Decision) && words.any(run.clone(), RELIEF);
        let is_formula = length <= FULL && !gives_relief && formulas.binary_search(&index).is_ok();
        let first = first_word(words, &run);
        let is_whole = !words.is_lower(first)
            && (leads_in || words.any(run.end - 3..run.end, keys!(". ? ! ..")))
            && !(run.end - 6..run.end)
                .rfind(|&at| words.is(at, keys!("( )")))
                .is_some_and(|at| words.is_opening(at));
        let is_prose = length >= FEWEST_WORDS
            && is_whole
            && !is_formula
            && (words.title..words.notes).contains(&run.start)
            && sheet.share_of_numbers(index) <= TABULAR
            && sheet.share_of_capitals(index) <= HEADLINE
            && !words.segments.has_furniture(&sheet.tokens[index])
            && !(is_damaged && text.contains(UNREADABLE));
        Passage {
            index,
            part,
            length,
            is_quoted: sentence.quoted || quotations.count_in(&run) * 4 > run.len(),
            may_be_quoted: doubted[index],
            leads_in,
            hangs: hangs(words, first),
            gives_relief,
            overrules: overrulings.binary_search(&index).is_ok(),
            holding: holdings[index],
            is_prose,
            run,
        }
    };
    document.sentences.iter().enumerate().map(passage).collect()
}

/// Marks the sentences of a paragraph that follow a lone opening mark, or lead up to a closing one.
fn near_stray_marks(words: &Words) -> Vec<bool> {
    let sentences = &words.document.sentences;
    let mut doubted = vec![false; sentences.len()];
    for mark in words.segments.quote_marks.iter().filter(|mark| mark.partner.is_none()) {
        let Some(index) = words.document.sentence_at(words.segments.tokens[mark.token].start())
        else {
            continue;
        };
        let step = |far: usize| if mark.opens { Some(index + far) } else { index.checked_sub(far) };
        let is_near = |&other: &usize| {
            sentences.get(other).is_some_and(|other| other.paragraph == sentences[index].paragraph)
        };
        (0..STRAY_REACH)
            .map_while(step)
            .take_while(is_near)
            .for_each(|other| doubted[other] = true);
    }
    doubted
}

/// The first word after any number or letter that marks a paragraph or an item.
fn first_word(words: &Words, run: &Run) -> At {
    let is_marker = |at: At| {
        words.size(at) <= 4
            && matches!(words.mark(at + 1), b')' | b']' | b'.')
            && words.is_lower(at)
    };
    run.clone().take(10).find(|&at| words.is_letters(at) && !is_marker(at)).unwrap_or(run.start)
}

fn hangs(words: &Words, first: At) -> bool {
    const OWN_CASE: &[Key] = keys!(
        "court tribunal bench commission appeal appeals petition petitions application writ civil
         criminal batch two revision suit case second first bail is are"
    );
    words.is(
        first,
        keys!("he she they his her their but and nor such those both said similarly alternatively"),
    ) || words.is(first, keys!("it")) && words.raw(first + 1).ends_with("ed")
        || words.reads(first, keys!("in other words"))
        || words.reads(first, keys!("in the said"))
        || words.reads(first, keys!("the above argument"))
        || words.is(first, keys!("this that these")) && !words.is(first + 1, OWN_CASE)
        || words.is(first, keys!("that")) && words.is(first + 1, keys!("is"))
        || words.is(first, keys!("this"))
            && words.is(first + 1, keys!("is"))
            && !words.is(first + 2, keys!("a an"))
        || words.reads(first, keys!("the same"))
        || words.reads(first, keys!("if so"))
}

/// The indices of the sentences that have a cue of some kind, in order.
fn sentences_with(words: &Words, cues: &Cues, is_wanted: impl Fn(At) -> bool) -> Vec<usize> {
    let offsets =
        cues.of(Cue::Formula).filter(|&at| is_wanted(at)).map(|at| words.span(&(at..at + 1)).start);
    offsets.filter_map(|offset| words.document.sentence_at(offset)).collect()
}

fn is_formula(words: &Words, at: At) -> bool {
    let holds = |phrase: &&Vec<Key>| phrase.contains(&words.key(at));
    FORMULAS.iter().filter(holds).any(|phrase| words.reads(at - cue_of(phrase) as At, phrase))
}

/// "The decision in Rao is overruled", but neither "was overruled" nor "the objection is overruled".
fn overrules(words: &Words, at: At) -> bool {
    if !words.is(at, OVERRULING) {
        return false;
    }
    let sentence = words.sentence(at);
    let lead = (at - 6..at).rfind(|&at| {
        !words.is(
            at,
            keys!(", hereby accordingly therefore thus expressly and to be per held declared"),
        )
    });
    let is_now = lead.is_some_and(|lead| words.is(lead, keys!("is are stand stands we must")));
    is_now
        && !words.any(
            sentence,
            keys!("objection objections contention submitted contended argued urged whether if"),
        )
}
