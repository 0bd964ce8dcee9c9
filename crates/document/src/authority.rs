//! What a judgment cites. Every `mentions` indexes the document's entities.

use serde::{Deserialize, Serialize};

/// An Act, under one name for all its short forms.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statute {
    /// The Act's full name.
    pub name: String,
    /// The entities that name it.
    pub mentions: Vec<usize>,
}

/// One section, article, rule or order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provision {
    /// `section`, `article`, `rule`, `order` and so on.
    pub kind: String,
    /// The number with its sub-clauses and no spaces, such as `13(1)(d)`.
    pub number: String,
    /// The rule within an order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The Act's full name, when the judgment makes it clear.
    pub statute: Option<String>,
    /// The entities that name it.
    pub mentions: Vec<usize>,
}

/// A cited case.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Precedent {
    /// The parties, or `None` when only a citation is given.
    pub name: Option<String>,
    /// Its citations, normalised.
    pub citations: Vec<String>,
    /// The entities that name it.
    pub mentions: Vec<usize>,
}
