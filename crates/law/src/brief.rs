//! Chooses the sentences of the brief: the outcome, the best of each part, then the most salient.

use peshkar_document::Document;
use peshkar_document::labels::{self, Part};

use crate::BriefLength;

/// The share of the brief that each part is sure of, if it has the sentences. The rest of the
/// brief goes to the most salient sentences of any part.
const SHARES: [(Part, f32); 5] = [
    (Part::Decision, 0.1),
    (Part::Reasoning, 0.35),
    (Part::Facts, 0.25),
    (Part::Issues, 0.1),
    (Part::Arguments, 0.1),
];
/// A sentence with fewer words than this says nothing by itself.
const FEWEST_WORDS: usize = 6;
/// A sentence with more words than this is passed over when it does not fit.
const LONG: usize = 45;

struct Candidate {
    index: usize,
    words: usize,
    /// `None` for a role of the user's own.
    part: Option<Part>,
    chosen: bool,
}

/// The brief, as indices of sentences in order. `lengths` are the sentences' lengths in words.
pub fn choose(document: &Document, lengths: &[usize], length: BriefLength) -> Vec<usize> {
    let total: usize = lengths.iter().sum();
    let budget = match length {
        BriefLength::Auto => (6.0 * (total as f32).sqrt() + 60.0).min(900.0) as usize,
        BriefLength::Words(words) => words,
        BriefLength::Share(share) => (share * total as f32).ceil() as usize,
    };
    let outcome =
        document.case.evidence_for("outcome", 0).and_then(|span| document.sentence_at(span.start));
    let body =
        document.title_end..document.footnotes.first().map_or(usize::MAX, |note| note.span.start);
    let candidate = |(index, &words): (usize, &usize)| {
        let sentence = &document.sentences[index];
        let part = labels::term(&sentence.role).and_then(|term| term.part);
        let part = if outcome == Some(index) { Some(Part::Decision) } else { part };
        let leads_in =
            document.slice(&sentence.span).trim_end_matches([' ', '-', '.', '–']).ends_with(':');
        let is_telling = words >= FEWEST_WORDS
            && !leads_in
            && part != Some(Part::Formal)
            && body.contains(&sentence.span.start);
        (is_telling || outcome == Some(index)).then_some(Candidate {
            index,
            words,
            part,
            chosen: false,
        })
    };
    let mut candidates: Vec<_> = lengths.iter().enumerate().filter_map(candidate).collect();
    // The first sentence of the facts usually says what the case is, which no score knows.
    let opening = candidates.iter().find(|candidate| {
        candidate.part == Some(Part::Facts) && candidate.words >= 2 * FEWEST_WORDS
    });
    let opening = opening.map(|candidate| candidate.index);
    let salience = |candidate: &Candidate| match document.sentences[candidate.index].salience {
        _ if [outcome, opening].contains(&Some(candidate.index)) => f32::MAX,
        salience => {
            salience.unwrap_or(0.0)
                * emphasis(&document.sentences[candidate.index].role, candidate.words)
        }
    };
    candidates.sort_by(|a, b| salience(b).total_cmp(&salience(a)));

    let mut left = budget;
    // Takes up to `count` sentences of a part, or of any, within `words` for that part.
    let mut take = |part: Option<Part>, mut count: usize, words: usize| {
        let in_part = |candidate: &Candidate| part.is_none() || candidate.part == part;
        let taken = candidates.iter().filter(|candidate| candidate.chosen && in_part(candidate));
        let mut room = words.saturating_sub(taken.map(|candidate| candidate.words).sum());
        for candidate in
            candidates.iter_mut().filter(|candidate| !candidate.chosen && in_part(candidate))
        {
            if count == 0 {
                break;
            }
            if candidate.words <= left.min(room) {
                candidate.chosen = true;
                (left, room, count) = (left - candidate.words, room - candidate.words, count - 1);
            } else if candidate.words <= LONG && room < budget {
                // Better a few words short than filled up with scraps.
                break;
            }
        }
    };
    for (part, _) in SHARES {
        take(Some(part), 1, budget);
    }
    for (part, share) in SHARES {
        take(Some(part), usize::MAX, (share * budget as f32) as usize);
    }
    take(None, usize::MAX, budget);

    let mut summary: Vec<_> = candidates
        .iter()
        .filter(|candidate| candidate.chosen)
        .map(|candidate| candidate.index)
        .collect();
    summary.sort_unstable();
    summary
}

/// A headnote borrows freely from quotations, but a brief should give the court's own words, in
/// sentences long enough to stand alone.
fn emphasis(role: &str, words: usize) -> f32 {
    let of_role = match role {
        "RATIO" => 1.25,
        "STA" | "Statute" | "PRE_RELIED" | "PRE_NOT_RELIED" | "Precedent" => 0.75,
        _ => 1.0,
    };
    of_role * (words as f32 / 16.0).min(1.0)
}
