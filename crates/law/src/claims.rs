//! Squares what the parsers found with the tagger's entities, which every `mentions` indexes.

use peshkar_document::spans::{overlapping, with_paired_brackets};
use peshkar_document::{Document, Entity, Span, labels};

use crate::words::overlaps;

/// About how often an entity added here has the gold label and extent.
pub const CONFIDENCE: f32 = 0.7;
/// An entity of more confidence than this is not cut up between a provision and its Act.
const SURE: f32 = 0.6;
const AUTHORITIES: [&str; 3] = ["STATUTE", "PROVISION", "PRECEDENT"];

/// Words that a parser takes for a mention of an authority.
#[derive(Debug, Clone)]
pub struct Claim {
    pub span: Span,
    pub label: &'static str,
    /// Whether the words leave no doubt. Otherwise the tagger must agree.
    pub certain: bool,
    /// Tells the cases of a judgment apart; 0 for any other authority.
    pub case: usize,
}

impl Claim {
    /// A citation with no name is a CASE_NUMBER by the corpus's convention, though not always.
    fn accepts(&self, entity: &Entity) -> bool {
        entity.label == self.label || self.label == "CASE_NUMBER" && entity.label == "PRECEDENT"
    }
}

/// The entities that bear claims out, in order.
pub fn mentions(entities: &[Entity], claims: &[Claim]) -> Vec<usize> {
    let mut mentions = Vec::new();
    for claim in claims {
        mentions.extend(
            overlapping(entities, |it| &it.span, &claim.span)
                .filter(|&index| claim.accepts(&entities[index])),
        );
    }
    mentions.sort_unstable();
    mentions.dedup();
    mentions
}

/// Gives each certain claim an entity. The tagger's extent stands unless it missed the mention,
/// found less than half of a case, or ran it into another. A type of the user's own always stands.
pub fn settle(Document { text, entities, .. }: &mut Document, mut claims: Vec<Claim>) {
    claims.retain(|claim| claim.certain && !claim.span.is_empty());
    claims.sort_by_key(|claim| (claim.span.start, std::cmp::Reverse(claim.span.end)));
    claims.dedup_by(|later, earlier| overlaps(&later.span, &earlier.span));

    // One entity may list provisions, or name a case twice; otherwise it may not name two things.
    let mut claimed = vec![(0u8, ("", 0)); entities.len()];
    for claim in &claims {
        for (count, last) in &mut claimed[overlapping(entities, |it| &it.span, &claim.span)] {
            let is_same = *last == (claim.label, claim.case) && claim.label != "STATUTE";
            (*count, *last) = (count.saturating_add(u8::from(!is_same)), (claim.label, claim.case));
        }
    }
    let mut dropped = vec![false; entities.len()];
    let mut added = Vec::new();
    for (place, claim) in claims.iter().enumerate() {
        let under = overlapping(entities, |it| &it.span, &claim.span);
        let is_case = claim.case > 0;
        let agreeing = under.clone().filter(|&index| {
            let entity = &entities[index];
            claim.accepts(entity) && claimed[index].0 <= 1
                || !is_case && entity.confidence > SURE && claimed[index].0 > 1
        });
        let covered: usize = agreeing.map(|index| entities[index].span.len()).sum();
        let stands = covered > 0 && (!is_case || covered * 2 > claim.span.len());
        let inside_a_name = entities[under.clone()].iter().any(|entity| {
            let outside = entity.span.len().saturating_sub(claim.span.len());
            !AUTHORITIES.contains(&entity.label.as_str()) && outside > 12 && entity.confidence > 0.5
        });
        let is_users_own =
            entities[under.clone()].iter().any(|it| labels::term(&it.label).is_none());
        if !stands && !inside_a_name && !is_users_own {
            let next = [
                entities.get(under.end).map(|it| it.span.start),
                claims.get(place + 1).map(|it| it.span.start),
            ];
            let limit = next.into_iter().flatten().fold(text.len(), usize::min);
            let span = with_paired_brackets(text, &claim.span, limit);
            added.push(Entity { span, label: claim.label.into(), confidence: CONFIDENCE });
            dropped[under].fill(true);
        }
    }
    if !added.is_empty() {
        let mut dropped = dropped.into_iter();
        entities.retain(|_| dropped.next() == Some(false));
        entities.append(&mut added);
        entities.sort_by_key(|entity| entity.span.start);
    }
}
