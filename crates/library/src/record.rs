//! A row that names a case but has no text, so that citations of it can be resolved.

use peshkar_dates::Date;
use peshkar_document::{Case, Document, Outcome};
use peshkar_law::Citation;
use serde_json::{Map, Value};

use crate::cites::reference::is_supreme_court;

const TITLE: &[&str] = &["name", "title", "case_name", "case_title", "parties"];
const PETITIONER: &[&str] = &["petitioner", "petitioners", "appellant", "appellants"];
const RESPONDENT: &[&str] = &["respondent", "respondents"];
const DATE: &[&str] = &["date", "decision_date", "judgment_date", "date_of_judgment"];
const JUDGES: &[&str] = &["judges", "judge", "coram"];
const NUMBERS: &[&str] = &["case_numbers", "case_number", "case_no"];
const OUTCOME: &[&str] = &["outcome", "disposal", "disposal_nature"];

const LONGEST_VALUE: usize = 2000;

/// A word of a disposal, and what it means. The first that is found decides.
const DISPOSALS: [(&str, Outcome); 6] = [
    ("part", Outcome::PartlyAllowed),
    ("withdrawn", Outcome::Withdrawn),
    ("allowed", Outcome::Allowed),
    ("dismissed", Outcome::Dismissed),
    ("reman", Outcome::Remanded),
    ("disposed", Outcome::Disposed),
];

/// Reads a JSON row with a case's parties and its date or a citation, as a document without text.
/// Citations are taken from whichever columns hold them and nothing else.
pub fn record(id: &str, json: &str) -> Option<Document> {
    let row = &serde_json::from_str::<Map<_, _>>(json).ok()?;
    // Its text is under a name that we do not know, and must not be dropped in silence.
    if row.values().flat_map(strings).any(|value| value.len() > LONGEST_VALUE) {
        return None;
    }
    let first = |keys| values(row, keys).into_iter().next();
    let (petitioner, respondent) = match (first(PETITIONER), first(TITLE)) {
        (Some(petitioner), _) => (petitioner, first(RESPONDENT)),
        (None, title) => (title?, None),
    };
    let (neutral, reports): (Vec<_>, Vec<_>) =
        citations(row).into_iter().partition(Citation::is_neutral);
    let is_supreme = neutral.iter().chain(&reports).any(|c| is_supreme_court(c) == Some(true));
    let disposal = first(OUTCOME).unwrap_or_default().to_lowercase();
    let judges = values(row, JUDGES).join(",").replace('*', "");
    let mut citations = neutral.iter().chain(&reports).map(Citation::to_string);
    let case = Case {
        court: first(&["court"]).or_else(|| is_supreme.then(|| "Supreme Court of India".into())),
        date: first(DATE).and_then(|date| iso_date(&date)),
        case_numbers: values(row, NUMBERS),
        neutral_citation: neutral.first().and_then(|_| citations.next()),
        citations: citations.collect(),
        petitioners: vec![petitioner],
        respondents: respondent.into_iter().collect(),
        judges: judges
            .split([',', ';'])
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(Into::into)
            .collect(),
        outcome: DISPOSALS
            .iter()
            .find(|(word, _)| disposal.contains(word))
            .map(|&(_, outcome)| outcome),
        ..Case::default()
    };
    let is_placed = case.date.is_some() || !neutral.is_empty() || !reports.is_empty();
    is_placed.then(|| Document { id: id.into(), case, ..Document::default() })
}

fn strings(value: &Value) -> impl Iterator<Item = &str> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter_map(Value::as_str)
}

fn values(row: &Map<String, Value>, keys: &[&str]) -> Vec<String> {
    let is_wanted =
        |key: &str| keys.contains(&key.trim().to_lowercase().replace(' ', "_").as_str());
    let values = row.iter().filter(|(key, _)| is_wanted(key)).flat_map(|(_, value)| strings(value));
    let values = values.map(|value| value.split_whitespace().collect::<Vec<_>>().join(" "));
    values.filter(|value| !value.is_empty()).collect()
}

fn citations(row: &Map<String, Value>) -> Vec<Citation> {
    let is_of_others =
        |key: &str| ["cites", "cited", "preced", "refer"].iter().any(|word| key.contains(word));
    let own = row.iter().filter(|(key, _)| !is_of_others(&key.to_lowercase()));
    let mut citations = Vec::new();
    for value in own.flat_map(|(_, value)| strings(value)).filter(|v| v.contains(char::is_numeric))
    {
        let found = Citation::find_all(value);
        if found.iter().map(|(span, _)| span.len()).sum::<usize>() * 2 > value.len() {
            for (_, citation) in found {
                if !citations.contains(&citation) {
                    citations.push(citation);
                }
            }
        }
    }
    citations
}

/// A time may follow the date.
fn iso_date(date: &str) -> Option<String> {
    let (date, _) = Date::read(date).or_else(|| Date::read(date.get(..10)?))?;
    Some(date.to_string())
}
