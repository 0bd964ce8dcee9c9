//! How much of a text's vocabulary, and of its authorities, each judgment shares.

use peshkar_document::Document;
use peshkar_law::CaseName;
use tantivy::postings::Postings;
use tantivy::schema::IndexRecordOption::WithFreqs;
use tantivy::{DocSet, TERMINATED, Term};

use super::profile::{Profile, Word};
use crate::error::Result;
use crate::index::entry::keys;
use crate::index::schema::Number;
use crate::index::snapshot::{Address, Snapshot, word};
use crate::index::terms::{self, Tag};
use crate::search::matcher::rarity;

/// How many of a text's words are looked up, its most repeated first, and how many are then used.
const MOST_WEIGHED: usize = 3000;
const MOST_USED: usize = 300;

/// Brings rarities in a library of any size to those of the one that the weights were fitted on.
pub(crate) fn scale(size: usize) -> f32 {
    7.6 / (size as f32 + 2.0).ln()
}

/// Sums of BM25, and of the rarities of shared authorities.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Shared {
    pub words: f32,
    pub rare_words: f32,
    /// By their nearness to the mention of a case.
    pub near_words: f32,
    pub provisions: f32,
    pub precedents: f32,
}

pub(crate) struct Vocabulary {
    /// For each entry of each segment.
    shared: Vec<Vec<Shared>>,
}

impl Vocabulary {
    pub fn new(snapshot: &Snapshot, document: &Document, profile: &Profile) -> Result<Self> {
        let (size, mean_length) = snapshot.size();
        let mut words: Vec<_> = profile.words.iter().collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.count));
        let mut weighed = Vec::new();
        for own in words.into_iter().take(MOST_WEIGHED) {
            let term = word(&own.stem);
            let frequency = snapshot.frequency(&term)?;
            let (rarity, repeats) =
                (scale(size) * rarity(frequency, size), 1.0 + (own.count as f32).ln());
            weighed.extend((frequency > 0).then_some((term, own, rarity, repeats)));
        }
        let worth = |&(_, own, rarity, repeats): &(Term, &Word, f32, f32)| {
            rarity.min(4.0) * repeats * (1.0 + own.nearness)
        };
        weighed.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        weighed.truncate(MOST_USED);
        let mut shared = Vec::new();
        for segment in &snapshot.segments {
            let length = |doc| segment.number(Number::Words, doc as u32) as f32 / mean_length;
            let damping: Vec<_> =
                (0..segment.max_doc()).map(|doc| 3.0 * (0.1 + 0.9 * length(doc))).collect();
            let mut sums = vec![Shared::default(); segment.max_doc()];
            for (term, own, rarity, repeats) in &weighed {
                let mut postings = segment.postings(term, WithFreqs)?;
                while postings.doc() != TERMINATED {
                    let (doc, count) = (postings.doc() as usize, postings.term_freq() as f32);
                    let weight = rarity * repeats * count / (count + damping[doc]);
                    sums[doc].words += weight * repeats;
                    sums[doc].rare_words += weight * rarity;
                    sums[doc].near_words += weight * own.nearness;
                    postings.advance();
                }
            }
            shared.push(sums);
        }
        let mut vocabulary = Self { shared };
        vocabulary.add_authorities(snapshot, document, size)?;
        Ok(vocabulary)
    }

    fn add_authorities(
        &mut self,
        snapshot: &Snapshot,
        document: &Document,
        size: usize,
    ) -> Result<()> {
        for provision in &document.provisions {
            let terms = terms::provision_sought(provision);
            let having = snapshot.having_any(terms.iter().map(|term| word(term)))?;
            let weight = rarity(having.len() as u32, size)
                * (1.0 + (provision.mentions.len().max(1) as f32).ln());
            having.iter().for_each(|at| self.shared[at.0][at.1 as usize].provisions += weight);
        }
        for precedent in &document.precedents {
            let having = citers(snapshot, precedent.name.as_deref(), &precedent.citations)?;
            let weight = rarity(having.len() as u32, size);
            having.iter().for_each(|at| self.shared[at.0][at.1 as usize].precedents += weight);
        }
        Ok(())
    }

    pub fn of(&self, Address(segment, doc): Address) -> Shared {
        self.shared[segment][doc as usize]
    }
}

/// The judgments that cite a case by one of its citations or its very name, in order. This is
/// rougher than the citator, and far quicker.
pub(crate) fn citers(
    snapshot: &Snapshot,
    name: Option<&str>,
    citations: &[String],
) -> Result<Vec<Address>> {
    let words = name.map(|name| CaseName::parse(name).index_words()).unwrap_or_default();
    let by_citation = keys(citations).map(|key| Tag::Cites(&key).term());
    snapshot.having_any(by_citation.chain([Tag::CitesNamed(&words).term()]))
}

/// The entries that have one of these citations or this very name.
pub(crate) fn cited(
    snapshot: &Snapshot,
    name: Option<&str>,
    citations: &[String],
) -> Result<Vec<Address>> {
    let words = name.map(|name| CaseName::parse(name).index_words()).unwrap_or_default();
    let by_citation = keys(citations).map(|key| Tag::Reported(&key).term());
    snapshot.having_any(by_citation.chain([Tag::Named(&words).term()]))
}
