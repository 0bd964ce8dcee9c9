//! The parties to the lead case, from the labelled lines of the cause title.

use peshkar_document::Side;
use peshkar_text::{Key, section};

use super::Answer;
use super::head::Head;
use super::lines::{Class, Labelled, Naming, Region};
use super::named::Named;
use super::table::TABLE;
use crate::names::{Likeness, Party};
use crate::words::{At, Words};

const TAX_OFFICERS: &[Key] = keys!(section(TABLE, "tax officers"));
/// Where the sides stand in columns, the "versus" may come this many phrases after both names.
const BESIDE: usize = 24;

#[derive(Default, Clone)]
pub struct Parties {
    pub petitioners: Vec<Answer>,
    pub respondents: Vec<Answer>,
    /// Whether a "versus" or the like parts the sides.
    is_parted: bool,
    /// Whether the first side is called "Applicant".
    is_application: bool,
}

impl Parties {
    /// The side that "the Revenue" or "the assessee" is, in a tax case.
    pub fn tax_side(&self, words: &Words, at: At) -> Option<Side> {
        let is_revenue = words.is(at, keys!("revenue department"));
        if !is_revenue && !words.is(at, keys!("assessee assessees")) {
            return None;
        }
        let has_officer = |side: &[Answer]| {
            side.first().is_some_and(|party| words.any(party.run.clone(), TAX_OFFICERS))
        };
        let appeals = has_officer(&self.petitioners);
        let side = if appeals == is_revenue { Side::Petitioner } else { Side::Respondent };
        (appeals != has_officer(&self.respondents)).then_some(side)
    }

    fn is_whole(&self) -> bool {
        !self.petitioners.is_empty() && !self.respondents.is_empty()
    }

    fn has_same_petitioner(&self, other: &Self) -> bool {
        self.petitioners.first().is_some_and(|first| is_among(first, &other.petitioners))
    }

    /// Whether this is a page head or a short title, and `full` the same case set out at length.
    fn is_short_for(&self, full: &Self, words: &Words) -> bool {
        let ([petitioner], [respondent]) = (&self.petitioners[..], &self.respondents[..]) else {
            return false;
        };
        !(petitioner.run.end..=respondent.run.start).any(|at| words.opens_line(at))
            && self.has_same_petitioner(full)
            && is_among(respondent, &full.respondents)
    }
}

fn is_among(name: &Answer, parties: &[Answer]) -> bool {
    let name = Party::new(&name.value);
    parties.iter().any(|party| name.likeness(&Party::new(&party.value)) != Likeness::Different)
}

pub fn find(words: &Words, head: &Head, title: &[Labelled], names: &[Named]) -> Parties {
    // A website's caption, and whatever it puts above that, is cut short and often wrong.
    let own_start = head.captions.last().map_or(0, |caption| caption.end);
    let own = cases(words, title, names.iter().filter(|name| name.answer.run.start >= own_start));
    let is_any_parted = own.iter().any(|case| case.is_parted);
    let mut whole = own.iter().filter(|case| case.is_whole() && case.is_parted == is_any_parted);
    let lead = match (whole.next(), whole.next()) {
        (Some(short), Some(full)) if short.is_short_for(full, words) => Some(full),
        (first, _) => first.or(own.first()),
    };
    // An order on "I.A. 4 in C.P. 2" also sets out the main case, but decides the application.
    let is_within = title.windows(2).any(|pair| {
        pair[0].label.region() == Region::Number
            && words.is(pair[1].phrase.run.start, keys!("in"))
            && pair[1].label.region() == Region::Below
    });
    let mut lead = lead.cloned().unwrap_or_default();
    if let Some(application) = own.iter().find(|case| case.is_application).filter(|_| is_within) {
        lead.petitioners = application.petitioners.clone();
        if !application.respondents.is_empty() {
            lead.respondents = application.respondents.clone();
        }
    }
    if !lead.is_whole() || !lead.is_parted {
        let captioned = names.iter().filter(|name| head.in_caption(name.answer.run.start));
        let caption = cases(words, title, captioned).pop().unwrap_or_default();
        // A name with no "versus" after it may be an advocate's, where a reprint has no title.
        if caption.is_whole() && !lead.is_parted && !caption.has_same_petitioner(&lead) {
            lead = caption.clone();
        }
        if lead.petitioners.is_empty() {
            lead.petitioners = caption.petitioners;
        }
        if lead.respondents.is_empty() {
            lead.respondents = caption.respondents;
        }
    }
    // The title has respondents, but none was found: they are somewhere among these names.
    if lead.respondents.is_empty() && words.any(head.run.clone(), keys!("respondent respondents")) {
        lead.petitioners.truncate(1);
    }
    if let ([subject], []) = (&mut lead.petitioners[..], &lead.respondents[..]) {
        let re = words.word_before(subject.run.start);
        if words.reads(re - 1, keys!("in re")) {
            subject.value =
                format!("{} {}", words.written(&(re - 1..subject.run.start)), subject.value);
            subject.run.start = re - 1;
        }
    }
    lead
}

/// The connected cases of a title, or its cover sheet and the title itself, in order.
fn cases<'a>(
    words: &Words,
    title: &[Labelled],
    names: impl Iterator<Item = &'a Named>,
) -> Vec<Parties> {
    let mut cases: Vec<Parties> = Vec::new();
    let mut last_line = 0;
    let is_versus = |line: &Labelled| line.label.region() == Region::Versus;
    for name in names {
        let Region::Party(side) = name.region else { continue };
        let between = &title[last_line..name.line];
        let starts_anew = between.iter().any(|line| {
            line.label.region() == Region::Court
                || line.label.region() != name.region
                    && words.any(line.phrase.run.clone(), keys!("matter"))
        });
        let is_over = |case: &Parties| !case.respondents.is_empty() || starts_anew;
        if cases.last().is_none_or(|case| side == Side::Petitioner && is_over(case)) {
            cases.push(Parties::default());
        }
        let Some(case) = cases.last_mut() else { continue };
        case.is_parted |= side == Side::Respondent
            && !case.petitioners.is_empty()
            && title[last_line..title.len().min(name.line + BESIDE)].iter().any(is_versus);
        last_line = name.line;
        let mut block =
            title[name.line + 1..].iter().take_while(|line| line.label.naming() != Naming::First);
        case.is_application |= side == Side::Petitioner
            && block.any(|line| {
                line.label.region() == name.region
                    && words.any(line.phrase.run.clone(), keys!("applicant applicants"))
            });
        let mut answer = name.answer.clone();
        // "Sri" may open a firm's name, so a party keeps its title.
        if let Some(before) = name.line.checked_sub(1).map(|line| &title[line].phrase)
            && before.class == Class::Address
            && words.is_capital(before.run.start)
        {
            let (title, space) = (
                words.written(&(before.run.start..answer.run.start)),
                !words.touches(answer.run.start),
            );
            answer.value = format!("{title}{}{}", if space { " " } else { "" }, answer.value);
            answer.run.start = before.run.start;
        }
        match side {
            Side::Petitioner => case.petitioners.push(answer),
            Side::Respondent => case.respondents.push(answer),
        }
    }
    cases
}
