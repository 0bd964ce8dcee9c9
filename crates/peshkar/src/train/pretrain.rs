//! Learns word vectors from unlabelled judgments, for an encoder to start from.

use std::ops::ControlFlow;

use peshkar_learn::file::Writer;
use peshkar_learn::train::skip_gram::SkipGram;
use xxhash_rust::xxh3::Xxh3;

use super::Event;
use super::schedule::Counts;
use crate::features::{WORD, id};
use crate::text::Text;
use crate::{Error, Info, Model};

const WIDTH: usize = 64;
const RAREST: u32 = 5;

/// The choices of one pretraining run.
#[derive(Debug, Clone, Copy)]
pub struct Pretraining {
    /// How many of the commonest words get vectors.
    pub words: usize,
    /// Passes over the texts.
    pub epochs: usize,
    /// The same seed and texts give the same vectors.
    pub seed: u64,
}

impl Default for Pretraining {
    fn default() -> Self {
        Self { words: 30_000, epochs: 2, seed: 0 }
    }
}

/// Learns word vectors, for [`Training::start`](crate::Training::start). `texts` is called once
/// for each pass, so a corpus need not fit in memory.
pub fn pretrain<I: IntoIterator<Item = String>>(
    mut texts: impl FnMut() -> I,
    options: Pretraining,
    mut report: impl FnMut(Event) -> ControlFlow<()>,
) -> Result<Model, Error> {
    let words = |text: &str| {
        let text = Text::new(text, &[]);
        (0..text.segments.tokens.len())
            .map(|token| id(WORD, text.form(token).key))
            .collect::<Vec<_>>()
    };
    let (mut counts, mut hash, mut total, mut documents) = (Counts::default(), Xxh3::new(), 0, 0);
    for text in texts() {
        for word in words(&text) {
            let count = counts.0.entry(word).or_default();
            *count = count.saturating_add(1);
        }
        hash.update(text.as_bytes());
        (total, documents) = (total + text.len() * options.epochs, documents + 1);
    }
    let vocabulary =
        counts.commonest(RAREST, options.words).into_iter().map(|id| (id, counts.0[&id]));
    let vocabulary: Vec<_> = vocabulary.collect();
    if vocabulary.is_empty() {
        let cause = format!("no word occurs {RAREST} times; give more text");
        return Err(Error::Data { place: "the corpus".into(), cause });
    }

    let (mut vectors, mut passed) = (SkipGram::new(&vocabulary, WIDTH, options.seed), 0);
    for text in (0..options.epochs).flat_map(|_| texts()) {
        vectors.learn(words(&text).into_iter(), (passed as f32 / total as f32).min(1.0));
        passed += text.len();
        let done = passed as f32 / total as f32;
        if report(Event::Progress { stage: "learning word vectors", done, loss: f32::NAN })
            .is_break()
        {
            return Err(Error::Stopped);
        }
    }
    let info = Info {
        task: None,
        labels: Vec::new(),
        recipe: format!("words = {}\nepochs = {}\n", options.words, options.epochs),
        fingerprint: format!("{:016x}", hash.digest()),
        documents,
        seed: options.seed,
        rounds_done: None,
    };
    let mut file = Writer::default();
    file.json("info", &info);
    vectors.finish().write(&mut file, "vectors");
    Model::from_bytes(&file.finish())
}
