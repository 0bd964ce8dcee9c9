//! The arguments of each tool. Their comments are what the assistant reads.

use peshkar_document::{Outcome, Treatment};
use peshkar_library::Search;
use schemars::JsonSchema;
use serde::Deserialize;

/// How many items a page has, unless the assistant asks for another number.
const USUAL_PAGE: usize = 5;
const LONGEST_PAGE: usize = 20;

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Page {
    /// How many to give, at most 20.
    limit: Option<usize>,
    /// How many to pass over: the `next_offset` of the last answer.
    offset: Option<usize>,
}

impl Page {
    pub fn offset(&self) -> usize {
        self.offset.unwrap_or_default()
    }

    pub fn limit(&self, times: usize) -> usize {
        self.limit.unwrap_or(USUAL_PAGE * times).clamp(1, LONGEST_PAGE)
    }

    /// Where the next page starts, if there is one.
    pub fn next(&self, given: usize, total: usize) -> Option<usize> {
        Some(self.offset().saturating_add(given)).filter(|&next| given > 0 && next < total)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Filters {
    /// Words of the court's name, such as "Kerala" or "Supreme Court".
    court: Option<String>,
    /// Words of a judge's name.
    judge: Option<String>,
    /// The first year of decision.
    from_year: Option<u16>,
    /// The last year of decision.
    to_year: Option<u16>,
    /// What the court did.
    outcome: Option<Outcome>,
    /// An Act that the judgment cites, by name or short form.
    act: Option<String>,
    /// A provision that it cites, such as "438 CrPC".
    section: Option<String>,
}

impl Filters {
    pub fn into_search(self, page: &Page) -> Search {
        Search {
            courts: self.court.into_iter().collect(),
            judges: self.judge.into_iter().collect(),
            from: self.from_year,
            to: self.to_year,
            outcomes: self.outcome.into_iter().collect(),
            acts: self.act.into_iter().collect(),
            sections: self.section.into_iter().collect(),
            top: page.limit(1),
            skip: page.offset(),
            ..Search::default()
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct SearchRequest {
    /// Words, "phrases", provisions (s. 438 CrPC) and citations, with AND, OR, NOT and brackets.
    #[serde(default)]
    pub query: String,
    /// Look only in facts, issues, arguments, reasoning, ratio or decision.
    pub role: Option<String>,
    #[serde(flatten)]
    pub filters: Filters,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct LikeRequest {
    /// A description of the facts, or a judgment's text.
    pub text: Option<String>,
    /// Or a judgment of the library: its key, id, citation or name.
    pub case: Option<String>,
    /// Or a file in one of the folders that the user named.
    pub file: Option<String>,
    #[serde(flatten)]
    pub filters: Filters,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct JudgmentRequest {
    /// A judgment of the library: its key, id, citation or name.
    pub case: Option<String>,
    /// Or a file in one of the folders that the user named.
    pub file: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ReadRequest {
    #[serde(flatten)]
    pub judgment: JudgmentRequest,
    /// The judgment's own paragraph numbers, such as "12" or "3, 7-9". Leave out to read on in order.
    pub paragraphs: Option<String>,
    /// The sentence at which to start: a passage's `sentence`, or the last answer's `next_offset`.
    pub offset: Option<usize>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct CitesRequest {
    /// The cited case: a key, an id, any of its citations, or its name, with its year if need be.
    pub case: String,
    /// List only the judgments that treat it so.
    pub treatment: Option<Treatment>,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct CheckRequest {
    /// The draft's text.
    pub text: Option<String>,
    /// Or a file in one of the folders that the user named.
    pub file: Option<String>,
    #[serde(flatten)]
    pub page: Page,
}
