//! The advocates, and the side for which each appeared.

use peshkar_document::Side;
use peshkar_text::{Gap, Key};

use super::Answer;
use super::head::{Head, side_at};
use super::parties::Parties;
use super::person::{self, ADDRESSED, People};

use crate::cues::{Cue, Cues};
use crate::quotations::Quotations;
use crate::words::{At, Run, Words};

pub const COUNSEL_CUES: &[Key] = keys!("counsel advocate pleader prosecutor general advs adv");

pub fn find(
    words: &Words,
    cues: &Cues,
    head: &Head,
    quotations: &Quotations,
    parties: &Parties,
    judges: &[Answer],
) -> Vec<(Answer, Option<Side>)> {
    let mut found = in_title(words, head, parties);
    if found.is_empty() {
        found.extend(
            cues.of(Cue::Counsel)
                .filter(|&at| quotations.around(at).is_none())
                .flat_map(|at| in_body(words, head, at)),
        );
    }
    let mut not_counsel = People::default();
    let others = [judges, &parties.petitioners, &parties.respondents];
    for other in others.iter().flat_map(|list| list.iter().take(8)).filter(|_| !found.is_empty()) {
        let start = words.past_all(words.past(other.run.start, ADDRESSED), keys!("."));
        not_counsel.add(Answer::written(words, start..other.run.end));
    }
    let mut people = People::default();
    let mut sides: Vec<Option<Side>> = Vec::new();
    for (run, side) in found {
        let name = Answer::written(words, run);
        let is_other = not_counsel.position(&name.value).is_some_and(|index| {
            let letters = |name: &str| name.bytes().filter(u8::is_ascii_alphabetic).count();
            letters(&not_counsel.names[index].value) == letters(&name.value)
        });
        if let Some(index) = (!is_other).then(|| people.add(name)).flatten() {
            sides.resize(people.names.len(), None);
            sides[index] = sides[index].or(side);
        }
    }
    people.names.into_iter().zip(sides).collect()
}

/// The side in "for the appellant", if `at` is its "for" or "of", and the position of that word.
fn side_after(words: &Words, head: &Head, at: At) -> Option<(Side, At)> {
    let word = (at + 1..at + 8).find(|&at| {
        !words.is(at, keys!("the - st nd rd th first second contesting private non"))
            && !words.is_digits(at)
    })?;
    let is_numbered = words.is(word, keys!("r res resp"))
        && words.is_digits(words.past_all(word + 1, keys!("- . no nos")));
    let side = side_at(words, word).filter(|_| {
        !words.is(
            word,
            keys!(
                "accused complainant claimant claimants plaintiff defendant plaintiffs defendants"
            ),
        ) || at < head.run.end
    });
    let state = || {
        let pivot = head.run.clone().take(600).find(|&at| words.is(at, keys!("versus vs vrs")))?;
        words
            .any(pivot..pivot + 8, keys!("state"))
            .then_some(Side::Respondent)
            .filter(|_| words.is(word, keys!("state")))
    };
    side.or(is_numbered.then_some(Side::Respondent)).or_else(state).map(|side| (side, word))
}

fn in_title(words: &Words, head: &Head, parties: &Parties) -> Vec<(Run, Option<Side>)> {
    let tagged = words
        .tagged(&head.run, "LAWYER")
        .filter_map(|run| person::read(words, run.start, run.end + 2));
    let mut names: Vec<Run> = tagged.take(400).collect();
    // The tagger misses some of a list whose members all have "Mr." or "Ms." and end in "Advs."
    let is_listed = |at: At| {
        (at..at + 24).take_while(|&next| next == at || words.gap(next) < Gap::Blank).any(|at| {
            words.is(at, keys!("adv advs advocate advocates counsel")) && !words.opens_line(at)
        })
    };
    let addressed = head.run.clone().filter(|&at| {
        words.is(at, ADDRESSED)
            && is_listed(at)
            && words.is(
                words.word_before(at),
                keys!("through with and by adv advocate s petitioner respondent appellant"),
            )
    });
    names.extend(addressed.take(400).filter_map(|at| person::read(words, at, head.run.end)));
    names.sort_by_key(|run| (run.start, -run.end));
    names.dedup_by(|later, earlier| later.start < earlier.end);
    names.into_iter().map(|run| (run.clone(), side_in_title(words, head, parties, &run))).collect()
}

/// A label before the name ("For Appellant :", "... Appellant Through:") or a phrase after it.
fn side_in_title(words: &Words, head: &Head, parties: &Parties, name: &Run) -> Option<Side> {
    let phrase =
        |at: At| words.is(at, keys!("for of")).then(|| side_after(words, head, at)).flatten();
    let labels = |at: At, word: At| {
        let colon = (word + 1..word + 10)
            .take_while(|&at| !words.opens_line(at) || words.is_mark(at))
            .find(|&at| words.is(at, keys!(": ..")));
        let names_follow = colon.map(|colon| words.past_marks(colon)).is_some_and(|next| {
            !words.is_digits(next) && !words.is(next, keys!("coram")) || words.is_capital(at)
        });
        names_follow
            || words.is_capital(at) && words.opens_line(at) && words.line(at, 12).end > word + 3
    };
    for at in (name.start - 160..name.start).rev().take_while(|&at| at >= 0) {
        if words.is(at, keys!("assessee revenue department")) && words.is(at + 1, keys!("by")) {
            return parties.tax_side(words, at);
        } else if let Some((side, word)) = phrase(at) {
            if labels(at, word) {
                return Some(side);
            }
        } else if let Some(side) =
            side_at(words, at).filter(|_| !words.any(at - 3..at, keys!("for")))
        {
            let introduces = words.any(at..name.start, keys!("through by counsel"))
                && !words.any(at..name.start, keys!("coram appearance present"));
            if introduces && !words.any(at..name.start, keys!("versus vs")) {
                return Some(side);
            }
            break;
        }
    }
    let after = (name.end..head.run.end.min(name.end + 120))
        .find(|&at| words.is(at, keys!("for")) && !words.is(at + 1, ADDRESSED))?;
    phrase(after).filter(|&(_, word)| !labels(after, word)).map(|(side, _)| side)
}

/// "Mr. A. Rao, learned senior counsel appearing for the appellant", around the word at `at`.
fn in_body(words: &Words, head: &Head, at: At) -> Vec<(Run, Option<Side>)> {
    const STYLES: &[Key] = keys!(
        "learned ld senior sr the additional addl assistant solicitor attorney advocate standing
         government govt public special , . ("
    );
    let lead = (at - 7..at).rfind(|&at| !words.is(at, STYLES));
    let Some(mut name) = lead.and_then(|lead| person::before(words, lead + 1)) else {
        return Vec::new();
    };
    let link =
        words.past_all(at + 1, keys!(", . ) appearing appeared who has on behalf record - india"));
    let side = words
        .is(link, keys!("for of representing"))
        .then(|| side_after(words, head, link))
        .flatten()
        .map(|(side, _)| side);
    if words.is(at, keys!("advs adv")) && words.is(link, keys!("for")) {
        // A law report lists them: "A, B, Advs. for the Appellant."
        let mut names = vec![(name.clone(), side)];
        while names.len() < 60 {
            let comma = (name.start - 8..name.start)
                .rfind(|&at| !words.is(at, person::TITLES) && !words.is(at, keys!(". , sr")));
            let earlier = comma
                .filter(|&last| words.any(last..name.start, keys!(",")))
                .and_then(|last| person::before(words, last + 1));
            let Some(earlier) = earlier else { break };
            names.insert(0, (earlier.clone(), side));
            name = earlier;
        }
        return names;
    }
    let is_addressed = words.is(words.word_before(name.start), ADDRESSED)
        && words.any(name.end..at, keys!("learned ld"))
        || side.is_some() && words.any(name.start - 2..name.start, ADDRESSED);
    Vec::from_iter(is_addressed.then_some((name, side)))
}
