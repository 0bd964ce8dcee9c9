//! The LouTAL paper's rules for mending roles that were given one sentence at a time.

use peshkar_document::Label;
use serde::{Deserialize, Serialize};

/// The roles that often last a single sentence.
const BRIEF_ROLES: [&str; 7] =
    ["RATIO", "ARG_PETITIONER", "ARG_RESPONDENT", "RLC", "STA", "PRE_RELIED", "PRE_NOT_RELIED"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Smoothing {
    /// Which sentence with the keyword is the preamble's last. The paper does not say.
    preamble: Occurrence,
    keyword: String,
    preamble_role: Label,
    /// Whether a sentence between two of one role takes that role.
    neighbours: bool,
    /// The roles that neighbours never change.
    keep: Vec<Label>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Occurrence {
    Off,
    First,
    Last,
}

impl Default for Smoothing {
    fn default() -> Self {
        Self {
            preamble: Occurrence::Off,
            keyword: "JUDGMENT".into(),
            preamble_role: "PREAMBLE".into(),
            neighbours: false,
            keep: BRIEF_ROLES.map(Label::from).into(),
        }
    }
}

impl Smoothing {
    /// Changes `roles`, which index `labels`, from the first sentence to the last.
    pub fn apply(&self, sentences: &[&str], labels: &[Label], roles: &mut [usize]) {
        let preamble = labels.iter().position(|label| *label == self.preamble_role);
        let preamble = preamble.filter(|_| self.preamble != Occurrence::Off);
        let mut marked = (0..sentences.len()).filter(|&at| sentences[at].contains(&self.keyword));
        let last =
            if self.preamble == Occurrence::First { marked.next() } else { marked.next_back() };
        let mut start = 1;
        if let Some((preamble, last)) = preamble.zip(last) {
            roles[..=last].fill(preamble);
            start = last + 1;
        }
        for at in start..roles.len() {
            let is_between = roles.get(at + 1) == Some(&roles[at - 1]);
            if Some(roles[at]) == preamble
                || self.neighbours && is_between && !self.keep.contains(&labels[roles[at]])
            {
                roles[at] = roles[at - 1];
            }
        }
    }
}
