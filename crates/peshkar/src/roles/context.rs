//! Stacking: a first model guesses each sentence's role from its words alone, and the guesses
//! for the sentences around it become features of the CRF.

use std::ops::Range;

use peshkar_document::{Label, labels};
use peshkar_learn::{Input, Tagger};

use super::features::{Sentences, Tables};
use crate::features::{About, Sink, id};

/// The template of a sentence's own score for a role. It is linear in the sentence's words,
/// so an explanation can trace it back to them.
pub(crate) const OWN_SCORE: u64 = 60;
/// The template of its own probability; those of the other windows follow it.
pub(crate) const OWN_GUESS: u64 = 61;
pub(crate) const OWN_SCALE: f32 = 0.25;
/// Smaller probabilities are left out, which saves most of the work.
const SLIGHT: f32 = 0.03;

/// Runs of sentences relative to the present one, each with its description.
const WINDOWS: [(Range<isize>, &str); 11] = [
    (0..1, "by its own words it reads as"),
    (-1..0, "the sentence before reads as"),
    (1..2, "the next sentence reads as"),
    (-3..-1, "the two before the last read as"),
    (2..4, "the two after the next read as"),
    (-8..0, "the eight sentences before read as"),
    (1..9, "the next eight sentences read as"),
    (-25..0, "the 25 sentences before read as"),
    (1..26, "the next 25 sentences read as"),
    (isize::MIN..0, "all that comes before reads as"),
    (1..isize::MAX, "all that follows reads as"),
];

/// The first model's view of a judgment.
pub(crate) struct Guesses<'a> {
    labels: &'a [Label],
    keys: Vec<u64>,
    /// Each sentence's scores, less their mean.
    scores: Vec<f32>,
    /// Running totals of probabilities, with a row of zeros first.
    totals: Vec<f64>,
}

/// The first model's features of one sentence.
pub(crate) fn alone(sentences: &Sentences, index: usize, sink: &mut impl Sink) {
    let named = Tables { named: true, embedded: false };
    sentences.wording(index, named, sink);
    sentences.setting(index, named, sink);
    sink.end_position();
}

impl<'a> Guesses<'a> {
    pub(crate) fn new(guesser: &Tagger, labels: &'a [Label], sentences: &Sentences) -> Self {
        let (count, chain) = (labels.len(), &guesser.chain);
        let mut input = Input::default();
        let (mut scores, mut totals) = (Vec::new(), vec![0.0; count]);
        for index in 0..sentences.tokens.len() {
            alone(sentences, index, &mut input);
            if input.positions() < 16 && index + 1 < sentences.tokens.len() {
                continue;
            }
            for row in guesser.scores(&input).chunks_exact(chain.width()) {
                let start = scores.len();
                scores.extend(
                    (0..count)
                        .map(|at| row[at] + chain.weight(count, at) + chain.weight(at, count)),
                );
                let row = &mut scores[start..];
                let mean = row.iter().sum::<f32>() / count as f32;
                row.iter_mut().for_each(|score| *score -= mean);
                totals.extend(row.iter().map(|score| f64::from(score.min(80.0).exp())));
                let sum: f64 = totals[start + count..].iter().sum();
                for at in start..start + count {
                    totals[at + count] = totals[at] + totals[at + count] / sum;
                }
            }
            input.clear();
        }
        let keys = labels.iter().map(|label| label_key(label)).collect();
        Self { labels, keys, scores, totals }
    }

    #[inline(always)]
    pub(crate) fn report(
        &self,
        sentences: &Sentences,
        index: usize,
        to: Tables,
        sink: &mut impl Sink,
    ) {
        let (count, length) = (self.labels.len(), sentences.tokens.len());
        for (label, score) in self.scores[index * count..][..count].iter().enumerate() {
            sink.named(id(OWN_SCORE, self.keys[label]), score * OWN_SCALE, About::default);
        }
        for (template, (window, words)) in (OWN_GUESS..).zip(&WINDOWS) {
            let bound = |offset| index.saturating_add_signed(offset).min(length);
            let (start, end) = (bound(window.start), bound(window.end));
            let share = 1.0 / (end - start).max(1) as f32;
            let rows =
                self.totals[start * count..][..count].iter().zip(&self.totals[end * count..]);
            for (label, (from, upto)) in rows.enumerate() {
                let (id, value) = (id(template, self.keys[label]), (upto - from) as f32 * share);
                if value < SLIGHT {
                    continue;
                }
                sink.named(id, value, || {
                    let near = sentences.tokens[start..end]
                        .iter()
                        .filter(|t| end - start < 3 && !t.is_empty());
                    let name = labels::plain_name(&self.labels[label]);
                    About::new(
                        format!("{words} '{name}'"),
                        near.map(|t| sentences.text.segments.span(t)),
                    )
                });
                if to.embedded && window.start == 0 {
                    sink.embedded(id, value, None);
                }
            }
        }
    }
}

/// Features name a role by this, so they keep their meaning when a model gains roles.
pub(crate) fn label_key(label: &str) -> u64 {
    label.bytes().fold(0, |key, byte| crate::features::both(key, byte.into()))
}
