//! Sequences of positions, each a bag of hashed features.

use std::ops::Range;

/// A feature's hash, and how strongly it is present.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Feature {
    /// A well-mixed hash of what the feature says.
    pub id: u32,
    /// 1 for a plain fact.
    pub value: f32,
}

/// One bag of features for each position.
#[derive(Debug, Clone, Default)]
pub struct Bags {
    pub(crate) features: Vec<Feature>,
    ends: Vec<usize>,
}

impl Bags {
    /// Adds a feature to the open bag.
    #[inline(always)]
    pub fn push(&mut self, id: u32, value: f32) {
        self.features.push(Feature { id, value });
    }

    /// Closes the open bag.
    #[inline(always)]
    pub fn close(&mut self) {
        self.ends.push(self.features.len());
    }

    /// How many bags are closed.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether no bag is closed.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The features of one position.
    #[inline(always)]
    pub fn bag(&self, position: usize) -> &[Feature] {
        &self.features[self.range(position)]
    }

    /// Every feature of every bag.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    #[inline(always)]
    pub(crate) fn range(&self, position: usize) -> Range<usize> {
        position.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[position]
    }

    /// Adds the closed bags of `other`.
    pub fn append(&mut self, other: &Self) {
        self.ends.extend(other.ends.iter().map(|end| end + self.features.len()));
        self.features.extend_from_slice(&other.features);
    }

    fn clear(&mut self) {
        self.features.clear();
        self.ends.clear();
    }
}

/// Some sequences, end to end. A sequence's scores never depend on the others.
#[derive(Debug, Clone, Default)]
pub struct Input {
    /// The features that have a weight for each state.
    pub named: Bags,
    /// The features that the encoder reads.
    pub embedded: Bags,
    /// The positions of each sequence.
    pub sequences: Vec<Range<usize>>,
}

impl Input {
    /// Closes the open position.
    #[inline(always)]
    pub fn end_position(&mut self) {
        self.named.close();
        self.embedded.close();
    }

    /// Closes the open sequence.
    pub fn end_sequence(&mut self) {
        let start = self.sequences.last().map_or(0, |last| last.end);
        self.sequences.push(start..self.positions());
    }

    /// How many positions are closed.
    pub fn positions(&self) -> usize {
        self.named.len()
    }

    /// Adds the sequences of `other`.
    pub fn append(&mut self, other: &Self) {
        let shift = self.positions();
        self.sequences.extend(other.sequences.iter().map(|s| s.start + shift..s.end + shift));
        self.named.append(&other.named);
        self.embedded.append(&other.embedded);
    }

    /// Empties it, keeping its memory.
    pub fn clear(&mut self) {
        self.named.clear();
        self.embedded.clear();
        self.sequences.clear();
    }
}
