//! Fits the line model to labelled spans.

use peshkar_document::Span;
use peshkar_law::title_lines::{Label, LineModel, Naming};
use peshkar_learn::Input;
use peshkar_learn::train::{Batch, Pace, Trainer};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

const EPOCHS: usize = 6;
/// A feature must be in this many texts, and among this many of the most useful.
const FEWEST_TEXTS: u32 = 3;
const MOST_FEATURES: usize = 20_000;
const PACE: Pace = Pace {
    named_rate: 0.4,
    named_dropout: 0.35,
    transition_rate: 0.004,
    embedding_rate: 0.0,
    embedding_dropout: 0.0,
    layer_rate: 0.0,
    layer_dropout: 0.0,
};

/// A row's `spans` are `[start, end, regions, naming]`, in order and apart. `regions` lists those
/// that the span may be, and `naming` is 0 outside a name, 1 for a name and 2 for the rest of one.
/// With `naming` 3, the span may be anything but a name of those regions. Any label will do for a
/// phrase that is in no span.
pub fn example(row: &Value, (input, phrases): (Input, Vec<Span>)) -> Batch {
    let spans = row["spans"].as_array().map_or(&[][..], Vec::as_slice);
    let number = |span: &Value, at: usize| span[at].as_u64().unwrap_or(0) as usize;
    let mut batch = Batch { input, ..Batch::default() };
    let mut last = None;
    for phrase in phrases {
        let first = spans.partition_point(|span| number(span, 1) <= phrase.start);
        let under = (first..spans.len()).take_while(|&index| number(&spans[index], 0) < phrase.end);
        let size = |index: usize| {
            number(&spans[index], 1).min(phrase.end) - number(&spans[index], 0).max(phrase.start)
        };
        // A name counts for more than the words that share its phrase.
        let index = under.max_by_key(|&index| {
            size(index) * (1 + 2 * usize::from(matches!(number(&spans[index], 3), 1 | 2)))
        });
        if let Some(span) = index.map(|index| &spans[index]) {
            let naming = match number(span, 3) {
                0 => Naming::Outside,
                1 if last != index => Naming::First,
                _ => Naming::Further,
            };
            let regions: Vec<&str> = span[2].as_str().unwrap_or_default().split(' ').collect();
            let fits =
                |label: &Label| match (number(span, 3), regions.contains(&label.region_name())) {
                    (3, is_listed) => !is_listed || label.naming() == Naming::Outside,
                    (_, is_listed) => is_listed && label.naming() == naming,
                };
            for label in (0..Label::COUNT).map(Label).filter(fits) {
                batch.targets.push(label.0 as u32, 1.0);
            }
        }
        batch.targets.close();
        last = index;
    }
    batch
}

pub fn train(mut examples: Vec<Batch>) -> LineModel {
    let mut texts: FxHashMap<u32, u32> = FxHashMap::default();
    for example in &examples {
        let ids: FxHashSet<u32> = example.input.named.features().iter().map(|it| it.id).collect();
        ids.into_iter().for_each(|id| *texts.entry(id).or_default() += 1);
    }
    let common = texts.into_iter().filter(|&(_, count)| count >= FEWEST_TEXTS);
    let mut ids: Vec<u32> = common.map(|(id, _)| id).collect();
    ids.sort_unstable();
    let mut trainer = Trainer::new(Label::COUNT, |_, _| true, None, 1);
    trainer.admit_named(&ids);
    let mut random = fastrand::Rng::with_seed(1);
    for epoch in 0..EPOCHS {
        if epoch == EPOCHS / 2 {
            trainer.prune_named(MOST_FEATURES);
        }
        random.shuffle(&mut examples);
        // The steps shrink to nothing, so that the last texts count no more than the others.
        let step = |(index, batch)| {
            let done = (epoch as f32 + index as f32 / examples.len() as f32) / EPOCHS as f32;
            trainer.step(batch, &PACE, 1.0 - done)
        };
        let loss: f64 = examples.iter().enumerate().map(step).sum();
        eprintln!("epoch {}: loss {:.2} a text", epoch + 1, loss / examples.len() as f64);
    }
    LineModel::new(trainer.tagger())
}
