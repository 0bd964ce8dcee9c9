//! What a judgment cites. Every `mentions` indexes the document's entities.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An Act, under one name for all its short forms.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Statute {
    /// The Act's full name.
    pub name: String,
    /// The entities that name it.
    pub mentions: Vec<usize>,
}

/// One section, article, rule or order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Provision {
    /// `section`, `article`, `rule`, `order` and so on.
    pub kind: String,
    /// The number with its sub-clauses and no spaces, such as `13(1)(d)`.
    pub number: String,
    /// The rule within an order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-after" = "number"))]
    pub rule: Option<String>,
    /// The Act's full name, when the judgment makes it clear.
    pub statute: Option<String>,
    /// The entities that name it.
    pub mentions: Vec<usize>,
    /// The same provision across the change of criminal codes in 2023, either way.
    pub counterparts: Vec<Counterpart>,
    /// Whether it belongs to one of those codes, and the other is known to have nothing like it.
    pub no_counterpart: bool,
}

/// A section of the code that replaced a provision's own, or that its own replaced.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Counterpart {
    /// The code's full name.
    pub statute: String,
    /// The section, such as `318(4)`.
    pub number: String,
}

/// The provision without its Act, as in `Section 13(1)(d)` or `Order VII Rule 11`.
impl fmt::Display for Provision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = self.kind.chars();
        let initial: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        write!(f, "{initial}{} {}", letters.as_str(), self.number)?;
        self.rule.as_ref().map_or(Ok(()), |rule| write!(f, " Rule {rule}"))
    }
}

/// A cited case.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Precedent {
    /// The parties, or `None` when only a citation is given.
    pub name: Option<String>,
    /// Its citations, normalised.
    pub citations: Vec<String>,
    /// For a case with no citation, its number as printed, such as `Civil Appeal No. 442 of 2022`.
    pub case_number: Option<String>,
    /// For a case with no citation, the court that decided it, if the judgment says.
    pub court: Option<String>,
    /// For a case with no citation, the date of its decision as `YYYY-MM-DD`, if the judgment says.
    pub date: Option<String>,
    /// The entities that name it.
    pub mentions: Vec<usize>,
    /// The judgment's own numbers for the paragraphs that cite it, each once. A citation in a
    /// footnote counts where the note's marker stands.
    pub paragraphs: Vec<String>,
    /// The roles of the sentences that cite it, each once.
    pub roles: Vec<String>,
    /// The sentences that cite it, as indices of the document's sentences.
    pub sentences: Vec<usize>,
    /// What the court made of it. `None` only in a result stored before treatments were given.
    pub treatment: Option<Treatment>,
    /// The sentence that says so, as an index of the document's sentences.
    pub treatment_sentence: Option<usize>,
    /// Who cites it.
    pub cited_by: Vec<Citer>,
}

/// What a court made of a case that it cites.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Treatment {
    /// Followed, approved or relied on.
    Followed,
    /// Held not to apply to these facts.
    Distinguished,
    /// Doubted, dissented from or not followed.
    Disapproved,
    /// Overruled.
    Overruled,
    /// Only referred to.
    Referred,
}

impl Treatment {
    /// The treatment for people, such as `Referred to`.
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::Followed => "Followed",
            Self::Distinguished => "Distinguished",
            Self::Disapproved => "Disapproved",
            Self::Overruled => "Overruled",
            Self::Referred => "Referred to",
        }
    }
}

/// Who cites a case.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Citer {
    /// An advocate, in argument.
    Counsel,
    /// A judge of this bench.
    Court,
    /// A passage that the judgment quotes.
    Quotation,
}

/// The parties and then the citations, as in `Nair v. Union of India, (2004) 3 SCC 101`, or else the
/// number, court and date.
impl fmt::Display for Precedent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let citations = Some(self.citations.join(" : ")).filter(|joined| !joined.is_empty());
        let parts = [&self.name, &citations, &self.case_number, &self.court, &self.date];
        f.write_str(&parts.into_iter().flatten().cloned().collect::<Vec<_>>().join(", "))
    }
}
