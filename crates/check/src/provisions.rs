//! Checks each provision: whether its Act runs so far, and whether the 2023 codes replaced it.

use peshkar_document::{Counterpart, Document, Provision};
use peshkar_law::{counterparts, past_the_end};

use crate::report::{Finding, Kind, spans};

/// The day on which the new criminal codes came into force.
const IN_FORCE: &str = "2024-07-01";

pub(crate) fn check(draft: &Document) -> Vec<Finding> {
    // A judgment of before then could not have cited them.
    let is_older = !draft.case.judges.is_empty()
        && draft.case.date.as_deref().is_some_and(|date| date < IN_FORCE);
    let has_older_events = std::cell::LazyCell::new(|| {
        peshkar_dates::list_of_dates(draft)
            .iter()
            .any(|event| event.date.to_string().as_str() < IN_FORCE)
    });
    // An undated text is taken to be as old as the cases that it cites, but a draft is of today.
    let is_taken_for_old = |act: &str| {
        act.ends_with("Criminal Procedure, 1898")
            && draft.case.date.is_none()
            && !draft.text.contains("1898")
    };
    let finding = |provision: &Provision| {
        let renewed = provision.statute.as_deref().filter(|act| is_taken_for_old(act)).map(|act| {
            let act = act.replace("1898", "1973");
            let counterparts = counterparts(&act, &provision.number).unwrap_or_default();
            Provision { statute: Some(act), counterparts, ..provision.clone() }
        });
        let provision =
            renewed.as_ref().filter(|new| !new.counterparts.is_empty()).unwrap_or(provision);
        let (act, mut mentions) =
            (provision.statute.as_deref()?, spans(draft, &provision.mentions));
        if let Some(last) = past_the_end(provision) {
            let message =
                format!("{provision} cannot exist: the {act} ends at {} {last}.", provision.kind);
            return Some(Finding::new(draft, Kind::Impossible, mentions.next()?, message));
        }
        let own = mentions.find(|span| draft.quotation_at(span.start).is_none())?;
        let message = replacement(draft, provision, act).filter(|_| !is_older)?;
        Some(Finding {
            fault: !*has_older_events,
            ..Finding::new(draft, Kind::Replaced, own, message)
        })
    };
    draft.provisions.iter().filter_map(finding).collect()
}

/// What took a provision's place, unless the draft gives that too.
fn replacement(draft: &Document, provision: &Provision, act: &str) -> Option<String> {
    let whole = |number: &str| number.split('(').next().unwrap_or_default().to_owned();
    let is_given = |new: &Counterpart| {
        let is_it = |other: &Provision| {
            other.statute.as_ref() == Some(&new.statute)
                && whole(&other.number) == whole(&new.number)
        };
        draft.provisions.iter().any(is_it)
    };
    if act.starts_with("Bharatiya") || provision.counterparts.iter().any(is_given) {
        return None;
    }
    let now = match provision.counterparts.first() {
        Some(first) => {
            let numbers: Vec<_> =
                provision.counterparts.iter().map(|new| new.number.as_str()).collect();
            format!("is now Section {} of the {}", numbers.join(", "), first.statute)
        }
        None if provision.no_counterpart => "has no counterpart in the code of 2023".into(),
        None => return None,
    };
    Some(format!(
        "{provision} of the {act} {now}. The old code may still govern a matter from before 1 July 2024."
    ))
}
