//! Chooses the sentences of the brief: the outcome, the best of each part, then the most salient.

mod candidate;
mod opening;

use peshkar_document::labels::Part;

pub use candidate::formula_cues;

use crate::BriefLength;
use crate::cues::Cues;
use crate::quotations::Quotations;
use crate::salience::Sheet;
use crate::words::Words;
use candidate::Candidate;

/// The share of the brief that each part is sure of, if it has the sentences. The rest of the
/// brief goes to the most salient sentences of any part.
const SHARES: [(Part, f32); 5] = [
    (Part::Decision, 0.15),
    (Part::Reasoning, 0.35),
    (Part::Facts, 0.25),
    (Part::Issues, 0.1),
    (Part::Arguments, 0.1),
];
/// Roles that get a sentence each, so that the brief has the court below and both sides.
const VOICES: [&str; 5] =
    ["RATIO", "RLC", "Ruling by Lower Court", "ARG_PETITIONER", "ARG_RESPONDENT"];
/// A sentence with more words than this is passed over when it does not fit.
const LONG: usize = 45;

/// The brief, as indices of sentences in order.
pub fn choose(
    words: &Words,
    cues: &Cues,
    quotations: &Quotations,
    sheet: &Sheet,
    length: BriefLength,
) -> Vec<usize> {
    let total: usize = sheet.lengths.iter().sum();
    let budget = match length {
        BriefLength::Auto => (6.0 * (total as f32).sqrt() + 60.0).min(900.0) as usize,
        BriefLength::Words(words) => words,
        BriefLength::Share(share) => (share * total as f32).ceil() as usize,
    };
    let mut waiting = candidate::find(words, cues, quotations, sheet);
    waiting.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    let mut brief = Brief { waiting, chosen: Vec::new(), left: budget };
    for (part, _) in SHARES {
        brief.take_one(|candidate| candidate.part == Some(part));
    }
    for role in VOICES {
        if brief.chosen.iter().all(|candidate| candidate.role != role) {
            brief.take_one(|candidate| candidate.role == role && candidate.length * 5 <= budget);
        }
    }
    for (part, share) in SHARES {
        brief.fill(part, (share * budget as f32) as usize);
    }
    brief.take_all(|_| true);

    let mut summary: Vec<_> = brief.chosen.iter().map(|candidate| candidate.index).collect();
    summary.sort_unstable();
    summary
}

struct Brief<'a> {
    /// The best first.
    waiting: Vec<Candidate<'a>>,
    chosen: Vec<Candidate<'a>>,
    /// How many more words it may have.
    left: usize,
}

impl Brief<'_> {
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
            let fits = is_wanted && candidate.length <= room;
            match () {
                _ if fits => room -= candidate.length,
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
