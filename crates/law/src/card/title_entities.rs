//! Squares the entities of a cause title with its labelled lines.
//!
//! The entity tagger knows best where a name ends. The line model sees the whole layout, so it
//! keeps its way in a long list and knows on which side a name stands.

use peshkar_document::spans::overlapping;
use peshkar_document::{Document, Entity, REDACTED, Side, Span, UNREADABLE};

use super::Answer;
use super::lines::Region;
use super::named::Named;
use crate::claims::CONFIDENCE;
use crate::names::{is_body, without_titles};
use crate::words::Words;

const COURT: &str = "COURT";
const NAMES: [&str; 4] = ["PETITIONER", "RESPONDENT", "JUDGE", "LAWYER"];
/// An entity of less confidence than this takes its type from the line that it stands on.
const SURE: f32 = 0.9;
/// In a title of this many names, the tagger loses its way.
const LONG: usize = 20;

/// A name that the card's parsers found in the title, and the type of entity that it would be.
pub struct Mention {
    span: Span,
    label: &'static str,
}

pub(super) fn mentions(words: &Words, names: &[Named], court: Option<&Answer>) -> Vec<Mention> {
    let mention = |name: &Named| {
        let label = match name.region {
            Region::Party(Side::Petitioner) => "PETITIONER",
            Region::Party(Side::Respondent) => "RESPONDENT",
            Region::Coram => "JUDGE",
            Region::Counsel(_) => "LAWYER",
            _ => return None,
        };
        let span = words.span(&name.answer.run);
        let name = without_titles(words.document.slice(&span));
        let is_lost = |mark: &&str| name.contains(mark.trim_matches(['[', ']']));
        let is_whole = !name.is_empty() && ![REDACTED, UNREADABLE].iter().any(is_lost);
        is_whole.then(|| Mention { span: span.end - name.len()..span.end, label })
    };
    // The tagger cannot read "S U P R E M E".
    let court = court.filter(|it| it.run.len() > 8 && it.run.clone().all(|at| words.size(at) <= 2));
    let court = court.map(|court| Mention { span: words.span(&court.run), label: COURT });
    let mut all: Vec<_> = names.iter().filter_map(mention).chain(court).collect();
    all.retain(|mention| mention.span.end <= words.document.title_end);
    all.sort_by_key(|mention| mention.span.start);
    all.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    all
}

/// Gives an entity to each name that has none, and mends doubtful types. `known` is the types that
/// may be given.
pub fn settle(document: &mut Document, mentions: &[Mention], known: impl Fn(&str) -> bool) {
    let Document { text, entities, .. } = document;
    let mut added = Vec::new();
    for &Mention { ref span, label } in mentions.iter().filter(|it| known(it.label)) {
        let under = overlapping(entities, |it| &it.span, span);
        // Where an office's name ends and its address begins, the two models seldom agree.
        if under.is_empty()
            && (mentions.len() >= LONG || label == COURT || !is_body(&text[span.clone()]))
        {
            added.push(Entity { span: span.clone(), label: label.into(), confidence: CONFIDENCE });
        }
        for entity in entities[under].iter_mut().filter(|it| it.label != label && label != COURT) {
            if entity.confidence < SURE && NAMES.contains(&entity.label.as_str()) {
                (entity.label, entity.confidence) = (label.into(), CONFIDENCE);
            }
        }
    }
    if !added.is_empty() {
        entities.append(&mut added);
        entities.sort_by_key(|entity| entity.span.start);
    }
}
