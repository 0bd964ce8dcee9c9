//! Trains the model of quotations on judgments that nobody has labelled.
//!
//! ```text
//! cargo run --release -p peshkar-structure --example train -- MODEL KEY INPUT...
//! ```
//!
//! Marks and indents that leave no doubt give the labels, and are then hidden in part. Judgments
//! that the key scores are left out, and every tenth of the rest is held out and scored.

mod damage;
mod labels;

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::fs;
use std::path::Path;

use peshkar_document::{Judgment, Span};
use peshkar_learn::file::{Reader, Writer};
use peshkar_learn::train::{Batch, Pace, Trainer};
use peshkar_structure::Body;
use peshkar_structure::quotations::{self, Finder, STATES, state};
use peshkar_text::Segments;

use damage::Damage;
use labels::Labels;

const EPOCHS: usize = 3;
/// A feature must turn up in this many judgments.
const FEWEST_JUDGMENTS: u32 = 4;
const MOST_FEATURES: usize = 12_000;
/// A longer judgment would outweigh the rest.
const LONGEST: usize = 200_000;
const PACE: Pace = Pace {
    named_rate: 0.08,
    named_dropout: 0.1,
    transition_rate: 0.01,
    embedding_rate: 0.0,
    embedding_dropout: 0.0,
    layer_rate: 0.0,
    layer_dropout: 0.0,
};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [output, key, inputs @ ..] = &arguments[..] else {
        return Err("usage: train MODEL KEY INPUT...".into());
    };
    let keyed = keyed(key)?;
    let options = peshkar_read::Options { ocr: false, ..Default::default() };
    let items = peshkar_read::inputs(inputs.iter().map(Into::into).collect(), &options);
    let judgments = items.filter_map(|item| item.read().ok()).filter(|judgment| {
        judgment.text.len() < LONGEST
            && !keyed.iter().any(|id| Path::new(&judgment.id).ends_with(id))
    });

    let mut random = fastrand::Rng::with_seed(1);
    let (mut batches, mut held_out, mut counts) =
        (Vec::new(), Vec::new(), HashMap::<u32, u32>::new());
    for (index, judgment) in judgments.enumerate() {
        let labels = read(&judgment, Labels::find);
        if index % 10 == 0 {
            held_out.push((judgment, labels));
            continue;
        }
        let mut seen = HashSet::new();
        // Few judgments have a layout, and most users bring one.
        for _ in 0..if judgment.layout.is_empty() { 2 } else { 8 } {
            let damaged = Damage::random(&mut random).apply(&judgment, &labels, &mut random);
            let batch = read(&damaged, |body, segments| batch(body, segments, &labels));
            seen.extend(batch.input.named.features().iter().map(|feature| feature.id));
            batches.extend((batch.input.positions() > 1).then_some(batch));
        }
        seen.into_iter().for_each(|id| *counts.entry(id).or_default() += 1);
    }

    let is_legal = |from, to| to == STATES || (from != STATES && from % 2 == 1) == (to / 2 == 1);
    let mut trainer = Trainer::new(STATES, is_legal, None, 1);
    let mut common: Vec<_> =
        counts.iter().filter(|pair| *pair.1 >= FEWEST_JUDGMENTS).map(|pair| *pair.0).collect();
    common.sort_unstable();
    trainer.admit_named(&common);
    for epoch in 0..EPOCHS {
        if epoch + 1 == EPOCHS {
            trainer.prune_named(MOST_FEATURES);
        }
        random.shuffle(&mut batches);
        for (step, batch) in (epoch * batches.len()..).zip(&batches) {
            trainer.step(batch, &PACE, 1.0 - step as f32 / (EPOCHS * batches.len()) as f32);
        }
    }
    let mut file = Writer::default();
    trainer.tagger().write(&mut file, quotations::NAME);
    let bytes = file.finish();
    report(&Finder::read(&Reader::new(&bytes)?)?, &held_out, &mut random);
    Ok(fs::write(output, bytes)?)
}

fn keyed(path: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let id = |line| -> Result<Option<String>, Box<dyn Error>> {
        let row: serde_json::Value = serde_json::from_str(line)?;
        let id = row["id"].as_str().ok_or("a row of the key has no id")?;
        let is_scored =
            row["blind"] == true || row.get("quotations").or(row.get("opinions")).is_some();
        Ok(is_scored.then(|| id.into()))
    };
    fs::read_to_string(path)?.lines().filter_map(|line| id(line).transpose()).collect()
}

fn read<T>(judgment: &Judgment, work: impl FnOnce(&Body, &Segments) -> T) -> T {
    let notes: Vec<_> = judgment.footnotes.iter().map(|note| note.span.start).collect();
    let segments = Segments::with_notes(&judgment.text, &notes);
    work(&Body::new(&judgment.text, &segments, &judgment.layout), &segments)
}

fn spans(body: &Body, segments: &Segments) -> Vec<Span> {
    body.pieces.iter().map(|piece| segments.span(&piece.tokens)).collect()
}

fn batch(body: &Body, segments: &Segments, labels: &Labels) -> Batch {
    let mut batch = Batch { input: quotations::input(body), ..Batch::default() };
    for span in spans(body, segments) {
        if let Some(quoted) = labels.of(&span) {
            for before in [false, true] {
                batch.targets.push(state(before, quoted) as u32, 1.0);
            }
        }
        batch.targets.close();
    }
    // One unknown position makes the trainer read each bag as the states allowed.
    batch.input.end_position();
    batch.input.sequences.clear();
    batch.input.end_sequence();
    batch.targets.close();
    batch
}

/// Prints precision and recall by byte, under each kind of damage.
fn report(finder: &Finder, held_out: &[(Judgment, Labels)], random: &mut fastrand::Rng) {
    for damage in Damage::KINDS {
        let mut bytes = [0; STATES];
        for (judgment, labels) in held_out {
            read(&damage.apply(judgment, labels, random), |body, segments| {
                for (span, found) in spans(body, segments).iter().zip(finder.label(body)) {
                    labels
                        .of(span)
                        .into_iter()
                        .for_each(|right| bytes[state(right, found)] += span.len());
                }
            });
        }
        let [_, wrong, missed, right] = bytes.map(|count| count as f32);
        println!(
            "{damage:?}: precision {:.3}, recall {:.3}",
            right / (right + wrong),
            right / (right + missed)
        );
    }
}
