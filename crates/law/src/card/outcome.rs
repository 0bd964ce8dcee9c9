//! What this court did, from the verdicts with which the judgment closes.

use peshkar_document::labels::Part;
use peshkar_document::{Outcome, Side};

use super::Answer;
use super::head::side_at;
use super::parties::Parties;
use super::verdict::{self, IMPLIED, SUIT, Verdict};
use crate::cues::{Cue, Cues};
use crate::quotations::Quotations;
use crate::words::{At, Words};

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

pub fn find(
    words: &Words,
    cues: &Cues,
    quotations: &Quotations,
    lead: &LeadCase,
) -> Option<Answer<Outcome>> {
    let verdicts = closing_verdicts(words, cues, quotations, lead);
    let rank = verdicts.iter().map(|verdict| verdict.rank).max()?;
    let main: Vec<_> = verdicts.iter().filter(|verdict| verdict.rank == rank).collect();
    let with = |outcome| main.iter().copied().find(|verdict| verdict.outcome == outcome);
    let answer =
        |value, verdict: &Verdict| Answer { value, run: words.sentence(verdict.clause.end - 1) };
    let won = with(Outcome::PartlyAllowed).or(with(Outcome::Allowed));
    let chosen = match (won, with(Outcome::Dismissed)) {
        (Some(won), Some(lost)) if lead.is_split(words, won, lost) => {
            return Some(answer(Outcome::PartlyAllowed, won));
        }
        (Some(won), Some(lost)) => lead.choose(words, [won, lost])?,
        (won, lost) => {
            with(Outcome::Withdrawn).filter(|_| won.is_none()).or(won).or(lost).unwrap_or(main[0])
        }
    };
    let remand = verdicts.iter().find(|verdict| verdict.outcome == Outcome::Remanded);
    let chosen = remand
        .filter(|_| matches!(chosen.outcome, Outcome::Allowed | Outcome::Disposed))
        .unwrap_or(chosen);
    Some(answer(chosen.outcome, chosen))
}

/// The verdicts of the closing order, in order.
fn closing_verdicts(
    words: &Words,
    cues: &Cues,
    quotations: &Quotations,
    lead: &LeadCase,
) -> Vec<Verdict> {
    let body = words.title..words.notes;
    // Admission ends an insolvency petition, but only begins a case anywhere else.
    let admits = lead.court.is_some_and(|court| court.value == "National Company Law Tribunal");
    let counts =
        |&at: &At| body.contains(&at) && (admits || !words.is(at, keys!("admitted admit")));
    let verbs = cues.of(Cue::Verdict).rev().filter(counts).take(MOST_READ);
    let is_closing = |at: At| {
        let sentence = words.document.sentence_at(words.span(&(at..at + 1)).start);
        let part = sentence.and_then(|index| words.document.sentences[index].part());
        at + 2 * CLOSING > body.end
            || at * 10 > body.end * 8
            || part == Some(Part::Decision) && at * 2 > body.end
    };
    let mut verdicts: Vec<Verdict> = Vec::new();
    for at in verbs {
        let stated = verdicts.iter().find(|verdict| verdict.rank > IMPLIED);
        if stated.is_some_and(|last| at + CLOSING < last.clause.start) {
            break;
        }
        if (stated.is_some() || is_closing(at)) && quotations.around(at).is_none() {
            verdicts.extend(verdict::read(words, at).filter(|verdict| {
                (verdict.rank > IMPLIED || stated.is_some() || at + CLOSING > body.end)
                    && (!verdict.is_ancillary || lead.has_number(words, verdict))
            }));
        }
    }
    verdicts.reverse();
    verdicts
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
