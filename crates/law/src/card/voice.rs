//! Who speaks a verb, and when: the court now, as against counsel, a quotation or a court below.

use peshkar_text::Key;

use super::proceedings::PROCEEDINGS;
use crate::words::{At, Run, Words};

pub const ADVERBS: &[Key] = keys!(
    ", ( ) accordingly hereby therefore thus also partly partially in part as such the result
     consequently hence all both finally summarily liable deserves deserve to be so too again
     resultantly now only then herewith substantially fully according accord ingly there fore - \""
);
const REPORTING: &[Key] = keys!(
    "submitted submits submit submission contended contends contention argued argues urged prayed
     prays prayer praying whether unless failing if contend according states"
);

/// Whether the words before a verb put it in counsel's mouth, or under a condition.
pub fn is_reported(words: &Words, earlier: &Run) -> bool {
    let has_other_sense = |at: At| {
        words.reads(at, keys!("if any"))
            || words.is(at - 1, keys!("even the of"))
            || words.is(at, keys!("according")) && !words.is(at + 1, keys!("to"))
            || words.is(at, keys!("prayer")) && words.any(at..earlier.end, keys!("bail"))
    };
    let reports = |&at: &At| {
        words.is(at, REPORTING) && !has_other_sense(at)
            || words.reads(at, keys!("in case of appeal"))
    };
    earlier.clone().rfind(reports).is_some_and(|at| {
        let concludes = words
            .any(at..earlier.end, keys!("accordingly therefore hereby hence consequently result"));
        !concludes
            || words.any(
                earlier.clone(),
                keys!("submitted submits contended argued urged prayed prays"),
            )
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// "is dismissed".
    Passive,
    /// "we dismiss".
    Active,
    /// "Appeal dismissed."
    Headline,
}

/// How a verb is used, if in the present tense and not denied.
pub fn voice(words: &Words, verb: At, earlier: &Run) -> Option<Voice> {
    let lead = (earlier.start..verb).rfind(|&at| {
        // A page's number may stand anywhere.
        let is_page = words.is_digits(at) && words.is(at - 1, keys!("is are stands"))
            || words.segments.has_furniture(&(at as usize..at as usize + 1));
        !is_page
            && !words.is(at, ADVERBS)
            && !words.is(at, keys!("made set directed ordered permitted"))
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
