//! Reads citations of law reports, whatever their spacing, and writes each in one form.

mod neutral;
mod parts;
mod report;
mod reporters;
mod standard;

pub use reporters::keywords;
pub use standard::{Citation, Cite};

use crate::cues::{Cue, Cues};
use crate::words::{At, Run, Words};

/// The citations among some tokens, in order and apart.
pub fn find(words: &Words, cues: &Cues, within: Run) -> Vec<Cite> {
    find_around(words, cues.of(Cue::Citation).filter(|at| within.contains(at)))
}

/// The citations around these years and keywords, in order and apart.
pub fn find_around(words: &Words, places: impl Iterator<Item = At>) -> Vec<Cite> {
    let mut cites: Vec<Cite> = Vec::new();
    for at in places {
        let floor = cites.last().map_or(0, |last| last.run.end);
        if at >= floor {
            cites.extend(read(words, at).filter(|cite| cite.run.start >= floor));
        }
    }
    cites
}

/// The citation around a year or a keyword.
pub fn read(words: &Words, at: At) -> Option<Cite> {
    neutral::read(words, at).or_else(|| report::read(words, at))
}
