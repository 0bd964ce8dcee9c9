//! Checks each cited case: its citations, and what became of it.

use peshkar_document::{Document, Precedent, Span, Treatment};
use peshkar_law::Citation;
use peshkar_library::{Citing, Clash, Standing, this_year};

use crate::report::{Finding, Kind, spans};

/// Words by which a draft shows that it knows of a case's fate.
const ADMISSIONS: [&str; 6] =
    ["overrul", "over-rul", "disapprov", "per incuriam", "no longer good law", "not good law"];

pub(crate) fn check(draft: &Document, standings: &[Standing], library_size: usize) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (precedent, standing) in draft.precedents.iter().zip(standings) {
        let Some(first) = spans(draft, &precedent.mentions).next() else { continue };
        let mut faults: Vec<_> = impossible(draft, precedent).collect();
        if faults.is_empty() {
            faults.extend(standing.clashes.iter().map(|clash| mismatch(draft, precedent, clash)));
        }
        if faults.is_empty() && standing.case.is_none() {
            let message = absence(precedent, standing, library_size);
            faults.push(Finding::new(draft, Kind::NotInLibrary, first.clone(), message));
        }
        findings.extend(faults);
        findings.extend(
            standing.adverse.first().map(|citing| adverse(draft, precedent, citing, first)),
        );
    }
    findings
}

/// The mention that holds a citation, or else the first.
fn place(draft: &Document, precedent: &Precedent, citation: &Citation) -> Span {
    let mut mentions = spans(draft, &precedent.mentions);
    let first = mentions.clone().next().unwrap_or_default();
    let holds =
        |span: &Span| Citation::find_all(draft.slice(span)).iter().any(|(_, own)| own == citation);
    mentions.find(holds).unwrap_or(first)
}

fn citations(precedent: &Precedent) -> impl Iterator<Item = Citation> {
    precedent.citations.iter().filter_map(|citation| citation.parse().ok())
}

fn impossible(draft: &Document, precedent: &Precedent) -> impl Iterator<Item = Finding> {
    citations(precedent).filter_map(|citation| {
        let message = format!("{citation} cannot exist: {}", citation.impossibility(this_year())?);
        Some(Finding::new(draft, Kind::Impossible, place(draft, precedent, &citation), message))
    })
}

fn mismatch(draft: &Document, precedent: &Precedent, clash: &Clash) -> Finding {
    let name = precedent.name.as_deref().unwrap_or("this case");
    let (citation, card, message) = match clash {
        Clash::Twice { citation, other } => {
            (citation, None, format!("The draft gives {citation} both for {other} and for {name}."))
        }
        Clash::Taken { citation, owner } => {
            let other = owner.name.as_deref().unwrap_or("another case");
            let witness = if owner.card.is_some() {
                "In your library"
            } else {
                "As your library's judgments cite it"
            };
            (
                citation,
                owner.card.as_ref(),
                format!("{witness}, {citation} is {other}, not {name}."),
            )
        }
        Clash::Misnumbered { citation, case } => {
            let reports = case.citations.join(" : ");
            (
                citation,
                case.card.as_ref(),
                format!("In your library, {name} is at {reports}, not {citation}."),
            )
        }
    };
    Finding::new(draft, Kind::Mismatch, place(draft, precedent, citation), message)
        .shown_by(card, None)
}

fn absence(precedent: &Precedent, standing: &Standing, library_size: usize) -> String {
    let plural = if library_size == 1 { "" } else { "s" };
    let mut message = format!(
        "{precedent} is not in your library of {library_size} judgment{plural}, so it is unchecked."
    );
    match standing.citers {
        0 => {}
        1 => message += " One of them gives this citation.",
        count => message += &format!(" {count} of them give this citation."),
    }
    match standing.namesakes.as_slice() {
        [] => message,
        [only] => format!("{message} The library has {only}."),
        many => format!("{message} The library has {} cases between these parties.", many.len()),
    }
}

fn adverse(draft: &Document, precedent: &Precedent, citing: &Citing, span: Span) -> Finding {
    let (kind, verb) = match citing.treatment {
        Treatment::Overruled => (Kind::Overruled, "overruled"),
        _ => (Kind::Disapproved, "disapproved"),
    };
    let (card, passage) = (&citing.card, citing.passage.as_ref());
    let report = card.citations.first().or(card.date.as_ref()).cloned();
    let by: Vec<_> = [Some(card.title.clone()), report, passage.and_then(|p| p.pinpoint())]
        .into_iter()
        .flatten()
        .collect();
    let words =
        passage.map(|passage| passage.text.split_whitespace().collect::<Vec<_>>().join(" "));
    let words = words.map_or(".".into(), |words| format!(": “{words}”"));
    let message = format!("{precedent} was {verb} in {}{words}", by.join(", "));
    let sentences = precedent.sentences.iter().chain(&precedent.treatment_sentence);
    let mut said = sentences
        .filter_map(|&index| draft.sentences.get(index))
        .map(|s| draft.slice(&s.span).to_lowercase());
    let is_admitted =
        said.any(|said| ADMISSIONS.iter().any(|word| said.contains(word)) && !is_denial(&said));
    let finding =
        Finding::new(draft, kind, span, message).shown_by(Some(card), citing.passage.clone());
    Finding { fault: !is_admitted, ..finding }
}

fn is_denial(sentence: &str) -> bool {
    ["never been", "not been", "not overrul", "never overrul"]
        .iter()
        .any(|words| sentence.contains(words))
}
