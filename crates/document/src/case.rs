//! The case card.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Label, Span};

/// Who, where, when, and who won. What is unknown is `None` or empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Case {
    /// The court's standard name.
    pub court: Option<String>,
    /// The date of decision, as `YYYY-MM-DD`.
    #[schemars(extend("format" = "date"))]
    pub date: Option<String>,
    /// The numbers of the cases decided.
    pub case_numbers: Vec<String>,
    /// The court's own citation of this judgment, such as `2024 INSC 12` or `2023:DHC:1234`.
    pub neutral_citation: Option<String>,
    /// Its pages in law reports, where the text gives them, in the form of a precedent's citations.
    pub citations: Vec<String>,
    /// Petitioners, appellants or plaintiffs.
    pub petitioners: Vec<String>,
    /// Respondents or defendants.
    pub respondents: Vec<String>,
    /// The bench.
    pub judges: Vec<String>,
    /// The names of counsel.
    pub lawyers: Vec<String>,
    /// The same counsel in the same order, each with a side.
    pub counsel: Vec<Counsel>,
    /// What this court did.
    pub outcome: Option<Outcome>,
    /// How a divided bench stood, such as `3:2`.
    pub division: Option<String>,
    /// The words that each answer rests on.
    pub evidence: Vec<Evidence>,
}

impl Case {
    /// The first party of each side, as in `Meera Rao v. State of Kerala`.
    pub fn title(&self) -> Option<String> {
        match (self.petitioners.first(), self.respondents.first()) {
            (Some(petitioner), Some(respondent)) => Some(format!("{petitioner} v. {respondent}")),
            (petitioner, _) => petitioner.cloned(),
        }
    }

    /// The date of decision as lawyers write it, such as `4 March 2021`.
    pub fn date_in_words(&self) -> Option<String> {
        const MONTHS: &str =
            "January February March April May June July August September October November December";
        let (year, rest) = self.date.as_deref()?.split_once('-')?;
        let (month, day) = rest.split_once('-')?;
        let month = MONTHS.split(' ').nth(month.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(format!("{} {month} {year}", day.trim_start_matches('0')))
    }

    /// Where the words behind one answer stand.
    pub fn evidence_for(&self, field: &str, index: usize) -> Option<&Span> {
        let found = self.evidence.iter().find(|item| item.field == field && item.index == index);
        found.map(|item| &item.span)
    }
}

/// One person, under one name for all the ways in which the judgment spells it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Person {
    /// The fullest form of the name, without titles.
    pub name: String,
    /// The entity type, such as `WITNESS`.
    pub label: Label,
    /// The entities that name the person.
    pub mentions: Vec<usize>,
}

/// An advocate who appeared.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Counsel {
    /// The name, without titles.
    pub name: String,
    /// For whom, if the judgment says.
    pub side: Option<Side>,
}

/// One side of a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Petitioners, appellants, applicants or plaintiffs.
    Petitioner,
    /// Respondents, opposite parties or defendants.
    Respondent,
}

/// How a court disposed of a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

impl Outcome {
    /// The outcome for people, such as `Partly allowed`.
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::Allowed => "Allowed",
            Self::PartlyAllowed => "Partly allowed",
            Self::Dismissed => "Dismissed",
            Self::Remanded => "Remanded",
            Self::Withdrawn => "Withdrawn",
            Self::Disposed => "Disposed of",
        }
    }
}

/// The words behind one answer of the case card.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    /// The field of the card, such as `date`.
    pub field: String,
    /// The position in that field, if it is a list; otherwise 0.
    pub index: usize,
    /// Where the words stand. These are the card's only offsets.
    #[serde(flatten)]
    pub span: Span,
}
