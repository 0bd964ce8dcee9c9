//! The case card: who, where, when, and who won.

mod bench;
mod corrections;
mod counsel;
mod court;
mod date;
mod decided;
mod head;
mod lines;
mod named;
mod number;
mod outcome;
mod parties;
mod proceedings;
mod report;
mod styles;
mod table;
mod title_entities;
mod verdict;
mod voice;

use peshkar_document::{Case, Counsel, Evidence};

pub use corrections::adopt;
pub use head::Head;
pub use lines::{COUNSEL_CUES, Label, LineModel, Naming, Region, SIGNATURE_CUES, examples};
pub use outcome::{Closing, grants};
pub use title_entities::{Mention, settle};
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

/// The card, and every name in the title.
pub fn read(
    words: &Words,
    cues: &Cues,
    head: &Head,
    model: &LineModel,
    quotations: &Quotations,
) -> (Case, Vec<Mention>) {
    let lines = model.read(words, cues, head);
    let names = named::find(words, &lines.title);
    let signatures = named::find(words, &lines.sign_off);
    let neutral_citation = report::neutral_citation(words, head);
    let court = court::find(words, head, &lines.title, neutral_citation.as_ref());
    let parties = parties::find(words, head, &lines.title, &names);
    let numbers = number::find(words, &lines.title);
    let date = decided::find(words, head, &bench::ruled(words, &signatures));
    let judges = bench::find(words, head, &lines.title, &names, &signatures, court.as_ref());
    let counsel = counsel::find(&names, &named::find(words, &lines.introductions), &judges);
    let lead = outcome::LeadCase { court: court.as_ref(), numbers: &numbers, parties: &parties };
    let outcome = outcome::find(words, cues, quotations, &lead);
    let citations = report::citations(words, cues, head);

    let mentions = title_entities::mentions(words, &names, court.as_ref());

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
    (Case { evidence, ..case }, mentions)
}
