//! Trains the treatment model on documents whose precedents have their treatments, and prints its
//! scores in a cross-validation by document.
//!
//! ```text
//! python bench/treatment.py target/release/peshkar ../shared --fast --training labelled.jsonl
//! cargo run --release -p peshkar-law --example treatment -- labelled.jsonl MODEL
//! ```

mod learner;
mod passages;

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};

use peshkar_document::Document;
use peshkar_law::treatment::CLASSES;
use peshkar_text::Segments;

use learner::{Example, Learner};

const FOLDS: usize = 4;
const NAMES: [&str; CLASSES + 1] = ["followed", "distinguished", "negative", "referred"];
/// Headnotes miss much negative treatment, but a false one misleads, so its precision is held here.
const NEGATIVE_PRECISION: f32 = 0.76;

/// The scores of one held-out case, and its true class.
type Trial = ([f32; CLASSES], usize);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [labelled, output] = &arguments[..] else {
        return Err("usage: treatment LABELLED.jsonl MODEL".into());
    };
    let mut folds: [Vec<Example>; FOLDS] = Default::default();
    for (index, line) in BufReader::new(File::open(labelled)?).lines().enumerate() {
        let document: Document = serde_json::from_str(&line?)?;
        folds[index % FOLDS].extend(Example::all(&document, &Segments::new(&document.text)));
    }
    let written = passages::examples();

    let mut trials: Vec<Trial> = Vec::new();
    for (held_out, fold) in folds.iter().enumerate() {
        let others = folds.iter().enumerate().filter(|&(index, _)| index != held_out);
        let learner = Learner::train(others.flat_map(|(_, fold)| fold).chain(&written).collect());
        trials.extend(fold.iter().map(|example| (learner.scores(example), example.class)));
    }
    let biases = choose_biases(&trials);
    let (macro_f1, classes) = measure(&trials, biases);
    println!("{} cases; biases {biases:?}; macro F1 {macro_f1:.3}", trials.len());
    for (name, [precision, recall]) in NAMES.iter().zip(classes) {
        println!("{name}: precision {precision:.3}, recall {recall:.3}");
    }
    let learner = Learner::train(folds.iter().flatten().chain(&written).collect());
    Ok(fs::write(output, learner.into_bytes(biases))?)
}

/// The macro F1, and each class's precision and recall.
fn measure(trials: &[Trial], biases: [f32; CLASSES]) -> (f32, [[f32; 2]; CLASSES + 1]) {
    let mut counts = [[0f32; 3]; CLASSES + 1];
    for &(scores, class) in trials {
        let biased = (0..CLASSES).map(|own| (own, scores[own] + biases[own]));
        let (given, _) =
            biased.fold((CLASSES, 0.0), |best, own| if own.1 > best.1 { own } else { best });
        counts[class][0] += f32::from(given == class);
        counts[given][1] += 1.0;
        counts[class][2] += 1.0;
    }
    let f1: f32 = counts.iter().map(|[right, given, all]| 2.0 * right / (given + all)).sum();
    (
        f1 / counts.len() as f32,
        counts.map(|[right, given, all]| [right / given.max(1.0), right / all]),
    )
}

/// The biases with the best macro F1, less any shortfall in the precision of negative treatment.
fn choose_biases(trials: &[Trial]) -> [f32; CLASSES] {
    let merit = |biases| {
        let (macro_f1, classes) = measure(trials, biases);
        macro_f1 - (NEGATIVE_PRECISION - classes[2][0]).max(0.0)
    };
    let mut biases = [0.0; CLASSES];
    for class in (0..CLASSES).rev().cycle().take(2 * CLASSES) {
        let with = |step: i8| {
            std::array::from_fn(
                |own| if own == class { f32::from(step) / 10.0 } else { biases[own] },
            )
        };
        let tried = (-15..=15).map(with).map(|biases| (merit(biases), biases));
        biases = tried.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(biases, |(_, best)| best);
    }
    biases
}
