//! How answers name a judgment, and a passage of it.

use std::fmt;

use peshkar_document::{Document, Outcome, Voice};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::key::Key;

/// One entry of a library: a judgment, or the record of a case without its text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "LibraryCard")]
pub struct Card {
    /// The id that `analyze` gives: the file's path, or the row's own id.
    pub id: String,
    /// The library's own name for it, which no other entry has.
    pub key: Key,
    /// The parties, or else the id.
    pub title: String,
    /// The court's standard name.
    pub court: Option<String>,
    /// The date of decision, as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// Its own citations, the neutral one first.
    pub citations: Vec<String>,
    /// The numbers of the cases decided.
    pub case_numbers: Vec<String>,
    /// The bench.
    pub judges: Vec<String>,
    /// What the court did.
    pub outcome: Option<Outcome>,
    /// False for a record.
    pub has_text: bool,
    /// How many sentences it has.
    pub sentences: usize,
    /// When it was added, in seconds since 1970.
    pub added: u64,
}

impl Card {
    pub(crate) fn new(document: &Document, key: Key, added: u64) -> Self {
        let case = &document.case;
        let reports = case.citations.iter().filter(|&c| Some(c) != case.neutral_citation.as_ref());
        Self {
            id: document.id.clone(),
            key,
            title: case.title().unwrap_or_else(|| document.id.clone()),
            court: case.court.clone(),
            date: case.date.clone(),
            citations: case.neutral_citation.iter().chain(reports).cloned().collect(),
            case_numbers: case.case_numbers.clone(),
            judges: case.judges.clone(),
            outcome: case.outcome,
            has_text: !document.text.is_empty(),
            sentences: document.sentences.len(),
            added,
        }
    }

    /// The parties, if they are known.
    pub fn parties(&self) -> Option<&str> {
        Some(self.title.as_str()).filter(|&title| title != self.id)
    }

    /// The year of decision.
    pub fn year(&self) -> Option<u16> {
        self.date.as_deref()?.get(..4)?.parse().ok()
    }
}

/// A case as a library knows it, from its entries and from the judgments that cite it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Cited {
    /// The parties.
    pub name: Option<String>,
    /// Its parallel citations.
    pub citations: Vec<String>,
    /// The year of its decision, or else of its earliest report.
    pub year: Option<u16>,
    /// Its entry, if the library has one.
    pub card: Option<Card>,
}

/// The parties and citations, as in `Nair v. Union of India, (2004) 3 SCC 101`.
impl fmt::Display for Cited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_deref().or(self.card.as_ref().map(|card| card.id.as_str()));
        let reports = match self.citations.is_empty() {
            true => self.year.map(|year| year.to_string()),
            false => Some(self.citations.join(" : ")),
        };
        f.write_str(&name.into_iter().chain(reports.as_deref()).collect::<Vec<_>>().join(", "))
    }
}

/// Words of a judgment, with where they stand and whose they are. Offsets count code points.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Passage {
    /// Where it starts in the judgment's text.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The text between the two.
    pub text: String,
    /// Whether that is only a part of a long sentence.
    pub partial: bool,
    /// The sentence, as an index of the document's sentences.
    pub sentence: usize,
    /// The judgment's own number for the paragraph.
    pub paragraph: Option<String>,
    /// The page, counted from 1.
    pub page: Option<u32>,
    /// The sentence's role, such as `RATIO`.
    pub role: String,
    /// Whose words they are.
    pub voice: Voice,
    /// The words that were searched for, each as `[start, end]` in the judgment's text.
    pub marks: Vec<[usize; 2]>,
}

impl Passage {
    /// Where to find it: `para 12`, or else `page 3`.
    pub fn pinpoint(&self) -> Option<String> {
        let paragraph = self.paragraph.as_ref().map(|number| format!("para {number}"));
        paragraph.or_else(|| self.page.map(|page| format!("page {page}")))
    }
}

/// How many judgments have one court, year, outcome, judge or Act.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Count {
    /// The value, as a filter takes it.
    pub value: String,
    /// How many have it.
    pub count: usize,
}
