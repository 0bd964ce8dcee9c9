//! What is compared of the text for which prior cases are sought.

use peshkar_document::{Document, Voice};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::index::outline::Stretch;
use crate::words::{self, QUOTED, Stem};

/// A case is described within about this many telling words of its mention.
const REACH: f32 = 40.0;

/// What stands for a citation in a text from which they were taken out.
const BLANKS: [&str; 4] = ["CITATION", "citation", "PRECEDENT", "SUPPRESSED"];

/// The nearness of a word that is far from any mention.
const FAR: f32 = 0.02;

/// The longest phrase that is compared. A longer one counts as several.
pub(crate) const LONGEST: usize = 4;

const SIEVE_BITS: u32 = 18;

pub(crate) struct Word {
    pub stem: SmolStr,

    pub count: u32,
    /// From 0 to 1: how near it comes to the mention of a case.
    pub nearness: f32,
}

/// Two, three or four telling words in a row.
pub(crate) struct Phrase {
    pub length: usize,
    /// The telling word at which it ends, where it comes nearest to the mention of a case.
    pub at: usize,
    pub nearness: f32,
}

#[derive(Default)]
pub(crate) struct Profile {
    /// How often it mentions a case.
    pub mentions: usize,
    /// How many of `phrases` have the greatest length.
    pub longest_phrases: usize,
    pub trail: Vec<u16>,
    pub words: Vec<Word>,
    pub phrases: Vec<Phrase>,
    numbers: FxHashMap<u64, u32>,
    /// A bit for each pair of words, which rules out most of another text without a look-up.
    sieve: Vec<u64>,
}

/// A text's telling words, each with how surely it tells of a prior case.
fn read(document: &Document) -> (Vec<(Stem, f32)>, usize) {
    let cited = document.entities.iter().filter(|entity| entity.label == "PRECEDENT");
    let mut cited = cited.map(|entity| entity.span.start).peekable();
    let (mut stems, mut mentions) = (Vec::new(), Vec::new());
    for stretch in Stretch::all(document) {
        let text = document.slice(&stretch.span);
        let is_of_case = stretch.voice == Voice::Quotation
            || stretch.role.starts_with("PRE_")
            || stretch.role == "Precedent";
        words::each(text, |span, stem| {
            let is_cited = cited.next_if(|&start| start < stretch.span.start + span.end).is_some();
            if is_cited || BLANKS.contains(&&text[span]) {
                mentions.push(stems.len());
            }
            stems.extend(stem.mark.map(|_| (stem.clone(), if is_of_case { 0.5 } else { FAR })));
        });
    }
    for (at, (_, nearness)) in stems.iter_mut().enumerate() {
        let next = mentions.partition_point(|&mention| mention <= at);
        // More is said of a case after its name than before.
        let since = next.checked_sub(1).map(|last| (at - mentions[last]) as f32 / 2.0);
        let until = mentions.get(next).map(|&mention| (mention - at) as f32);
        let distance = since.into_iter().chain(until).fold(f32::INFINITY, f32::min);
        *nearness = nearness.max(1.0 / (1.0 + (distance / REACH).powi(2)));
    }
    (stems, mentions.len())
}

impl Profile {
    pub fn new(document: &Document) -> Self {
        let (stems, mentions) = read(document);
        let mut profile =
            Self { mentions, sieve: vec![0; 1 << (SIEVE_BITS - 6)], ..Self::default() };
        let (mut known, mut last) = (FxHashMap::default(), 0);
        for (at, (Stem { text, mark }, nearness)) in stems.into_iter().enumerate() {
            let index = *known.entry(text.clone()).or_insert(profile.words.len());
            if index == profile.words.len() {
                profile.words.push(Word { stem: text, count: 0, nearness });
            }
            let word = &mut profile.words[index];
            (word.count, word.nearness) = (word.count + 1, word.nearness.max(nearness));
            profile.trail.extend(mark);
            last = last << 16 | u64::from(mark.unwrap_or_default());
            for length in 2..=LONGEST.min(at + 1) {
                profile.note(last, Phrase { length, at, nearness });
            }
        }
        profile.longest_phrases =
            profile.phrases.iter().filter(|phrase| phrase.length == LONGEST).count();
        profile
    }

    fn note(&mut self, last: u64, phrase: Phrase) {
        let bit = sieve_bit(last);
        self.sieve[bit / 64] |= 1 << (bit % 64);
        let next = self.phrases.len() as u32;
        match self
            .phrases
            .get_mut(*self.numbers.entry(key(last, phrase.length)).or_insert(next) as usize)
        {
            Some(known) if known.nearness < phrase.nearness => *known = phrase,
            Some(_) => {}
            None => self.phrases.push(phrase),
        }
    }

    /// Calls `visit` with each of these phrases that another trail has: where it ends there, its
    /// number, and whether it is quoted there.
    #[inline]
    pub fn each_shared(
        &self,
        trail: impl Iterator<Item = u16>,
        mut visit: impl FnMut(usize, u32, bool),
    ) {
        let (mut last, mut longest) = (0, 1);
        for (at, mark) in trail.enumerate() {
            last = last << 16 | u64::from(mark & !QUOTED);
            let (bit, possible) = (sieve_bit(last), LONGEST.min(longest + 1).min(at + 1));
            longest = 1;
            if self.sieve[bit / 64] & 1 << (bit % 64) == 0 {
                continue;
            }
            while longest < possible
                && let Some(&number) = self.numbers.get(&key(last, longest + 1))
            {
                visit(at, number, mark & QUOTED != 0);
                longest += 1;
            }
        }
    }
}

/// The last `length` marks. The bit that no mark uses tells the length.
fn key(last: u64, length: usize) -> u64 {
    let bits = 16 * length as u32;
    last & u64::MAX >> (64 - bits) | 1 << (bits - 1)
}

fn sieve_bit(last: u64) -> usize {
    ((last as u32).wrapping_mul(0x9E37_79B1) >> (32 - SIEVE_BITS)) as usize
}
