//! Reads citations of law reports, whatever their spacing, and writes each in one form.

mod neutral;
mod parts;
mod report;
mod reporters;
mod standard;

pub use reporters::{court_at, court_named, keywords};
pub use standard::{Citation, Cite};

use std::str::FromStr;

use peshkar_document::Span;

use crate::cues::{Cue, Cues};
use crate::error::NotACitation;
use crate::words::{At, Run, Words};

/// The citations among some tokens, in order and apart.
pub fn find(words: &Words, cues: &Cues, within: Run) -> Vec<Cite> {
    find_around(words, cues.of(Cue::Citation).filter(|at| within.contains(at)))
}

/// The citations around these years and keywords, in order and apart.
fn find_around(words: &Words, places: impl Iterator<Item = At>) -> Vec<Cite> {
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

impl Citation {
    /// The citations of known reporters in a text, with their byte ranges.
    pub fn find_all(text: &str) -> Vec<(Span, Self)> {
        Words::of_text(text, |words| {
            let cites = find_around(words, 0..words.end).into_iter();
            let listed = cites.filter(|cite| cite.is_listed);
            listed.map(|cite| (words.span(&cite.run), cite.citation)).collect()
        })
    }
}

impl FromStr for Citation {
    type Err = NotACitation;

    /// Reads a text that is one citation and nothing more, of any reporter.
    fn from_str(text: &str) -> Result<Self, NotACitation> {
        let citation = Words::of_text(text, |words| {
            let cite = find_around(words, 0..words.end).pop()?;
            let mut outside = (0..cite.run.start).chain(cite.run.end..words.end);
            outside.all(|at| words.is_mark(at)).then_some(cite.citation)
        });
        citation.ok_or_else(|| NotACitation(text.into()))
    }
}
