//! What an opinion says of the others: that its author agrees, or cannot.

use peshkar_text::Key;

use crate::quotations::Quotations;
use crate::words::{At, Run, Words};

/// A judge turns to the other opinions within so many tokens of the start of his own, or its end.
const OPENING: At = 900;
const CLOSE: At = 900;
/// How many tokens of an opinion are read for "we" and "I".
const SAMPLE: At = 12_000;

const AGREEING: &[Key] = keys!(
    "agree agreement concur concurrence concurring agreeing subscribe share accept endorse persuade"
);
const DENIALS: &[Key] =
    keys!("not unable inability cannot regret regretfully difficult impossible nor");
const DIFFERING: &[Key] =
    keys!("disagree disagreement disagreeing differ dissent dissenting variance divergent diverge");
const COLLEAGUES: &[Key] = keys!(
    "brother brothers brethren sister colleague colleagues lord lordship chief justice j majority
     him her them his"
);
const RESULTS: &[Key] =
    keys!("conclusion conclusions order result proposed outcome ultimate directions");

#[derive(Debug, Default)]
pub struct Stance {
    /// The words after each "I agree".
    pub agreements: Vec<Run>,
    /// Whether one of them is with the result.
    pub accepts_result: bool,
    /// The words after each "I cannot agree".
    pub disagreements: Vec<Run>,
    /// Whether it calls itself a dissent.
    pub dissents: bool,
    /// Whether it says "we" more than "I".
    pub is_plural: bool,
}

impl Stance {
    pub fn read(words: &Words, quotations: &Quotations, opinion: &Run) -> Self {
        let first = first_person(words, opinion);
        let opening = opinion.start..opinion.end.min(first + OPENING);
        let close = opening.end.max(opinion.end - CLOSE)..opinion.end;
        let mut stance =
            Self { is_plural: is_plural(words, quotations, opinion), ..Self::default() };
        // A table of contents may be taken for a quotation, and the first words with it.
        let is_own =
            |&at: &At| quotations.around(at).is_none() || (first..first + 60).contains(&at);
        for at in opening.clone().chain(close).filter(is_own) {
            if !words.is(at, AGREEING) && !words.is(at, DIFFERING) && !takes_other_view(words, at) {
                continue;
            }
            let sentence = words.sentence(at);
            let Some(speaker) =
                (sentence.start.max(at - 22)..at).rfind(|&at| is_speaker(words, at))
            else {
                continue;
            };
            let object = at + 1..sentence.end.min(at + 25);
            let earlier = words.sentence(sentence.start - 1).start.max(opinion.start)..sentence.end;
            let is_of_others = words
                .any(object.clone(), keys!("counsel contention submission argument tribunal high"))
                && !words
                    .any(object.clone(), keys!("brother brothers brethren sister colleague j"));
            let near = if opening.contains(&at) { earlier } else { sentence.clone() };
            let is_own_dissent = words.is(at, keys!("dissent dissenting")) && at - speaker < 8;
            let is_bare =
                words.is(at + 1, keys!("but generally ,")) && speaker < opinion.start + 12;
            if !is_own_dissent
                && !is_bare
                && (is_of_others || object.len() > 8 && !words.any(near, COLLEAGUES))
            {
                continue;
            }
            let is_denied = words.any(speaker.max(at - 8)..at, DENIALS);
            if words.is(at, AGREEING) == is_denied {
                stance.dissents |= words.is(at, keys!("dissent dissenting"));
                stance.disagreements.push(object);
            } else if !words.is(at, keys!("persuade accept share")) {
                stance.accepts_result |= (object.len() <= 4
                    || words.is(at + 1, keys!("but generally ,")))
                    || words.any(at..at + 9, RESULTS)
                    || words.any(object.clone(), keys!("dismissed allowed"));
                stance.agreements.push(object);
            }
        }
        stance
    }
}

/// "A different conclusion".
fn takes_other_view(words: &Words, at: At) -> bool {
    words.is(at, keys!("different contrary opposite"))
        && words.is(at + 1, keys!("view conclusion conclusions opinion"))
}

fn is_speaker(words: &Words, at: At) -> bool {
    words.is(at, keys!("we my our myself ourselves me"))
        || words.is(at, keys!("i")) && is_pronoun(words, at)
}

fn is_pronoun(words: &Words, at: At) -> bool {
    words.is_capital(at)
        && (words.is_lower(at + 1) || words.mark(at + 1) == b',')
        && !words.is_capital(at - 1)
        || words.is(at + 1, keys!("agree concur have regret am"))
}

/// Where the author first speaks, which may be after a cause title and a table of contents.
fn first_person(words: &Words, opinion: &Run) -> At {
    let speaks = |&at: &At| {
        words.is(at, keys!("i we"))
            && words.is(at + 1, keys!("have had am are agree regret find respectfully"))
    };
    opinion.clone().take(8000).find(speaks).unwrap_or(opinion.start)
}

fn is_plural(words: &Words, quotations: &Quotations, opinion: &Run) -> bool {
    let tail = opinion.start.max(opinion.end - SAMPLE)..opinion.end;
    let lean = |at: At| match () {
        _ if words.is(at, keys!("we")) => 1,
        _ if words.is(at, keys!("my")) || words.is(at, keys!("i")) && is_pronoun(words, at) => -2,
        _ => 0,
    };
    tail.filter(|&at| lean(at) != 0 && quotations.around(at).is_none()).map(lean).sum::<i32>() > 0
}
