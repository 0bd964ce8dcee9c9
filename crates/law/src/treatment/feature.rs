//! The facts that the model weighs, each with its plain words.

use peshkar_text::{Key, key};

use crate::words::Run;

/// One thing that is so of a case or a sentence. Model files depend on its words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fact {
    pub words: &'static str,
    pub key: Key,
}

/// A [`Fact`], hashed at compile time.
macro_rules! fact {
    ($words:literal) => {
        const { $crate::treatment::feature::Fact::new($words) }
    };
}
pub(crate) use fact;

impl Fact {
    pub const fn new(words: &'static str) -> Self {
        Self { words, key: key(words) }
    }
}

/// Some facts that hold together.
#[derive(Debug, Clone)]
pub struct Feature {
    pub(super) facts: [Fact; 3],
    /// The words behind it, if any.
    pub(super) run: Run,
}

impl Feature {
    pub(super) fn new<const N: usize>(facts: [Fact; N], run: Run) -> Self {
        Self {
            facts: std::array::from_fn(|index| facts.get(index).copied().unwrap_or(fact!(""))),
            run,
        }
    }

    /// Its row of the model.
    pub fn bucket(&self) -> usize {
        bucket(self.facts.iter().fold(0, |hash, fact| mix(hash, fact.key)))
    }

    /// Its facts in plain words.
    pub fn describe(&self) -> String {
        let said = self.facts.iter().map(|fact| fact.words).filter(|words| !words.is_empty());
        said.collect::<Vec<_>>().join("; ")
    }
}

/// How many rows of weights the model has.
pub const BUCKETS: usize = 1 << 16;

pub fn mix(hash: u64, key: Key) -> u64 {
    (hash.rotate_left(23) ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub fn bucket(hash: u64) -> usize {
    (hash >> 40) as usize % BUCKETS
}
