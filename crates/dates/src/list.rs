//! The list of dates with which a petition opens.

use std::cmp::Reverse;

use peshkar_document::labels::Part;
use peshkar_document::{Document, Span, Voice};

use crate::mention::{self, Mention};
use crate::{Date, subject};

/// For a judgment with no date of its own: `35` is then 2035, and `36` is 1936.
const LATEST_YEAR: u16 = 2035;

/// How far an event's words may run on each side of its date, in bytes.
const REACH: usize = 500;

/// Something that happened in the case, on a known day.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    /// The day.
    pub date: Date,
    /// The date as it is written in the sentence.
    pub span: Span,
    /// The words that tell what happened: the sentence, or its part round the date if it is long.
    pub words: Span,
    /// The sentence that best tells what happened, as an index of the document's sentences.
    pub sentence: usize,
    /// Every sentence that gives this date for this case, in order.
    pub sentences: Vec<usize>,
}

/// The dates of the case itself, each once, earliest first. The dates of cited cases and of the
/// law's history are left out, and so is a month or year without its day.
pub fn list_of_dates(document: &Document) -> Vec<Event> {
    let decided = document.case.date.as_deref().and_then(Date::read);
    let latest = decided.map_or(LATEST_YEAR, |(date, _)| date.year() + 1);
    let mut own: Vec<_> = mention::find(&document.text, latest)
        .into_iter()
        .filter_map(|mention| Some((document.sentence_at(mention.span.start)?, mention)))
        .filter(|(sentence, mention)| subject::is_of_this_case(document, mention, *sentence))
        .collect();
    own.sort_by_key(|(_, mention)| mention.date);
    let days = own.chunk_by(|(_, a), (_, b)| a.date == b.date);
    days.filter_map(|mentions| event(document, mentions)).collect()
}

fn event(document: &Document, mentions: &[(usize, Mention)]) -> Option<Event> {
    let (sentence, best) = mentions.iter().min_by_key(|(sentence, _)| {
        let is_narrative = document.sentences[*sentence].part() == Some(Part::Facts);
        Reverse((document.voice(*sentence) == Voice::Court, is_narrative))
    })?;
    let mut sentences: Vec<_> = mentions.iter().map(|(sentence, _)| *sentence).collect();
    sentences.dedup();
    let words = words_round(document, *sentence, &best.span);
    Some(Event { date: best.date, span: best.span.clone(), words, sentence: *sentence, sentences })
}

/// The sentence without its paragraph's number. A table may be one sentence of many pages, and is
/// cut between words.
fn words_round(document: &Document, sentence: usize, date: &Span) -> Span {
    let (text, whole) = (&document.text, &document.sentences[sentence].span);
    let start = (whole.end - document.quotation(sentence).0.len()).min(date.start);
    let end = whole.end.max(date.end);
    if end - start <= 2 * REACH {
        return start..end;
    }
    let before =
        &text[start.max(text.ceil_char_boundary(date.start.saturating_sub(REACH)))..date.start];
    let after = &text[date.end..end.min(text.floor_char_boundary(date.end + REACH))];
    let skipped = before.find(char::is_whitespace).filter(|_| date.start - before.len() > start);
    let taken = after.rfind(char::is_whitespace).filter(|_| date.end + after.len() < end);
    date.start - before[skipped.unwrap_or(0)..].trim_start().len()
        ..date.end + after[..taken.unwrap_or(after.len())].trim_end().len()
}
