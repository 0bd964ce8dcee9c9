//! What each sign counts for. The weights are fitted to the citations of real judgments.

use super::profile::Profile;

const TABLE: &str = include_str!("../../data/like.tsv");

/// A judgment keeps this much of the weights for facts, in case its mentions of cases were missed.
const LEAST_OF_FACTS: f32 = 0.15;

/// The names of the signs, in the order in which evidence gives them.
pub const SIGNS: [&str; 14] = [
    "words",
    "rare_words",
    "near_words",
    "provisions",
    "precedents",
    "pairs",
    "near_phrases",
    "window",
    "lead",
    "length",
    "cited",
    "votes",
    "later",
    "age",
];

pub(crate) type Signs = [f32; SIGNS.len()];

/// Between those for facts and those for a judgment, as a text is long or mentions cases.
pub(crate) fn for_text(profile: &Profile) -> Signs {
    let by_mentions = profile.mentions as f32 / (profile.mentions as f32 + 0.5);
    let by_length = (profile.trail.len() as f32 / 1000.0 - 0.5).clamp(0.0, 1.0);
    let share = by_mentions.max(by_length) * (1.0 - LEAST_OF_FACTS);
    SIGNS.map(|sign| {
        let row = TABLE.lines().find_map(|line| line.strip_prefix(sign)?.strip_prefix('\t'));
        let weights =
            row.into_iter().flat_map(|row| row.split('\t')).filter_map(|w| w.parse::<f32>().ok());
        weights.zip([1.0 - share, share]).map(|(weight, share)| weight * share).sum()
    })
}
