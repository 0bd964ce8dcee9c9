//! Whose words these are: the opinions of the bench, and the passages that they quote.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Span;

/// A passage taken from elsewhere.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Quotation {
    /// Where it stands in the text.
    #[serde(flatten)]
    pub span: Span,
    /// What it is taken from, if the judgment makes that clear.
    pub source: Option<Source>,
    /// The case that it is taken from, as an index of the document's precedents.
    pub precedent: Option<usize>,
}

/// What a quotation is taken from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Another case.
    Precedent,
    /// An Act, or rules made under one.
    Statute,
    /// The decision under challenge.
    Order,
    /// Evidence, pleadings or a contract.
    Record,
}

impl Source {
    /// The source for people, such as `a statute`.
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::Precedent => "another case",
            Self::Statute => "a statute",
            Self::Order => "the order under challenge",
            Self::Record => "the record",
        }
    }
}

/// What one judge wrote.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Opinion {
    /// Where it stands in the text.
    #[serde(flatten)]
    pub span: Span,
    /// How it stands to the court's decision, if the judgment makes that clear.
    pub kind: Option<OpinionKind>,
    /// The judge who wrote it.
    pub author: Option<String>,
    /// The other judges for whom it speaks.
    #[serde(default)]
    pub joined_by: Vec<String>,
    /// A separate opinion's key sentences, as indices of the document's sentences.
    #[serde(default)]
    pub summary: Vec<usize>,
}

impl Opinion {
    /// Whose words its unquoted sentences are.
    pub fn voice(&self) -> Voice {
        match self.kind {
            Some(OpinionKind::Majority) => Voice::Court,
            Some(OpinionKind::Concurring) => Voice::Concurrence,
            Some(OpinionKind::Dissenting) => Voice::Dissent,
            Some(OpinionKind::Split) => Voice::Split,
            None => Voice::Separate,
        }
    }

    /// Its name for people, such as `Dissent of C. D. Nair, joined by B. L. Sen`.
    pub fn heading(&self) -> String {
        let (kind, link) = match self.voice() {
            Voice::Court => ("Opinion of the court", "by"),
            Voice::Split => ("Opinion in a split verdict", "by"),
            voice => (voice.plain_name(), "of"),
        };
        match (&self.author, &self.joined_by[..]) {
            (None, _) => kind.into(),
            (Some(author), []) => format!("{kind} {link} {author}"),
            (Some(author), others) => {
                format!("{kind} {link} {author}, joined by {}", others.join(", "))
            }
        }
    }
}

/// How an opinion stands to the court's decision.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OpinionKind {
    /// It speaks for the court, as a sole opinion does.
    Majority,
    /// It agrees with the result, for reasons of its own.
    Concurring,
    /// It disagrees with the result.
    Dissenting,
    /// It is one side of an evenly divided bench.
    Split,
}

/// Whose words a sentence holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Voice {
    /// The court's own.
    Court,
    /// Those of a judge who concurs.
    Concurrence,
    /// Those of a judge who dissents.
    Dissent,
    /// Those of one side of an evenly divided bench.
    Split,
    /// Those of a separate opinion whose standing is not clear.
    Separate,
    /// Words taken from elsewhere.
    Quotation,
}

impl Voice {
    /// The voice for people, such as `Dissent`.
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::Court => "The court",
            Self::Concurrence => "Concurring opinion",
            Self::Dissent => "Dissent",
            Self::Split => "Opinion of a divided bench",
            Self::Separate => "Separate opinion",
            Self::Quotation => "Quotation",
        }
    }
}
