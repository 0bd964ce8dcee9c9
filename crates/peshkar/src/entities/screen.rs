//! Passes over the stretches that plainly name nothing, which are most of a judgment.
//!
//! A logistic regression scores each capitalised word and each number by its neighbours. A
//! sentence goes on to the CRF if any one of them might be part of an entity, less its far ends.

use std::ops::Range;

use peshkar_learn::file::{FileError, Reader};
use peshkar_learn::{Input, Tagger};
use peshkar_text::Kind;

use crate::features::{WORD, both, id};
use crate::text::{Form, Text};

/// The section of a model file that holds it.
const SECTION: &str = "screen";
const THRESHOLD: &str = "screen.threshold";
/// The CRF reads this many tokens on each side of those that come within `DOUBT` of the threshold.
const MARGIN: usize = 10;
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

    /// The stretches of a text that are worth reading.
    pub(crate) fn stretches(&self, text: &Text) -> impl Iterator<Item = Range<usize>> {
        let mut input = Input::default();
        text.passages().filter_map(move |passage| {
            let (odds, stretch) = self.judge(text, passage, &mut input);
            (odds >= self.threshold && !stretch.is_empty()).then_some(stretch)
        })
    }

    /// The log odds of a passage's likeliest token, and the stretch of it that is worth reading.
    /// A cause title passes whole, and so does a passage with no capitals to judge it by.
    pub(crate) fn judge(
        &self,
        text: &Text,
        passage: Range<usize>,
        input: &mut Input,
    ) -> (f32, Range<usize>) {
        let has_capitals = passage.clone().any(|token| text.form(token).is_capitalised());
        if passage.start < text.segments.title || !has_capitals {
            return (f32::MAX, passage);
        }
        input.clear();
        suspects(text, &passage).for_each(|token| extract(text, &passage, token, input));
        let scores = self.tagger.scores(input);
        let (mut best, mut start, mut end) = (f32::MIN, passage.end, passage.start);
        for (token, row) in
            suspects(text, &passage).zip(scores.chunks_exact(self.tagger.chain.width()))
        {
            let odds = row[1] - row[0];
            best = best.max(odds);
            if odds >= self.threshold - DOUBT {
                (start, end) = (start.min(token.saturating_sub(MARGIN)), token + 1 + MARGIN);
            }
        }
        (best, start.max(passage.start)..end.min(passage.end))
    }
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
