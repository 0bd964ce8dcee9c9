//! The case card, in words.

use peshkar_document::{Document, Opinion, Side};

pub(crate) fn placed(words: &str, place: Option<String>) -> String {
    place.map_or(words.into(), |place| format!("{words} [{place}]"))
}

/// The rows of the card that have an answer.
pub(crate) fn card(document: &Document) -> Vec<(&'static str, String)> {
    let case = &document.case;
    let counsel = |side: Option<Side>| {
        let names = case.counsel.iter().filter(|counsel| counsel.side == side);
        let names: Vec<_> = names.map(|counsel| counsel.name.as_str()).collect();
        let side = match side {
            Some(Side::Petitioner) => "For the petitioner: ",
            Some(Side::Respondent) => "For the respondent: ",
            None if names.len() < case.counsel.len() => "Also: ",
            None => "",
        };
        (!names.is_empty()).then(|| format!("{side}{}", names.join(", ")))
    };
    let counsel: Vec<_> = [Some(Side::Petitioner), Some(Side::Respondent), None]
        .into_iter()
        .filter_map(counsel)
        .collect();
    let outcome = case.outcome.map(|outcome| {
        let sentence = document.outcome_sentence();
        placed(outcome.plain_name(), sentence.and_then(|index| document.quotation(index).1))
    });
    let rows = [
        ("Court", case.court.clone().unwrap_or_default()),
        ("Decided", case.date_in_words().unwrap_or_default()),
        ("Case number", case.case_numbers.join("; ")),
        ("Citation", case.neutral_citation.clone().unwrap_or_default()),
        ("Reported", case.citations.join("; ")),
        ("Petitioner", case.petitioners.join("; ")),
        ("Respondent", case.respondents.join("; ")),
        ("Bench", case.judges.join(", ")),
        ("Division", case.division.clone().unwrap_or_default()),
        ("Opinions", opinions(document)),
        ("Counsel", counsel.join("; ")),
        ("Outcome", outcome.unwrap_or_default()),
    ];
    rows.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}

/// Who wrote each opinion, where there are several.
fn opinions(document: &Document) -> String {
    let several = document.opinions.iter().filter(|_| document.opinions.len() > 1);
    several.map(Opinion::heading).collect::<Vec<_>>().join("; ")
}
