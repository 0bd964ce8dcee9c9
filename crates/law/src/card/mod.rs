//! The case card: who, where, when, and who won.

mod bench;
mod corrections;
mod counsel;
mod court;
mod date;
mod decided;
mod head;
mod number;
mod outcome;
mod parties;
mod party;
mod person;
mod proceedings;
mod report;
mod sides;
mod signature;
mod styles;
mod verdict;
mod voice;

use peshkar_document::{Case, Counsel, Evidence};

pub use corrections::adopt;
pub use counsel::COUNSEL_CUES;

pub use head::Head;
pub use outcome::{Closing, grants};
pub use signature::SIGNATURE_CUES;
pub use verdict::VERDICT_CUES;

use crate::cues::Cues;
use crate::quotations::Quotations;
use crate::words::{Run, Words};

/// One answer and the words that it rests on.
#[derive(Debug, Clone)]
pub struct Answer<T = String> {
    pub value: T,
    pub run: Run,
}

impl Answer {
    fn written(words: &Words, run: Run) -> Self {
        Self { value: words.written(&run), run }
    }
}

pub fn read(words: &Words, cues: &Cues, head: &Head, quotations: &Quotations) -> Case {
    let signatures = signature::find(words, cues);
    let neutral_citation = report::neutral_citation(words, head);
    let court = court::find(words, head, neutral_citation.as_ref());
    let mut parties = parties::find(words, head);
    let numbers = number::find(words, head, &parties.blocks);
    let date = decided::find(words, head, &signatures);
    let judges = bench::find(words, head, &parties, signatures);
    parties.leave_out(&judges);
    let counsel = counsel::find(words, cues, head, quotations, &parties, &judges);
    let lead = outcome::LeadCase { court: court.as_ref(), numbers: &numbers, parties: &parties };
    let outcome = outcome::find(words, cues, quotations, &lead);
    let citations = report::citations(words, cues, head);

    let mut evidence = Vec::new();
    let mut note = |field: &str, index, run: &Run| {
        evidence.push(Evidence { field: field.into(), index, span: words.span(run) });
    };
    let mut file = |field: &str, answers: Vec<Answer>| -> Vec<String> {
        answers.iter().enumerate().for_each(|(index, answer)| note(field, index, &answer.run));
        answers.into_iter().map(|answer| answer.value).collect()
    };
    let mut case = Case {
        court: file("court", Vec::from_iter(court)).pop(),
        date: file("date", Vec::from_iter(date)).pop(),
        case_numbers: file("case_numbers", numbers),
        neutral_citation: file("neutral_citation", Vec::from_iter(neutral_citation)).pop(),
        citations: file("citations", citations),
        petitioners: file("petitioners", parties.petitioners),
        respondents: file("respondents", parties.respondents),
        judges: file("judges", judges),
        lawyers: file("lawyers", counsel.iter().map(|(name, _)| name.clone()).collect()),
        counsel: counsel
            .into_iter()
            .map(|(name, side)| Counsel { name: name.value, side })
            .collect(),
        ..Case::default()
    };
    if let Some(outcome) = outcome {
        note("outcome", 0, &outcome.run);
        case.outcome = Some(outcome.value);
    }
    Case { evidence, ..case }
}
