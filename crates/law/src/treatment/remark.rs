//! What one sentence says of the cases in and before it.

use peshkar_document::Document;

use super::stand::{Attitude, Speaker, Stand};
use crate::citation::court_at;
use crate::table::wording;
use crate::words::{At, Run, Words};

/// Cases with no more tokens than this between them are one list, and share a stand.
const LIST_GAP: At = 9;

/// One sentence, with its stands and the cases that it names.
pub struct Remark {
    pub run: Run,
    pub stands: Vec<Stand>,
    /// Each mention, with the index of its case.
    pub mentions: Vec<(Run, usize)>,
    /// The High Courts that it names, by their short names in citations.
    pub courts: Vec<(At, &'static str)>,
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
    pub fn read(words: &Words, run: Run, stands: Vec<Stand>, mentions: Vec<(Run, usize)>) -> Self {
        let mut remark = Self {
            run: run.clone(),
            stands,
            mentions,
            courts: Vec::new(),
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
            if words.is_mark(at) || words.is_digits(at) {
                continue;
            }
            if words.is_capital(at) {
                remark.courts.extend(high_court(words, at).map(|court| (at, court)));
            }
            let is_pointed_at = || {
                words.any(at - 2..at, wording!("pointing"))
                    && !words.is(at - 1, keys!("the present"))
            };
            if words.is(at, wording!("ruling")) {
                let is_own = words.is(at - 1, keys!("our my present instant"))
                    || words.reads(at - 1, keys!("in view"))
                    || words.reads(at - 1, keys!("this case"));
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
                || words.reads(at, keys!("the high court")) && !words.is(at + 3, keys!("of at"));
            has_advocate |= words.is(at, wording!("advocate")) || words.is(at, keys!("mr shri sri appellant appellants respondent respondents petitioner petitioners he"));
            has_citing |= words.is(at, wording!("citing"));
        }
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
        let answers = |stand: &Stand| {
            stand.attitude.is_negative() || stand.attitude == Attitude::Distinguishes
        };
        let is_answered = self
            .own_stands()
            .any(|stand| answers(stand) || self.has_bench && stand.attitude != Attitude::Conflicts);
        let is_reported = self.stands.iter().any(|stand| stand.speaker == Speaker::Counsel);
        (is_argument || self.has_counsel_citing || is_reported) && !is_answered
    }

    /// The mentions that a stand is about: the list after "we overrule", or before "is overruled".
    pub fn objects(&self, words: &Words, stand: &Stand) -> &[(Run, usize)] {
        let next = self.mentions.partition_point(|(run, _)| run.start < stand.run.start);
        let is_listed = |index: usize| {
            let between = self.mentions[index - 1].0.end..self.mentions[index].0.start;
            between.end - between.start <= LIST_GAP
                && !between.contains(&stand.run.start)
                && !words.any(
                    between,
                    keys!("which but while whereas that followed following view light"),
                )
        };
        let is_active = words.any(
            stand.run.start - 4..stand.run.start + 1,
            keys!("we i ourselves our respectfully"),
        ) && !words
            .any(stand.run.start - 4..stand.run.start, keys!("opinion view judgment"))
            || words.is(
                stand.run.end - 1,
                keys!("with from by following applying agree overrule approve follow"),
            );
        let list = if next < self.mentions.len()
            && (is_active || next == 0 && !stand.attitude.is_negative())
        {
            next..(next + 1..self.mentions.len())
                .find(|&index| !is_listed(index))
                .unwrap_or(self.mentions.len())
        } else {
            (1..next).rfind(|&index| !is_listed(index)).unwrap_or(0)..next
        };
        let is_ground = || {
            let start = self.mentions[list.start].0.start;
            let lead = (start - 12).max(self.run.start).max(if start > stand.run.end {
                stand.run.end
            } else {
                0
            })..start;
            words.any(lead.clone(), wording!("ground"))
                && !words.any(lead.clone(), keys!("contrary"))
                || lead.clone().any(|at| {
                    words.reads(at, keys!("in view of"))
                        || words.reads(at, keys!("as held"))
                        || words.reads(at, keys!("contrary to"))
                })
        };
        let is_against = stand.attitude.is_negative() || stand.attitude == Attitude::Distinguishes;
        if list.is_empty() || is_against && is_ground() { &[] } else { &self.mentions[list] }
    }
}

/// The High Court that a place names: "the Madras High Court", "the Madras view".
fn high_court(words: &Words, at: At) -> Option<&'static str> {
    let is_seat = words.any(at - 3..at, keys!("court courts")) && words.is(at - 1, keys!("of at"));
    let is_before_court = || {
        (at + 1..at + 4)
            .any(|at| words.is(at, keys!("high view decision decisions case cases bench")))
    };
    let (court, _) = (is_seat || is_before_court()).then(|| court_at(words, at))??;
    Some(court)
        .filter(|_| words.size(at) > 3 && !words.is(at, keys!("supreme tribunal civil criminal")))
}
