//! What a search asks for, and what it gives.

use peshkar_document::{Outcome, Voice};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::card::{Card, Count, Passage};

/// Words and filters. A judgment must pass every filter, and passes one by any of its values.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    /// Words, "phrases", provisions and citations, with AND, OR, NOT and brackets. Empty lists all.
    pub words: String,
    /// Count words only in sentences of these roles, such as `ratio`, or parts, such as `reasoning`.
    pub roles: Vec<String>,
    /// Count words only in these voices.
    pub voices: Vec<Voice>,
    /// Words of a court's name, such as `Kerala`.
    pub courts: Vec<String>,
    /// Words of a judge's name.
    pub judges: Vec<String>,
    /// The first year of decision.
    pub from: Option<u16>,
    /// The last year of decision.
    pub to: Option<u16>,
    /// What the court did.
    pub outcomes: Vec<Outcome>,
    /// An Act that it cites, by name or short form.
    pub acts: Vec<String>,
    /// A provision that it cites, such as `438 CrPC` or `article 21`; a bare number is of `acts`.
    pub sections: Vec<String>,
    /// Which come first.
    pub order: Order,
    /// How many judgments to give.
    pub top: usize,
    /// How many to pass over first.
    pub skip: usize,
    /// How many passages to give of each.
    pub passages: usize,
    /// Whether to count all that match by court, year, outcome, judge and Act.
    pub counts: bool,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            words: String::new(),
            roles: Vec::new(),
            voices: Vec::new(),
            courts: Vec::new(),
            judges: Vec::new(),
            from: None,
            to: None,
            outcomes: Vec::new(),
            acts: Vec::new(),
            sections: Vec::new(),
            order: Order::Relevance,
            top: 10,
            skip: 0,
            passages: 2,
            counts: false,
        }
    }
}

impl Search {
    /// A search for these words, with no filter.
    pub fn of(words: impl Into<String>) -> Self {
        Self { words: words.into(), ..Self::default() }
    }
}

/// Which judgments come first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// The best match; with no words, the last added.
    #[default]
    Relevance,
    /// The latest decided.
    Newest,
    /// The earliest decided.
    Oldest,
    /// The last added.
    Added,
}

/// One page of the judgments that match.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Results {
    /// How many match in all.
    pub total: usize,
    /// How many judgments the library holds.
    pub library_size: usize,
    /// Whether no judgment has all the words, so that these have some of them.
    pub relaxed: bool,
    /// The page.
    pub hits: Vec<Hit>,
    /// Present if it was asked for.
    pub counts: Option<Counts>,
}

/// A judgment that matches.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Hit {
    /// Which it is.
    #[serde(flatten)]
    pub card: Card,
    /// Higher is better. Scores of different searches cannot be compared.
    pub score: f64,
    /// Its best passages, the best first.
    pub passages: Vec<Passage>,
}

/// All the judgments that match, counted five ways. Years are in order; the rest, commonest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Counts {
    /// By court.
    pub courts: Vec<Count>,
    /// By year of decision.
    pub years: Vec<Count>,
    /// By outcome.
    pub outcomes: Vec<Count>,
    /// By judge, for the commonest.
    pub judges: Vec<Count>,
    /// By Act cited, for the commonest.
    pub acts: Vec<Count>,
}
