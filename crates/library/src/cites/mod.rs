//! The citator: which case is meant, who cites it, and how.

pub(crate) mod citing;
mod name;
pub(crate) mod quoted;
pub(crate) mod reference;
pub(crate) mod resolve;
pub(crate) mod standing;

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;

use crate::card::Cited;
use crate::error::{Error, Result};
use crate::index::terms::Tag;
use citing::Citing;
use name::Fit;
use quoted::Quoted;
use reference::Reference;
use resolve::{Case, Resolver};

/// How many of the cases that an ambiguous name fits are listed.
const MOST_CANDIDATES: usize = 20;

/// What a library holds on one case. It cannot say that the case is good law.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct CitedBy {
    /// The case.
    pub case: Cited,
    /// How many judgments the library holds.
    pub library_size: usize,
    /// The judgments that cite it: those that overrule or disapprove it first, then the latest.
    pub citing: Vec<Citing>,
    /// Its sentences that they quote most, if the library has its text.
    pub quoted: Vec<Quoted>,
}

pub(crate) fn cited_by(resolver: &Resolver, mut case: Case, with_quoted: bool) -> Result<CitedBy> {
    let snapshot = resolver.snapshot;
    let (addresses, citing): (Vec<_>, _) = citing::citing(resolver, &mut case)?.into_iter().unzip();
    let quoted = match case.entries.first().filter(|(_, card)| card.has_text && with_quoted) {
        Some(&(address, _)) => quoted::most_quoted(snapshot, address, &addresses)?,
        None => Vec::new(),
    };
    Ok(CitedBy { case: case.to_cited(), library_size: snapshot.size().0, citing, quoted })
}

/// The cases that have a key or an id.
pub(crate) fn identified(resolver: &Resolver, typed: &str) -> Result<Vec<Case>> {
    let mut addresses = resolver.snapshot.tagged(Tag::Id(typed))?;
    if let Ok(key) = typed.parse() {
        addresses.extend(resolver.snapshot.tagged(Tag::Key(key))?);
    }
    addresses.dedup();
    let case = |address| {
        let mut case = resolver.case_at(address)?;
        case.entries.sort_by_key(|entry| entry.0 != address);
        Ok(case)
    };
    addresses.into_iter().map(case).collect()
}

/// The one case that has a key, an id or a citation as its own.
pub(crate) fn exactly(resolver: &Resolver, typed: &str) -> Result<Case> {
    let mut cases = identified(resolver, typed)?;
    if cases.is_empty() {
        cases = resolver.reported(typed.parse().ok().as_slice())?;
    }
    only(typed, cases)
}

/// The one case with an entry that a key, id, citation or name means.
pub(crate) fn entered(resolver: &Resolver, typed: &str) -> Result<Case> {
    let mut cases = identified(resolver, typed)?;
    if cases.is_empty() {
        cases = resolver.cases(&Reference::typed(typed), None)?;
    }
    only(typed, cases)
}

/// The same, or a case that the library knows only from the judgments that cite it.
pub(crate) fn meant(resolver: &Resolver, typed: &str) -> Result<Case> {
    let wanted = Reference::typed(typed);
    match entered(resolver, typed) {
        Ok(mut case) => {
            if !case.reference.is_reported_apart(&wanted) {
                case.reference
                    .absorb(&Reference { citations: wanted.citations, ..Reference::default() });
            }
            case.entries.sort_by_key(|(_, card)| !card.has_text);
            Ok(case)
        }
        Err(Error::NotFound(_)) => only(typed, unentered(resolver, &wanted)?),
        Err(error) => Err(error),
    }
}

/// The cases without an entry that a reference may mean, the most cited first.
pub(crate) fn unentered(resolver: &Resolver, wanted: &Reference) -> Result<Vec<Case>> {
    let case = |reference| Case { reference, entries: Vec::new() };
    if !wanted.citations.is_empty() {
        let is_known = !citing::mentions(resolver, wanted, true)?.is_empty();
        return Ok(is_known
            .then(|| resolver.learnt(wanted).map(case))
            .transpose()?
            .into_iter()
            .collect());
    }
    let mut usage: Vec<_> =
        citing::mentions(resolver, wanted, true)?.into_iter().map(|m| m.reference).collect();
    usage.retain(|used| used.is_contemporary(wanted));
    usage.sort_by_key(|used| Reverse((used.citations.len(), used.fit(wanted))));
    let mut groups: Vec<Vec<Reference>> = Vec::new();
    for used in usage {
        let is_same = |known: &Reference| {
            known.shares_a_citation(&used)
                || known.fit(&used) > Fit::None && known.is_contemporary(&used)
        };
        match groups
            .iter_mut()
            .find(|group| is_same(&group[0]) || group.iter().any(|k| k.shares_a_citation(&used)))
        {
            Some(group) => group.push(used),
            None => groups.push(vec![used]),
        }
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    let joined = |group: &Vec<Reference>| {
        let named = resolve::usual_name(group).map_or(&group[0], |(named, _)| named);
        let mut reference = Reference { citations: Vec::new(), ..named.clone() };
        resolve::add_parallels(&mut reference, group);
        case(reference)
    };
    Ok(groups.iter().map(joined).collect())
}

fn only(typed: &str, mut cases: Vec<Case>) -> Result<Case> {
    match cases.len() {
        0 => Err(Error::NotFound(typed.into())),
        1 => Ok(cases.remove(0)),
        _ => {
            let candidates = cases.iter().take(MOST_CANDIDATES).map(Case::to_cited).collect();
            Err(Error::Ambiguous { name: typed.into(), candidates })
        }
    }
}
