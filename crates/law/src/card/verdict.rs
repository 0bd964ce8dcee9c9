//! Reads one clause in which a court, speaking now and for itself, disposes of something.

use peshkar_document::Outcome;
use peshkar_text::Key;

use super::proceedings::{PETITION, PROCEEDINGS, is_ancillary, rank_in};
use super::voice::{ADVERBS, Voice, is_reported, voice};
use crate::words::{At, Run, Words};

pub const VERDICT_CUES: &[Key] = keys!(
    "allowed allow dismissed dismiss rejected reject disposed dispose closed withdrawn remanded
     remand remitted remit decreed absolute discharged aside quashed quash succeeds succeed fails
     fail granted released enlarged accept accepted restored withdraw sent"
);

#[derive(Debug, Clone)]
pub struct Verdict {
    pub outcome: Outcome,
    /// How surely it speaks of the main case: an appeal outranks the suit or application in it.
    pub rank: u8,
    pub clause: Run,
    /// The words that say what is disposed of.
    pub subject: Run,
    /// Whether that is a side application, which falls with the main case.
    pub is_ancillary: bool,
    /// Whether it has the form "Appeal dismissed."
    pub is_headline: bool,
}

/// The rank of relief that only implies who won, such as "the order is set aside".
pub const IMPLIED: u8 = 1;
/// That of a phrase in a court's own style.
pub const STYLED: u8 = 2;

/// The verdict whose verb stands at `at`.
pub fn read(words: &Words, at: At) -> Option<Verdict> {
    let clause = Clause::around(words, at)?;
    let (outcome, rank) = clause.relief().unwrap_or_else(|| clause.disposal())?;
    if rank > IMPLIED && (clause.is_of_a_point() || clause.is_of_a_lower_court()) {
        return None;
    }
    let is_ancillary = rank > IMPLIED && is_ancillary(words, clause.subject.clone(), rank);
    // A reporter's "Appeal allowed." yields to the court's own words.
    let yields =
        clause.voice == Voice::Headline && rank > 3 && !clause.is(keys!("succeeds succeed"));
    let subject = match clause.voice {
        Voice::Active => {
            at + 1
                ..(at + 2..clause.run.end)
                    .find(|&at| words.is(at, VERDICT_CUES))
                    .unwrap_or(clause.run.end)
        }
        _ => clause.subject,
    };
    Some(Verdict {
        outcome,
        rank: rank - u8::from(yields),
        clause: clause.run,
        subject,
        is_ancillary,
        is_headline: yields,
    })
}

struct Clause<'a> {
    words: &'a Words<'a>,
    verb: At,
    voice: Voice,
    /// The words that say what is disposed of.
    subject: Run,
    run: Run,
    sentence: Run,
}

impl<'a> Clause<'a> {
    fn around(words: &'a Words<'a>, verb: At) -> Option<Self> {
        const ENDS_CLAUSE: &[Key] = keys!("; allowed dismissed aside quashed disposed but while");
        const ACTIVE: &[Key] = keys!("allow accept dismiss reject dispose remand remit quash");
        let sentence = words.sentence(verb);
        let earlier = sentence.start.max(verb - 80)..verb;
        if is_reported(words, &earlier) {
            return None;
        }
        let voice = if words.is(verb, keys!("succeeds succeed fails fail")) {
            let is_final =
                !words.is(verb + 1, keys!("to in on")) || words.is(verb + 2, keys!("part"));
            (is_final && !words.is(verb - 1, keys!("without not to"))).then_some(Voice::Headline)?
        } else if words.is(verb, keys!("withdraw")) {
            let is_permitted = words.is(verb - 2, keys!("permitted allowed"))
                && words.is(verb - 3, keys!("is are"));
            is_permitted.then_some(Voice::Active)?
        } else {
            let first = verb - At::from(words.is(verb, keys!("aside absolute")));
            let agrees = |voice: &Voice| {
                words.is(verb, keys!("aside"))
                    || (*voice == Voice::Active) == words.is(verb, ACTIVE)
            };
            voice(words, first, &earlier).filter(agrees)?
        };
        // A stop just before the verb's own words is a stray.
        let ends_clause = |&at: &At| {
            words.is(at, ENDS_CLAUSE)
                && !(words.mark(at) == b';' && words.is(at + 1, keys!("is are stands stand")))
        };
        let start = earlier.clone().rfind(ends_clause).map_or(earlier.start, |at| at + 1);
        let run = start..sentence.end.min(verb + 14);
        let subject =
            if voice == Voice::Active { verb + 1..run.end.min(verb + 8) } else { start..verb };
        Some(Self { words, verb, voice, subject, run, sentence })
    }

    fn is(&self, verbs: &[Key]) -> bool {
        self.words.is(self.verb, verbs)
    }

    fn has(&self, keys: &[Key]) -> bool {
        self.words.any(self.run.clone(), keys)
    }

    /// The rank of the proceeding that the clause names, or to which its "it" refers.
    fn rank(&self) -> Option<u8> {
        let (words, verb) = (self.words, self.verb);
        let is_bare =
            (self.sentence.start..verb).all(|at| !words.is_letters(at) || words.is(at, ADVERBS));
        let is_alone = self.voice == Voice::Headline
            && (is_bare || words.any(verb - 2..verb, keys!("accordingly hence")));
        let refers_back = words.any(self.subject.clone(), keys!("it same they them"))
            || words.is(verb - 2, keys!("these both"))
            || words.is(self.run.start, keys!("and")) && verb - self.run.start < 6;
        let context = words.sentence(self.sentence.start - 1).start.max(verb - 120)..verb;
        let referred = || rank_in(words, context).filter(|_| refers_back).map(|rank| rank.min(7));
        // In "the cases which were heard with these appeals", the first noun counts.
        let clause = self.subject.clone().find(|&at| words.is(at, keys!("which along alongwith")));
        let head = clause.and_then(|end| rank_in(words, self.subject.start.max(end - 3)..end));
        head.or_else(|| rank_in(words, self.subject.clone()))
            .or(is_alone.then_some(3))
            .or_else(referred)
    }

    /// For a verb that grants relief and needs no proceeding as its subject, what it implies.
    fn relief(&self) -> Option<Option<(Outcome, u8)>> {
        let words = self.words;
        let (holds, outcome, rank) = if self.is(keys!("aside quashed quash")) {
            let is_refused = words.any(self.sentence.start..self.verb, keys!("persuaded unable"));
            (!is_refused, Outcome::Allowed, IMPLIED)
        } else if self.is(keys!("released enlarged granted")) {
            let is_provisional = (self.verb..self.sentence.end).any(|at| {
                words.reads(at, keys!("provisional bail"))
                    || words.reads(at, keys!("further orders"))
            });
            let is_bail =
                self.has(keys!("bail")) && !self.has(keys!("convict convicts")) && !is_provisional;
            (is_bail, Outcome::Allowed, IMPLIED)
        } else if self.is(keys!("absolute")) {
            (self.has(keys!("rule")), self.allowed(), 2)
        } else if self.is(keys!("discharged")) {
            (words.any(self.subject.clone(), keys!("rule")), Outcome::Dismissed, 2)
        } else if self.is(keys!("remanded remand remitted remit restored sent")) {
            let afresh = words.any(self.verb..self.sentence.end, keys!("fresh afresh"));
            let sends_back =
                !self.is(keys!("restored sent")) || self.has(keys!("file back")) && afresh;
            let is_case =
                self.rank().is_some() || self.has(keys!("issue issues back fresh afresh"));
            let is_other = self.has(keys!("custody amount rs mediation adalat"));
            (sends_back && is_case && !is_other, Outcome::Remanded, IMPLIED)
        } else {
            return None;
        };
        Some(holds.then_some((outcome, rank)))
    }

    fn disposal(&self) -> Option<(Outcome, u8)> {
        let (words, verb, rank) = (self.words, self.verb, self.rank()?);
        let gives_up =
            |at| words.is(at, keys!("withdrawn")) || words.reads(at, keys!("not pressed"));
        let outcome = if self.is(keys!("withdraw")) {
            (rank > 5).then_some(Outcome::Withdrawn)?
        } else if (verb..self.run.end.min(verb + 9)).any(gives_up) {
            Outcome::Withdrawn
        } else if words.is(verb + 1, keys!("to")) && !words.is(verb + 2, keys!("the that this")) {
            return None;
        } else if self.is(keys!("accepted accept")) {
            (rank >= PETITION && self.subject.end - self.subject.start < 10)
                .then(|| self.allowed())?
        } else if self.is(keys!("allowed allow decreed succeeds succeed")) {
            self.allowed()
        } else if self.is(keys!("disposed dispose closed")) {
            Outcome::Disposed
        } else {
            Outcome::Dismissed
        };
        Some((outcome, rank))
    }

    fn allowed(&self) -> Outcome {
        let words = self.words;
        let in_part = self.has(keys!("partly partially"))
            || self.run.clone().any(|at| words.reads(at, keys!("in part")));
        let so_far = words.any(self.run.start..self.run.end.min(self.verb + 7), keys!("extent"));
        match () {
            _ if in_part || so_far => Outcome::PartlyAllowed,
            // A tax tribunal's words for an appeal that it sends back.
            _ if self.has(keys!("statistical")) => Outcome::Remanded,
            _ => Outcome::Allowed,
        }
    }

    /// "The appeal before the Collector stands dismissed" follows from this court's own verdict.
    fn is_of_a_lower_court(&self) -> bool {
        let words = self.words;
        let (nouns, end) = (PROCEEDINGS[0].1, self.subject.end);
        let noun = self.subject.clone().rfind(|&at| words.is(at, nouns));
        noun.is_some_and(|noun| (noun..end).any(|at| words.reads(at, keys!("before the"))))
    }

    /// Whether it decides one ground or argument, and not the case.
    fn is_of_a_point(&self) -> bool {
        const POINTS: &[Key] = keys!(
            "contention contentions argument arguments submission submissions plea objection"
        );
        let (words, Run { start, end }) = (self.words, self.subject.clone());
        let near = if self.voice == Voice::Active { start..start + 3 } else { end - 4..end };
        let is_ground =
            words.any(near.clone(), keys!("ground grounds")) && !words.any(near, keys!("on"));
        let weighs = self.is(keys!("rejected reject accepted accept fails fail succeeds"));
        is_ground || weighs && words.any(start..end, POINTS)
    }
}
