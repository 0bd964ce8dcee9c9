//! A row for each date of the case, earliest first.

use peshkar_dates::list_of_dates;
use peshkar_document::json::Offsets;
use peshkar_document::{Document, Voice};

use super::{Place, Row};
use crate::{Options, printable};

row! {
    struct DateRow {
        id: String,
        #[schemars(extend("format" = "date"))]
        date: String,
        event: String,
        paragraph: Option<String>,
        page: Option<u32>,
        paragraphs: Vec<String>,
        role: Option<String>,
        voice: Option<Voice>,
        start: usize,
        end: usize,
        text: String,
    }
}

impl Row for DateRow {
    fn all(document: &Document, _: &Options) -> impl Iterator<Item = Self> {
        let offsets = Offsets::new(&document.text);
        list_of_dates(document).into_iter().map(move |event| {
            let (place, chars) =
                (Place::of(document, event.sentence), offsets.to_chars(&event.span));
            let sentences = event.sentences.iter().map(|&index| &document.sentences[index]);
            let mut paragraphs: Vec<String> = sentences
                .filter_map(|sentence| sentence.paragraph.as_deref())
                .map(Into::into)
                .collect();
            paragraphs.dedup();
            Self {
                id: document.id.clone(),
                date: event.date.to_string(),
                event: printable(document.slice(&event.words)),
                paragraph: place.paragraph,
                page: place.page,
                paragraphs,
                role: place.role,
                voice: place.voice,
                start: chars.start,
                end: chars.end,
                text: document.slice(&event.span).into(),
            }
        })
    }
}
