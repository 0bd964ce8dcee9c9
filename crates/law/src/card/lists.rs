//! Gives an entity to each member of a long list of parties. The entity tagger loses its way in
//! such a list, and a party with no entity is missing from `people`.

use peshkar_document::{Case, Document, Entity};

use crate::names::without_titles;
use crate::words::overlaps;

/// In a shorter list, the tagger is as often right as the line model.
const LONG: usize = 20;
/// The same as for other entities that rules add.
const CONFIDENCE: f32 = 0.7;

pub fn tag_long_lists(document: &mut Document, case: &Case) {
    let mut added = Vec::new();
    for (field, label, names) in [
        ("petitioners", "PETITIONER", &case.petitioners),
        ("respondents", "RESPONDENT", &case.respondents),
    ] {
        // A model of the user's own may not have this type.
        if names.len() < LONG || document.entities.iter().all(|entity| entity.label != label) {
            continue;
        }
        for evidence in case.evidence.iter().filter(|it| it.field == field) {
            let span = &evidence.span;
            let next = document.entities.partition_point(|entity| entity.span.end <= span.start);
            let name = without_titles(document.slice(span));
            if !name.is_empty()
                && document.entities.get(next).is_none_or(|it| !overlaps(&it.span, span))
            {
                let span = span.end - name.len()..span.end;
                added.push(Entity { span, label: label.into(), confidence: CONFIDENCE });
            }
        }
    }
    if !added.is_empty() {
        document.entities.append(&mut added);
        document.entities.sort_by_key(|entity| entity.span.start);
    }
}
