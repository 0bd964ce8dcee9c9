//! How likely a sentence is to say why the court decided as it did: a linear model, which the
//! `holdings` example trains on recent judgments of all kinds of court.

use std::ops::Range;

use peshkar_document::Document;
use peshkar_document::labels::Part;

use super::sheet::{MEASURES, Sheet, WORD_BUCKETS};

/// How many steps of distance from the order are told apart, each twice as long as the last.
const STEPS: usize = 8;
/// How many numbers describe a sentence besides its words.
const TRAITS: usize = MEASURES + STEPS + 8;
const PAIRS: usize = 1 << 16;
/// How many weights the model has: those of the traits, the words and the pairs of words.
pub const WEIGHTS: usize = TRAITS + WORD_BUCKETS + PAIRS;
/// A weight is stored as a byte, in steps of one over this.
pub const STEP: f32 = 100.0;
/// What a word or a pair counts for against a trait, and a measure of the sheet.
const OF_WORD: f32 = 0.3;
const OF_MEASURE: f32 = 0.5;
const BIAS: f32 = 4.0;

/// A judge's own sentence that may be a holding.
pub struct Claim {
    /// Its index among the document's sentences.
    pub sentence: usize,
    traits: [f32; TRAITS],
    extent: Range<usize>,
}

impl Claim {
    /// The claims of a document, given each sentence's salience for a headnote.
    pub fn all<'a>(
        document: &'a Document,
        sheet: &'a Sheet,
        salience: &'a [f32],
    ) -> impl Iterator<Item = Self> + 'a {
        let sentences = &document.sentences;
        let parts: Vec<_> = sentences.iter().map(|sentence| sentence.part()).collect();
        let distances = distances(document, &parts);
        let is_claim = move |&index: &usize| {
            !sentences[index].quoted
                && matches!(parts[index], None | Some(Part::Reasoning | Part::Decision))
        };
        (0..sentences.len()).filter(is_claim).map(move |index| {
            let (sentence, next) = (&sentences[index], sentences.get(index + 1));
            let mut traits = [0.0; TRAITS];
            traits
                .iter_mut()
                .zip(sheet.measures[index])
                .for_each(|(slot, measure)| *slot = OF_MEASURE * measure);
            let step = distances[index]
                .map_or(0, |distance| (1 + (distance + 1).ilog2() as usize).min(STEPS - 1));
            traits[MEASURES + step] = 1.0;
            traits[MEASURES + STEPS..].copy_from_slice(&[
                BIAS,
                3.0 * salience[index] - 1.0,
                if sentence.role == "RATIO" { sentence.confidence } else { 0.0 },
                f32::from(next.is_some_and(|next| next.paragraph != sentence.paragraph)),
                f32::from(index > 0 && sentences[index - 1].paragraph != sentence.paragraph),
                f32::from(next.is_some_and(|next| next.quoted)),
                f32::from(next.is_some_and(|next| next.role == "RATIO")),
                f32::from(sheet.lengths[index] > 60),
            ]);
            Self { sentence: index, traits, extent: sheet.extents[index].clone() }
        })
    }

    /// Each weight that bears on it, and how much.
    pub fn features<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = (usize, f32)> + 'a {
        let words = sheet.words[self.extent.clone()].iter().map(|&word| TRAITS + word as usize);
        let pairs = sheet.pairs[self.extent.clone()]
            .iter()
            .map(|&pair| TRAITS + WORD_BUCKETS + pair as usize % PAIRS);
        self.traits
            .iter()
            .copied()
            .enumerate()
            .chain(words.chain(pairs).map(|weight| (weight, OF_WORD)))
    }
}

/// How many unquoted sentences lie between each and its opinion's order; `None` after the order.
fn distances(document: &Document, parts: &[Option<Part>]) -> Vec<Option<usize>> {
    let sentences = &document.sentences;
    let place = |offset| sentences.partition_point(|sentence| sentence.span.start < offset);
    let outcome = document.outcome_sentence();
    let mut distances = vec![None; sentences.len()];
    for opinion in &document.opinions {
        let own = place(opinion.span.start)..place(opinion.span.end);
        let last_reason = || {
            own.clone().rfind(|&index| parts[index] == Some(Part::Reasoning)).map(|index| index + 1)
        };
        let order =
            outcome.filter(|index| own.contains(index)).or_else(last_reason).unwrap_or(own.end);
        let before = (own.start..order).rev().filter(|&index| !sentences[index].quoted);
        before.enumerate().for_each(|(distance, index)| distances[index] = Some(distance));
    }
    distances
}

/// The name and version with which the model's file starts. A signed byte for each weight follows.
pub const MAGIC: &[u8] = b"peshkar holdings 1\n";

/// Each sentence's chance of being a holding.
pub(crate) fn chances(document: &Document, sheet: &Sheet, salience: &[f32]) -> Vec<f32> {
    static FILE: &[u8; MAGIC.len() + WEIGHTS] = include_bytes!("../../data/holdings.bin");
    let weights = &FILE[MAGIC.len()..];
    let mut chances = vec![0.0; salience.len()];
    for claim in Claim::all(document, sheet, salience) {
        let sum: f32 =
            claim.features(sheet).map(|(at, value)| f32::from(weights[at] as i8) * value).sum();
        chances[claim.sentence] = 1.0 / (1.0 + (-sum / STEP).exp());
    }
    chances
}
