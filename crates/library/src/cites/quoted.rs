//! The sentences of a case that the judgments citing it repeat most.

use std::cmp::Reverse;

use peshkar_document::Voice;
use peshkar_document::json::Offsets;
use schemars::JsonSchema;
use serde::Serialize;

use crate::card::Passage;
use crate::error::Result;
use crate::index::snapshot::{Address, Snapshot};
use crate::phrases::Phrases;
use crate::words;

const MOST_LISTED: usize = 5;

/// A sentence with fewer telling words may be repeated by chance.
const FEWEST_WORDS: usize = 8;

/// The share of a sentence's words that a judgment must repeat.
const REPEATED: f32 = 0.8;

/// A sentence of a case that later judgments quote.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Quoted {
    /// The sentence, in the case's own text.
    pub passage: Passage,
    /// How many of the judgments that cite the case repeat it.
    pub count: usize,
}

pub(crate) fn most_quoted(
    snapshot: &Snapshot,
    case: Address,
    citing: &[Address],
) -> Result<Vec<Quoted>> {
    let Some(text) = snapshot.text(case)?.filter(|_| !citing.is_empty()) else {
        return Ok(Vec::new());
    };
    let outline = snapshot.sheet(case)?.outline()?;
    let (mut trail, mut sentences) = (Vec::new(), Vec::new());
    for (stretch, _) in outline.stretches() {
        let start = trail.len();
        trail.extend(words::trail(text.get(stretch.span.clone()).unwrap_or_default()));
        // What the case itself quotes, others may have from the source.
        let is_own = stretch.voice != Voice::Quotation
            && !matches!(stretch.role, "STA" | "Statute" | "PREAMBLE");
        if is_own && trail.len() - start >= FEWEST_WORDS {
            sentences.push((0, stretch, start..trail.len()));
        }
    }
    let phrases = Phrases::new(&trail);
    for &address in citing {
        let covered = phrases.covered_by(snapshot.sheet(address)?.trail());
        for (count, _, words) in &mut sentences {
            let repeated = covered[words.clone()].iter().filter(|&&is_covered| is_covered).count();
            *count += usize::from(repeated as f32 >= REPEATED * words.len() as f32);
        }
    }
    sentences.sort_by_key(|&(count, ..)| Reverse(count));
    let offsets = Offsets::new(&text);
    let listed = sentences.into_iter().take_while(|&(count, ..)| count > 0).take(MOST_LISTED);
    Ok(listed
        .map(|(count, stretch, _)| Quoted {
            passage: stretch.passage(&text, &offsets, 0, &[]),
            count,
        })
        .collect())
}
