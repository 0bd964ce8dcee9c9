//! Trains a roles model.

use std::ops::Range;

use fastrand::Rng;
use peshkar_document::{Entity, Label};
use peshkar_learn::train::{Batch, Pace, Trainer};
use peshkar_learn::{Bags, Tagger};
use peshkar_structure::Structure;

use super::augment::flatten;
use super::schedule::{Schedule, Source, TrainingLoop};
use super::{Job, Report, names};
use crate::explain::Names;
use crate::model::Weights;
use crate::roles::context::{Guesses, alone};
use crate::roles::features::{Findings, Sentences};
use crate::roles::{RoleModel, extract};
use crate::text::Text;
use crate::{Error, Labelled, Model, Scheme, Task};

/// The CRF must learn how far to trust guesses about unseen judgments, so each judgment's guesses
/// come from a guesser trained on the other folds.
const FOLDS: usize = 5;
const GUESSER_BATCH: usize = 64;

/// What analysis would find in a judgment before it gives roles.
struct Found {
    entities: Vec<Entity>,
    structure: Structure,
}

impl Found {
    fn findings(&self) -> Findings<'_> {
        let Structure { quotations, opinions, .. } = &self.structure;
        Findings { entities: &self.entities, quotations, opinions }
    }
}

/// The training documents, the true ones first.
struct Judgments<'a> {
    job: &'a Job<'a>,
    gold: &'a [Labelled],
    found: Vec<Found>,
    /// For each sentence of a judgment with unchecked ones, the role to which adapting is held.
    /// People mostly check the errors, and those alone would teach that rare roles are common.
    kept: Vec<Vec<Option<Label>>>,
}

pub(super) fn fit(job: &Job, gold: &[Labelled], report: Report) -> Result<Model, Error> {
    let (recipe, labels) = (job.recipe, &job.labels);
    let judgments = Judgments::new(job, gold)?;
    let parent = match job.parent() {
        Some(Weights::Roles(parent)) => Some(parent),
        _ => None,
    };
    // With a teacher, the guessers see too much to learn any of it by heart but the true labels.
    let folds = if job.silver.is_empty() { FOLDS } else { 3 };
    let fold_of = |source| (job.document(gold, source).group % folds as u64) as usize;
    let mut guessers = Vec::new();
    for fold in (0..=folds).filter(|_| recipe.stack) {
        let mut sources = job.sources(gold);
        sources.retain(|&source| fold_of(source) != fold);
        let name = format!("learning sentences alone, {} of {}", fold + 1, folds + 1);
        guessers.push(judgments.guesser(name, sources, report)?);
    }

    let prepare = |source, random: Option<&mut Rng>| {
        judgments.read(source, random, |sentences, targets| {
            let guesser = guessers.get(fold_of(source));
            let guesses = guesser.map(|guesser| Guesses::new(guesser, labels, sentences));
            let (mut sequence, all) =
                (Batch { targets, ..Batch::default() }, 0..sentences.tokens.len());
            extract(
                (sentences, all),
                guesses.as_ref(),
                recipe.shape().is_some(),
                &mut sequence.input,
            );
            sequence.input.end_sequence();
            vec![sequence]
        })
    };
    let inherited = parent.map(|parent| (&parent.tagger, job.places_in(&parent.labels)));
    let training = TrainingLoop {
        job,
        gold,
        prepare: &prepare,
        parent: inherited,
        most_named: recipe.most_named,
    };
    let mut trainer = Trainer::new(labels.len(), |_, _| true, recipe.shape(), job.seed);
    training.admit_features(&mut trainer, &job.sources(gold));
    let boosts = match parent.filter(|parent| parent.labels == *labels) {
        Some(parent) if gold.len() < 50 => parent.boosts.clone(),
        _ => boosts(job, gold),
    };
    let model = |tagger| RoleModel {
        labels: labels.clone(),
        guesser: guessers.last().cloned(),
        tagger,
        boosts: boosts.clone(),
        calibration: Default::default(),
    };
    let checkpoint =
        |tagger, rounds| job.package(&Weights::Roles(model(tagger)), &Names::new(), Some(rounds));
    let model =
        model(training.run(&mut trainer, &job.schedules(gold), Some(&checkpoint), report)?);

    let leaning = |row: &[f32], role| model.leaning(row, role);
    let names =
        names::strongest((job, gold), &model.word_tagger().named, leaning, |index, namer| {
            judgments.read(Source::Gold(index), None, |sentences, _| {
                (0..sentences.tokens.len()).for_each(|index| alone(sentences, index, namer));
            });
        });
    job.package(&Weights::Roles(model), &names, None)
}

/// The roles that the model being adapted gives with confidence, if any sentence is unchecked.
fn kept(job: &Job, Labelled { document, .. }: &Labelled, found: &Found) -> Vec<Option<Label>> {
    let adapting = job.adapting.filter(|_| document.sentences.iter().any(|s| s.role.is_empty()));
    let start = job.start.as_ref().map(|model| &*model.weights);
    let (Some(adapting), Some(Weights::Roles(model))) = (adapting, start) else {
        return Vec::new();
    };
    let text = Text::new(&document.text, &document.footnotes);
    let tokens = document.sentences.iter().map(|s| text.segments.tokens_in(&s.span));
    let (body, _) = text.split_notes(tokens.collect(), &document.footnotes);
    let roles = model.label(&Sentences::new(&text, body, found.findings())).into_iter();
    roles.map(|(role, confidence)| (confidence > adapting.keep_above).then_some(role)).collect()
}

fn boosts(job: &Job, gold: &[Labelled]) -> Vec<f32> {
    let mut counts = vec![10.0f32; job.labels.len()];
    for (_, role) in gold.iter().flat_map(|labelled| labelled.spans(Task::Roles)) {
        job.labels.binary_search(role).into_iter().for_each(|role| counts[role] += 1.0);
    }
    let total: f32 = counts.iter().sum();
    counts.iter().map(|count| job.recipe.rare_boost * (total / count).ln()).collect()
}

impl<'a> Judgments<'a> {
    fn new(job: &'a Job, gold: &'a [Labelled]) -> Result<Self, Error> {
        let finder = Model::embedded(Task::Entities, Scheme::Build, true)?;
        let finder = finder.entity_tagger()?;
        let find = |Labelled { document, .. }: &Labelled| {
            let text = Text::new(&document.text, &document.footnotes);
            let structure = Structure::find(&document.text, &text.segments, &[]);
            Found { entities: finder.entities(&text), structure }
        };
        let found: Vec<_> = gold.iter().chain(job.silver).map(find).collect();
        let kept = gold.iter().zip(&found).map(|(gold, found)| kept(job, gold, found)).collect();
        Ok(Self { job, gold, found, kept })
    }

    /// Hands `then` a judgment's sentences and what is known of their roles.
    fn read<T>(
        &self,
        source: Source,
        mut random: Option<&mut Rng>,
        then: impl FnOnce(&Sentences, Bags) -> T,
    ) -> T {
        let (labelled, recipe) = (self.job.document(self.gold, source), self.job.recipe);
        let (found, kept) = match source {
            Source::Gold(at) => (&self.found[at], &self.kept[at][..]),
            Source::Silver(at) => (&self.found[self.gold.len() + at], &[][..]),
        };
        let document = &labelled.document;
        let mut text = Text::new(&document.text, &document.footnotes);
        let mut by_chance = |share| random.as_mut().is_some_and(|random| random.f32() < share);
        if by_chance(recipe.flatten) {
            flatten(&mut text);
        }
        let given: Vec<_> =
            document.sentences.iter().map(|s| text.segments.tokens_in(&s.span)).collect();
        let tokens =
            if by_chance(recipe.resplit) { text.segments.sentences.clone() } else { given.clone() };
        let (tokens, _) = text.split_notes(tokens, &document.footnotes);

        let mut targets = Bags::default();
        for index in tokens.iter().map(|sentence| most_overlapping(&given, sentence)) {
            let role = |index: usize| {
                let own = &document.sentences[index].role;
                kept.get(index).and_then(Option::as_ref).filter(|_| own.is_empty()).unwrap_or(own)
            };
            let certain = index.map(|index| (role(index).clone(), 1.0));
            let likely = index.and_then(|index| labelled.probabilities.get(index));
            let chances =
                likely.filter(|likely| !likely.is_empty()).map_or(certain.as_slice(), |l| l);
            let known = chances
                .iter()
                .filter_map(|(role, p)| Some((self.job.labels.binary_search(role).ok()?, p)));
            let total: f32 = known.clone().map(|(_, chance)| chance).sum();
            known.for_each(|(role, chance)| targets.push(role as u32, chance / total));
            targets.close();
        }
        then(&Sentences::new(&text, tokens, found.findings()), targets)
    }

    /// Logistic regression on each sentence alone: the CRF, on sequences of one.
    fn guesser(&self, name: String, sources: Vec<Source>, report: Report) -> Result<Tagger, Error> {
        let (job, gold) = (self.job, self.gold);
        let settings =
            job.recipe.guesser.ok_or_else(|| Error::Setting("stacking needs [guesser]".into()))?;
        let prepare = |source, random: Option<&mut Rng>| {
            self.read(source, random, |sentences, targets| {
                let one = |index| {
                    let mut one = Batch::default();
                    alone(sentences, index, &mut one.input);
                    one.input.end_sequence();
                    targets
                        .bag(index)
                        .iter()
                        .for_each(|role| one.targets.push(role.id, role.value));
                    one.targets.close();
                    one
                };
                (0..targets.len())
                    .filter(|&index| !targets.bag(index).is_empty())
                    .map(one)
                    .collect()
            })
        };
        let parent = match job.start.as_ref().map(|model| &*model.weights) {
            Some(Weights::Roles(RoleModel { guesser: Some(guesser), labels, .. })) => {
                Some((guesser, job.places_in(labels)))
            }
            _ => None,
        };
        let adapting = parent.as_ref().is_some_and(|parent| parent.1.iter().all(Option::is_some));
        let training = TrainingLoop {
            job,
            gold,
            prepare: &prepare,
            parent,
            most_named: job.recipe.most_named,
        };
        let mut trainer = Trainer::new(job.labels.len(), |_, _| true, None, job.seed);
        training.admit_features(&mut trainer, &sources);
        let pace =
            Pace { named_rate: settings.rate, named_dropout: settings.dropout, ..job.recipe.pace };
        let schedule = |sources, epochs, speed| Schedule {
            name: name.clone(),
            sources,
            epochs,
            speed,
            batch: GUESSER_BATCH,
            pace,
        };
        let own: Vec<_> =
            sources.iter().copied().filter(|source| matches!(source, Source::Gold(_))).collect();
        let phase =
            job.adapting.map_or(job.recipe.tuning, |a| a.phase(a.guesser_rate, settings.rate));
        let tuning = schedule(own.clone(), phase.epochs, phase.speed);
        let schedules = match (job.silver.is_empty(), adapting) {
            (false, _) => vec![schedule(sources, 1, 1.0), tuning],
            (true, true) => vec![tuning],
            (true, false) => vec![schedule(own, settings.epochs, 1.0)],
        };
        training.run(&mut trainer, &schedules, None, report)
    }
}

/// The labelled sentence that holds most of `tokens`, if any holds some.
fn most_overlapping(labelled: &[Range<usize>], tokens: &Range<usize>) -> Option<usize> {
    let first = labelled.partition_point(|sentence| sentence.end <= tokens.start);
    let touching = (first..labelled.len()).take_while(|&at| labelled[at].start < tokens.end);
    touching
        .max_by_key(|&at| labelled[at].end.min(tokens.end) - labelled[at].start.max(tokens.start))
}
