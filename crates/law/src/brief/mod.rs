//! Chooses the sentences of the brief: the outcome, the best of each part, then the most salient.

mod candidate;
mod opening;
mod passage;

use peshkar_document::labels::Part;
use peshkar_document::{Document, Opinion, OpinionKind, Voice};
use peshkar_text::Segments;

pub use passage::formula_cues;

use crate::BriefLength;
use crate::card::Closing;
use crate::cues::Cues;
use crate::quotations::Quotations;
use crate::salience::{self, Sheet};
use crate::words::Words;
use candidate::Candidate;

/// The share of the brief that each part is sure of, if it has the sentences. The rest of the
/// brief goes to the most salient sentences of any part.
const SHARES: [(Part, f32); 5] = [
    (Part::Reasoning, 0.55),
    (Part::Decision, 0.15),
    (Part::Facts, 0.2),
    (Part::Issues, 0.08),
    (Part::Arguments, 0.08),
];
/// Roles that get a sentence each, so that the brief has the court below and both sides.
const VOICES: [&str; 5] =
    ["RATIO", "RLC", "Ruling by Lower Court", "ARG_PETITIONER", "ARG_RESPONDENT"];
/// A sentence with more words than this is passed over when it does not fit.
const LONG: usize = 45;
/// The fewest words of a sentence that is taken only to fill the brief.
const FILLING: usize = 20;
/// How many words a part may run over its share.
const LEEWAY: usize = 15;
/// How far being a holding lifts a sentence from its salience for a headnote towards 1.
const HOLDING_IN_SALIENCE: f32 = 0.5;

/// Fills each sentence's salience, the court's brief and that of each separate opinion.
pub fn file(
    document: &mut Document,
    segments: &Segments,
    cues: &Cues,
    quotations: &Quotations,
    length: BriefLength,
) {
    let model = salience::Model::embedded();
    let sheet = Sheet::new(document, segments, model.rarity);
    let scores = model.score(&sheet);
    let holdings = salience::holding::chances(document, &sheet, &scores);
    for ((sentence, score), holding) in document.sentences.iter_mut().zip(scores).zip(&holdings) {
        sentence.salience = Some(score + (1.0 - score) * HOLDING_IN_SALIENCE * holding);
    }
    let words = Words::new(document, segments);
    let passages = passage::all(&words, cues, quotations, &sheet, &holdings);
    let total: usize = sheet.lengths.iter().sum();
    let budget = match length {
        BriefLength::Auto => (8.5 * (total as f32).sqrt() + 60.0).min(1100.0) as usize,
        BriefLength::Words(words) => words,
        BriefLength::Share(share) => (share * total as f32).ceil() as usize,
    };
    let summary = choose(candidate::of_court(&words, &passages), budget);
    let closing = Closing::new(&words, cues, quotations);
    let separate = |opinion: &Opinion| {
        let share = if opinion.kind == Some(OpinionKind::Concurring) { 8 } else { 4 };
        let mut brief =
            Brief::new(candidate::of_separate(&closing, &passages, opinion), budget / share);
        brief.take_all(|_| true);
        brief.sentences()
    };
    let is_separate = |opinion: &Opinion| opinion.voice() != Voice::Court;
    let briefs =
        document.opinions.iter().map(|opinion| is_separate(opinion).then(|| separate(opinion)));
    let briefs: Vec<_> = briefs.collect();
    document.summary = summary;
    for (opinion, brief) in document.opinions.iter_mut().zip(briefs) {
        opinion.summary = brief.unwrap_or_default();
    }
}

/// The court's brief, as indices of sentences in order.
fn choose(candidates: Vec<Candidate>, budget: usize) -> Vec<usize> {
    let mut brief = Brief::new(candidates, budget);
    brief.take_one(|candidate| candidate.worth == candidate::OUTCOME);
    brief.take_all(|candidate| candidate.worth >= candidate::ESSENTIAL);
    for (part, _) in SHARES {
        if brief.chosen.iter().all(|candidate| candidate.part != Some(part)) {
            brief.take_one(|candidate| candidate.part == Some(part));
        }
    }
    for role in VOICES {
        if brief.chosen.iter().all(|candidate| candidate.role != role) {
            brief.take_one(|candidate| candidate.role == role && candidate.length * 5 <= budget);
        }
    }
    for (part, share) in SHARES {
        brief.fill(part, (share * budget as f32) as usize);
    }
    // What is left over is not filled with scraps, unless all that there is fits.
    let fits_whole =
        brief.waiting.iter().map(|candidate| candidate.length).sum::<usize>() <= brief.left;
    brief.take_all(|candidate| fits_whole || candidate.length >= FILLING);
    brief.sentences()
}

struct Brief<'a> {
    /// The best first.
    waiting: Vec<Candidate<'a>>,
    chosen: Vec<Candidate<'a>>,
    /// How many more words it may have.
    left: usize,
}

impl<'a> Brief<'a> {
    fn new(mut waiting: Vec<Candidate<'a>>, budget: usize) -> Self {
        waiting.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        Self { waiting, chosen: Vec::new(), left: budget }
    }

    fn sentences(&self) -> Vec<usize> {
        let mut sentences: Vec<_> = self.chosen.iter().flat_map(Candidate::sentences).collect();
        sentences.sort_unstable();
        sentences.dedup();
        sentences
    }

    /// Takes the best such sentence that fits.
    fn take_one(&mut self, is_wanted: impl Fn(&Candidate) -> bool) {
        let fits = |candidate: &Candidate| is_wanted(candidate) && candidate.length <= self.left;
        if let Some(place) = self.waiting.iter().position(fits) {
            self.left -= self.waiting[place].length;
            self.chosen.push(self.waiting.remove(place));
        }
    }

    /// Takes the best sentences of one part, until it has `share` words in all.
    fn fill(&mut self, part: Part, share: usize) {
        let own = self.chosen.iter().filter(|candidate| candidate.part == Some(part));
        let mut room = share.saturating_sub(own.map(|candidate| candidate.length).sum());
        self.take_all(|candidate| {
            let is_wanted = candidate.part == Some(part);
            let fits = is_wanted && candidate.length <= room + LEEWAY && room > 0;
            match () {
                _ if fits => room = room.saturating_sub(candidate.length),
                // Better a few words short than filled up with scraps.
                _ if is_wanted && candidate.length <= LONG => room = 0,
                _ => {}
            }
            fits
        });
    }

    /// Takes, best first, every sentence that fits and is wanted.
    fn take_all(&mut self, mut is_wanted: impl FnMut(&Candidate) -> bool) {
        self.chosen.extend(self.waiting.extract_if(.., |candidate| {
            let is_taken = candidate.length <= self.left && is_wanted(candidate);
            self.left -= if is_taken { candidate.length } else { 0 };
            is_taken
        }));
    }
}
