//! Trains the model of holdings, and scores it by cross-validation over the judgments.
//!
//! ```text
//! python bench/holdings.py PESHKAR SHARED > labelled.jsonl
//! cargo run --release -p peshkar-law --example holdings -- labelled.jsonl MODEL
//! ```
//!
//! Each row is an analysed judgment whose `summary` is its holdings.

use std::error::Error;
use std::fs;

use peshkar_document::Document;
use peshkar_law::salience::holding::{Claim, MAGIC, STEP, WEIGHTS};
use peshkar_law::salience::{Model, Sheet};
use peshkar_text::Segments;

const EPOCHS: usize = 25;
const RATE: f32 = 0.02;
/// The share of each weight that an epoch takes away.
const DECAY: f32 = 0.05;
const FOLDS: usize = 5;
/// How many of a judgment's likeliest sentences are scored.
const TOP: usize = 8;

struct Example {
    judgment: usize,
    features: Vec<(usize, f32)>,
    is_holding: bool,
}

impl Example {
    fn chance(&self, weights: &[f32]) -> f32 {
        let sum: f32 = self.features.iter().map(|&(at, value)| weights[at] * value).sum();
        1.0 / (1.0 + (-sum).exp())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [labelled, output] = &arguments[..] else {
        return Err("usage: holdings LABELLED.jsonl MODEL".into());
    };
    let mut examples = Vec::new();
    for (judgment, line) in fs::read_to_string(labelled)?.lines().enumerate() {
        let document: Document = serde_json::from_str(line)?;
        let model = Model::embedded();
        let sheet = Sheet::new(&document, &Segments::new(&document.text), model.rarity);
        examples.extend(Claim::all(&document, &sheet, &model.score(&sheet)).map(|claim| Example {
            judgment,
            features: claim.features(&sheet).collect(),
            is_holding: document.summary.contains(&claim.sentence),
        }));
    }

    let mut found = 0;
    for fold in 0..FOLDS {
        let (held_out, training): (Vec<_>, _) =
            examples.iter().partition(|example| example.judgment % FOLDS == fold);
        let weights = train(training);
        for judgment in held_out.chunk_by(|a, b| a.judgment == b.judgment) {
            let mut ranked: Vec<_> = judgment
                .iter()
                .map(|example| (example.chance(&weights), example.is_holding))
                .collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            found += ranked.iter().take(TOP).filter(|(_, is_holding)| *is_holding).count();
        }
    }
    let all = examples.iter().filter(|example| example.is_holding).count();
    println!(
        "{found} of {all} held-out holdings are among their judgment's {TOP} likeliest sentences"
    );
    let weights = train(examples.iter().collect());
    let bytes = weights.iter().map(|weight| (weight * STEP).round() as i8 as u8);
    Ok(fs::write(output, MAGIC.iter().copied().chain(bytes).collect::<Vec<_>>())?)
}

/// Logistic regression, by stochastic gradient descent.
fn train(mut examples: Vec<&Example>) -> Vec<f32> {
    let (mut weights, mut random) = (vec![0.0; WEIGHTS], fastrand::Rng::with_seed(1));
    for epoch in 0..EPOCHS {
        let pace = 1.0 - epoch as f32 / EPOCHS as f32;
        random.shuffle(&mut examples);
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - DECAY * pace);
        for example in &examples {
            let error = example.chance(&weights) - f32::from(example.is_holding);
            example
                .features
                .iter()
                .for_each(|&(at, value)| weights[at] -= RATE * pace * error * value);
        }
    }
    weights
}
