//! Lets a person's corrections of the cause title overrule what its layout suggests.

use peshkar_document::{Case, Document, Evidence, Span};

use crate::words::overlaps;

const FIELDS: [(&str, &str); 3] =
    [("petitioners", "PETITIONER"), ("respondents", "RESPONDENT"), ("judges", "JUDGE")];

/// Takes in the names of which there is no doubt, where the card lacks them, cuts them short or
/// has them under another heading.
pub fn adopt(case: &mut Case, document: &Document) {
    let title = &document.entities[document.entities_in(&(0..document.title_end))];
    for (field, label) in FIELDS {
        let names = match field {
            "petitioners" => &mut case.petitioners,
            "respondents" => &mut case.respondents,
            _ => &mut case.judges,
        };
        let spans = case.evidence.extract_if(.., |item| item.field == field).map(|item| item.span);
        let mut answers: Vec<(String, Span)> =
            names.drain(..).zip(spans.collect::<Vec<_>>()).collect();
        for entity in title.iter().filter(|entity| entity.confidence >= 1.0) {
            let covers =
                |span: &Span| entity.span.start <= span.start && span.end <= entity.span.end;
            let words =
                || document.slice(&entity.span).split_whitespace().collect::<Vec<_>>().join(" ");
            let place = answers.iter().position(|(_, span)| overlaps(span, &entity.span));
            match (place, entity.label == label) {
                (Some(place), true) if covers(&answers[place].1) => {
                    answers[place] = (words(), entity.span.clone())
                }
                (Some(place), false) if covers(&answers[place].1) => drop(answers.remove(place)),
                (None, true) if answers.is_empty() => answers.push((words(), entity.span.clone())),
                _ => {}
            }
        }
        for (index, (name, span)) in answers.into_iter().enumerate() {
            names.push(name);
            case.evidence.push(Evidence { field: field.into(), index, span });
        }
    }
}
