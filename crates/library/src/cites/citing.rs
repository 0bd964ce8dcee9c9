//! The judgments that cite one case.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use peshkar_document::{Citer, Treatment};
use schemars::JsonSchema;
use serde::Serialize;

use super::name::Fit;
use super::reference::{Reference, page};
use super::resolve::{Case, Resolver, add_parallels, is_slip};
use crate::card::{Card, Passage};
use crate::error::Result;
use crate::index::link::Link;
use crate::index::schema::Number;
use crate::index::snapshot::Address;
use crate::index::terms::Tag;
use crate::words;

/// How many judgments are read for a name alone, those that share most of its words first.
const MOST_READ: usize = 1500;

/// A judgment that cites a case.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Citing {
    /// Which it is.
    #[serde(flatten)]
    pub card: Card,
    /// What the court made of the case.
    pub treatment: Treatment,
    /// Who cites the case in it.
    pub cited_by: Vec<Citer>,
    /// The sentence that gives the treatment, or else the first that cites the case.
    pub passage: Option<Passage>,
}

/// One judgment's mention of a case.
pub(crate) struct Mention {
    pub address: Address,
    /// Of the judgment.
    date: Option<String>,
    pub link: Link,
    pub reference: Reference,
}

/// The graver a treatment, the lower.
fn gravity(treatment: Treatment) -> u8 {
    match treatment {
        Treatment::Overruled => 0,
        Treatment::Disapproved => 1,
        Treatment::Distinguished => 2,
        Treatment::Followed => 3,
        Treatment::Referred => 4,
    }
}

/// The mentions that share a citation or a name with `wanted`, of whatever case.
pub(crate) fn mentions(
    resolver: &Resolver,
    wanted: &Reference,
    by_name: bool,
) -> Result<Vec<Mention>> {
    let snapshot = resolver.snapshot;
    let mut addresses = Vec::new();
    for citation in &wanted.citations {
        addresses.extend(snapshot.tagged(Tag::Cites(citation.key()))?);
    }
    if let Some(name) = wanted.name.as_ref().filter(|_| by_name) {
        let is_later = |&address: &Address| {
            let year = (snapshot.number(Number::Date, address) / 10_000) as u16;
            year == 0 || wanted.decided.is_none_or(|decided| decided <= year)
        };
        let sharing = resolver.sharing_words(name, |word| Tag::CitesParty(word))?;
        addresses.extend(sharing.into_iter().filter(is_later).take(MOST_READ));
    }
    addresses.sort_unstable();
    addresses.dedup();
    if let Some(citers) = &resolver.citers {
        addresses.retain(|address| citers.binary_search(address).is_ok());
    }
    let sieve = Sieve::new(wanted);
    let mut mentions = Vec::new();
    for address in addresses {
        for link in resolver.links(address)?.iter().filter(|link| sieve.passes(link)) {
            let reference = Reference::of_link(link);
            if reference.shares_a_citation(wanted) || reference.fit(wanted) > Fit::None {
                mentions.push(Mention {
                    address,
                    date: date_of(resolver, address),
                    link: link.clone(),
                    reference,
                });
            }
        }
    }
    Ok(mentions)
}

/// Spares the parsing of links that have neither a page nor the first letters of two words in common
/// with a case.
struct Sieve {
    pages: Vec<String>,
    openings: Vec<[u8; 2]>,
}

impl Sieve {
    fn new(wanted: &Reference) -> Self {
        let pages = wanted.citations.iter().map(|citation| page(citation).to_owned()).collect();
        Self {
            pages,
            openings: openings(wanted.name.as_ref().map_or("", |name| &name.printed)).collect(),
        }
    }

    fn passes(&self, link: &Link) -> bool {
        let openings = openings(link.name.as_deref().unwrap_or_default());
        let (all, shared) = openings.fold((0, 0), |(all, shared), opening| {
            (all + 1, shared + usize::from(self.openings.contains(&opening)))
        });
        link.citations.iter().any(|citation| self.pages.iter().any(|page| citation.contains(page)))
            || shared >= all.min(self.openings.len()).clamp(1, 2)
    }
}

fn openings(name: &str) -> impl Iterator<Item = [u8; 2]> {
    let words = words::spans(name).map(|span| &name[span]).filter(|word| word.len() > 2);
    let idle = ["state", "union", "india", "the", "and", "ors", "anr", "ltd"];
    let telling =
        words.filter(move |word| !idle.iter().any(|idle| idle.eq_ignore_ascii_case(word)));
    telling.filter_map(|word| {
        Some(word.as_bytes().first_chunk()?.map(|byte| byte.to_ascii_lowercase()))
    })
}

/// Each judgment's gravest mention of a case. The case learns its parallel citations from them.
pub(crate) fn citing(resolver: &Resolver, case: &mut Case) -> Result<Vec<(Address, Citing)>> {
    let rivals = rivals(resolver, case)?;
    let own = case.reference.clone();
    let mut found = mentions(resolver, &own, true)?;
    let sure = found.iter().filter(|mention| !mention.reference.citations.is_empty());
    let sure = sure.filter(|mention| is_of(mention, case, &own, &rivals));
    let usage: Vec<_> = sure.map(|mention| mention.reference.clone()).collect();
    add_parallels(&mut case.reference, &usage);
    // A parallel that is another entry's own citation was a slip of the pen.
    for citation in case.reference.citations.split_off(own.citations.len()) {
        let others = resolver.reported(std::slice::from_ref(&citation))?;
        if others.iter().all(|other| !other.reference.is_named_otherwise(&own)) {
            case.reference.citations.push(citation);
        }
    }
    let citations = case.reference.citations[own.citations.len()..].to_vec();
    found.extend(mentions(resolver, &Reference { citations, ..Reference::default() }, false)?);

    let mut gravest: BTreeMap<Address, Mention> = BTreeMap::new();
    // A name alone is no guide where many citations of it are of other years or courts.
    let dated = found.iter().map(|mention| &mention.reference).filter(|used| used.year().is_some());
    let (ours, namesakes): (Vec<_>, Vec<_>) = dated
        .filter(|used| used.fit(&own) >= Fit::Close)
        .partition(|used| used.is_contemporary(&own));
    let has_namesake = namesakes.len() > 1 && namesakes.len() * 2 > ours.len();
    for mention in found {
        let is_vague = mention.reference.year().is_none()
            && !mention.reference.shares_a_citation(&case.reference)
            && has_namesake;
        let is_graver =
            |known: &Mention| gravity(mention.link.treatment) < gravity(known.link.treatment);
        if !is_vague
            && !case.has(mention.address)
            && is_of(&mention, case, &own, &rivals)
            && (mention.reference.shares_a_citation(&own) || case.precedes(mention.date.as_deref()))
            && gravest.get(&mention.address).is_none_or(is_graver)
        {
            gravest.insert(mention.address, mention);
        }
    }
    let mut citing = Vec::new();
    for (address, Mention { link: Link { treatment, cited_by, passage, .. }, .. }) in gravest {
        let card = resolver.snapshot.card(address)?;
        citing.push((address, Citing { card, treatment, cited_by, passage }));
    }
    citing.sort_by_key(|(_, Citing { card, treatment, .. })| {
        (gravity(*treatment).min(2), Reverse(card.date.clone()), card.key)
    });
    Ok(citing)
}

/// Other cases in the library between much the same parties.
fn rivals(resolver: &Resolver, case: &Case) -> Result<Vec<Case>> {
    let mut rivals =
        resolver.named(&Reference { name: case.reference.name.clone(), ..Reference::default() })?;
    rivals.retain(|rival| !rival.entries.iter().any(|entry| case.has(entry.0)));
    rivals.retain(|rival| !rival.reference.shares_a_citation(&case.reference));
    Ok(rivals)
}

fn date_of(resolver: &Resolver, address: Address) -> Option<String> {
    let date = resolver.snapshot.number(Number::Date, address);
    (date > 0).then(|| format!("{}-{:02}-{:02}", date / 10_000, date / 100 % 100, date % 100))
}

/// `own` is the case without the citations that it has learnt, which may be wrong.
fn is_of(mention: &Mention, case: &Case, own: &Reference, rivals: &[Case]) -> bool {
    let used = &mention.reference;
    if used.shares_a_citation(own) {
        return !used.is_named_otherwise(own);
    }
    if rivals.iter().any(|rival| rival.reference.shares_a_citation(used)) {
        return false;
    }
    if used.shares_a_citation(&case.reference) {
        return !used.is_named_otherwise(own);
    }
    let fit = used.fit(own);
    let agrees = |other: &Reference| {
        used.is_contemporary(other) && (!used.is_reported_apart(other) || is_slip(used, other))
    };
    let is_as_good = |rival: &Case| {
        used.fit(&rival.reference) >= fit
            && agrees(&rival.reference)
            && rival.precedes(mention.date.as_deref())
    };
    let is_dated = used.year().is_some() && own.year().is_some();
    fit >= if is_dated { Fit::Loose } else { Fit::Close }
        && agrees(own)
        && !rivals.iter().any(is_as_good)
}
