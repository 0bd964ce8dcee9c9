//! Scores the treatments of a judgment's cases, and chooses one for each.

use peshkar_document::Treatment;
use rustc_hash::FxHashMap;

use super::evidence::{self, CLASSES, Candidate, Evidence, NEGATIVE};
use super::model::{Model, Score};
use super::reading::Reading;
use crate::words::Words;

/// The treatment that each of the model's classes stands for.
pub const TREATMENTS: [Treatment; CLASSES] =
    [Treatment::Followed, Treatment::Distinguished, Treatment::Disapproved];

pub struct Scales<'a> {
    words: &'a Words<'a>,
    reading: &'a Reading,
    model: Model<'static>,
    /// The sums of each sentence's words, which many cases may share.
    wording: FxHashMap<(usize, bool), [f32; CLASSES]>,
}

/// The evidence on one case, and what it comes to.
pub struct Weighed {
    pub evidence: Evidence,
    pub scores: [Score; CLASSES],
}

impl<'a> Scales<'a> {
    pub fn new(words: &'a Words<'a>, reading: &'a Reading) -> Self {
        Self { words, reading, model: Model::embedded(), wording: FxHashMap::default() }
    }

    pub fn weigh(&mut self, case: usize) -> Weighed {
        let evidence = Evidence::new(self.words, self.reading, case);
        let wording = |index: usize| {
            let Candidate { sentence, names, .. } = evidence.candidates[index];
            let rows = evidence::wording(self.words, &self.reading.remarks[&sentence], names);
            *self
                .wording
                .entry((sentence, names))
                .or_insert_with(|| self.model.sum(rows.map(|(row, _)| row)))
        };
        let scores = self.model.score(&evidence, wording);
        Weighed { evidence, scores }
    }
}

impl Weighed {
    /// The classes that some sentence allows, best first, each with its score. `None` is "referred to".
    pub fn ranking(&self) -> Vec<(Option<usize>, f32)> {
        let scored = (0..CLASSES).filter_map(|class| Some((Some(class), self.scores[class]?.0)));
        let mut ranking: Vec<_> = std::iter::once((None, 0.0)).chain(scored).collect();
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranking
    }

    /// The sentence that speaks best for a class.
    pub fn candidate(&self, class: usize) -> Option<&Candidate> {
        self.scores[class].map(|(_, index)| &self.evidence.candidates[index])
    }

    /// The sentence whose plain words set the model's choice aside, if one does.
    pub fn overriding(&self) -> Option<&Candidate> {
        let decisive = self.evidence.candidates.iter().rfind(|own| own.is_decisive)?;
        (self.ranking()[0].0 != Some(NEGATIVE)).then_some(decisive)
    }

    /// The treatment, and the sentence that says so. A case is overruled only in that very word.
    pub fn verdict(&self) -> (Treatment, Option<usize>) {
        let ranked = || {
            self.ranking()[0].0.and_then(|class| Some((TREATMENTS[class], self.candidate(class)?)))
        };
        let best = self.overriding().map(|own| (TREATMENTS[NEGATIVE], own)).or_else(ranked);
        let Some((treatment, best)) = best else { return (Treatment::Referred, None) };
        let is_near = |own: &Candidate| own.names || own.sentence.abs_diff(best.sentence) <= 2;
        let mut candidates = std::iter::once(best).chain(&self.evidence.candidates);
        match candidates.find(|own| own.overrules && is_near(own)) {
            Some(own) if treatment == Treatment::Disapproved => {
                (Treatment::Overruled, Some(own.sentence))
            }
            _ => (treatment, Some(best.sentence)),
        }
    }
}
