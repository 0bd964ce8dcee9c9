//! What a library knows that bears on citing a case.

use peshkar_document::Document;
use peshkar_law::Citation;
use rustc_hash::FxHashMap;

use super::citing::{self, Citing};
use super::name::Fit;
use super::reference::{Reference, is_within};
use super::resolve::{Case, Resolver, usual_name};
use crate::card::Cited;
use crate::error::Result;
use crate::index::link::is_adverse;
use crate::index::snapshot::Snapshot;
use crate::index::terms::Tag;

use crate::store::pack::Place;

const MOST_NAMESAKES: usize = 3;

/// The parties are named within so much of a judgment.
const HEADING_BYTES: usize = 600;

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
    /// Where its text is, if the library has that.
    pub(crate) kept: Option<Place>,
}

/// What a library knows of a draft's precedents.
#[derive(Debug, Clone, PartialEq)]
pub struct Standings {
    /// How many judgments it holds.
    pub library_size: usize,
    /// In the order of the draft's precedents.
    pub each: Vec<Standing>,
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
    /// An earlier precedent of the draft has it too, under another name.
    Twice {
        /// The citation.
        citation: Citation,
        /// That name.
        other: String,
    },
    /// The case that is named stands at another page of the same series.
    Misnumbered {
        /// The citation.
        citation: Citation,
        /// That case.
        case: Cited,
    },
}

pub(crate) fn of_all(snapshot: &Snapshot, draft: &Document) -> Result<Standings> {
    let mut resolver = Resolver::new(snapshot);
    resolver.citers = Some(snapshot.tagged(Tag::Adverse)?);
    let references: Vec<_> = draft.precedents.iter().map(Reference::of_precedent).collect();
    let mut standings: Vec<Standing> = Vec::new();
    let mut first_given = FxHashMap::default();
    for (index, wanted) in references.iter().enumerate() {
        let mut standing = of(&resolver, wanted.clone())?;
        for citation in wanted
            .citations
            .iter()
            .filter(|_| standing.clashes.is_empty() && wanted.name.is_some())
            .collect::<Vec<_>>()
        {
            let first = &references[*first_given.entry(citation).or_insert(index)];
            if let Some(other) = first
                .name
                .as_ref()
                .filter(|_| is_another(first, wanted) && !starts_alike(first, wanted))
            {
                standing.clashes.push(Clash::Twice {
                    citation: citation.clone(),
                    other: other.printed.clone(),
                });
            }
        }
        standings.push(standing);
    }
    Ok(Standings { library_size: snapshot.size().0, each: standings })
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
        let mut namesakes = namesakes(resolver, &wanted)?;
        standing.namesakes = namesakes.iter().map(Case::to_cited).collect();
        // Parties who are often in court, or a citation that others give too, may mean another case.
        let is_rare = namesakes.len() <= MOST_NAMESAKES && standing.citers < 2;
        namesakes.retain(|namesake| is_misnumbered(&wanted, &namesake.reference));
        case = namesakes.pop().filter(|_| is_rare && namesakes.is_empty());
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
        let judgment = case.entries.first().filter(|(_, card)| card.has_text);
        standing.kept = judgment.map(|&(address, _)| resolver.snapshot.place(address));
    }
    if resolver.citers.as_ref().is_some_and(|citers| !citers.is_empty()) {
        standing.adverse = adverse(resolver, &wanted, case)?;
    }
    Ok(standing)
}

fn namesakes(resolver: &Resolver, wanted: &Reference) -> Result<Vec<Case>> {
    let mut cases =
        resolver.named(&Reference { name: wanted.name.clone(), ..Reference::default() })?;
    let best = cases.iter().map(|case| case.reference.fit(wanted)).max();
    cases.retain(|case| case.reference.fit(wanted) >= best.unwrap_or(Fit::Same).max(Fit::Close));
    Ok(cases)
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
    let is_elsewhere = || -> Result<bool> {
        let is_unlike = owners.iter().all(|owner| {
            owner.reference.name.is_some() && owner.reference.fit(wanted) == Fit::None
        });
        Ok(is_unlike
            && namesakes(resolver, wanted)?
                .iter()
                .any(|case| case.reference.fit(wanted) == Fit::Same))
    };
    if !owners.iter().all(|owner| is_another(&owner.reference, wanted)) && !is_elsewhere()? {
        return Ok(None);
    }
    for &(address, _) in
        owners.iter().flat_map(|owner| &owner.entries).filter(|(_, card)| card.has_text)
    {
        // A card may be wrong, and a batch of appeals has many titles.
        let text = resolver.snapshot.text(address)?.unwrap_or_default();
        if wanted
            .name
            .as_ref()
            .is_some_and(|name| name.stands_in(&text[..text.floor_char_boundary(HEADING_BYTES)]))
        {
            return Ok(None);
        }
    }
    let mut usage = resolver.usage(citations)?;
    usage.retain(|used| used.name.is_some());
    let agrees = |used: &&Reference| {
        if owners.is_empty() { !is_another(used, wanted) } else { used.fit(wanted) > Fit::None }
    };
    let agreeing = usage.iter().filter(agrees).count();
    // Reports name a batch of appeals after any one of them.
    if let Some(owner) = owners.first() {
        return Ok((agreeing < 2 || agreeing * 4 < usage.len()).then(|| owner.to_cited()));
    }
    let usual = usual_name(&usage).filter(|&(_, support)| support >= 2 && agreeing == 0);
    Ok(usual.map(|(named, _)| named.to_cited(None)))
}

/// Two spellings of one name in one draft are a slip, not two cases.
fn starts_alike(a: &Reference, b: &Reference) -> bool {
    a.name.as_ref().zip(b.name.as_ref()).is_some_and(|(a, b)| a.starts_like(b))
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
