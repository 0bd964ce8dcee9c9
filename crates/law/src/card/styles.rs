//! Outcomes that a court states in a style of its own, from `data/outcomes.txt`.

use std::sync::LazyLock;

use peshkar_document::Outcome;
use peshkar_text::{Key, key};

use super::verdict::{STYLED, Verdict};
use super::voice::{ADVERBS, is_reported};
use crate::table::rows;
use crate::words::{At, Words};

struct Style {
    outcome: Outcome,
    court: &'static str,
    phrase: Vec<Key>,
}

static STYLES: LazyLock<Vec<Style>> = LazyLock::new(|| {
    let mut styles = Vec::new();
    for mut cells in rows(include_str!("../../data/outcomes.txt")) {
        let outcome = match cells.next() {
            Some("allowed") => Outcome::Allowed,
            Some("partly_allowed") => Outcome::PartlyAllowed,
            _ => Outcome::Dismissed,
        };
        let court = cells.next().unwrap_or_default();
        let style =
            |phrase: &str| Style { outcome, court, phrase: phrase.split(' ').map(key).collect() };
        styles.extend(cells.map(style));
    }
    // So that "not inclined to enlarge" is tried before "inclined to enlarge".
    styles.sort_by_key(|style| std::cmp::Reverse(style.phrase.len()));
    styles
});

/// The verdict whose phrase ends at `at`.
pub fn read(words: &Words, at: At, court: &str) -> Option<Verdict> {
    let key = words.key(at);
    let mut styles = STYLES
        .iter()
        .filter(|style| style.phrase.last() == Some(&key) && court.contains(style.court));
    let (style, start) =
        styles.find_map(|style| Some((style, start_of(words, at, &style.phrase)?)))?;
    let sentence = words.sentence(at);
    let earlier = sentence.start.max(start - 80)..start;
    let is_denied = words.any(start - 2..start, keys!("not cannot was were"));
    (!is_denied && !is_reported(words, &earlier)).then(|| Verdict {
        outcome: style.outcome,
        rank: STYLED,
        clause: earlier.start..at + 1,
        subject: earlier.start..at,
        is_ancillary: false,
        is_headline: false,
    })
}

fn start_of(words: &Words, last: At, phrase: &[Key]) -> Option<At> {
    phrase.iter().rev().try_fold(last + 1, |after, &word| {
        let is_filler = |at| words.is(at, ADVERBS) || words.is(at, keys!("him her them"));
        let at = (after - 5..after).rfind(|&at| words.key(at) == word || !is_filler(at))?;
        (words.key(at) == word).then_some(at)
    })
}
