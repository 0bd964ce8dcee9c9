//! What this court did, from the verdicts with which the judgment closes.

use peshkar_document::labels::Part;
use peshkar_document::{OpinionKind, Outcome, Side};

use super::Answer;
use super::head::side_at;
use super::parties::Parties;
use super::proceedings::SUIT;
use super::styles;
use super::verdict::{self, IMPLIED, STYLED, Verdict};
use crate::cues::{Cue, Cues};
use crate::quotations::Quotations;
use crate::words::{At, Run, Words};

/// The closing order spans no more tokens than this.
const CLOSING: At = 450;
/// So many candidate verbs are read, from the end back.
const MOST_READ: usize = 120;

/// What the card knows of the case that heads the judgment.
pub struct LeadCase<'a> {
    pub court: Option<&'a Answer>,
    pub numbers: &'a [Answer],
    pub parties: &'a Parties,
}

/// Reads the orders with which opinions close.
pub struct Closing<'a> {
    pub words: &'a Words<'a>,
    cues: &'a Cues,
    pub quotations: &'a Quotations,
}

/// Whether an outcome is for the party who brought the case, if it is for either.
pub fn grants(outcome: Outcome) -> Option<bool> {
    match outcome {
        Outcome::Allowed | Outcome::PartlyAllowed | Outcome::Remanded => Some(true),
        Outcome::Dismissed => Some(false),
        Outcome::Withdrawn | Outcome::Disposed => None,
    }
}

/// Of several opinions, the bench's closing order counts first, then those of the majority.
pub fn find(
    words: &Words,
    cues: &Cues,
    quotations: &Quotations,
    lead: &LeadCase,
) -> Option<Answer<Outcome>> {
    let closing = Closing::new(words, cues, quotations);
    let opinions = &words.document.opinions;
    let of = |run: Run| decide(words, &closing.verdicts(&run, Some(lead)), Some(lead));
    if opinions.len() < 2 {
        let own = opinions.first().and_then(|only| of(words.title..words.run(&only.span).end));
        let has_more = opinions.first().is_none_or(|only| words.run(&only.span).end < words.notes);
        return own.or_else(|| has_more.then(|| of(words.title..words.notes))?);
    }
    let of_kind = |kind| opinions.iter().rev().filter(move |opinion| opinion.kind == Some(kind));
    let prevailing = of_kind(OpinionKind::Majority).chain(of_kind(OpinionKind::Concurring));
    let answers: Vec<_> = prevailing.filter_map(|opinion| of(words.run(&opinion.span))).collect();
    let own = answers.iter().find(|answer| answer.value != Outcome::Disposed).or(answers.first());
    match (own, closing.reported()) {
        (Some(own), Some(reported)) if grants(own.value) != grants(reported.value) => {
            Some(reported)
        }
        (own, reported) => own.cloned().or(reported),
    }
}

/// The outcome that the verdicts of one closing order give.
fn decide(words: &Words, verdicts: &[Verdict], lead: Option<&LeadCase>) -> Option<Answer<Outcome>> {
    let rank = verdicts.iter().map(|verdict| verdict.rank).max()?;
    let main: Vec<_> = verdicts.iter().filter(|verdict| verdict.rank == rank).collect();
    let with = |outcome| main.iter().copied().find(|verdict| verdict.outcome == outcome);
    let answer =
        |value, verdict: &Verdict| Answer { value, run: words.sentence(verdict.clause.end - 1) };
    let won = with(Outcome::PartlyAllowed).or(with(Outcome::Allowed));
    let chosen = match (won, with(Outcome::Dismissed)) {
        (Some(won), Some(lost)) if lead?.is_split(words, won, lost) => {
            return Some(answer(Outcome::PartlyAllowed, won));
        }
        (Some(won), Some(lost)) => lead?.choose(words, [won, lost])?,
        (won, lost) => {
            with(Outcome::Withdrawn).filter(|_| won.is_none()).or(won).or(lost).unwrap_or(main[0])
        }
    };
    // "Disposed of" after the relief is granted.
    let reliefs = verdicts.iter().filter(|verdict| verdict.rank <= STYLED);
    let relief = reliefs
        .filter(|verdict| matches!(verdict.outcome, Outcome::Allowed | Outcome::PartlyAllowed))
        .max_by_key(|verdict| verdict.rank);
    let chosen = relief.filter(|_| chosen.outcome == Outcome::Disposed).unwrap_or(chosen);
    let remand = verdicts.iter().find(|verdict| verdict.outcome == Outcome::Remanded);
    let chosen = remand
        .filter(|_| matches!(chosen.outcome, Outcome::Allowed | Outcome::Disposed))
        .unwrap_or(chosen);
    Some(answer(chosen.outcome, chosen))
}

impl<'a> Closing<'a> {
    pub fn new(words: &'a Words<'a>, cues: &'a Cues, quotations: &'a Quotations) -> Self {
        Self { words, cues, quotations }
    }

    /// How one opinion ends.
    pub fn of(&self, opinion: &Run) -> Option<Answer<Outcome>> {
        decide(self.words, &self.verdicts(opinion, None), None)
    }

    /// Whether one opinion ends for the party who brought the case.
    pub fn grants(&self, opinion: &Run) -> Option<bool> {
        grants(self.of(opinion)?.value)
    }

    /// The "Appeal dismissed." with which a law report ends, after the last of several opinions.
    pub fn reported(&self) -> Option<Answer<Outcome>> {
        let words = self.words;
        let verbs = self.cues.of(Cue::Verdict).rev().skip_while(|&at| at >= words.notes);
        let last =
            verbs.take(1).find(|&at| words.document.opinions.len() > 1 && at + 60 > words.notes)?;
        let verdict = verdict::read(words, last).filter(|verdict| verdict.is_headline)?;
        Some(Answer { value: verdict.outcome, run: words.sentence(last) })
    }

    /// The verdicts of an opinion's closing order, in order.
    fn verdicts(&self, opinion: &Run, lead: Option<&LeadCase>) -> Vec<Verdict> {
        let words = self.words;
        let end =
            self.reported().map_or(opinion.end, |reported| reported.run.start.min(opinion.end));
        let court = lead.and_then(|lead| lead.court).map_or("", |court| &court.value);
        let verbs = self.cues.of(Cue::Verdict).rev().filter(|at| (opinion.start..end).contains(at));
        let part_at = |at: At| {
            let sentence = words.document.sentence_at(words.span(&(at..at + 1)).start);
            sentence.and_then(|index| words.document.sentences[index].part())
        };
        let is_closing = |at: At| {
            let part = part_at(at);
            let (depth, length) = (at - opinion.start, end - opinion.start);
            at + 2 * CLOSING > end
                || depth * 10 > length * 8
                || part == Some(Part::Decision) && depth * 2 > length
        };
        let mut verdicts: Vec<Verdict> = Vec::new();
        for at in verbs.take(MOST_READ) {
            let stated = verdicts.iter().find(|verdict| verdict.rank > IMPLIED);
            if stated.is_some_and(|last| at + CLOSING < last.clause.start) {
                break;
            }
            // Before the order stand the last of the arguments, and what the courts below did.
            let is_earlier = stated.is_some_and(|last| {
                grants(last.outcome) == Some(true) && at + 100 < last.clause.start
            });
            if is_earlier
                && matches!(part_at(at), Some(Part::Arguments | Part::Facts | Part::Reasoning))
                && verdict::read(words, at)
                    .is_some_and(|verdict| verdict.outcome == Outcome::Dismissed)
            {
                continue;
            }
            if (stated.is_some() || is_closing(at)) && self.quotations.around(at).is_none() {
                verdicts.extend(verdict::read(words, at).filter(|verdict| {
                    (verdict.rank > IMPLIED || stated.is_some() || at + CLOSING > end)
                        && (!verdict.is_ancillary
                            || lead.is_some_and(|lead| lead.has_number(words, verdict)))
                }));
            }
        }
        if verdicts
            .iter()
            .all(|verdict| verdict.rank <= STYLED || verdict.outcome == Outcome::Disposed)
        {
            let order_end = verdicts.first().map_or(end, |last| last.clause.end);
            // An order of admission goes on for pages about its moratorium.
            let reach = if court.contains("Tribunal") { 5 * CLOSING } else { CLOSING };
            let own = (opinion.start.max(order_end - reach)..end)
                .rev()
                .filter(|&at| self.quotations.around(at).is_none());
            verdicts.extend(own.filter_map(|at| styles::read(words, at, court)).take(1));
        }
        verdicts.sort_by_key(|verdict| verdict.clause.end);
        verdicts
    }
}

impl LeadCase<'_> {
    fn has_number(&self, words: &Words, verdict: &Verdict) -> bool {
        let own =
            self.numbers.first().and_then(|own| own.run.clone().find_map(|at| words.number(at)));
        own.is_some() && verdict.subject.clone().any(|at| words.number(at) == own)
    }

    /// Whether one case was won in one respect and lost in another.
    fn is_split(&self, words: &Words, won: &Verdict, lost: &Verdict) -> bool {
        let says =
            |keys| [won, lost].iter().any(|verdict| words.any(verdict.subject.clone(), keys));
        self.numbers.len() <= 1
            && !says(keys!("appeals petitions cross"))
            && self.whose(words, won) * self.whose(words, lost) >= 0
            && (says(keys!("insofar far qua accused regards respect"))
                || won.outcome == Outcome::PartlyAllowed)
    }

    /// Positive if the verdict is on a case that the lead petitioner brought, negative if on one
    /// that the other side did.
    fn whose(&self, words: &Words, verdict: &Verdict) -> i32 {
        let Parties { petitioners, respondents, .. } = self.parties;
        let names = |side: &[Answer], at: At| {
            let is_telling = words.size(at) > 3 && words.is_capital(at);
            is_telling
                && side.first().is_some_and(|party| words.any(party.run.clone(), &[words.key(at)]))
        };
        let sign = |at: At| match side_at(words, at).or_else(|| self.parties.tax_side(words, at)) {
            // In an appeal, the suit's plaintiff may be on either side.
            _ if words.is(at, keys!("accused defendant defendants plaintiff plaintiffs")) => 0,
            _ if !words.any(at - 4..at, keys!("by of")) && !words.is_quote(at + 1) => 0,
            Some(Side::Petitioner) => 1,
            Some(Side::Respondent) => -1,
            None => i32::from(names(petitioners, at)) - i32::from(names(respondents, at)),
        };
        verdict.subject.clone().map(sign).find(|&sign| sign != 0).unwrap_or(0)
    }

    /// Of two cases that went different ways, the lead one.
    fn choose<'v>(&self, words: &Words, verdicts: [&'v Verdict; 2]) -> Option<&'v Verdict> {
        let standing = verdicts.map(|verdict| {
            let has = |keys| words.any(verdict.clause.clone(), keys);
            let start = verdict.clause.start;
            let concludes = words.is(start, keys!("accordingly"))
                || words.is(words.past_all(start + 1, keys!(".")), keys!("accordingly"));
            (
                self.has_number(words, verdict),
                !has(keys!("cross other remaining")),
                self.whose(words, verdict),
                has(keys!("present instant this these")),
                verdict.rank <= SUIT && concludes,
            )
        });
        (standing[0] != standing[1]).then(|| verdicts[usize::from(standing[1] > standing[0])])
    }
}
