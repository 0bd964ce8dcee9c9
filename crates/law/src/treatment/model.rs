//! The linear model that weighs the evidence. Its file is used in place.

use super::evidence::{CLASSES, Evidence};
use super::feature::{BUCKETS, Feature};

/// A weight is stored as a byte, in steps of one over this.
pub const SCALE: f32 = 40.0;
/// What a word of the sentence counts for, beside a feature.
pub const WORD_VALUE: f32 = 0.25;

/// A treatment model: [`Model::MAGIC`], then a signed byte for each class in each bucket.
#[derive(Debug, Clone, Copy)]
pub struct Model<'a>(&'a [[u8; CLASSES]]);

/// A class's score against "referred to", and the candidate that gives it.
pub type Score = Option<(f32, usize)>;

impl<'a> Model<'a> {
    /// The name and version with which the file starts.
    pub const MAGIC: &'static [u8] = b"peshkar treatment 1\n";

    /// The model that ships.
    pub fn embedded() -> Model<'static> {
        Model::from_bytes(include_bytes!("../../data/treatment.bin"))
            .expect("the embedded model is whole")
    }

    /// The model in a file's bytes, if they are of this version and size.
    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let rows = bytes.strip_prefix(Self::MAGIC)?;
        (rows.len() == BUCKETS * CLASSES).then_some(Self(rows.as_chunks().0))
    }

    pub(super) fn sum(&self, buckets: impl Iterator<Item = usize>) -> [f32; CLASSES] {
        let mut sums = [0; CLASSES];
        for row in buckets.map(|bucket| self.0[bucket]) {
            (0..CLASSES).for_each(|class| sums[class] += i32::from(row[class] as i8));
        }
        sums.map(|sum| sum as f32 / SCALE)
    }

    /// Each class scores as the case's own features and those of its best sentence.
    /// `wording` gives the sums of the words of a candidate, by its index.
    pub(super) fn score(
        &self,
        evidence: &Evidence,
        mut wording: impl FnMut(usize) -> [f32; CLASSES],
    ) -> [Score; CLASSES] {
        let base = self.sum(evidence.features.iter().map(Feature::bucket));
        let mut best: [Score; CLASSES] = [None; CLASSES];
        for (index, candidate) in evidence.candidates.iter().enumerate() {
            let (own, words) =
                (self.sum(candidate.features.iter().map(Feature::bucket)), wording(index));
            for class in (0..CLASSES).filter(|&class| candidate.allows[class]) {
                let score = base[class] + own[class] + WORD_VALUE * words[class];
                if best[class].is_none_or(|(best, _)| score > best) {
                    best[class] = Some((score, index));
                }
            }
        }
        best
    }
}
