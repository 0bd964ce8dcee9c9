//! Serialises explanations. Weights are not rounded, so that they still sum to the margin.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::Offsets;
use crate::{Contribution, Explanation, Explanations, LabelProfile, Reason, Span};

/// Why the sentence, the entity and the cited case at one offset got their labels.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Explanations")]
pub(super) struct ExplanationsRow<'a> {
    role: Option<ExplanationRow<'a>>,
    entity: Option<ExplanationRow<'a>>,
    treatment: Option<ExplanationRow<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Explanation")]
struct ExplanationRow<'a> {
    start: usize,
    end: usize,
    text: &'a str,
    label: &'a str,
    runner_up: &'a str,
    /// The score of `label` less that of `runner_up`. The weights sum to it.
    margin: f32,
    contributions: Vec<ContributionRow<'a>>,
    /// Up to three plain reasons, strongest first.
    reasons: Vec<ReasonRow<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Contribution")]
struct ContributionRow<'a> {
    feature: &'a str,
    weight: f32,
    /// The words behind the feature.
    #[serde(skip_serializing_if = "Option::is_none")]
    spans: Option<Vec<Span>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Reason")]
struct ReasonRow<'a> {
    text: &'a str,
    spans: Vec<Span>,
    /// Whether a rule decided, whatever the margin says.
    rule: bool,
}

#[derive(Serialize)]
struct ProfileRow<'a> {
    label: &'a str,
    features_for: Vec<ContributionRow<'a>>,
    features_against: Vec<ContributionRow<'a>>,
    transitions: Vec<ContributionRow<'a>>,
}

/// The JSON form of the explanations of a document whose text is `text`.
pub fn explanations<'a>(explanations: &'a Explanations, text: &'a str) -> impl Serialize + 'a {
    let offsets = Offsets::new(text);
    let reason = |reason: &'a Reason| ReasonRow {
        text: &reason.text,
        spans: reason.spans.iter().map(|span| offsets.to_chars(span)).collect(),
        rule: reason.rule,
    };
    let row = |explanation: &'a Explanation| ExplanationRow {
        start: offsets.to_char(explanation.span.start),
        end: offsets.to_char(explanation.span.end),
        text: text.get(explanation.span.clone()).unwrap_or_default(),
        label: &explanation.label,
        runner_up: &explanation.runner_up,
        margin: explanation.margin,
        contributions: contribution_rows(&explanation.contributions, Some(&offsets)),
        reasons: explanation.reasons.iter().map(reason).collect(),
    };
    ExplanationsRow {
        role: explanations.role.as_ref().map(row),
        entity: explanations.entity.as_ref().map(row),
        treatment: explanations.treatment.as_ref().map(row),
    }
}

impl Serialize for LabelProfile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ProfileRow {
            label: &self.label,
            features_for: contribution_rows(&self.features_for, None),
            features_against: contribution_rows(&self.features_against, None),
            transitions: contribution_rows(&self.transitions, None),
        }
        .serialize(serializer)
    }
}

fn contribution_rows<'a>(
    contributions: &'a [Contribution],
    offsets: Option<&Offsets>,
) -> Vec<ContributionRow<'a>> {
    let row = |contribution: &'a Contribution| ContributionRow {
        feature: &contribution.feature,
        weight: contribution.weight,
        spans: offsets
            .map(|offsets| contribution.spans.iter().map(|span| offsets.to_chars(span)).collect()),
    };
    contributions.iter().map(row).collect()
}
