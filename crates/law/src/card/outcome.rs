//! What this court did, from the verdicts with which the judgment closes.

use peshkar_document::Outcome;
use peshkar_document::labels::Part;

use super::Answer;
use super::verdict::{self, IMPLIED, Verdict};
use crate::cues::{Cue, Cues};
use crate::words::{At, Words};

/// The closing order spans no more tokens than this.
const CLOSING: At = 450;
/// So many candidate verbs are read, from the end back.
const MOST_READ: usize = 120;

pub fn find(words: &Words, cues: &Cues, number: Option<&Answer>) -> Option<Answer<Outcome>> {
    let body = words.title..words.notes;
    let verbs = cues.of(Cue::Verdict).rev().filter(|at| body.contains(at)).take(MOST_READ);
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
        if stated.is_some() || is_closing(at) {
            verdicts.extend(verdict::read(words, at).filter(|verdict| {
                verdict.rank > IMPLIED || stated.is_some() || at + CLOSING > body.end
            }));
        }
    }
    verdicts.reverse();

    let rank = verdicts.iter().map(|verdict| verdict.rank).max()?;
    let main: Vec<_> = verdicts.iter().filter(|verdict| verdict.rank == rank).collect();
    let with = |outcome| main.iter().copied().find(|verdict| verdict.outcome == outcome);
    let won = with(Outcome::PartlyAllowed).or(with(Outcome::Allowed));
    let chosen = match (won, with(Outcome::Dismissed)) {
        (Some(won), Some(lost)) => of_lead_case(words, [won, lost], number)?,
        (won, lost) => {
            with(Outcome::Withdrawn).filter(|_| won.is_none()).or(won).or(lost).unwrap_or(main[0])
        }
    };
    let remand = verdicts.iter().find(|verdict| verdict.outcome == Outcome::Remanded);
    let chosen = remand
        .filter(|_| matches!(chosen.outcome, Outcome::Allowed | Outcome::Disposed))
        .unwrap_or(chosen);
    Some(Answer { value: chosen.outcome, run: words.sentence(chosen.clause.end - 1) })
}

/// Of two cases that went different ways, the one whose number heads the judgment.
fn of_lead_case<'a>(
    words: &Words,
    verdicts: [&'a Verdict; 2],
    number: Option<&Answer>,
) -> Option<&'a Verdict> {
    let is_cross =
        |verdict: &Verdict| words.any(verdict.clause.clone(), keys!("cross other remaining"));
    let digits = number.and_then(|number| number.run.clone().find_map(|at| words.number(at)));
    let is_lead = |verdict: &Verdict| {
        digits.is_some() && verdict.clause.clone().any(|at| words.number(at) == digits)
    };
    let concludes = |verdict: &Verdict| {
        words.is(words.past_all(verdict.clause.start + 1, keys!(".")), keys!("accordingly"))
            || words.is(verdict.clause.start, keys!("accordingly"))
    };
    let is_present =
        |verdict: &Verdict| words.any(verdict.clause.clone(), keys!("present instant this these"));
    let is_suit = verdicts[0].rank < 5;
    let standing = verdicts.map(|verdict| {
        (is_lead(verdict), !is_cross(verdict), is_present(verdict), is_suit && concludes(verdict))
    });
    (standing[0] != standing[1]).then(|| verdicts[usize::from(standing[1] > standing[0])])
}
