//! The phrases that judgments share with a text. Courts borrow them from the cases that they cite.

use super::profile::{LONGEST, Profile};
use super::vocabulary::scale;
use crate::error::Result;
use crate::index::snapshot::{Address, Snapshot};

/// The text is compared in windows of this many telling words, each overlapping the last by half.
const WINDOW: usize = 48;

/// What a phrase counts for in a judgment that only quotes it, and so is not its source.
const QUOTED: f32 = 0.5;

/// The phrases of a text that each of some judgments has.
pub(crate) struct Phrasing {
    /// For each judgment, each phrase's number and whether it has it only in quotations.
    shared: Vec<Vec<(u32, bool)>>,
    /// For each phrase: the square of its rarity among these judgments.
    pub weights: Vec<f32>,
}

/// The weight of the phrases that one judgment has.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Borrowed {
    pub pairs: f32,
    /// Of any length, by their nearness to the mention of a case.
    pub near: f32,
    /// The share of the text's longest phrases that it has.
    pub share: f32,
}

impl Phrasing {
    pub fn new(snapshot: &Snapshot, profile: &Profile, judgments: &[Address]) -> Result<Self> {
        // For each phrase: how many have it, the last that had it, and its place in that one's list.
        let mut seen = vec![(0, u32::MAX, 0); profile.phrases.len()];
        let mut shared = Vec::with_capacity(judgments.len());
        for (index, &address) in (0..).zip(judgments) {
            let mut own = Vec::<(u32, bool)>::new();
            profile.each_shared(
                snapshot.sheet(address)?.flagged_trail(),
                |_, number, is_quoted| {
                    let (holders, last, place) = &mut seen[number as usize];
                    if *last == index {
                        own[*place as usize].1 &= is_quoted;
                    } else {
                        (*holders, *last, *place) = (*holders + 1, index, own.len() as u32);
                        own.push((number, is_quoted));
                    }
                },
            );
            shared.push(own);
        }
        let (size, scale) = (judgments.len() as f32, scale(judgments.len()));
        let weight = |holders: u32| (scale * ((size + 1.0) / (holders as f32 + 0.5)).ln()).powi(2);
        Ok(Self { shared, weights: seen.iter().map(|&(holders, ..)| weight(holders)).collect() })
    }

    fn weighed(&self, judgment: usize) -> impl Iterator<Item = (usize, f32)> {
        self.shared[judgment].iter().map(|&(number, is_quoted)| {
            (number as usize, self.weights[number as usize] * if is_quoted { QUOTED } else { 1.0 })
        })
    }

    pub fn borrowed(&self, profile: &Profile, judgment: usize) -> Borrowed {
        let (mut sums, mut longest) = (Borrowed::default(), 0);
        for (number, weight) in self.weighed(judgment) {
            let phrase = &profile.phrases[number];
            sums.pairs += if phrase.length == 2 { weight } else { 0.0 };
            sums.near += weight * phrase.nearness / (phrase.length - 1) as f32;
            longest += usize::from(phrase.length == LONGEST);
        }
        Borrowed { share: longest as f32 / profile.longest_phrases.max(1) as f32, ..sums }
    }

    /// How much of each window of the text a judgment has.
    pub fn windows(&self, profile: &Profile, judgment: usize) -> Vec<f32> {
        let mut windows = vec![0.0; profile.trail.len() * 2 / WINDOW + 2];
        for (number, weight) in self.weighed(judgment) {
            let phrase = &profile.phrases[number];
            let window = phrase.at * 2 / WINDOW;
            windows[window..window + 2]
                .iter_mut()
                .for_each(|sum| *sum += weight * (0.3 + phrase.nearness));
        }
        windows
    }
}
