//! A row for each case that a judgment cites.

use peshkar_document::{Citer, Document, Treatment};

use super::Row;
use crate::{Options, printable};

row! {
    struct PrecedentRow {
        id: String,
        name: Option<String>,
        citations: Vec<String>,
        case_number: Option<String>,
        court: Option<String>,
        #[schemars(extend("format" = "date"))]
        date: Option<String>,
        treatment: Option<Treatment>,
        treatment_text: Option<String>,
        treatment_paragraph: Option<String>,
        cited_by: Vec<Citer>,
        paragraphs: Vec<String>,
        mentions: usize,
    }
}

impl Row for PrecedentRow {
    fn all(document: &Document, _: &Options) -> impl Iterator<Item = Self> {
        document.precedents.iter().map(|precedent| {
            let said = precedent.treatment_sentence;
            let paragraph = said.and_then(|index| document.sentences[index].paragraph.as_deref());
            Self {
                id: document.id.clone(),
                name: precedent.name.clone(),
                citations: precedent.citations.clone(),
                case_number: precedent.case_number.clone(),
                court: precedent.court.clone(),
                date: precedent.date.clone(),
                treatment: precedent.treatment,
                treatment_text: said.map(|index| printable(document.quotation(index).0)),
                treatment_paragraph: paragraph.map(Into::into),
                cited_by: precedent.cited_by.clone(),
                paragraphs: precedent.paragraphs.clone(),
                mentions: precedent.mentions.len(),
            }
        })
    }
}
