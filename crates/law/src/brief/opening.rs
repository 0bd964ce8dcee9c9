//! The sentences that say what the case is, which no score knows.

use peshkar_document::labels::Part;
use peshkar_text::Key;

use super::passage::{FULL, Passage};
use crate::words::{At, Run, Words};

/// How many sentences into the body the case may be stated.
const DEPTH: usize = 14;

const FEWEST_WORDS: usize = 12;

const PROCEEDING: &[Key] =
    keys!("petition petitions appeal appeals application applications suit revision");
const MOVER: &[Key] = keys!("petitioner petitioners appellant appellants applicant applicants");
/// Verbs of a proceeding: "this appeal is directed against".
const BROUGHT: &[Key] = keys!(
    "filed preferred directed arise arises challenge challenges challenged challenging assails
     assailing assailed impugns seek seeks seeking prayer prayed praying"
);
/// Verbs of a party, in the present tense, since the past tells of the courts below.
const ASKS: &[Key] = keys!(
    "seek seeks seeking apprehend apprehends apprehending challenge challenges assail assails"
);

/// The indices of the statement of the case and of the first sentence of the facts.
pub fn find(words: &Words, passages: &[&Passage]) -> [Option<usize>; 2] {
    let body = passages.iter().copied().filter(|passage| passage.is_prose);
    let is_full = |passage: &&Passage| {
        !passage.is_quoted
            && !passage.hangs
            && passage.length >= if passage.leads_in { FULL } else { FEWEST_WORDS }
    };
    let mut facts =
        body.clone().filter(|passage| passage.part == Some(Part::Facts)).filter(is_full);
    let first_fact = facts.next().map(|passage| passage.index);
    let statement = body.take(DEPTH).filter(is_full).find(|passage| {
        let is_early = first_fact.is_none_or(|fact| passage.index <= fact);
        !words.any(passage.run.clone(), keys!("permitted permission"))
            && (tells_the_prayer(words, &passage.run)
                || is_early && introduces_the_case(words, &passage.run))
    });
    [statement.map(|passage| passage.index), first_fact]
}

/// "This appeal is directed against the order".
fn introduces_the_case(words: &Words, sentence: &Run) -> bool {
    let is_this_case = |at: At| {
        words.is(at, keys!("this these present instant"))
            && !words.is(at + 1, keys!("court hon"))
            && words.any(at + 1..at + 5, PROCEEDING)
    };
    sentence.clone().any(is_this_case) && words.any(sentence.clone(), BROUGHT)
}

/// "The petitioner seeks bail".
fn tells_the_prayer(words: &Words, sentence: &Run) -> bool {
    sentence.clone().any(|at| {
        let verb = words.past(at + 1, keys!("is are"));
        words.is(at, MOVER)
            && (words.is(verb, ASKS) || verb > at + 1 && words.is(verb, keys!("aggrieved")))
    })
}
