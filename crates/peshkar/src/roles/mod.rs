//! Gives sentences their roles: a CRF over the sentences of a judgment.

pub(crate) mod context;
mod explain;
pub(crate) mod features;
mod speakers;

use std::ops::Range;

use context::Guesses;
use features::{Findings, Sentences, Tables};
use peshkar_document::{Explanation, Label, Sentence};
use peshkar_learn::file::{FileError, Reader, ensure};
use peshkar_learn::{Calibration, Input, Lattice, Tagger};

use crate::features::Sink;
use crate::gaps::Gaps;
use crate::tagger::{self, Outline, RoleTagger};

/// The role that BUILD gives to footnotes and other matter outside the reasoning.
const ASIDE: &str = "NONE";
const PREAMBLE: &str = "PREAMBLE";
/// In BUILD, the preamble never resumes after this many sentences of the judgment proper.
const UNDER_WAY: usize = 3;
/// The encoder reads this many sentences as one sequence: some 1,500 pages. It bounds the memory.
const ENCODED_AT_ONCE: usize = 20_000;
/// Without an encoder, the features of this many sentences stay in the cache.
const SUMMED_AT_ONCE: usize = 32;

#[derive(Clone)]
pub(crate) struct RoleModel {
    pub(crate) labels: Vec<Label>,
    /// The model of sentences alone whose guesses the CRF reads, if the recipe stacks.
    pub(crate) guesser: Option<Tagger>,
    pub(crate) tagger: Tagger,
    /// Added to each role's log probability before the best is chosen, to give rare roles a chance.
    pub(crate) boosts: Vec<f32>,
    pub(crate) calibration: Calibration,
}

/// Reports one position for each of some sentences.
pub(crate) fn extract(
    (sentences, indices): (&Sentences, Range<usize>),
    guesses: Option<&Guesses>,
    for_encoder: bool,
    sink: &mut impl Sink,
) {
    let everywhere = Tables { named: true, embedded: for_encoder };
    for index in indices {
        sentences.setting(index, everywhere, sink);
        if guesses.is_none() || for_encoder {
            sentences.wording(index, Tables { named: guesses.is_none(), ..everywhere }, sink);
        }
        if let Some(guesses) = guesses {
            guesses.report(sentences, index, everywhere, sink);
        }
        sink.end_position();
    }
}

/// A judgment as one model sees it.
struct Reading<'a> {
    guesses: Option<Guesses<'a>>,
    lattice: Lattice,
}

impl RoleModel {
    pub(crate) fn read(file: &Reader, labels: Vec<Label>) -> Result<Self, FileError> {
        let tagger = |name| Tagger::read(file, name, labels.len());
        let guesser = file.has("guesser").then(|| tagger("guesser")).transpose()?;
        let boosts: Vec<f32> = file.json("boosts")?;
        ensure(boosts.len() == labels.len(), "boosts")?;
        let (tagger, calibration) = (tagger("tagger")?, file.json("calibration")?);
        Ok(Self { labels, guesser, tagger, boosts, calibration })
    }

    #[cfg(feature = "train")]
    pub(crate) fn write(&self, file: &mut peshkar_learn::file::Writer) {
        self.guesser.iter().for_each(|guesser| guesser.write(file, "guesser"));
        self.tagger.write(file, "tagger");
        file.json("boosts", &self.boosts);
    }

    pub(crate) fn has_encoder(&self) -> bool {
        self.tagger.shape().is_some()
    }

    fn reading(&self, sentences: &Sentences) -> Reading<'_> {
        let guesses =
            self.guesser.as_ref().map(|guesser| Guesses::new(guesser, &self.labels, sentences));
        let (count, mut input, mut scores) = (sentences.tokens.len(), Input::default(), Vec::new());
        let at_once = if self.has_encoder() { ENCODED_AT_ONCE } else { SUMMED_AT_ONCE };
        for start in (0..count).step_by(at_once) {
            let indices = start..count.min(start + at_once);
            extract((sentences, indices), guesses.as_ref(), self.has_encoder(), &mut input);
            input.end_sequence();
            scores.extend(self.tagger.scores(&input));
            input.clear();
        }
        let mut lattice = Lattice::default();
        lattice.build(&self.tagger.chain, &scores, f32::INFINITY);
        lattice.sum(&self.tagger.chain);
        Reading { guesses, lattice }
    }

    /// Each sentence's role and confidence. Marginals make fewer wrong labels than the best path.
    pub(crate) fn label(&self, sentences: &Sentences) -> Vec<(Label, f32)> {
        let lattice = self.reading(sentences).lattice;
        let factors: Vec<f64> = self.boosts.iter().map(|&boost| f64::from(boost).exp()).collect();
        let best = |index| {
            let boosted = |&(role, chance): &(usize, f64)| chance * factors[role];
            let best = lattice.marginals(index).max_by(|a, b| boosted(a).total_cmp(&boosted(b)));
            let (role, chance) = best.unwrap_or_default();
            (self.labels[role].clone(), self.calibration.apply(chance))
        };
        (0..sentences.tokens.len()).map(best).collect()
    }
}

impl tagger::Tagger for RoleModel {}

/// Footnotes stay out of the judgment's own sequence, whose end is where the order stands.
impl RoleTagger for RoleModel {
    fn roles(&self, outline: Outline) -> Vec<(Label, f32)> {
        let (findings, Outline { text, spans, tokens, footnotes, .. }) =
            (Findings::of(&outline), outline);
        let (body, notes) = text.split_notes(tokens, footnotes);
        let mut roles = self.label(&Sentences::new(text, body, findings));
        if self.labels.iter().any(|label| label == ASIDE) {
            set_late_headings_aside(&mut roles);
            let gaps = Gaps::of(text.source);
            for (role, _) in roles.iter_mut().zip(spans).filter(|(_, span)| gaps.fill(span)) {
                *role = (ASIDE.into(), 1.0);
            }
            roles.resize(roles.len() + notes.len(), (ASIDE.into(), 1.0));
        } else if !notes.is_empty() {
            roles.extend(self.label(&Sentences::new(text, notes, findings)));
        }
        roles
    }

    fn explain(&self, outline: Outline, at: usize, of: &Sentence) -> Option<Explanation> {
        let (findings, Outline { text, tokens, footnotes, .. }) = (Findings::of(&outline), outline);
        let (body, notes) = text.split_notes(tokens, footnotes);
        let in_note = at.checked_sub(body.len());
        let (tokens, at) = in_note.map_or((body, at), |at| (notes, at));
        let mut why = self.weigh(&Sentences::new(text, tokens, findings), at, of)?;
        if of.role == ASIDE && in_note.is_some() {
            why.decided_by_rule("It is in a footnote, apart from the judgment proper.", Vec::new());
        } else if of.role == ASIDE && Gaps::of(text.source).fill(&of.span) {
            why.decided_by_rule("Its words were redacted, or could not be read.", Vec::new());
        } else if of.role == ASIDE && why.runner_up == PREAMBLE && why.margin < 0.0 {
            let rule =
                "It reads like a heading or a cause title, but the judgment has already begun.";
            why.decided_by_rule(rule, Vec::new());
        }
        Some(why)
    }
}

/// A page's head or a quoted cause title looks like the preamble wherever it stands.
fn set_late_headings_aside(roles: &mut [(Label, f32)]) {
    let mut proper = 0;
    for (role, _) in roles {
        match role.as_str() {
            PREAMBLE if proper >= UNDER_WAY => *role = ASIDE.into(),
            // A few stray labels in a long headnote must not end it.
            PREAMBLE => proper = 0,
            ASIDE => {}
            _ => proper += 1,
        }
    }
}
