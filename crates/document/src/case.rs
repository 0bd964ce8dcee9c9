//! The case card.

use serde::{Deserialize, Serialize};

use crate::Span;

/// Who, where, when, and who won. What is unknown is `None` or empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    /// The court's standard name.
    pub court: Option<String>,
    /// The date of decision, as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// The numbers of the cases decided.
    pub case_numbers: Vec<String>,
    /// Petitioners, appellants or plaintiffs.
    pub petitioners: Vec<String>,
    /// Respondents or defendants.
    pub respondents: Vec<String>,
    /// The bench.
    pub judges: Vec<String>,
    /// Counsel.
    pub lawyers: Vec<String>,
    /// What this court did.
    pub outcome: Option<Outcome>,
    /// The words that each answer rests on.
    pub evidence: Vec<Evidence>,
}

/// How a court disposed of a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Allowed in full.
    Allowed,
    /// Allowed in part.
    PartlyAllowed,
    /// Dismissed or rejected.
    Dismissed,
    /// Sent back for a fresh decision.
    Remanded,
    /// Withdrawn or not pressed.
    Withdrawn,
    /// Disposed of, with no winner named.
    Disposed,
}

/// The words behind one answer of the case card.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The field of the card, such as `date`.
    pub field: String,
    /// The position in that field, if it is a list; otherwise 0.
    pub index: usize,
    /// Where the words stand. These are the card's only offsets.
    #[serde(flatten)]
    pub span: Span,
}
