//! The LouTAL paper's three patterns, which add entities where the CRF found none.

use std::sync::LazyLock;

use peshkar_document::Span;
use regex::Regex;
use serde::{Deserialize, Serialize};

const YEAR: &str = "(?:1[89]|20)[0-9]{2}";
const DAY: &str = "(?:[12][0-9]|3[01]|0?[1-9])";
const MONTH: &str = "(?:1[0-2]|0?[1-9])";
const MONTH_NAME: &str = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?\
    |sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const CASE_WORDS: &str =
    "Civil|Criminal|Writ|Appeal|Petition|Suit|Special|Leave|Revision|Application|Case|Complaint";

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let orders = [[DAY, MONTH, YEAR], [MONTH, DAY, YEAR], [YEAR, DAY, MONTH], [YEAR, MONTH, DAY]];
    let numeric =
        orders.iter().flat_map(|parts| [r"\.", "/", "-", " "].map(|mark| parts.join(mark)));
    let day = format!("{DAY}(?:st|nd|rd|th)?");
    let worded =
        format!(r"(?:{day}[\s-]+{MONTH_NAME}|{MONTH_NAME}\.?\s+{day})(?:[.,\s-]{{1,3}}{YEAR})?");
    compile(&format!("(?i:{})", numeric.chain([worded]).collect::<Vec<_>>().join("|")))
});

static CASE_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let opener = format!(r"(?:(?:[A-Z][a-z]{{0,3}}\.\s?)+|[A-Z]{{2,}}|(?:(?i:{CASE_WORDS})\s*)+)");
    let numbers = r"(?:[0-9\s.,&/-]|and|to){0,32}";
    compile(&format!(
        r"{opener}[^0-9]{{0,7}}N[oO][sS]?{numbers}(?:(?i:of)\s+{YEAR}|[0-9]+/[0-9]{{2,4}})"
    ))
});

static CAPITALS: LazyLock<Regex> = LazyLock::new(|| compile("[A-Z]{3,}"));

fn compile(pattern: &str) -> Regex {
    Regex::new(&format!(r"(?-u:\b)(?:{pattern})(?-u:\b)")).expect("the pattern is valid")
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Patterns {
    date: bool,
    case_number: bool,
    capitals: bool,
    pub whole_tokens: bool,
}

impl Patterns {
    /// Every match with its label, the more particular patterns first.
    pub fn matches<'a>(
        &self,
        text: &'a str,
    ) -> impl Iterator<Item = (Span, &'static str)> + use<'a> {
        let rules = [
            (self.case_number, &CASE_NUMBER, "CASE_NUMBER"),
            (self.date, &DATE, "DATE"),
            (self.capitals, &CAPITALS, "ORG"),
        ];
        let chosen = rules.into_iter().filter(|rule| rule.0);
        chosen.flat_map(move |(_, pattern, label)| {
            pattern.find_iter(text).map(move |found| (found.range(), label))
        })
    }
}
