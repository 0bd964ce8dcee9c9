//! Reads one clause in which a court, speaking now and for itself, disposes of something.

use peshkar_document::Outcome;
use peshkar_text::Key;

use crate::words::{At, Run, Words};

pub const VERDICT_CUES: &[Key] = keys!(
    "allowed allow dismissed dismiss rejected reject disposed dispose closed withdrawn remanded
     remand remitted remit decreed absolute discharged aside quashed quash succeeds succeed fails fail
     granted released enlarged accepted restored withdraw sent"
);

#[derive(Debug, Clone)]
pub struct Verdict {
    pub outcome: Outcome,
    /// How surely it speaks of the main case: an appeal outranks the suit or application in it.
    pub rank: u8,
    pub clause: Run,
}

/// The rank of relief that only implies who won, such as "the order is set aside".
pub const IMPLIED: u8 = 1;

const PROCEEDINGS: [(u8, &[Key]); 5] = [
    (12, keys!("appeal appeals")),
    (10, keys!("revision revisions reference references")),
    (8, keys!("petition petitions writ slp slps wp")),
    (6, keys!("application applications motion")),
    (4, keys!("suit suits complaint case cases matter matters proceeding proceedings")),
];
const ADVERBS: &[Key] = keys!(
    ", ( ) accordingly hereby therefore thus also partly partially in part as such the result
     consequently hence all both finally summarily liable deserves deserve to be so too again
     resultantly now only then herewith substantially fully"
);
const REPORTING: &[Key] = keys!(
    "submitted submits submit submission contended contends contention argued argues urged prayed
     prays prayer praying whether unless failing if contend according states"
);

/// Whether the next double quotation mark closes a quotation.
pub fn is_quoted(words: &Words, at: At) -> bool {
    let next = (at..words.notes.min(at + 400)).find(|&at| words.mark(at) == b'"');
    next.is_some_and(|quote| match words.raw(quote) {
        "\"" => {
            words.touches(quote)
                && (!words.touches(quote + 1) || words.is_mark(quote + 1))
                && !words.is_opening(quote - 1)
        }
        mark => mark == "”",
    })
}

fn rank_in(words: &Words, run: Run) -> Option<u8> {
    let rank =
        PROCEEDINGS.iter().find(|(_, nouns)| words.any(run.clone(), nouns)).map(|&(rank, _)| rank);
    let abbreviated = || {
        run.clone().any(|at| {
            words.is_upper(at)
                && words.size(at) <= 5
                && (words.size(at) > 1 || words.is_initial(at + 2))
        })
    };
    rank.or_else(|| {
        (abbreviated() && !words.any(run.clone(), keys!("order judgment fir"))).then_some(5)
    })
}

/// Whether the words speak of the side applications that fall with the main case.
fn is_ancillary(words: &Words, run: Run, rank: u8) -> bool {
    const SIDE: &[Key] = keys!(
        "pending interlocutory interim connected stay impleadment intervention condonation delay exemption ia ias
         consequential accompanying amendment substitution"
    );
    let if_any =
        run.clone().any(|at| words.reads(at, keys!("if any")) || words.reads(at, keys!("i . a")));
    rank < 10 && (if_any || words.any(run, SIDE))
}

/// The verdict whose verb stands at `at`.
pub fn read(words: &Words, at: At) -> Option<Verdict> {
    let sentence = words.sentence(at);
    let earlier = sentence.start.max(at - 80)..at;
    let after = at + 1..sentence.end.min(at + 14);
    let is_if_any = |at| words.reads(at, keys!("if any"));
    if earlier.clone().any(|at| {
        words.is(at, REPORTING) && !is_if_any(at) && !words.is(at - 1, keys!("even the of"))
    }) {
        let concludes =
            earlier.clone().rev().take_while(|&at| !words.is(at, REPORTING)).any(|at| {
                words.is(at, keys!("accordingly therefore hereby hence consequently result"))
            });
        if !concludes
            || words.any(
                earlier.clone(),
                keys!("submitted submits contended argued urged prayed prays"),
            )
        {
            return None;
        }
    }
    if words.is(at, keys!("withdraw")) {
        let is_permitted =
            words.is(at - 2, keys!("permitted allowed")) && words.is(at - 3, keys!("is are"));
        let rank = rank_in(words, at + 1..after.end.min(at + 6))
            .filter(|&rank| is_permitted && rank > 5)?;
        return Some(Verdict {
            outcome: Outcome::Withdrawn,
            rank,
            clause: earlier.start..after.end,
        });
    }
    let start = earlier
        .clone()
        .rfind(|&at| {
            words.mark(at) == b';'
                || words.is(at, keys!("allowed dismissed aside quashed disposed but while"))
        })
        .map_or(earlier.start, |at| at + 1);
    let is_active = words.is(at, keys!("allow dismiss reject dispose remand remit quash"))
        || words.reads(at - 1, keys!("set aside"))
            && voice(words, at - 1, &earlier) == Some(Voice::Active);
    let verb = if words.is(at, keys!("aside absolute")) { at - 1 } else { at };
    let voice = match voice(words, verb, &earlier) {
        _ if words.is(at, keys!("succeeds succeed fails fail")) => {
            (!words.is(at + 1, keys!("to in on")) || words.is(at + 2, keys!("part")))
                .then_some(Voice::Headline)?
        }
        voice => voice.filter(|&voice| (voice == Voice::Active) == is_active)?,
    };
    let subject = if is_active { at + 1..after.end.min(at + 8) } else { start..at };
    let refers_back = words.any(subject.clone(), keys!("it same they them"))
        || words.is(start, keys!("and")) && at - start < 6;
    let rank = rank_in(words, subject.clone()).or_else(|| {
        let context = words.sentence(sentence.start - 1).start.max(at - 120)..at;
        let is_alone = voice == Voice::Headline
            && (words.any(at - 2..at, keys!("accordingly hence"))
                || (sentence.start..at).all(|at| !words.is_letters(at) || words.is(at, ADVERBS)));
        if is_alone {
            Some(3)
        } else {
            rank_in(words, context).filter(|_| refers_back).map(|rank| rank.min(7))
        }
    });
    let clause = start..after.end;
    let has = |keys: &[Key]| words.any(clause.clone(), keys);
    let is = |keys: &[Key]| words.is(at, keys);
    let (outcome, rank) = match () {
        _ if is(keys!("aside quashed quash"))
            && words.any(earlier.start..at, keys!("persuaded unable")) =>
        {
            return None;
        }
        _ if is(keys!("aside quashed quash")) => (Outcome::Allowed, IMPLIED),
        _ if is(keys!("released enlarged granted")) => {
            has(keys!("bail")).then_some((Outcome::Allowed, IMPLIED))?
        }
        _ if is(keys!("absolute")) => {
            has(keys!("rule")).then_some((allowed(words, &clause, at), 2))?
        }
        _ if is(keys!("discharged")) => {
            words.any(subject.clone(), keys!("rule")).then_some((Outcome::Dismissed, 2))?
        }
        _ if is(keys!("remanded remand remitted remit restored sent")) => {
            let sends_back = !is(keys!("restored sent"))
                || has(keys!("file back")) && words.any(at..sentence.end, keys!("fresh afresh"));
            let is_case = rank.is_some() || has(keys!("issue issues back fresh afresh"));
            (sends_back && is_case && !has(keys!("custody amount rs mediation adalat")))
                .then_some((Outcome::Remanded, IMPLIED))?
        }
        _ if after.clone().take(8).any(|at| {
            words.is(at, keys!("withdrawn")) || words.reads(at, keys!("not pressed"))
        }) || is(keys!("withdrawn")) =>
        {
            (Outcome::Withdrawn, rank?)
        }
        _ if words.is(at + 1, keys!("to")) && !words.is(at + 2, keys!("the that this")) => {
            return None;
        }
        _ if is(keys!("accepted")) => {
            (allowed(words, &clause, at), rank.filter(|&rank| rank >= 8 && at - start < 10)?)
        }
        _ if is(keys!("allowed allow decreed succeeds succeed")) => {
            (allowed(words, &clause, at), rank?)
        }
        _ if is(keys!("disposed dispose closed")) => (Outcome::Disposed, rank?),
        _ => (Outcome::Dismissed, rank?),
    };
    let is_point = words.any(subject.end - 4..subject.end, keys!("ground grounds")) && !words.any(subject.end - 4..subject.end, keys!("on")) || is_active && words.any(subject.start..subject.start + 3, keys!("ground grounds")) || is(keys!("rejected reject accepted fails fail succeeds")) && words.any(subject.clone(), keys!("contention contentions argument arguments submission submissions plea ground grounds objection"));
    if rank > IMPLIED && (is_point || is_ancillary(words, subject, rank)) || is_quoted(words, at) {
        return None;
    }
    // A reporter's "Appeal allowed." yields to the court's own words.
    let rank = if voice == Voice::Headline && rank > 3 { rank - 1 } else { rank };
    Some(Verdict { outcome, rank, clause })
}

fn allowed(words: &Words, clause: &Run, verb: At) -> Outcome {
    let in_part = clause
        .clone()
        .any(|at| words.is(at, keys!("partly partially")) || words.reads(at, keys!("in part")));
    let so_far = words.any(verb..clause.end.min(verb + 7), keys!("extent"))
        || words.any(clause.start..verb, keys!("extent"));
    if in_part || so_far { Outcome::PartlyAllowed } else { Outcome::Allowed }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Voice {
    /// "is dismissed".
    Passive,
    /// "we dismiss".
    Active,
    /// "Appeal dismissed."
    Headline,
}

/// How a verb is used, if in the present tense and not denied.
fn voice(words: &Words, verb: At, earlier: &Run) -> Option<Voice> {
    let lead = (earlier.start..verb).rfind(|&at| {
        !words.is(at, ADVERBS) && !words.is(at, keys!("made set directed ordered permitted"))
    });
    let Some(lead) = lead else {
        return words
            .is_mark(verb + 1)
            .then_some(Voice::Headline)
            .or(words.is(verb + 1, keys!("as of with")).then_some(Voice::Headline));
    };
    let skipped = |keys: &[Key]| words.any(lead + 1..verb, keys);
    if words.is(lead, keys!("is are stand stands shall must will should has have ought")) {
        let is_past = words.is(lead, keys!("has have")) && !skipped(keys!("be"));
        let is_ours = words.is(lead - 1, keys!("we i")) && !skipped(keys!("be"));
        return (!is_past).then_some(if is_ours { Voice::Active } else { Voice::Passive });
    }
    if words
        .is(lead, keys!("was were been being had not never no cannot may might could would can"))
        && !words.is(lead - 1, keys!("we i"))
    {
        return None;
    }
    let speaker = (earlier.start..=lead)
        .rfind(|&at| words.is(at, keys!("we i")) && words.mark(at + 1) != b'.');
    let is_ours = speaker == Some(lead)
        || speaker.is_some()
            && words.is(
                lead,
                keys!("and would proceed inclined constrained proper appropriate fit but"),
            );
    let is_base_form = !words.raw(verb).to_ascii_lowercase().ends_with("ed")
        && !words.is(verb, keys!("withdrawn sent"));
    let tense = (earlier.start..=lead)
        .rfind(|&at| words.is(at, keys!("is are stand stands fails fail succeeds was were had")));
    if is_ours && is_base_form {
        return (!words.any(lead - 2..lead + 1, keys!("not"))).then_some(Voice::Active);
    }
    if words.is(lead, keys!("and")) {
        return tense.filter(|&at| !words.is(at, keys!("was were had"))).map(|_| Voice::Passive);
    }
    if skipped(keys!("be")) {
        return (skipped(keys!("deserves deserve")) || !skipped(keys!("to")))
            .then_some(Voice::Passive);
    }
    let is_headline = PROCEEDINGS.iter().any(|(_, nouns)| words.is(lead, nouns))
        || words.is(lead, keys!("rule s"));
    let is_short = earlier.end - earlier.start <= 10 && !words.is(verb + 1, keys!("by on the"));
    let is_last =
        skipped(keys!("accordingly hence")) && words.mark(verb + 1) == b'.' && tense.is_none();
    (is_headline && is_short || is_last).then_some(Voice::Headline)
}
