//! Finds where a query's leaves stand in each judgment of one segment, and scores it.

use tantivy::postings::{Postings, SegmentPostings};
use tantivy::schema::IndexRecordOption::WithFreqsAndPositions;
use tantivy::{DocId, DocSet};

use super::query::{Node, Query};
use crate::error::Result;
use crate::index::class::{CLASSES, class_at, word_at};
use crate::index::snapshot::{Segment, word};

/// BM25's two constants.
const SATURATION: f32 = 1.2;
const BY_LENGTH: f32 = 0.6;

/// What two words typed together add when they stand together, against one word alone.
const TOGETHER: f32 = 0.6;
/// They may stand this many words further apart than they were typed.
const SLACK: u32 = 1;

/// BM25's weight for a term that `frequency` of `size` judgments have.
pub(crate) fn rarity(frequency: u32, size: usize) -> f32 {
    let frequency = (frequency as f32).min(size as f32);
    (1.0 + (size as f32 - frequency + 0.5) / (frequency + 0.5)).ln()
}

/// For each entry, false if it surely lacks what a node asks for.
pub(crate) fn possible(segment: &Segment, query: &Query, node: &Node) -> Result<Vec<bool>> {
    let all = |value| vec![value; segment.max_doc()];
    let join = |start: bool, parts: &mut dyn Iterator<Item = Result<Vec<bool>>>| {
        let mut joined = all(start);
        for part in parts {
            let pairs = joined.iter_mut().zip(part?);
            pairs.for_each(|(own, other)| *own = if start { *own & other } else { *own | other });
        }
        Ok(joined)
    };
    let having = |term: &String| {
        let mut has = all(false);
        segment.each_with(&word(term), |doc| has[doc as usize] = true).map(|()| has)
    };
    match node {
        Node::Not(_) => Ok(all(true)),
        Node::All(nodes) => {
            join(true, &mut nodes.iter().map(|node| possible(segment, query, node)))
        }
        Node::Any(nodes) => {
            join(false, &mut nodes.iter().map(|node| possible(segment, query, node)))
        }
        Node::Leaf(leaf) => {
            let forms = query.leaves[*leaf].forms.iter();
            join(false, &mut forms.map(|form| join(true, &mut form.iter().map(having))))
        }
    }
}

/// A place where a leaf stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Found {
    pub position: u32,
    pub length: u32,
}

/// The terms of one form, the rarest first, each with its place in the form.
type Cursors = Vec<(u32, SegmentPostings)>;

pub(crate) struct Matcher<'a> {
    query: &'a Query,
    weights: &'a [f32; CLASSES],
    cursors: Vec<Vec<Cursors>>,
    /// For each leaf, its places in the judgment last read, in order.
    pub found: Vec<Vec<Found>>,
    starts: Vec<u32>,
    positions: Vec<u32>,
}

impl<'a> Matcher<'a> {
    pub fn new(segment: &Segment, query: &'a Query, weights: &'a [f32; CLASSES]) -> Result<Self> {
        let open = |form: &Vec<String>| {
            let open = |(place, term): (u32, &String)| {
                Ok((place, segment.postings(&word(term), WithFreqsAndPositions)?))
            };
            let mut cursors = (0..).zip(form).map(open).collect::<Result<Cursors>>()?;
            cursors.sort_by_key(|(_, postings)| postings.doc_freq());
            Ok(cursors)
        };
        let cursors = query.leaves.iter().map(|leaf| leaf.forms.iter().map(open).collect());
        let (cursors, found) =
            (cursors.collect::<Result<_>>()?, vec![Vec::new(); query.leaves.len()]);
        Ok(Self { query, weights, cursors, found, starts: Vec::new(), positions: Vec::new() })
    }

    /// Fills `found`. Judgments must be read in order.
    pub fn read(&mut self, doc: DocId) {
        let Self { query, weights, cursors, found, starts, positions } = self;
        for ((leaf, forms), found) in query.leaves.iter().zip(cursors).zip(found) {
            found.clear();
            for form in forms.iter_mut() {
                find_form(form, doc, starts, positions);
                let counts =
                    |&&position: &&u32| leaf.is_unwanted || weights[class_at(position)] > 0.0;
                let length = form.len() as u32;
                found.extend(
                    starts.iter().filter(counts).map(|&position| Found { position, length }),
                );
            }
            if forms.len() > 1 {
                found.sort_unstable();
                found.dedup();
            }
        }
    }

    pub fn holds(&self, node: &Node) -> bool {
        match node {
            Node::Leaf(leaf) => !self.found[*leaf].is_empty(),
            Node::All(nodes) => nodes.iter().all(|node| self.holds(node)),
            Node::Any(nodes) => nodes.iter().any(|node| self.holds(node)),
            Node::Not(node) => !self.holds(node),
        }
    }

    /// BM25, with each place weighed by its role and voice. `length` is against the mean.
    pub fn score(&self, rarities: &[f32], length: f32) -> f32 {
        let damping = SATURATION * (1.0 - BY_LENGTH + BY_LENGTH * length);
        let mut score = 0.0;
        for (index, leaf) in
            self.query.leaves.iter().enumerate().filter(|(_, leaf)| !leaf.is_unwanted)
        {
            let found = &self.found[index];
            score += rarities[index] * self.strength(found.iter(), damping);
            if let Some(gap) = leaf.follows {
                let mut before =
                    self.found[index - 1].iter().map(|found| word_at(found.position)).peekable();
                let together = found.iter().filter(|found| {
                    let word = word_at(found.position);
                    while before.next_if(|&before| before + gap + SLACK < word).is_some() {}
                    before.peek().is_some_and(|&before| before < word)
                });
                let rarity = rarities[index - 1] + rarities[index];
                score += TOGETHER * rarity * self.strength(together, damping);
            }
        }
        score
    }

    /// The best place counts whatever the length, so that a long judgment that says a thing once
    /// outranks a short one that quotes it.
    fn strength<'f>(&self, found: impl Iterator<Item = &'f Found>, damping: f32) -> f32 {
        let weights = found.map(|found| self.weights[class_at(found.position)]);
        let (sum, best) = weights.fold((0.0, 0.0), |(sum, best), weight| {
            (sum + weight, if weight > best { weight } else { best })
        });
        best.min(1.2) + best.min(1.0) * (1.0 + SATURATION) * sum / (sum + damping)
    }
}

/// Leaves in `starts` the position at which each run of a form's terms starts.
fn find_form(form: &mut Cursors, doc: DocId, starts: &mut Vec<u32>, positions: &mut Vec<u32>) {
    starts.clear();
    if !form.iter_mut().all(|(_, cursor)| cursor.doc() <= doc && cursor.seek(doc) == doc) {
        return;
    }
    let Some(((first, rarest), others)) = form.split_first_mut() else { return };
    rarest.positions(starts);
    if *first > 0 {
        starts.retain(|&position| word_at(position) >= *first);
        starts.iter_mut().for_each(|position| *position -= *first * CLASSES as u32);
    }
    for (place, cursor) in others {
        if starts.is_empty() {
            return;
        }
        cursor.positions(positions);
        let mut words = positions.iter().map(|&position| word_at(position)).peekable();
        starts.retain(|&start| {
            let wanted = word_at(start) + *place;
            while words.next_if(|&word| word < wanted).is_some() {}
            words.peek() == Some(&wanted)
        });
    }
}
