//! Passes over the stretches that plainly name nothing, which are most of a judgment.
//!
//! A logistic regression scores each capitalised word and each number by its neighbours. A
//! sentence goes on to the CRF if any one of them might be part of an entity, less what lies far
//! from them.

use std::ops::Range;

use peshkar_learn::file::{FileError, Reader};
use peshkar_learn::{Input, Tagger};
use peshkar_text::Kind;

use crate::features::{WORD, both, id};
use crate::text::{Form, Text};

/// The section of a model file that holds it.
const SECTION: &str = "screen";
const THRESHOLD: &str = "screen.threshold";
/// In a sentence that passes, the CRF reads around each token that comes this near the threshold.
const DOUBT: f32 = 1.0;

#[derive(Clone)]
pub(crate) struct Screen {
    /// State 0 is outside any entity, and state 1 inside one. Its transitions are all zero.
    pub(crate) tagger: Tagger,
    /// The least log odds that lets a passage through.
    pub(crate) threshold: f32,
}

impl Screen {
    pub(crate) fn read(file: &Reader) -> Result<Option<Self>, FileError> {
        let read = || {
            Ok(Self { tagger: Tagger::read(file, SECTION, 2)?, threshold: file.json(THRESHOLD)? })
        };
        file.has(SECTION).then(read).transpose()
    }

    #[cfg(feature = "train")]
    pub(crate) fn write(&self, file: &mut peshkar_learn::file::Writer) {
        self.tagger.write(file, SECTION);
        file.json(THRESHOLD, &self.threshold);
    }

    /// The stretches of a text that are worth reading: `margin` words around each that might be
    /// part of an entity.
    pub(crate) fn stretches(&self, text: &Text, margin: usize) -> Vec<Range<usize>> {
        let (mut input, mut stretches) = (Input::default(), Vec::<Range<usize>>::new());
        for passage in text.passages() {
            if passes_whole(text, &passage) {
                stretches.push(passage);
                continue;
            }
            let (first, mut best) = (stretches.len(), f32::MIN);
            self.judge(text, &passage, &mut input, |token, odds| {
                best = best.max(odds);
                if odds >= self.threshold - DOUBT {
                    // Marks do not count, or "(1)(b)(ii)" would be cut short.
                    let is_word = |&at: &usize| text.form(at).kind != Kind::Mark;
                    let before = (passage.start..token).rev().filter(is_word).nth(margin);
                    let start = before.map_or(passage.start, |word| word + 1);
                    let after = (token + 1..passage.end).filter(is_word).nth(margin);
                    let end = after.unwrap_or(passage.end);
                    match stretches[first..].last_mut().filter(|last| last.end >= start) {
                        Some(last) => last.end = end,
                        None => stretches.push(start..end),
                    }
                }
            });
            if best < self.threshold {
                stretches.truncate(first);
            }
        }
        stretches
    }

    /// The log odds of a passage's likeliest token.
    #[cfg(feature = "train")]
    pub(crate) fn odds(&self, text: &Text, passage: &Range<usize>, input: &mut Input) -> f32 {
        let mut best = if passes_whole(text, passage) { f32::MAX } else { f32::MIN };
        self.judge(text, passage, input, |_, odds| best = best.max(odds));
        best
    }

    /// Hands `then` each suspect token with its log odds.
    #[inline(always)]
    fn judge(
        &self,
        text: &Text,
        passage: &Range<usize>,
        input: &mut Input,
        mut then: impl FnMut(usize, f32),
    ) {
        input.clear();
        let tokens: Vec<_> = suspects(text, passage).collect();
        tokens.iter().for_each(|&token| extract(text, passage, token, input));
        let scores = self.tagger.scores(input);
        for (token, row) in tokens.into_iter().zip(scores.chunks_exact(self.tagger.chain.width())) {
            then(token, row[1] - row[0]);
        }
    }
}

/// How many words a model reads on each side of those that its screen suspects.
pub(crate) fn margin(has_encoder: bool) -> usize {
    if has_encoder { 10 } else { 5 }
}

/// A cause title is read whole, and so is a passage with no capitals to judge it by.
fn passes_whole(text: &Text, passage: &Range<usize>) -> bool {
    passage.start < text.segments.title
        || !passage.clone().any(|token| text.form(token).is_capitalised())
}

/// The tokens that are scored.
pub(crate) fn suspects(text: &Text, passage: &Range<usize>) -> impl Iterator<Item = usize> {
    passage.clone().filter(|&token| !matches!(text.form(token).kind, Kind::Lower | Kind::Mark))
}

#[inline(always)]
pub(crate) fn extract(text: &Text, passage: &Range<usize>, token: usize, input: &mut Input) {
    let near = |offset| {
        let at = token.wrapping_add_signed(offset);
        if passage.contains(&at) { text.form(at) } else { &Form::EDGE }
    };
    let (before, own, after) = (near(-1), text.form(token), near(1));
    let shape = own.shape as u64;
    for id in [
        id(WORD, own.key),
        id(81, (before.shape as u64 * 16 + shape) * 16 + after.shape as u64),
        id(82, both(before.key, shape)),
        id(83, both(after.key, shape)),
        id(84, both(before.key, own.key)),
        id(85, both(own.key, after.key)),
        id(86, both(both(near(-2).key, before.key), shape)),
        id(87, both(both(near(2).key, after.key), shape)),
    ] {
        input.named.push(id, 1.0);
    }
    input.end_position();
}
