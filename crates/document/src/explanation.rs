//! Why a model gave a label.

use std::collections::BTreeMap;

use crate::{Label, Span};

/// How many features for, and how many against, a label's profile lists.
pub const PROFILE_LENGTH: usize = 25;

/// Why the sentence and the entity at one offset got their labels.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Explanations {
    /// The sentence's role.
    pub role: Option<Explanation>,
    /// The entity's type, if an entity stands there.
    pub entity: Option<Explanation>,
    /// The treatment of the case cited there, if one is.
    pub treatment: Option<Explanation>,
}

/// What decided between a label and the next best.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Explanation {
    /// The sentence or entity.
    pub span: Span,
    /// The label given.
    pub label: Label,
    /// The next best label; `O` stands for "not an entity".
    pub runner_up: Label,
    /// The model's score for `label` less its score for `runner_up`. It may be below zero where a
    /// rule gave the label.
    pub margin: f32,
    /// The parts of the margin, largest first. Their weights sum to it.
    pub contributions: Vec<Contribution>,
    /// Up to three reasons for a lawyer, strongest first. A rule that decided comes first.
    pub reasons: Vec<Reason>,
}

/// One reason for a label, with no arithmetic.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reason {
    /// A whole sentence, such as `The cause title names this person as the appellant.`
    pub text: String,
    /// The words that it rests on.
    pub spans: Vec<Span>,
    /// Whether a rule decided, whatever the model's margin says.
    pub rule: bool,
}

/// One feature's part in a score.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Contribution {
    /// The feature, in plain words.
    pub feature: String,
    /// Positive favours the label.
    pub weight: f32,
    /// The words behind the feature.
    pub spans: Vec<Span>,
}

/// What a model has learnt of one label.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LabelProfile {
    /// The label.
    pub label: Label,
    /// The features most in its favour, strongest first.
    pub features_for: Vec<Contribution>,
    /// The features most against it, strongest first.
    pub features_against: Vec<Contribution>,
    /// The weights of moving to it from other labels, and from it to others.
    pub transitions: Vec<Contribution>,
}

impl Explanation {
    /// Orders the parts of a margin, and joins those described alike. `margin` is the model's own
    /// figure and not their sum, so that a test can tell when a part is missing.
    pub fn new(
        span: Span,
        [label, runner_up]: [Label; 2],
        margin: f32,
        parts: impl IntoIterator<Item = Contribution>,
    ) -> Self {
        let mut joined = BTreeMap::<String, (f32, Vec<Span>)>::new();
        for part in parts.into_iter().filter(|part| part.weight != 0.0) {
            let (weight, spans) = joined.entry(part.feature).or_default();
            *weight += part.weight;
            spans.extend(part.spans);
        }
        let contribution = |(feature, (weight, mut spans)): (String, (f32, Vec<Span>))| {
            spans.sort_by_key(|span| span.start);
            spans.dedup();
            Contribution { feature, weight, spans }
        };
        let mut contributions: Vec<_> = joined.into_iter().map(contribution).collect();
        contributions.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
        Self { span, label, runner_up, margin, contributions, reasons: Vec::new() }
    }

    /// Says that a rule gave the label, which leaves the model's reasons beside the point.
    pub fn decided_by_rule(&mut self, text: impl Into<String>, spans: Vec<Span>) {
        self.reasons = vec![Reason { text: text.into(), spans, rule: true }];
    }
}

impl Contribution {
    /// A feature that no words of the text stand behind.
    pub fn new(feature: impl Into<String>, weight: f32) -> Self {
        Self { feature: feature.into(), weight, spans: Vec::new() }
    }
}

impl LabelProfile {
    /// Picks the strongest features for and against a label.
    pub fn new(
        label: Label,
        mut features: Vec<Contribution>,
        mut transitions: Vec<Contribution>,
    ) -> Self {
        for list in [&mut features, &mut transitions] {
            list.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        }
        let best = features.iter().take(PROFILE_LENGTH).filter(|feature| feature.weight > 0.0);
        let worst = features.iter().rev().take(PROFILE_LENGTH).filter(|it| it.weight < 0.0);
        let (features_for, features_against) = (best.cloned().collect(), worst.cloned().collect());
        Self { label, features_for, features_against, transitions }
    }
}
