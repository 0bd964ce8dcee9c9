//! The phrases that judgments share with a text. Courts borrow them from the cases that they cite.

use super::profile::{LONGEST, Profile};
use crate::error::Result;
use crate::index::schema::Number;
use crate::index::snapshot::{Address, Snapshot};

/// The text is compared in windows of this many telling words, each overlapping the last by half.
const WINDOW: usize = 48;

/// The phrases of a text that each of some judgments has.
pub(crate) struct Phrasing {
    /// For each judgment, each phrase's number and whether it has it only in quotations.
    shared: Vec<Vec<(u32, bool)>>,
    /// For each phrase.
    pub rarities: Vec<f32>,
    /// For each phrase, how many have it, and the era of the earliest.
    holders: Vec<(u32, u64)>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Borrowed {
    /// By length: two, three and four words.
    pub phrases: [f32; LONGEST - 1],
    pub near: [f32; LONGEST - 1],
    pub scarce: f32,
    pub own: f32,
    pub first: f32,
    /// The share of the text's longest phrases that it has.
    pub share: f32,
}

impl Phrasing {
    pub fn new(snapshot: &Snapshot, profile: &Profile, judgments: &[Address]) -> Result<Self> {
        let mut holders = vec![(0, u64::MAX); profile.phrases.len()];
        // For each phrase, the last judgment that had it, and its place in that one's list.
        let mut seen = vec![(usize::MAX, 0); profile.phrases.len()];
        let mut shared = Vec::with_capacity(judgments.len());
        for (index, &address) in judgments.iter().enumerate() {
            let (mut own, era) = (Vec::<(u32, bool)>::new(), snapshot.number(Number::Era, address));
            profile.each_shared(
                snapshot.sheet(address)?.flagged_trail(),
                |_, number, is_quoted| {
                    let (last, place) = &mut seen[number as usize];
                    if *last == index {
                        own[*place].1 &= is_quoted;
                    } else {
                        (*last, *place) = (index, own.len());
                        own.push((number, is_quoted));
                        let (count, earliest) = &mut holders[number as usize];
                        (*count, *earliest) =
                            (*count + 1, if era > 0 { era.min(*earliest) } else { *earliest });
                    }
                },
            );
            shared.push(own);
        }
        let size = judgments.len() as f32;
        let rarities =
            holders.iter().map(|&(count, _)| ((size + 1.0) / (count as f32 + 0.5)).ln()).collect();
        Ok(Self { shared, rarities, holders })
    }

    pub fn borrowed(&self, profile: &Profile, judgment: usize, era: u64) -> Borrowed {
        let mut sums = Borrowed::default();
        for &(number, is_quoted) in &self.shared[judgment] {
            let (phrase, (holders, earliest)) =
                (&profile.phrases[number as usize], self.holders[number as usize]);
            let weight = self.rarities[number as usize].powi(2);
            sums.phrases[phrase.length - 2] += weight;
            sums.near[phrase.length - 2] += weight * phrase.nearness;
            if phrase.length > 2 {
                sums.scarce += 1.0 / (holders as f32 + 2.0);
                sums.own += if is_quoted { 0.0 } else { weight };
                sums.first += if era == earliest && holders > 1 { weight } else { 0.0 };
            }
            sums.share +=
                if phrase.length == LONGEST { 1.0 / profile.trail.len() as f32 } else { 0.0 };
        }
        sums
    }

    /// How much of each window of the text a judgment has.
    pub fn windows(&self, profile: &Profile, judgment: usize) -> Vec<f32> {
        let mut windows = vec![0.0; profile.trail.len() * 2 / WINDOW + 2];
        for &(number, _) in &self.shared[judgment] {
            let phrase = &profile.phrases[number as usize];
            let weight = self.rarities[number as usize].powi(2) * (0.3 + phrase.nearness);
            let window = phrase.at * 2 / WINDOW;
            windows[window..window + 2].iter_mut().for_each(|sum| *sum += weight);
        }
        windows
    }
}
