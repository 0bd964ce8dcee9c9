//! The one pass over all tokens. It finds the few places where each parser need look.

use peshkar_text::{Key, Kind, Word};
use rustc_hash::FxHashMap;

use crate::words::{At, Words};

/// What a word may signal.
#[derive(Debug, Clone, Copy)]
pub enum Cue {
    /// "Act", "Code" and the like.
    Law,
    /// The start of "IPC" or "Cr. P. C."
    Acronym,
    Provision,
    /// A year, or a series of reports.
    Citation,
    Versus,
    /// "supra" and "case".
    ShortName,
    Signature,
    Counsel,
    Verdict,
    /// A word by which a case may be followed, distinguished or disapproved.
    Treatment,
    /// The last word of a stock phrase, such as "no order as to costs".
    Formula,
}

const CUES: usize = Cue::Formula as usize + 1;

/// The cues of each word, as bits.
#[derive(Debug, Clone, Default)]
pub struct Lexicon(FxHashMap<Key, u16>);

impl Lexicon {
    pub fn add(&mut self, cue: Cue, keys: &[Key]) {
        for &key in keys {
            *self.0.entry(key).or_default() |= 1 << cue as u16;
        }
    }

    pub fn find(&self, words: &Words) -> Cues {
        let of_word = |word: &Word| match word.kind {
            Kind::Number => u16::from(word.span.len() == 4) << Cue::Citation as u16,
            _ => self.0.get(&word.key).copied().unwrap_or(0),
        };
        let bits: Vec<u16> = words.segments.words.iter().map(of_word).collect();
        let mut cues = Cues::default();
        for (at, token) in words.segments.tokens.iter().enumerate() {
            let mut bits = bits[token.word as usize];
            while bits != 0 {
                cues.0[bits.trailing_zeros() as usize].push(at as At);
                bits &= bits - 1;
            }
        }
        cues
    }
}

/// Where each cue stands in one text, in order.
#[derive(Debug, Default)]
pub struct Cues([Vec<At>; CUES]);

impl Cues {
    pub fn of(&self, cue: Cue) -> impl DoubleEndedIterator<Item = At> + Clone {
        self.0[cue as usize].iter().copied()
    }
}
