//! What one sentence says of the cases in and before it.

use peshkar_document::Document;

use super::stand::{Attitude, Speaker, Stand, is_telling, opens_clause};
use crate::citation::court_at;
use crate::table::wording;
use crate::words::{At, Run, Words};

/// Cases with no more tokens than this between them are one list, and share a stand.
const LIST_GAP: At = 9;

/// What a stand may be about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// A mention of the case with this index.
    Case(usize),
    /// A word of its name.
    Recalled(usize),
    /// A High Court, by its short name in citations.
    Court(&'static str),
}

/// The noun that a stand goes with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Ruling,
    Judge,
    /// An argument, or the decision under appeal.
    Argument,
    /// It has none, as in "We are unable to agree."
    Unstated,
    Other,
}

/// One sentence, with its stands and the cases that it names.
pub struct Remark {
    pub run: Run,
    pub stands: Vec<Stand>,
    /// The cases and courts that it names, in order.
    pub targets: Vec<(Run, Target)>,
    pub has_bench: bool,
    /// "That decision" or "the said case".
    pub points_back: bool,
    /// "These decisions".
    pub points_to_many: bool,
    pub has_ruling: bool,
    pub has_argument: bool,
    pub has_court_below: bool,
    /// Whether it says that counsel cited something.
    pub has_counsel_citing: bool,
}

impl Remark {
    pub fn read(words: &Words, run: Run, stands: Vec<Stand>, targets: Vec<(Run, Target)>) -> Self {
        let mut remark = Self {
            run: run.clone(),
            stands,
            targets,
            has_bench: false,
            points_back: false,
            points_to_many: false,
            has_ruling: false,
            has_argument: false,
            has_court_below: false,
            has_counsel_citing: false,
        };
        let (mut has_advocate, mut has_citing) = (false, false);
        for at in run {
            if words.is_capital(at) {
                let is_free = |_: &_| remark.targets.iter().all(|(run, _)| !run.contains(&at));
                let court = high_court(words, at).filter(is_free);
                remark.targets.extend(court.map(|court| (at..at + 1, Target::Court(court))));
            }
            if !is_telling(words, at) {
                continue;
            }
            let is_pointed_at = || {
                words.any(at - 2..at, wording!("pointing"))
                    && !words.is(at - 1, keys!("the present"))
            };
            if words.is(at, wording!("ruling")) {
                let is_own = is_present(words, at);
                remark.has_ruling |= !is_own && !words.is(at, keys!("case law"));
                remark.points_back |= !is_own && is_pointed_at();
            } else if words.is(at, wording!("rulings")) {
                remark.has_ruling = true;
                remark.points_to_many |=
                    is_pointed_at() || words.is(at + 1, keys!("relied cited referred"));
            }
            remark.has_bench |= words.is(at, wording!("bench")) && words.mark(at + 1) != b'.';
            remark.has_argument |= words.is(at, wording!("arguing"));
            remark.has_court_below |= words.is(at, wording!("below"))
                || words.reads(at - 1, keys!("the high court"))
                    && !words.is(at + 2, keys!("of at"));
            has_advocate |= words.is(at, wording!("advocate")) || words.is(at, wording!("party"));
            has_citing |= words.is(at, wording!("citing"));
        }
        remark.targets.sort_by_key(|(run, _)| run.start);
        remark.has_counsel_citing =
            has_citing && (has_advocate || !remark.has_bench && remark.has_argument);
        remark
    }

    pub fn own_stands(&self) -> impl Iterator<Item = &Stand> {
        self.stands.iter().filter(|stand| stand.speaker == Speaker::Court)
    }

    /// Whether it only reports an argument.
    pub fn is_counsels(&self, document: &Document, sentence: usize) -> bool {
        let role = document.sentences[sentence].role.as_str();
        let is_argument = role.starts_with("ARG_") || role == "Argument";
        let answers = |stand: &Stand| stand.attitude.is_against();
        let is_answered = self
            .own_stands()
            .any(|stand| answers(stand) || self.has_bench && stand.attitude != Attitude::Conflicts);
        let is_reported = self.stands.iter().any(|stand| stand.speaker == Speaker::Counsel);
        (is_argument || self.has_counsel_citing || is_reported) && !is_answered
    }

    pub fn cases(&self) -> impl Iterator<Item = (&Run, usize)> {
        self.targets.iter().filter_map(|(run, target)| {
            if let Target::Case(case) = target { Some((run, *case)) } else { None }
        })
    }

    pub fn courts(&self) -> impl DoubleEndedIterator<Item = (At, &'static str)> {
        self.targets.iter().filter_map(|(run, target)| {
            if let Target::Court(court) = target { Some((run.start, *court)) } else { None }
        })
    }

    /// The targets that a stand is about: the list after "we overrule", or before "is overruled".
    pub fn objects(&self, words: &Words, stand: &Stand) -> &[(Run, Target)] {
        let targets = &self.targets;
        let next = targets.partition_point(|(run, _)| run.start < stand.run.start);
        // "We approve A and overrule B": one stand does not reach past another.
        let is_divided = |between: &Run| {
            self.own_stands().any(|other| {
                between.contains(&other.run.start)
                    && other.attitude != Attitude::Conflicts
                    && other.attitude.is_against() != stand.attitude.is_against()
            })
        };
        let is_listed = |index: usize| {
            let between = targets[index - 1].0.end..targets[index].0.start;
            between.end - between.start <= LIST_GAP
                && !between.contains(&stand.run.start)
                && !is_divided(&between)
                && !words.any(between.clone(), keys!("which but while whereas followed view"))
                && !words.any(between, wording!("ground"))
        };
        let is_ground = |index: usize| {
            let start = targets[index].0.start;
            let floor = if start > stand.run.end { stand.run.end } else { self.run.start };
            let floor = index.checked_sub(1).map_or(floor, |last| floor.max(targets[last].0.end));
            let leads_in = |at: At| match () {
                _ if words.is(at, keys!("contrary")) => words.is(at + 1, keys!("to")),
                _ => {
                    words.is(at, wording!("ground"))
                        || words.reads(at, keys!("in view of"))
                        || words.reads(at, keys!("as held"))
                }
            };
            stand.attitude.is_against() && ((start - 14).max(floor)..start).any(leads_in)
        };
        let is_forward = stand.is_active(words)
            || next == 0 && !stand.attitude.is_negative()
            || words.is(stand.run.end, keys!("in")) && next == 0;
        if is_forward && next < targets.len() {
            let between = stand.run.end..targets[next].0.start;
            // "We do not share his view that A was misread" is no stand on A.
            let is_in_clause = between.clone().any(|at| opens_clause(words, at));
            let is_reached = !is_ground(next) && !is_divided(&between) && !is_in_clause;
            let end =
                (next + 1..targets.len()).find(|&index| !is_listed(index)).unwrap_or(targets.len());
            if is_reached || next == 0 {
                return if is_reached { &targets[next..end] } else { &[] };
            }
        }
        // In "A is contrary to B and must be overruled", the list is the one before the last.
        let mut end = next;
        while end > 0 && !is_divided(&(targets[end - 1].0.end..stand.run.start)) {
            let start = (1..end).rfind(|&index| !is_listed(index)).unwrap_or(0);
            if !is_ground(start) {
                return &targets[start..end];
            }
            end = start;
        }
        &[]
    }

    /// The nearest noun after "we accept", or before "is correct".
    pub fn topic(&self, words: &Words, stand: &Stand) -> Topic {
        let of_word = |at: At| match () {
            _ if !is_telling(words, at) => None,
            _ if words.is(at, wording!("arguing"))
                || words.is(at, keys!("objection point ground")) =>
            {
                Some(Topic::Argument)
            }
            _ if is_present(words, at) => None,
            _ if words.is(at, keys!("judgment order decision view finding conclusion"))
                && is_under_appeal(words, at) =>
            {
                Some(Topic::Argument)
            }
            _ if words.is(at, wording!("ruling")) || words.is(at, wording!("rulings")) => {
                Some(Topic::Ruling)
            }
            _ if words.is(at, keys!("judge judges lordships bench")) => Some(Topic::Judge),
            _ => None,
        };
        let Run { start, end } = stand.run;
        let mut after = end..self.run.end.min(end + 7);
        let mut before = (self.run.start.max(start - 24)..start).rev();
        let found = if stand.is_active(words) {
            after.find_map(of_word)
        } else {
            before.find_map(of_word).or_else(|| after.find_map(of_word))
        };
        found.unwrap_or(if self.run.end - self.run.start < 14 {
            Topic::Unstated
        } else {
            Topic::Other
        })
    }
}

/// "Our view", "the present case". A sentence that opens with "This case" means the one just cited.
fn is_present(words: &Words, noun: At) -> bool {
    words.is(noun - 1, keys!("our my present instant"))
        || words.reads(noun - 1, keys!("in view"))
        || words.reads(noun - 1, keys!("this case")) && words.is_lower(noun - 1)
}

/// "The impugned judgment", "the order of the Tribunal".
fn is_under_appeal(words: &Words, noun: At) -> bool {
    let whose = words.past_all(noun + 1, keys!("of the taken passed by learned and order under"));
    words.is(noun - 1, keys!("impugned"))
        || words.is(whose, wording!("below"))
        || words.reads(whose, keys!("high court")) && !words.is(whose + 2, keys!("of at in"))
}

/// The High Court that a place names: "the Madras High Court", "the Madras view".
fn high_court(words: &Words, at: At) -> Option<&'static str> {
    let is_seat = words.any(at - 3..at, keys!("court courts")) && words.is(at - 1, keys!("of at"));
    let is_before_court = || {
        let next = (at + 1..at + 10).find(|&at| {
            words.is(at, keys!("high"))
                || !words.is_capital(at) && !words.is(at, keys!(", and & the"))
        });
        next.is_some_and(|at| words.is(at, keys!("high view decision decisions case cases")))
    };
    let (court, _) = (is_seat || is_before_court()).then(|| court_at(words, at))??;
    Some(court)
        .filter(|_| words.size(at) > 3 && !words.is(at, keys!("supreme tribunal civil criminal")))
}
