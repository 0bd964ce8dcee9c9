//! What a case that has no citation is looked up by: its number, its court and its date.

use peshkar_dates::Date;

use crate::courts::{COURTS, Court};
use crate::table::wording;
use crate::words::{At, Run, Words};

/// How many tokens may stand between a case's name and its date or court.
const REACH: At = 28;

#[derive(Debug, Default)]
pub struct Particulars {
    pub case_number: Option<String>,
    pub court: Option<String>,
    pub date: Option<String>,
}

impl Particulars {
    /// Adds what the words around one mention say. `own_court` is what "this Court" means.
    pub fn read(&mut self, words: &Words, name: &Run, own_court: Option<&str>) {
        let after = number_after(words, name.end);
        let before = after.is_none().then(|| number_before(words, name.start)).flatten();
        let start = before.as_ref().map_or(name.start, |number| number.start);
        let end = after.as_ref().map_or(name.end, |number| number.end);
        if let Some(number) = after.or(before) {
            self.case_number.get_or_insert_with(|| words.written(&number));
        }
        let (mut date, mut court) = (None, None);
        for run in [trailing(words, end), leading(words, start)] {
            date = date.or_else(|| run.clone().find_map(|at| date_of_decision(words, at)));
            court = court.or_else(|| run.clone().find_map(|at| court_at(words, at, own_court)));
        }
        self.date = self.date.take().or(date);
        self.court = self.court.take().or(court.map(String::from));
    }
}

/// The words that only say when and where a case was decided.
fn describes(words: &Words, at: At) -> bool {
    words.is(at, wording!("particulars"))
        || words.is(at, keys!(", . ( ) [ ] - / : ' \" &"))
        || words.is_digits(at)
        || COURTS.iter().any(|court| court.is_high() && words.is(at, &court.words))
}

fn trailing(words: &Words, end: At) -> Run {
    let limit = words.sentence(end - 1).end.min(end + REACH);
    let stop = (end..limit).find(|&at| !describes(words, at)).unwrap_or(limit);
    // In "A v. B, the High Court held" and "A v. B and the Supreme Court in C v. D", it may be another's.
    let is_about_it = |&at: &At| {
        words.is(at, keys!("decided dated dt passed rendered delivered pronounced by on of ("))
    };
    (end..stop).find(is_about_it).unwrap_or(stop)..stop
}

fn leading(words: &Words, start: At) -> Run {
    let floor = words.sentence(start).start.max(start - REACH);
    let from = (floor..start).rfind(|&at| !describes(words, at)).map_or(floor, |at| at + 1);
    if words.is(words.word_before(start), keys!("in of titled as")) {
        from..start
    } else {
        start..start
    }
}

/// The date after "decided on" or "dated".
fn date_of_decision(words: &Words, at: At) -> Option<String> {
    let is_led = words.is(words.word_before(at), keys!("on dated dt decision"));
    let start = is_led.then(|| words.span(&(at..at + 1)).start)?;
    Date::read(&words.document.text[start..]).map(|(date, _)| date.to_string())
}

/// The court whose name has its word "Court" at `at`.
fn court_at<'a>(words: &Words, at: At, own_court: Option<&'a str>) -> Option<&'a str> {
    words.is(at, keys!("court")).then_some(())?;
    if words.is(at - 1, keys!("this")) {
        return own_court;
    }
    if words.is(at - 1, keys!("supreme apex")) {
        let is_foreign = words.is(at + 1, keys!("of")) && !words.is(at + 2, keys!("india"));
        return (!is_foreign).then_some("Supreme Court of India");
    }
    words.is(at - 1, keys!("high")).then_some(())?;
    let after = words.past_all(at + 1, keys!("of at judicature"));
    let places = [at - 2, at - 3, if after > at + 1 { after } else { at }];
    let names =
        |court: &&Court| court.is_high() && places.iter().any(|&at| words.is(at, &court.words));
    COURTS.iter().find(names).map(|court| court.name)
}

/// The end of a case's number that starts here: "Civil Appeal No. 442 of 2022", "CS (OS) 1177/2003".
pub fn number_end(words: &Words, start: At) -> Option<At> {
    let is_kind = |at| words.is_capital(at) || words.is(at, keys!(". ( ) - no nos"));
    let digits = (start..start + 16).find(|&at| !is_kind(at))?;
    let of = (digits..digits + 8)
        .find(|&at| !words.is_digits(at) && !words.is(at, keys!("- , & and")))?;
    let is_number = words.is_capital(start)
        && words.is_digits(digits)
        && words.is(of, keys!("of /"))
        && words.year(of + 1).is_some()
        && !words.any(
            start..digits,
            keys!("in act section rule article fir crime notification ordinance"),
        );
    is_number.then_some(of + 2)
}

fn number_after(words: &Words, end: At) -> Option<Run> {
    let start = words
        .past_all(end, keys!(", . ( [ : ; - ' \" in being bearing passed rendered reported vide"));
    Some(start..number_end(words, start)?).filter(|_| words.sentence(end - 1).end > start)
}

/// "CWP No. 8456 of 2020 titled A v. B".
fn number_before(words: &Words, name: At) -> Option<Run> {
    let end = (name - 6..name).rfind(|&at| !words.is(at, keys!("titled as ( [ , : ' \"")))? + 1;
    let is_tied = words.year(end - 1).is_some() && words.any(end..name, keys!("titled ( ["));
    let starts =
        |&at: &At| words.is(at - 1, keys!("in of being")) && number_end(words, at) == Some(end);
    is_tied.then(|| (end - 24..end).find(starts))?.map(|start| start..end)
}
