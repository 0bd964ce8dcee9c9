//! Which case a name or a citation means.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use peshkar_law::Citation;
use rustc_hash::FxHashMap;

use super::name::{Fit, Name};
use super::reference::{Reference, page};
use crate::card::{Card, Cited};
use crate::error::Result;
use crate::index::link::Link;
use crate::index::schema::Number;
use crate::index::snapshot::{Address, Snapshot};
use crate::index::terms::Tag;

/// How many entries are compared with one name, those that share most of its words first.
const MOST_COMPARED: usize = 400;

/// How many judgments are read to learn a citation's parallels.
const MOST_CONSULTED: usize = 12;

/// A case, with its entries if it has any: a judgment, a record, or both.
#[derive(Debug, Clone)]
pub(crate) struct Case {
    pub reference: Reference,
    /// Those with a text first.
    pub entries: Vec<(Address, Card)>,
}

impl Case {
    pub fn card(&self) -> Option<&Card> {
        self.entries.first().map(|(_, card)| card)
    }

    pub fn to_cited(&self) -> Cited {
        self.reference.to_cited(self.card().cloned())
    }

    pub fn has(&self, address: Address) -> bool {
        self.entries.iter().any(|entry| entry.0 == address)
    }

    fn date(&self) -> Option<&str> {
        self.entries.iter().find_map(|(_, card)| card.date.as_deref())
    }

    /// Whether a judgment of this date could cite it.
    pub fn precedes(&self, date: Option<&str>) -> bool {
        self.date().zip(date).is_none_or(|(own, date)| own <= date)
    }

    fn is(&self, other: &Self) -> bool {
        let (a, b) = (&self.reference, &other.reference);
        let is_same_day = self.date().is_some() && self.date() == other.date();
        let has_text = |case: &Self| case.card().is_some_and(|card| card.has_text);
        // The citations that head a copy of a judgment are often a little wrong.
        let is_its_record =
            || has_text(self) != has_text(other) && (a.fit(b) >= Fit::Close || a.is_near(b));
        a.shares_a_citation(b) && !a.is_named_otherwise(b)
            || is_same_day
                && a.fit(b) > Fit::None
                && a.is_contemporary(b)
                && (!a.is_reported_apart(b) || is_its_record())
    }

    fn absorb(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.entries.sort_by_key(|(address, card)| (!card.has_text, *address));
        self.entries.dedup_by_key(|entry| entry.0);
        self.reference.absorb(&other.reference);
        if let Some(parties) = self.card().and_then(Card::parties) {
            self.reference.name = Some(Name::new(parties));
        }
    }
}

/// Looks cases up in one snapshot, and remembers the judgments that it has read.
pub(crate) struct Resolver<'a> {
    pub snapshot: &'a Snapshot,
    /// The only judgments, in order, whose mentions of a case are of interest.
    pub citers: Option<Vec<Address>>,
    links: RefCell<FxHashMap<Address, Rc<[Link]>>>,
}

impl<'a> Resolver<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, citers: None, links: RefCell::default() }
    }

    pub fn links(&self, address: Address) -> Result<Rc<[Link]>> {
        if let Some(links) = self.links.borrow().get(&address) {
            return Ok(links.clone());
        }
        let links: Rc<[Link]> = self.snapshot.sheet(address)?.links()?.into();
        self.links.borrow_mut().insert(address, links.clone());
        Ok(links)
    }

    fn entry(&self, address: Address) -> Result<Case> {
        let card = self.snapshot.card(address)?;
        Ok(Case { reference: Reference::of_card(&card), entries: vec![(address, card)] })
    }

    /// The case of one entry, with its other entries.
    pub fn case_at(&self, address: Address) -> Result<Case> {
        self.completed(self.entry(address)?)
    }

    fn completed(&self, mut case: Case) -> Result<Case> {
        let mut others = self.reported(&case.reference.citations)?;
        others.extend(self.named(&Reference { citations: Vec::new(), ..case.reference.clone() })?);
        for other in others {
            if case.is(&other) {
                case.absorb(other);
            }
        }
        Ok(case)
    }

    /// The cases whose own entries give one of these citations.
    pub fn reported(&self, citations: &[Citation]) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for citation in citations {
            for address in self.snapshot.tagged(Tag::Reported(citation.key()))? {
                gather(&mut cases, self.entry(address)?);
            }
        }
        Ok(cases)
    }

    /// The entries with a name's words under some tag, those that have the rarest and most first.
    pub fn sharing_words(&self, name: &Name, tag: fn(&str) -> Tag) -> Result<Vec<Address>> {
        let mut words = name.parsed.index_words();
        words.sort_unstable();
        words.dedup();
        let mut weights: FxHashMap<Address, f32> = FxHashMap::default();
        let mut whole = 0.0;
        for word in &words {
            let having = self.snapshot.tagged(tag(word))?;
            let weight = 1.0 / (1.0 + having.len() as f32).sqrt();
            whole += if having.is_empty() { 0.0 } else { weight };
            having.into_iter().for_each(|address| *weights.entry(address).or_default() += weight);
        }
        let mut found: Vec<_> =
            weights.into_iter().filter(|&(_, weight)| weight >= whole / 5.0).collect();
        found.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        Ok(found.into_iter().map(|(address, _)| address).collect())
    }

    /// The cases with entries whose parties, year and court fit, and whose citations do not clash.
    pub fn named(&self, wanted: &Reference) -> Result<Vec<Case>> {
        let Some(name) = &wanted.name else { return Ok(Vec::new()) };
        let year =
            |&address: &Address| (self.snapshot.number(Number::Date, address) / 10_000) as u16;
        let addresses = self.sharing_words(name, |word| Tag::Party(word))?.into_iter();
        let mut cases = Vec::new();
        for address in
            addresses.filter(|at| year(at) == 0 || wanted.may_be_of(year(at))).take(MOST_COMPARED)
        {
            let card = self.snapshot.card(address)?;
            let parties = card.parties().map(Name::new);
            if parties.is_some_and(|parties| parties.fit(name) > Fit::None) {
                gather(
                    &mut cases,
                    Case { reference: Reference::of_card(&card), entries: vec![(address, card)] },
                );
            }
        }
        cases.retain(|case| {
            case.reference.is_contemporary(wanted)
                && (!case.reference.is_reported_apart(wanted) || is_slip(wanted, &case.reference))
        });
        Ok(cases)
    }

    /// How the library's judgments cite the case at these citations: one reference for each.
    pub fn usage(&self, citations: &[Citation]) -> Result<Vec<Reference>> {
        let mut usage = Vec::new();
        for citation in citations {
            let page = page(citation);
            for address in
                self.snapshot.tagged(Tag::Cites(citation.key()))?.into_iter().take(MOST_CONSULTED)
            {
                let links = self.links(address)?;
                let likely =
                    links.iter().filter(|link| link.citations.iter().any(|c| c.contains(page)));
                let mut references = likely.map(Reference::of_link);
                usage.extend(references.find(|reference| reference.citations.contains(citation)));
            }
        }
        Ok(usage)
    }

    /// A reference with the name and parallel citations that the library's judgments give it.
    pub fn learnt(&self, wanted: &Reference) -> Result<Reference> {
        let mut usage = self.usage(&wanted.citations)?;
        usage.retain(|used| !used.is_named_otherwise(wanted));
        let mut learnt = wanted.clone();
        if let Some((named, _)) = usual_name(&usage).filter(|_| wanted.name.is_none()) {
            learnt.absorb(&Reference { citations: Vec::new(), ..named.clone() });
        }
        usage.retain(|used| !used.is_named_otherwise(&learnt));
        add_parallels(&mut learnt, &usage);
        Ok(learnt)
    }

    /// The cases with entries that a judgment of `date` may mean by a reference.
    pub fn cases(&self, wanted: &Reference, date: Option<&str>) -> Result<Vec<Case>> {
        let by_citation = |reference: &Reference| {
            let mut cases = self.reported(&reference.citations)?;
            cases.retain(|case| !case.reference.is_named_otherwise(reference));
            Result::Ok(cases)
        };
        let mut cases = by_citation(wanted)?;
        if cases.is_empty() {
            let learnt = self.learnt(wanted)?;
            cases = by_citation(&learnt)?;
            cases.retain(|case| case.reference.is_contemporary(wanted));
            if cases.is_empty() {
                cases = self.named(&Reference { citations: wanted.citations.clone(), ..learnt })?;
            }
        }
        cases.retain(|case| case.precedes(date));
        let best = cases.iter().map(|case| case.reference.fit(wanted)).max();
        cases.retain(|case| Some(case.reference.fit(wanted)) == best);
        match <[Case; 1]>::try_from(cases) {
            Ok([case]) => Ok(vec![self.completed(case)?]),
            Err(cases) => Ok(cases),
        }
    }

    /// The one case that a judgment means, if there is no doubt. A short name needs a year.
    pub fn case(&self, wanted: &Reference, date: Option<&str>) -> Result<Option<Case>> {
        let mut cases = self.cases(wanted, date)?;
        let is_sure = |case: &Case| {
            wanted.year().is_some()
                || !wanted.citations.is_empty()
                || case.reference.fit(wanted) >= Fit::Close
        };
        Ok(cases.pop().filter(|case| cases.is_empty() && is_sure(case)))
    }
}

/// The same parties in the same years at nearly the same page.
pub(crate) fn is_slip(used: &Reference, known: &Reference) -> bool {
    used.fit(known) >= Fit::Close && used.is_near(known)
}

fn gather(cases: &mut Vec<Case>, new: Case) {
    match cases.iter_mut().find(|case| case.has(new.entries[0].0) || case.is(&new)) {
        Some(case) => case.absorb(new),
        None => cases.push(new),
    }
}

/// The reference whose name most of the others bear out, and how many do, itself included.
pub(crate) fn usual_name(usage: &[Reference]) -> Option<(&Reference, usize)> {
    let support =
        |named: &Reference| usage.iter().filter(|other| named.fit(other) > Fit::None).count();
    let same =
        |named: &Reference| usage.iter().filter(|other| named.fit(other) == Fit::Same).count();
    let named = usage.iter().take(50).filter(|used| used.name.is_some());
    named
        .map(|named| (named, support(named)))
        .max_by_key(|&(named, support)| (support, same(named)))
}

/// Adds, from each other series, the citation that is given most often. The rest are misprints.
pub(crate) fn add_parallels(case: &mut Reference, usage: &[Reference]) {
    let mut votes: Vec<(&Citation, usize)> = Vec::new();
    for citation in usage.iter().flat_map(|used| &used.citations) {
        match votes.iter_mut().find(|(known, _)| *known == citation) {
            Some((_, count)) => *count += 1,
            None => votes.push((citation, 1)),
        }
    }
    votes.sort_by_key(|&(_, count)| Reverse(count));
    for (citation, _) in votes {
        let alone = Reference { citations: vec![citation.clone()], ..Reference::default() };
        if case.citations.iter().all(|own| own != citation && own.may_parallel(citation))
            && case.is_contemporary(&alone)
        {
            case.citations.push(citation.clone());
        }
    }
}
