//! Trains an entity model's screen, and sets its threshold by what it would lose.

use std::ops::Range;

use fastrand::Rng;
use peshkar_document::Document;
use peshkar_document::spans::covers;
use peshkar_learn::train::{Batch, Pace, Trainer};
use peshkar_learn::{Input, Tagger};

use super::schedule::{Schedule, Source, TrainingLoop};
use super::{Job, Report};
use crate::entities::screen::{Screen, extract, margin, suspects};
use crate::model::Weights;
use crate::text::Text;
use crate::{Error, Labelled};

/// The share of the labelled entities that may lie in passages that are passed over.
const MOST_LOST: f32 = 0.002;
/// A screen is no use if more than this share go unread even so, as do entities in small letters.
const MOST_UNREAD: f32 = 0.01;
/// One in this many of a teacher's documents is kept back, with the true labels, to set the threshold.
const HELD_OUT: usize = 20;
const MOST_FEATURES: usize = 16_000;
const BATCH: usize = 200;

/// Only a teacher's labels are enough to learn a screen from. A model adapted to the same labels
/// keeps its own, opened as wide as the new data needs.
pub(super) fn fit(job: &Job, gold: &[Labelled], report: Report) -> Result<Option<Screen>, Error> {
    let screen = match job.start.as_ref().map(|model| &*model.weights) {
        _ if !job.silver.is_empty() => {
            let screen = Screen { tagger: learn(job, gold, report)?, threshold: 0.0 };
            Some(opened_for(screen, job.silver.iter().step_by(HELD_OUT)))
        }
        Some(Weights::Entities(parent)) if parent.labels == job.labels => parent.screen.clone(),
        _ => None,
    };
    let screen = screen.map(|screen| opened_for(screen, gold.iter()));
    let margin = margin(job.recipe.shape().is_some());
    Ok(screen.filter(|screen| share_unread(screen, margin, gold) <= MOST_UNREAD))
}

/// Lowers the threshold until nearly all the entities of some documents get through.
fn opened_for<'a>(screen: Screen, documents: impl Iterator<Item = &'a Labelled>) -> Screen {
    let mut odds: Vec<_> =
        documents.flat_map(|it| odds_of_entities(&screen, &it.document)).collect();
    odds.sort_by(f32::total_cmp);
    let needed = odds.get((odds.len() as f32 * MOST_LOST) as usize).copied();
    Screen { threshold: screen.threshold.min(needed.unwrap_or(f32::MIN)), ..screen }
}

fn learn(job: &Job, gold: &[Labelled], report: Report) -> Result<Tagger, Error> {
    let prepare = |source, _: Option<&mut Rng>| {
        let document = &job.document(gold, source).document;
        let text = Text::new(&document.text, &document.footnotes);
        let mut inside = vec![0; text.segments.tokens.len()];
        document.entities.iter().for_each(|e| inside[text.segments.tokens_in(&e.span)].fill(1));
        let sequence = |passage: Range<usize>| {
            let mut sequence = Batch::default();
            for token in suspects(&text, &passage) {
                extract(&text, &passage, token, &mut sequence.input);
                sequence.targets.push(inside[token], 1.0);
                sequence.targets.close();
            }
            sequence.input.end_sequence();
            sequence
        };
        text.passages().filter(|run| run.start >= text.segments.title).map(sequence).collect()
    };
    let taught = (0..job.silver.len()).filter(|index| index % HELD_OUT > 0);
    let sources: Vec<_> = taught.map(Source::Silver).collect();
    let training =
        TrainingLoop { job, gold, prepare: &prepare, parent: None, most_named: MOST_FEATURES };
    let mut trainer = Trainer::new(2, |_, _| true, None, job.seed);
    training.admit_features(&mut trainer, &sources);
    let pace =
        Pace { named_rate: 0.5, named_dropout: 0.0, transition_rate: 0.0, ..job.recipe.pace };
    let name = "learning which sentences name nothing".into();
    let schedule = Schedule { name, sources, epochs: 1, speed: 1.0, batch: BATCH, pace };
    training.run(&mut trainer, &[schedule], None, report)
}

/// For each entity, the odds that the screen gives its passage.
fn odds_of_entities(screen: &Screen, document: &Document) -> Vec<f32> {
    let (text, mut input) = (Text::new(&document.text, &document.footnotes), Input::default());
    let odds = |passage| {
        let count = count_in(document, &text, &passage);
        std::iter::repeat_n(screen.odds(&text, &passage, &mut input), count)
    };
    text.passages().flat_map(odds).collect()
}

/// The share of the entities that the CRF would not read whole.
fn share_unread(screen: &Screen, margin: usize, documents: &[Labelled]) -> f32 {
    let (mut all, mut read) = (0, 0);
    for Labelled { document, .. } in documents {
        let text = Text::new(&document.text, &document.footnotes);
        all += document.entities.len();
        let stretches = screen.stretches(&text, margin);
        let spans: Vec<_> = stretches.iter().map(|it| text.segments.span(it)).collect();
        // An entity that a sentence's end cuts in two is lost with or without a screen.
        let passages: Vec<_> = text.passages().map(|it| text.segments.span(&it)).collect();
        let is_read = |span| covers(&spans, span) || !covers(&passages, span);
        read += document.entities.iter().filter(|entity| is_read(&entity.span)).count();
    }
    (all - read) as f32 / all.max(1) as f32
}

fn count_in(document: &Document, text: &Text, tokens: &Range<usize>) -> usize {
    let before = |offset| document.entities.partition_point(|entity| entity.span.start < offset);
    let span = text.segments.span(tokens);
    before(span.end) - before(span.start)
}
