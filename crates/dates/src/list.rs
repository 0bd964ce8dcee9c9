//! The list of dates with which a petition opens.

use std::cmp::Reverse;

use peshkar_document::labels::Part;
use peshkar_document::{Document, Span, Voice};

use crate::Date;
use crate::cited::CitedNames;
use crate::mention::{self, Mention};
use crate::subject::{Context, Subject};

/// For a judgment with no date of its own: `35` is then 2035, and `36` is 1936.
const LATEST_YEAR: u16 = 2035;

/// How far an event's words may run on each side of its date, in bytes.
const REACH: usize = 500;

/// A sentence of so many bytes tells several things.
const LONG_SENTENCE: usize = 400;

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
    /// Whether it is the day of this judgment.
    pub is_decision: bool,
}

/// The dates of the case itself, each once, earliest first. The dates of cited cases and of the
/// law's history are left out, and so is a month or year without its day.
pub fn list_of_dates(document: &Document) -> Vec<Event> {
    let decided = document.case.date.as_deref().and_then(Date::read);
    let latest = decided.map_or(LATEST_YEAR, |(date, _)| date.year() + 1);
    let cited = CitedNames::of(document);
    let place = |mention: Mention| {
        let sentence = document.sentence_at(mention.span.start)?;
        let subject = Context::new(document, &cited, &mention, sentence).subject();
        Some(Placed { mention, sentence, subject })
    };
    let mut all: Vec<_> =
        mention::find(&document.text, latest).into_iter().filter_map(place).collect();
    all.sort_by_key(|placed| placed.mention.date);
    let begun = all.iter().find(|placed| placed.subject == Subject::ThisCase);
    let begun = begun.map(|placed| placed.mention.date);
    all.chunk_by(|a, b| a.mention.date == b.mention.date)
        .filter(|day| day.iter().map(|placed| placed.weight(begun)).sum::<i64>() >= 0)
        .filter_map(|day| event(document, day.iter().filter(|placed| placed.weight(begun) > 0)))
        .collect()
}

struct Placed {
    mention: Mention,
    sentence: usize,
    subject: Subject,
}

impl Placed {
    /// A date is listed if its mentions weigh no less than nothing. A doubtful one gets the benefit of
    /// the doubt if the case had `begun` by then.
    fn weight(&self, begun: Option<Date>) -> i64 {
        match self.subject {
            Subject::Decision => i32::MAX.into(),
            Subject::ThisCase => 3,
            Subject::Unstated => 2,
            Subject::Doubtful if begun.is_some_and(|begun| begun <= self.mention.date) => 1,
            Subject::Stamp => 0,
            Subject::Doubtful => -1,
            Subject::CitedCase => -2,
            Subject::Law => -5,
        }
    }
}

/// The first mention that tells the event best: the court's own narrative, with "on" before the
/// date, or a line such as "Date of institution:", says more than a prayer that names a paper.
fn event<'a>(document: &Document, own: impl Iterator<Item = &'a Placed> + Clone) -> Option<Event> {
    let best = own.clone().min_by_key(|Placed { mention, sentence, subject }| {
        let part = document.sentences[*sentence].part();
        let before = &document.text[..mention.span.start];
        let is_formal = mention.span.start < document.title_end || part == Some(Part::Formal);
        let is_labelled = is_formal && before.trim_end().ends_with(':');
        Reverse((
            *subject == Subject::Decision,
            !is_formal || is_labelled,
            document.voice(*sentence) == Voice::Court,
            part == Some(Part::Facts) || is_labelled,
            mention::word_before(before).1.eq_ignore_ascii_case("on"),
            document.sentences[*sentence].span.len() < LONG_SENTENCE,
        ))
    })?;
    let mut sentences: Vec<_> = own.map(|placed| placed.sentence).collect();
    sentences.dedup();
    let (Mention { date, span }, sentence) = (best.mention.clone(), best.sentence);
    let (words, is_decision) =
        (words_round(document, sentence, &span), best.subject == Subject::Decision);
    Some(Event { date, span, words, sentence, sentences, is_decision })
}

/// The sentence without its paragraph's number. A table may be one sentence of many pages, and is
/// cut between words.
fn words_round(document: &Document, sentence: usize, date: &Span) -> Span {
    let (text, whole) = (&document.text, &document.sentences[sentence].span);
    let start = (whole.end - document.quotation(sentence).0.len()).min(date.start);
    let end = whole.end.max(date.end);
    if date.start < document.title_end || document.sentences[sentence].part() == Some(Part::Formal)
    {
        return line_round(text, start..end, date);
    }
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

/// A title or a signature is read by its lines. A date alone on one takes the line above.
fn line_round(text: &str, whole: Span, date: &Span) -> Span {
    let before = &text
        [whole.start.max(text.ceil_char_boundary(date.start.saturating_sub(REACH)))..date.start];
    let after = &text[date.end..whole.end.min(text.floor_char_boundary(date.end + REACH))];
    let line_start = before.trim_end().rfind('\n').map_or(0, |at| at + 1);
    let line = after.lines().next().unwrap_or_default();
    date.start - before[line_start..].trim_start().len()..date.end + line.trim_end().len()
}
