//! What a person may do to an analysis.

use peshkar_document::{OpinionKind, Source, Span, Treatment};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::schema;

/// One act of a reviewer. Offsets count code points.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Correction {
    /// Gives a role to the sentences within the range, and checks their roles.
    SetRole { start: usize, end: usize, label: String },
    /// Puts an entity in place of any that it overlaps, and checks just its range.
    SetEntity { start: usize, end: usize, label: String },
    /// Deletes the entities within the range, and checks that none stands where they stood.
    DeleteEntity { start: usize, end: usize },
    /// Checks the roles of the sentences within the range, and that they hold the right entities.
    Confirm { start: usize, end: usize },
    /// Makes the range one sentence, cutting or joining those that it overlaps.
    SetSentence { start: usize, end: usize },
    /// Makes the range one quotation.
    SetQuotation {
        start: usize,
        end: usize,
        #[schema(value_type = Option<schema::Source>)]
        source: Option<Source>,
    },
    /// Says that the range is not quoted.
    DeleteQuotation { start: usize, end: usize },
    /// Makes the range one opinion, of this kind.
    SetOpinion {
        start: usize,
        end: usize,
        #[schema(value_type = Option<schema::OpinionKind>)]
        kind: Option<OpinionKind>,
    },
    /// Says what the court made of the case that is named in the range.
    SetTreatment {
        start: usize,
        end: usize,
        #[schema(value_type = schema::Treatment)]
        treatment: Treatment,
    },
    /// Replaces answers of the card: each field named gets just these values, or is emptied.
    SetAnswers { answers: std::collections::BTreeMap<Field, Vec<String>> },
    /// Rests an answer on the words in the range. They are its value, unless one is given. A field
    /// that is a list gains it.
    PointAnswer { start: usize, end: usize, field: Field, value: Option<String> },
}

/// An answer of the case card, named as in the document's `case`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Field {
    Court,
    Date,
    Outcome,
    Division,
    NeutralCitation,
    CaseNumbers,
    Citations,
    Petitioners,
    Respondents,
    Judges,
    Lawyers,
}

impl Correction {
    /// The code points that it is about, unless it is about the card alone.
    pub fn range(&self) -> Option<Span> {
        match *self {
            Self::SetRole { start, end, .. }
            | Self::SetEntity { start, end, .. }
            | Self::DeleteEntity { start, end }
            | Self::Confirm { start, end }
            | Self::SetSentence { start, end }
            | Self::SetQuotation { start, end, .. }
            | Self::DeleteQuotation { start, end }
            | Self::SetOpinion { start, end, .. }
            | Self::SetTreatment { start, end, .. }
            | Self::PointAnswer { start, end, .. } => Some(start..end),
            Self::SetAnswers { .. } => None,
        }
    }
}
