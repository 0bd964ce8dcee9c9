//! Finds a piece of a quotation in a judgment, and where the two part.

use std::ops::Range;

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::wording::Word;

/// Runs of this many words that both have show where the piece comes from.
const ANCHOR: usize = 3;

/// Words that stand in the piece in place of words of the source. Either may be none.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Change {
    pub quoted: Range<usize>,
    pub source: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Alignment {
    /// How many of the piece's words stand in runs that the source has there.
    pub matched: usize,
    pub changes: Vec<Change>,
}

/// A judgment's words, with the places of each run of them.
pub(crate) struct Source {
    pub words: Vec<Word>,
    /// A hash of each run with its place, in order of hash.
    runs: Vec<(u64, usize)>,
    counts: FxHashMap<smol_str::SmolStr, u32>,
}

fn runs(words: &[Word]) -> impl Iterator<Item = (u64, usize)> {
    use std::hash::BuildHasher;
    let hash =
        |run: &[Word]| rustc_hash::FxBuildHasher.hash_one([&run[0].key, &run[1].key, &run[2].key]);
    words.windows(ANCHOR).map(hash).zip(0..)
}

impl Source {
    pub fn new(words: Vec<Word>) -> Self {
        let mut runs: Vec<_> = runs(&words).collect();
        runs.sort_unstable();
        let mut counts = FxHashMap::default();
        words.iter().for_each(|word| *counts.entry(word.key.clone()).or_default() += 1);
        Self { words, runs, counts }
    }

    /// How often it has a word.
    pub fn count(&self, key: &str) -> u32 {
        self.counts.get(key).copied().unwrap_or_default()
    }

    /// How many of a piece's words stand in a run that it has anywhere. No alignment matches more,
    /// and this is far quicker to find.
    pub fn most_matched(&self, piece: &[Word]) -> usize {
        let has =
            |&(hash, _): &(u64, usize)| self.runs.binary_search_by_key(&hash, |run| run.0).is_ok();
        let mut covered = 0;
        let newly = |(_, at): (u64, usize)| {
            at + ANCHOR - at.max(std::mem::replace(&mut covered, at + ANCHOR))
        };
        runs(piece).filter(has).map(newly).sum()
    }

    pub fn align(&self, piece: &[Word]) -> Alignment {
        let Some(window) = self.window(piece) else { return Alignment::default() };
        let keys = |words: &[Word]| words.iter().map(|word| word.key.clone()).collect::<Vec<_>>();
        let steps =
            capture_diff_slices(Algorithm::Myers, &keys(&self.words[window.clone()]), &keys(piece));
        let (mut alignment, mut from) = (Alignment::default(), (0, window.start));
        for (tag, source, quoted) in steps.iter().map(|step| step.as_tag_tuple()) {
            if tag == DiffTag::Equal {
                alignment.matched += if quoted.len() >= ANCHOR { quoted.len() } else { 0 };
                let start = window.start + source.start;
                // Before the piece's first word, the source only has more.
                let source_start =
                    if from.0 == 0 { start.saturating_sub(quoted.start) } else { from.1 };
                alignment
                    .changes
                    .push(Change { quoted: from.0..quoted.start, source: source_start..start });
                from = (quoted.end, window.start + source.end);
            }
        }
        let end = self.words.len().min(from.1 + piece.len() - from.0);
        alignment.changes.push(Change { quoted: from.0..piece.len(), source: from.1..end });
        alignment.changes.retain(|change| !change.quoted.is_empty() || !change.source.is_empty());
        alignment
    }

    /// The words of the source among which the piece has most of its anchors.
    fn window(&self, piece: &[Word]) -> Option<Range<usize>> {
        // For each anchor: where the piece would start, and the anchor's place in the piece.
        let mut anchors = Vec::new();
        for (hash, own) in runs(piece) {
            let same = self.runs[self.runs.partition_point(|run| run.0 < hash)..].iter();
            let places = same.take_while(|run| run.0 == hash).take(200);
            anchors.extend(places.map(|&(_, place)| (place as isize - own as isize, own)));
        }
        anchors.sort_unstable();
        // The longest run on one diagonal is the surest; the rest may drift from it by a page's head.
        let diagonals: Vec<_> = anchors.chunk_by(|a, b| a.0 == b.0).collect();
        let best = diagonals.iter().rev().max_by_key(|anchors| anchors.len())?;
        let (drift, reach) =
            (30 + piece.len() / 2, |a: &[(isize, usize)]| (a[0].1, a[a.len() - 1].1));
        let near = diagonals.iter().filter(|a| a.len() > 1 && a[0].0.abs_diff(best[0].0) <= drift);
        let near = near.chain([best]);
        let first = near.clone().min_by_key(|a| (reach(a).0, a[0].0.abs_diff(best[0].0)))?;
        let last =
            near.min_by_key(|a| (std::cmp::Reverse(reach(a).1), a[0].0.abs_diff(best[0].0)))?;
        // Words at either end that no anchor holds may stand a little further out.
        let slack = |loose: usize| if loose > 0 { ANCHOR as isize } else { 0 };
        let start = first[0].0.min(best[0].0 + reach(best).0 as isize) - slack(reach(first).0);
        let end =
            (last[0].0 + piece.len() as isize).max(best[0].0 + (reach(best).1 + ANCHOR) as isize);
        let end = end + slack(piece.len() - ANCHOR - reach(last).1);
        Some(start.max(0) as usize..(end as usize).min(self.words.len()))
    }
}
