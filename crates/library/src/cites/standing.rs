//! What a library knows that bears on citing a case.

use peshkar_document::Document;
use peshkar_law::Citation;

use super::citing::{self, Citing};
use super::name::Fit;
use super::reference::{Reference, is_within};
use super::resolve::{Case, Resolver, usual_name};
use crate::card::Cited;
use crate::error::Result;
use crate::index::link::is_adverse;
use crate::index::snapshot::Snapshot;
use crate::index::terms::Tag;

/// What a library knows of one of a draft's precedents.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Standing {
    /// The case, if it has an entry.
    pub case: Option<Cited>,
    /// Otherwise, the entries between the same parties.
    pub namesakes: Vec<Cited>,
    /// How many judgments give one of its citations.
    pub citers: usize,
    /// The judgments that overrule or disapprove it, the gravest first.
    pub adverse: Vec<Citing>,
    /// Its citations that do not fit its name.
    pub clashes: Vec<Clash>,
}

/// A citation that does not fit the name that it is given with.
#[derive(Debug, Clone, PartialEq)]
pub enum Clash {
    /// It is another case's.
    Taken {
        /// The citation.
        citation: Citation,
        /// That case. Without a card, it is known from the judgments that cite it.
        owner: Cited,
    },
    /// The case that is named stands at another page of the same series.
    Misnumbered {
        /// The citation.
        citation: Citation,
        /// That case.
        case: Cited,
    },
}

pub(crate) fn of_all(snapshot: &Snapshot, draft: &Document) -> Result<Vec<Standing>> {
    let mut resolver = Resolver::new(snapshot);
    resolver.citers = Some(snapshot.tagged(Tag::Adverse)?);
    draft
        .precedents
        .iter()
        .map(|precedent| of(&resolver, Reference::of_precedent(precedent)))
        .collect()
}

fn of(resolver: &Resolver, mut wanted: Reference) -> Result<Standing> {
    let mut standing = Standing::default();
    for citation in std::mem::take(&mut wanted.citations) {
        match other_owner(resolver, &wanted, &citation)? {
            Some(owner) => standing.clashes.push(Clash::Taken { citation, owner }),
            None => wanted.citations.push(citation),
        }
    }
    let terms = wanted.citations.iter().map(|citation| Tag::Cites(citation.key()).term());
    standing.citers = resolver.snapshot.having_any(terms)?.len();
    let mut case = resolver.case(&wanted, None)?;
    if case.is_none() {
        let mut namesakes =
            resolver.named(&Reference { name: wanted.name.clone(), ..Reference::default() })?;
        namesakes.retain(|namesake| namesake.reference.fit(&wanted) == Fit::Same);
        match namesakes.as_slice() {
            // Judgments that give the same citation show that the parties met twice.
            [only] if standing.citers < 2 && is_misnumbered(&wanted, &only.reference) => {
                case = namesakes.pop()
            }
            _ => standing.namesakes = namesakes.iter().map(Case::to_cited).collect(),
        }
    }
    if let Some(case) = &case {
        // A further citation beside the right one may be of a page within the report.
        let is_pinpoint = |citation: &Citation| {
            wanted.citations.iter().any(|start| start != citation && is_within(citation, start))
        };
        let is_apart = |citation: &&Citation| {
            alone(citation).is_reported_apart(&case.reference) && !is_pinpoint(citation)
        };
        let clash = |citation: &Citation| Clash::Misnumbered {
            citation: citation.clone(),
            case: case.to_cited(),
        };
        standing.clashes.extend(wanted.citations.iter().filter(is_apart).map(clash));
        standing.case = Some(case.to_cited());
    }
    if resolver.citers.as_ref().is_some_and(|citers| !citers.is_empty()) {
        standing.adverse = adverse(resolver, &wanted, case)?;
    }
    Ok(standing)
}

fn alone(citation: &Citation) -> Reference {
    Reference { citations: vec![citation.clone()], ..Reference::default() }
}

/// The same series, and about the same year or the same page.
fn is_misnumbered(wanted: &Reference, known: &Reference) -> bool {
    wanted.is_reported_apart(known) && (wanted.is_contemporary(known) || wanted.is_near(known))
}

fn other_owner(
    resolver: &Resolver,
    wanted: &Reference,
    citation: &Citation,
) -> Result<Option<Cited>> {
    if wanted.name.is_none() {
        return Ok(None);
    }
    let citations = std::slice::from_ref(citation);
    let owners = resolver.reported(citations)?;
    if !owners.iter().all(|owner| is_another(&owner.reference, wanted)) {
        return Ok(None);
    }
    let mut usage = resolver.usage(citations)?;
    usage.retain(|used| used.name.is_some());
    let agreeing = usage.iter().filter(|used| !is_another(used, wanted)).count();
    // Reports name a batch of appeals after any one of them.
    if let Some(owner) = owners.first() {
        return Ok((agreeing < 2 || agreeing * 4 < usage.len()).then(|| owner.to_cited()));
    }
    let usual = usual_name(&usage).filter(|&(_, support)| support >= 2 && agreeing == 0);
    Ok(usual.map(|(named, _)| named.to_cited(None)))
}

fn is_another(a: &Reference, b: &Reference) -> bool {
    a.name.as_ref().zip(b.name.as_ref()).is_some_and(|(a, b)| a.is_of_another_case(b))
}

fn adverse(resolver: &Resolver, wanted: &Reference, case: Option<Case>) -> Result<Vec<Citing>> {
    let mut case = case.unwrap_or(Case { reference: wanted.clone(), entries: Vec::new() });
    if !case.reference.is_reported_apart(wanted) {
        case.reference.absorb(wanted);
    }
    case.reference = resolver.learnt(&case.reference)?;
    let is_supreme = case.reference.is_supreme() == Some(true);
    let counts = |citing: &Citing| {
        let is_lower = Reference::of_card(&citing.card).is_supreme() == Some(false);
        is_adverse(citing.treatment) && !(is_supreme && is_lower)
    };
    Ok(citing::citing(resolver, &mut case)?
        .into_iter()
        .map(|(_, citing)| citing)
        .filter(counts)
        .collect())
}
