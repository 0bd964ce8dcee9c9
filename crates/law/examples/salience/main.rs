//! Trains the salience model on judgments and their headnotes, and scores it on held-out ones.
//!
//! ```text
//! peshkar analyze --fast headnotes.jsonl -o analysed.jsonl
//! cargo run --release -p peshkar-law --example salience -- headnotes.jsonl analysed.jsonl MODEL
//! ```
//!
//! Of every ten rows, the first is held out and the second serves to choose settings.

mod network;
mod rouge;

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};

use peshkar_document::Document;
use peshkar_law::salience::{Model, Sheet, WORD_BUCKETS};
use peshkar_text::Segments;

use network::Network;
use rouge::Headnote;

const EPOCHS: usize = 4;

struct Pair {
    document: Document,
    headnote: Headnote,
}

impl Pair {
    fn sheet(&self, rarity: &[u8]) -> Sheet {
        Sheet::new(&self.document, &Segments::new(&self.document.text), rarity)
    }

    fn sentences(&self) -> Vec<&str> {
        self.document.sentences.iter().map(|sentence| self.document.slice(&sentence.span)).collect()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [headnotes, analysed, output] = &arguments[..] else {
        return Err("usage: salience HEADNOTES.jsonl ANALYSED.jsonl MODEL".into());
    };
    let lines = |path| File::open(path).map(|file| BufReader::new(file).lines());
    let mut splits: [Vec<Pair>; 3] = Default::default();
    for (index, (row, document)) in lines(headnotes)?.zip(lines(analysed)?).enumerate() {
        let row: serde_json::Value = serde_json::from_str(&row?)?;
        // A row that could not be analysed has no text.
        let Ok(document) = serde_json::from_str::<Document>(&document?) else { continue };
        if row["id"] != *document.id {
            return Err(
                format!("line {} of the two files is not the same judgment", index + 1).into()
            );
        }
        let headnote = Headnote::new(row["headnote"].as_str().ok_or("a row has no headnote")?);
        splits[(index % 10).min(2)].push(Pair { document, headnote });
    }
    let [held_out, tuning, training] = splits;

    let rarity = rarity(&training);
    let example = |pair: &Pair| {
        (
            pair.sheet(&rarity),
            pair.sentences().iter().map(|text| pair.headnote.share_in(text)).collect(),
        )
    };
    let mut examples: Vec<(Sheet, Vec<f32>)> = training.iter().map(example).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut network = Network::new(&mut random);
    let steps = EPOCHS * examples.len();
    for epoch in 0..EPOCHS {
        random.shuffle(&mut examples);
        for (step, (sheet, shares)) in (epoch * examples.len()..).zip(&examples) {
            // Without roles now and then, so that it also serves a user's own.
            network.learn(sheet, shares, random.usize(..5) > 0, 1.0 - step as f32 / steps as f32);
        }
    }
    let bytes = network.to_bytes(&rarity);
    let model = Model::from_bytes(&bytes).ok_or("the model is not whole")?;
    for (name, pairs) in [("tuning", tuning), ("held out", held_out)] {
        let f1 = |pair: &Pair| {
            pair.headnote.rouge_2(&pair.sentences(), &model.score(&pair.sheet(&rarity)))
        };
        println!(
            "{name}: ROUGE-2 F1 {:.4} on {} judgments",
            pairs.iter().map(f1).sum::<f32>() / pairs.len() as f32,
            pairs.len()
        );
    }
    Ok(fs::write(output, &bytes)?)
}

/// Each word bucket's inverse document frequency, in sixteenths.
fn rarity(pairs: &[Pair]) -> Vec<u8> {
    let mut counts = vec![0.5f32; WORD_BUCKETS];
    for pair in pairs {
        let mut words = pair.sheet(&[0; WORD_BUCKETS]).words;
        words.sort_unstable();
        words.dedup();
        words.into_iter().for_each(|word| counts[word as usize] += 1.0);
    }
    counts.into_iter().map(|count| (16.0 * (pairs.len() as f32 / count).ln()) as u8).collect()
}
