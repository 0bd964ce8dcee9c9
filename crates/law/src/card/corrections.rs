//! Makes the card say what a person has marked.

use peshkar_document::{Case, Counsel, Entity, Evidence, Side, Span};

use super::court;
use crate::names::{self, Likeness, Party};
use crate::words::{Words, overlaps};

/// An answer of a list, with the side of an advocate.
type Item = (String, Span, Option<Side>);

/// Takes in the entities of which there is no doubt. One that lies over an answer replaces it, or
/// removes it if its type is another. A new one is added if it stands in the title or the card has
/// none of its type.
pub fn adopt(case: &mut Case, words: &Words) {
    if words.document.entities.iter().all(|entity| entity.confidence < 1.0) {
        return;
    }
    let Case { evidence, counsel, .. } = case;
    let mut correct = |field: &str, label, values: Vec<String>, form: &dyn Fn(&Span) -> String| {
        let spans = evidence.extract_if(.., |item| item.field == field).map(|item| item.span);
        let sides = counsel
            .iter()
            .map(|it| it.side)
            .filter(|_| label == "LAWYER")
            .chain(std::iter::repeat(None));
        let spans: Vec<Span> = spans.collect();
        let items = values
            .into_iter()
            .zip(spans)
            .zip(sides)
            .map(|((value, span), side)| (value, span, side));
        let items = corrected(words, items.collect(), label, form);
        if label == "LAWYER" {
            *counsel = items
                .iter()
                .map(|(name, _, side)| Counsel { name: name.clone(), side: *side })
                .collect();
        }
        let file = |(index, (value, span, _))| {
            evidence.push(Evidence { field: field.into(), index, span });
            value
        };
        items.into_iter().enumerate().map(file).collect::<Vec<String>>()
    };
    let printed = |span: &Span| words.written(&words.run(span));
    let standard = |span: &Span| court::named_by(words, &words.run(span));
    case.court = correct("court", "COURT", Vec::from_iter(case.court.take()), &standard).pop();
    let judge = |span: &Span| names::judge(&printed(span), case.court.as_deref());
    case.judges = correct("judges", "JUDGE", std::mem::take(&mut case.judges), &judge);
    for (field, label, values) in [
        ("petitioners", "PETITIONER", &mut case.petitioners),
        ("respondents", "RESPONDENT", &mut case.respondents),
        ("lawyers", "LAWYER", &mut case.lawyers),
        ("case_numbers", "CASE_NUMBER", &mut case.case_numbers),
    ] {
        *values = correct(field, label, std::mem::take(values), &printed);
    }
}

fn corrected(
    words: &Words,
    mut items: Vec<Item>,
    label: &str,
    form: &dyn Fn(&Span) -> String,
) -> Vec<Item> {
    let marked = || words.document.entities.iter().filter(|entity| entity.confidence >= 1.0);
    let is_mostly = |span: &Span, entity: &Entity| {
        let shared =
            span.end.min(entity.span.end).saturating_sub(span.start.max(entity.span.start));
        shared * 2 > span.len()
    };
    items.retain(|(_, span, _)| {
        !marked().any(|entity| entity.label != label && is_mostly(span, entity))
    });
    let reaches = if items.is_empty() { usize::MAX } else { words.span(&(0..words.title)).end };
    for (earlier, Entity { span, .. }) in marked().filter(|it| it.label == label).enumerate() {
        let value = form(span);
        let is_same = |known: &Item| match label {
            "CASE_NUMBER" => known.0 == value,
            _ => Party::new(&known.0).likeness(&Party::new(&value)) == Likeness::Same,
        };
        match items.iter().position(|(_, known, _)| overlaps(known, span)) {
            Some(place) => (items[place].0, items[place].1) = (value, span.clone()),
            None if span.start >= reaches || items.iter().any(is_same) => {}
            // A card has one court: the first that is marked.
            None if label == "COURT" && earlier > 0 => {}
            None if label == "COURT" => items = vec![(value, span.clone(), None)],
            None => {
                let place = items.iter().position(|(_, known, _)| known.start > span.start);
                items.insert(place.unwrap_or(items.len()), (value, span.clone(), None));
            }
        }
    }
    items
}
