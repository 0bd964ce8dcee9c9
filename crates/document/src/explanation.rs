//! Why a model gave a label.

use crate::{Label, Span};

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
    /// The model's score for `label` less its score for `runner_up`.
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
