//! The passages between double quotation marks, whose words are not the court's own.

use crate::cues::{Cue, Cues};
use crate::words::{At, Run, Words};

/// How many tokens a quotation may have if it opens a sentence, and if it opens inside one or its
/// opening mark is lost.
const LONGEST_BLOCK: At = 3000;
const LONGEST_INLINE: At = 400;

/// The outermost quotations, in order.
pub struct Quotations(Vec<Run>);

impl Quotations {
    /// Courts lose marks freely, but no quotation runs past one of their own paragraph numbers.
    pub fn find(words: &Words, cues: &Cues) -> Self {
        let paragraphs = &words.segments.paragraphs;
        let mut found: Vec<Run> = Vec::new();
        // Each open quotation, as far as it may run.
        let mut open: Vec<Run> = Vec::new();
        for at in cues.of(Cue::Quote).filter(|at| (words.title..words.notes).contains(at)) {
            let offset = words.span(&(at..at + 1)).start;
            let number = paragraphs[..paragraphs.partition_point(|own| own.start < offset)].last();
            let floor = number.map_or(words.title, |number| words.at_offset(number.start));
            while open.pop_if(|run| run.start < floor || run.end < at).is_some() {}
            if words.segments.closes_quotation(&words.document.text, at as usize) {
                let unopened =
                    || floor.max(at - LONGEST_INLINE).max(found.last().map_or(0, |last| last.end));
                let start = open.pop().map_or_else(unopened, |run| run.start);
                found.truncate(found.partition_point(|inner| inner.start < start));
                found.push(start..at + 1);
            } else if words.sentence(at).start < at && !words.any(at - 2..at, keys!(":")) {
                open.push(at..at + LONGEST_INLINE);
            } else if open.is_empty() {
                // A mark before each later paragraph of a block opens nothing new.
                open.push(at..at + LONGEST_BLOCK);
            }
        }
        Self(found)
    }

    /// The quotation that holds a token.
    pub fn around(&self, at: At) -> Option<&Run> {
        self.0.get(self.0.partition_point(|run| run.end <= at)).filter(|run| run.start <= at)
    }
}
