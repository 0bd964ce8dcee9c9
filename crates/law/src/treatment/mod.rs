//! How a judgment treats each case that it cites, and who cites it.
//!
//! Rules find the court's own sentences that may bear on a case, and the phrases in them. A linear
//! model scores each treatment by the case's features and those of its best sentence. The public
//! items serve the example that trains it.

mod evidence;
mod explain;
mod facts;
mod feature;
mod model;
mod reading;
mod remark;
mod stand;
mod weigh;

use peshkar_document::{Citer, Document, Precedent, Treatment};
use peshkar_text::Segments;
use rustc_hash::FxHashMap;

pub use evidence::{CLASSES, Candidate, Evidence, bias_row};
pub(crate) use explain::explain;
pub use feature::{BUCKETS, Feature};
pub use model::{Model, SCALE, WORD_VALUE};
pub(crate) use stand::keywords;

use crate::cues::{Cue, Cues, Lexicon};
use crate::precedent::{anchor_of, with_places};
use crate::words::Words;
use reading::Reading;
use weigh::Scales;

/// Fills each precedent's `treatment`, `treatment_sentence` and `cited_by`.
pub(crate) fn file(document: &mut Document, segments: &Segments, cues: &Cues) {
    if document.precedents.is_empty() {
        return;
    }
    let words = Words::new(document, segments);
    let reading = Reading::new(&words, cues);
    let mut scales = Scales::new(&words, &reading);
    let judge = |case: usize| {
        let (treatment, sentence) = scales.weigh(case).verdict();
        (
            treatment,
            sentence,
            citers(document, &reading, &document.precedents[case], sentence.is_some()),
        )
    };
    let found: Vec<_> = (0..document.precedents.len()).map(judge).collect();
    for (precedent, (treatment, sentence, cited_by)) in document.precedents.iter_mut().zip(found) {
        (precedent.treatment, precedent.treatment_sentence) = (Some(treatment), sentence);
        precedent.cited_by = cited_by;
    }
}

fn citers(
    document: &Document,
    reading: &Reading,
    precedent: &Precedent,
    is_treated: bool,
) -> Vec<Citer> {
    let mut citers = Vec::from_iter(is_treated.then_some(Citer::Court));
    for &mention in &precedent.mentions {
        let start = document.entities[mention].span.start;
        let offset = anchor_of(document, start).unwrap_or(start);
        let remark = document
            .sentence_at(offset)
            .and_then(|index| Some((index, reading.remarks.get(&index)?)));
        match remark {
            _ if document.quotation_at(offset).is_some() => citers.push(Citer::Quotation),
            Some((index, remark)) if remark.is_counsels(document, index) => {
                citers.push(Citer::Counsel)
            }
            Some((_, remark)) if remark.has_counsel_citing => {
                citers.extend([Citer::Counsel, Citer::Court])
            }
            _ => citers.push(Citer::Court),
        }
    }
    citers.sort_unstable();
    citers.dedup();
    citers
}

/// The sentences that are about a case which the court does not follow, and about none that it does.
/// Each comes with that case's index.
pub fn not_relied_on(document: &Document) -> FxHashMap<usize, usize> {
    let is_set_aside = |precedent: &Precedent| {
        matches!(
            precedent.treatment,
            Some(Treatment::Distinguished | Treatment::Disapproved | Treatment::Overruled)
        )
    };
    let mut sentences = FxHashMap::default();
    let precedents = document.precedents.iter().enumerate();
    for (case, precedent) in precedents.filter(|(_, precedent)| is_set_aside(precedent)) {
        sentences.extend(precedent.sentences.iter().map(|&sentence| (sentence, case)));
    }
    for precedent in document.precedents.iter().filter(|precedent| !is_set_aside(precedent)) {
        precedent.sentences.iter().for_each(|sentence| _ = sentences.remove(sentence));
    }
    let precedents =
        document.precedents.iter().enumerate().filter(|(_, precedent)| is_set_aside(precedent));
    sentences.extend(
        precedents.filter_map(|(case, precedent)| Some((precedent.treatment_sentence?, case))),
    );
    sentences
}

/// Changes "Precedent relied on" to "not relied on" where the treatment says otherwise.
pub(crate) fn recast_roles(document: &mut Document) {
    for sentence in not_relied_on(document).into_keys() {
        if document.sentences[sentence].role == "PRE_RELIED" {
            document.sentences[sentence].role = "PRE_NOT_RELIED".into();
        }
    }
    let precedents = std::mem::take(&mut document.precedents).into_iter();
    document.precedents = precedents.map(|own| with_places(document, own)).collect();
}

/// The evidence on each of a document's precedents, with the model's rows for each candidate's words.
pub fn examples(document: &Document, segments: &Segments) -> Vec<(Evidence, Vec<Vec<usize>>)> {
    let words = Words::new(document, segments);
    let mut lexicon = Lexicon::default();
    lexicon.add(Cue::Treatment, &keywords());
    let reading = Reading::new(&words, &lexicon.find(&words));
    let example = |case| {
        let evidence = Evidence::new(&words, &reading, case);
        let rows = |own: &Candidate| {
            evidence::wording(&words, &reading.remarks[&own.sentence], own.names)
                .map(|(row, _)| row)
                .collect()
        };
        let wording = evidence.candidates.iter().map(rows).collect();
        (evidence, wording)
    };
    (0..document.precedents.len()).map(example).collect()
}
