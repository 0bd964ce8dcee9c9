//! Search by words and filters.

pub(crate) mod counts;
pub(crate) mod filter;
pub(crate) mod matcher;
pub(crate) mod page;
pub(crate) mod passages;
mod query;
pub(crate) mod request;

use crate::error::{Error, Result};
use crate::index::class::{CLASSES, word_at};
use crate::index::outline::Outline;
use crate::index::schema::Number;
use crate::index::snapshot::{Address, Snapshot, word};
use crate::index::terms::Tag;
use filter::Filter;
use matcher::Matcher;
use passages::Mark;
use query::{Leaf, Query};
use request::{Results, Search};

/// A pasted page fits. Anything longer is a text to find the like of.
const MOST_WORDS: usize = 1000;

/// What a judgment gains by being the very case that the words name, against those that cite it.
const NAMED: f32 = 1.6;

pub(crate) fn search(snapshot: &Snapshot, search: &Search) -> Result<Results> {
    if crate::words::spans(&search.words).nth(MOST_WORDS).is_some() {
        return Err(Error::Usage(format!(
            "a search takes at most {MOST_WORDS} words: look for cases like the text instead"
        )));
    }
    let filter = Filter::new(snapshot, search)?;
    let query = match search.words.trim() {
        "" if filter.sections.is_empty() => {
            let all =
                matching(snapshot, search, &filter)?.into_iter().map(|address| (0.0, address));
            return page::of(snapshot, search, &filter, all.collect(), None);
        }
        "" => Query::any_of(filter.sections.clone()),
        words => Query::parse(words),
    };
    let mut hunt = Hunt::new(snapshot, query, &filter)?;
    let mut scored = hunt.scored()?;
    let relaxed = scored.is_empty() && hunt.query.is_plain && hunt.query.leaves.len() > 1;
    if relaxed {
        hunt.query = Query::any_of(hunt.query.leaves);
        scored = hunt.scored()?;
    }
    let relaxed = relaxed && !scored.is_empty();
    let marks = |address, _: &str, _: &Outline| hunt.marks(address);
    Ok(Results { relaxed, ..page::of(snapshot, search, &filter, scored, Some(&marks))? })
}

/// The judgments that pass the filters and have the words, if there are any.
pub(crate) fn matching(
    snapshot: &Snapshot,
    search: &Search,
    filter: &Filter,
) -> Result<Vec<Address>> {
    if !search.words.trim().is_empty() {
        let scored = Hunt::new(snapshot, Query::parse(&search.words), filter)?.scored()?;
        return Ok(scored.into_iter().map(|(_, address)| address).collect());
    }
    let mut all = Vec::new();
    for (number, segment) in snapshot.segments.iter().enumerate() {
        let passing = (0..).zip(filter.passing(segment)?).filter(|&(_, passes)| passes);
        all.extend(passing.map(|(doc, _)| Address(number, doc)));
    }
    Ok(all)
}

/// One query at work on one snapshot.
struct Hunt<'a> {
    snapshot: &'a Snapshot,
    filter: &'a Filter<'a>,
    query: Query,
    weights: [f32; CLASSES],
    /// For each leaf.
    rarities: Vec<f32>,
    mean_length: f32,
}

impl<'a> Hunt<'a> {
    fn new(snapshot: &'a Snapshot, query: Query, filter: &'a Filter) -> Result<Self> {
        let (size, mean_length) = snapshot.size();
        let of_term = |term: &String| Ok(matcher::rarity(snapshot.frequency(&word(term))?, size));
        let of_leaf = |leaf: &Leaf| {
            let mut forms =
                leaf.forms.iter().map(|form| form.iter().map(of_term).sum::<Result<f32>>());
            forms.try_fold(f32::MAX, |least, rarity| Ok(least.min(rarity?)))
        };
        let rarities = query.leaves.iter().map(of_leaf).collect::<Result<_>>()?;
        Ok(Self { snapshot, filter, query, weights: filter.weights(), rarities, mean_length })
    }

    fn scored(&self) -> Result<Vec<(f32, Address)>> {
        let (query, mut scored) = (&self.query, Vec::new());
        let (reported, named) = (self.reported()?, self.named()?);
        for (number, segment) in self.snapshot.segments.iter().enumerate() {
            let (passing, possible) =
                (self.filter.passing(segment)?, matcher::possible(segment, query, &query.root)?);
            let mut matcher = Matcher::new(segment, query, &self.weights)?;
            for doc in (0..segment.max_doc()).filter(|&doc| passing[doc]) {
                let address = Address(number, doc as u32);
                let is_reported = reported.contains(&address);
                if !possible[doc] && !is_reported {
                    continue;
                }
                matcher.read(address.1);
                if self.filter.needs_sentences() {
                    self.keep_admitted(&mut matcher, address)?;
                }
                let length = segment.number(Number::Words, address.1) as f32 / self.mean_length;
                if is_reported {
                    // Above the most that any other can score.
                    scored.push((10.0 * self.rarities.iter().sum::<f32>(), address));
                } else if matcher.holds(&query.root) {
                    let gain = if named.binary_search(&address).is_ok() { NAMED } else { 1.0 };
                    scored.push((gain * matcher.score(&self.rarities, length), address));
                }
            }
        }
        Ok(scored)
    }

    /// The judgments whose own citation is the whole query.
    fn reported(&self) -> Result<Vec<Address>> {
        match self.query.leaves.as_slice() {
            [Leaf { citation: Some(key), is_unwanted: false, .. }] => {
                self.snapshot.tagged(Tag::Reported(key))
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The judgments whose titles have every word of the query, in order of address.
    fn named(&self) -> Result<Vec<Address>> {
        let wanted =
            self.query.leaves.iter().filter(|leaf| !leaf.is_unwanted && leaf.citation.is_none());
        let mut named: Option<Vec<Address>> = None;
        for stem in wanted.flat_map(|leaf| leaf.forms.first()).flatten() {
            let mut having = self.snapshot.tagged(Tag::Title(stem))?;
            having.retain(|address| {
                named.as_ref().is_none_or(|named| named.binary_search(address).is_ok())
            });
            if named.insert(having).is_empty() {
                break;
            }
        }
        Ok(named.unwrap_or_default())
    }

    fn keep_admitted(&self, matcher: &mut Matcher, address: Address) -> Result<()> {
        let outline = self.snapshot.sheet(address)?.outline()?;
        let admitted = outline.stretches().filter(|(stretch, _)| self.filter.admits(stretch));
        let admitted: Vec<_> = admitted.map(|(_, words)| words).collect();
        for (_, found) in
            self.query.leaves.iter().zip(&mut matcher.found).filter(|(leaf, _)| !leaf.is_unwanted)
        {
            found.retain(|found| {
                let word = word_at(found.position);
                let next = admitted.partition_point(|words| words.end <= word);
                admitted.get(next).is_some_and(|words| words.contains(&word))
            });
        }
        Ok(())
    }

    fn marks(&self, Address(segment, doc): Address) -> Result<Vec<Mark>> {
        let mut matcher =
            Matcher::new(&self.snapshot.segments[segment], &self.query, &self.weights)?;
        matcher.read(doc);
        let mut marks = Vec::new();
        for (thing, (leaf, found)) in (0..).zip(self.query.leaves.iter().zip(&matcher.found)) {
            let weight = self.rarities[thing as usize];
            let found = found.iter().filter(|_| !leaf.is_unwanted);
            marks.extend(found.map(|at| Mark {
                word: word_at(at.position),
                length: at.length,
                thing,
                weight,
            }));
        }
        Ok(marks)
    }
}
