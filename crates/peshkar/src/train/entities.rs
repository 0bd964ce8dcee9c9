//! Trains an entity model.

use fastrand::Rng;
use peshkar_document::Entity;
use peshkar_learn::train::{Batch, Trainer};

use super::augment::{Mentions, flatten};
use super::schedule::{Source, TrainingLoop};
use super::{Job, Report, gazetteer, names, screen};
use crate::entities::features::Extractor;
use crate::entities::{EntityModel, tags};
use crate::explain::Names;
use crate::model::Weights;
use crate::text::Text;
use crate::{Error, Labelled, Model};

/// The share kept of a teacher's passages that hold no entity. They teach little.
const EMPTY_KEPT: f32 = 0.4;

pub(super) fn fit(job: &Job, gold: &[Labelled], report: Report) -> Result<Model, Error> {
    let (recipe, count) = (job.recipe, job.labels.len());
    let (mentions, gazetteer) = (Mentions::new(gold), gazetteer::gather(job));
    let prepare = |source, mut random: Option<&mut Rng>| {
        let labelled = job.document(gold, source);
        let is_gold = matches!(source, Source::Gold(_));
        let swapped = match (source, random.as_deref_mut()) {
            (Source::Gold(index), Some(random)) => mentions.swap(index, recipe.swap, random),
            _ => None,
        };
        let document = swapped.as_ref().unwrap_or(&labelled.document);
        let mut text = Text::new(&document.text, &document.footnotes);
        let mut by_chance = |share| random.as_mut().is_some_and(|random| random.f32() < share);
        if by_chance(recipe.flatten) {
            flatten(&mut text);
        }
        let known = known_tags(job, labelled, &text, &document.entities);
        let mut extractor = Extractor::new(&text, gazetteer.as_ref(), recipe.shape().is_some());
        let mut sequences = Vec::new();
        for passage in text.passages() {
            let tags = &known[passage.clone()];
            let empty = tags.iter().all(|tag| *tag == Some(tags::OUTSIDE));
            if tags.iter().all(Option::is_none) || !is_gold && empty && !by_chance(EMPTY_KEPT) {
                continue;
            }
            let mut sequence = Batch::default();
            extractor.extract(&passage, &mut sequence.input);
            sequence.input.end_sequence();
            for tag in tags {
                tag.iter().for_each(|&tag| sequence.targets.push(tag as u32, 1.0));
                sequence.targets.close();
            }
            sequences.push(sequence);
        }
        sequences
    };

    let parent = match job.parent() {
        Some(Weights::Entities(parent)) => {
            let places = job.places_in(&parent.labels);
            let old_tags = |place: &Option<usize>| {
                let first = place.map(|label| tags::of_label(label).start);
                (0..4).map(move |offset| Some(first? + offset))
            };
            // Under another set of labels, "outside" means something else too.
            let outside = places.iter().any(Option::is_some).then_some(tags::OUTSIDE);
            Some((
                &parent.tagger,
                [outside].into_iter().chain(places.iter().flat_map(old_tags)).collect(),
            ))
        }
        _ => None,
    };
    let training =
        TrainingLoop { job, gold, prepare: &prepare, parent, most_named: recipe.most_named };
    let legal = |from, to| tags::may_follow(count, from, to);
    let mut trainer = Trainer::new(tags::count(count), legal, recipe.shape(), job.seed);
    training.admit_features(&mut trainer, &job.sources(gold));
    let screen = screen::fit(job, gold, report)?;
    let model = |tagger| {
        Weights::Entities(EntityModel {
            labels: job.labels.clone(),
            screen: screen.clone(),
            gazetteer: gazetteer.clone(),
            tagger,
            calibration: Default::default(),
            first_reader: None,
        })
    };
    let checkpoint = |tagger, rounds| job.package(&model(tagger), &Names::new(), Some(rounds));
    let tagger = training.run(&mut trainer, &job.schedules(gold), Some(&checkpoint), report)?;

    let names =
        names::strongest((job, gold), &tagger.named, EntityModel::leaning, |index, namer| {
            let text = Text::new(&gold[index].document.text, &gold[index].document.footnotes);
            let mut extractor = Extractor::new(&text, gazetteer.as_ref(), false);
            text.passages().for_each(|passage| extractor.extract(&passage, namer));
        });
    job.package(&model(tagger), &names, None)
}

/// Each token's tag. It is unknown where nobody checked, and in an entity that no tags can spell.
fn known_tags(
    job: &Job,
    labelled: &Labelled,
    text: &Text,
    entities: &[Entity],
) -> Vec<Option<usize>> {
    let outside =
        |token: &peshkar_text::Token| labelled.is_checked(&token.span()).then_some(tags::OUTSIDE);
    let mut known: Vec<_> = text.segments.tokens.iter().map(outside).collect();
    let passage_ends: Vec<_> = text.passages().map(|passage| passage.end).collect();
    let mut taken = 0;
    for entity in entities {
        let tokens = text.segments.tokens_in(&entity.span);
        let tokens = tokens.start.max(taken)..tokens.end.max(taken);
        taken = tokens.end;
        let passage = passage_ends.partition_point(|&end| end <= tokens.start);
        let whole = passage_ends.get(passage).is_some_and(|&end| tokens.end <= end);
        let label = job.labels.binary_search(&entity.label).ok().filter(|_| whole);
        let spelt = tags::spell(label, tokens.len());
        known[tokens].iter_mut().zip(spelt).for_each(|(known, tag)| *known = label.map(|_| tag));
    }
    known
}
