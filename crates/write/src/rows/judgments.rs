//! A row for each judgment: its card, and what it cites.

use peshkar_document::{Document, Outcome};

use super::Row;
use crate::note::authorities::with_act;
use crate::{Options, printable};

row! {
    struct JudgmentRow {
        id: String,
        title: Option<String>,
        court: Option<String>,
        #[schemars(extend("format" = "date"))]
        date: Option<String>,
        case_numbers: Vec<String>,
        neutral_citation: Option<String>,
        citations: Vec<String>,
        petitioners: Vec<String>,
        respondents: Vec<String>,
        judges: Vec<String>,
        division: Option<String>,
        lawyers: Vec<String>,
        outcome: Option<Outcome>,
        outcome_text: Option<String>,
        outcome_paragraph: Option<String>,
        statutes: Vec<String>,
        provisions: Vec<String>,
        precedents: Vec<String>,
    }
}

impl Row for JudgmentRow {
    fn all(document: &Document, _: &Options) -> impl Iterator<Item = Self> {
        let (case, order) = (document.case.clone(), document.outcome_sentence());
        let paragraph = order.and_then(|index| document.sentences[index].paragraph.as_deref());
        std::iter::once(Self {
            id: document.id.clone(),
            title: case.title(),
            court: case.court,
            date: case.date,
            case_numbers: case.case_numbers,
            neutral_citation: case.neutral_citation,
            citations: case.citations,
            petitioners: case.petitioners,
            respondents: case.respondents,
            judges: case.judges,
            division: case.division,
            lawyers: case.lawyers,
            outcome: case.outcome,
            outcome_text: order.map(|index| printable(document.quotation(index).0)),
            outcome_paragraph: paragraph.map(Into::into),
            statutes: document.statutes.iter().map(|statute| statute.name.clone()).collect(),
            provisions: document.provisions.iter().map(with_act).collect(),
            precedents: document.precedents.iter().map(ToString::to_string).collect(),
        })
    }
}
