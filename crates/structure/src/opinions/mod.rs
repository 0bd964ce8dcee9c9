//! Splits a judgment at the bylines of its judges, and at the order with which a bench closes.

mod byline;
mod edges;
mod report;

use peshkar_document::{Opinion, OpinionKind};
use peshkar_text::{Gap, Key, Kind, keys};

use crate::{Body, Run, cues, holds};
use byline::Byline;
use edges::{back_matter, closing_order, follows_heading, title_start};

/// Words with which a judge turns to a colleague's opinion.
const COLLEAGUE: &[Key] = keys!(
    "brother brothers brethren sister colleague colleagues erudite esteemed draft concur agree
     agreement privilege advantage regret"
);
const PARTIES: &[Key] = keys!(
    "appellant appellants respondent respondents petitioner petitioners intervener interveners"
);
/// Words with which an opinion ends.
const CLOSING: &[Key] = keys!(
    "dismissed dismiss allowed allow disposed costs agree concur answer answered accordingly aside
     quashed fail fails directions reference opinion conclusions remanded order"
);
/// A first byline stands within this many words of prose, unless a reporter's notes come before.
const PREFACE: usize = 60;

/// Where an opinion starts, and who is said to have written it.
struct Opening {
    start: usize,
    byline: Option<Byline>,
    /// The judges who sign "I agree" after it.
    joined_by: Vec<Run>,
}

impl Opening {
    fn new(start: usize, byline: Option<Byline>) -> Self {
        Self { start, byline, joined_by: Vec::new() }
    }
}

pub(crate) fn find(body: &Body, quoted: &[Run]) -> Vec<Opinion> {
    if body.pieces.is_empty() {
        return Vec::new();
    }
    let mut openings = vec![Opening::new(body.tokens.start, None)];
    for byline in bylines(body) {
        add(body, quoted, &mut openings, byline);
    }
    let (first, written) = (openings[0].start, openings.len());
    for byline in openings.iter_mut().filter_map(|opening| opening.byline.as_mut()) {
        report::complete(body, first, byline);
    }
    let order = (written > 1).then(|| closing_order(body, quoted, openings[written - 1].start));
    openings.extend(order.flatten().map(|start| Opening::new(start, None)));

    let end = back_matter(body, openings[openings.len() - 1].start).unwrap_or(body.tokens.end);
    let ends = openings.iter().skip(1).map(|next| next.start).chain([end]);
    let name = |run: &Run| {
        body.text[body.segments.span(run)].split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let opinion = |(index, (opening, end)): (usize, (&Opening, usize))| Opinion {
        span: body.segments.span(&(opening.start..end)),
        kind: if written == 1 || index == written {
            Some(OpinionKind::Majority)
        } else {
            opening.byline.as_ref().and_then(|byline| byline.kind)
        },
        author: opening.byline.as_ref().map(|byline| name(&byline.author)),
        joined_by: opening
            .byline
            .iter()
            .flat_map(|byline| &byline.joined_by)
            .chain(&opening.joined_by)
            .map(name)
            .collect(),
        summary: Vec::new(),
    };
    openings.iter().zip(ends).enumerate().map(opinion).collect()
}

/// Whatever reads as a byline at the start of a sentence or a line, in order.
fn bylines(body: &Body) -> Vec<Byline> {
    let mut found: Vec<Byline> = Vec::new();
    for (index, piece) in body.pieces.iter().enumerate() {
        // A sentence may end inside a name.
        let next = body.pieces.get(index + 1).filter(|_| piece.tokens.len() < 8);
        if (piece.cues | next.map_or(0, |next| next.cues)) & cues::JUDGE == 0 {
            continue;
        }
        for at in piece.tokens.clone() {
            let before = at.wrapping_sub(1);
            let may_start = at == piece.tokens.start
                || body.is(before, keys!("delivered"))
                || found.last().is_some_and(|last| last.tokens.end == at)
                || body.kind(at) == Kind::Upper && body.kind(before) == Kind::Number
                || body.segments.gap(at) >= Gap::Line
                    && body.kind(before) != Kind::Lower
                    && !body.is(before, keys!(", & ("))
                || body.is(before, keys!("by")) && body.is(at.wrapping_sub(2), keys!("delivered"))
                || body.kind(at) != Kind::Lower
                    && body.is(before, keys!("judgment judgement order t r :"))
                    && (follows_heading(body, at)
                        || body.kind(at) == Kind::Upper && body.is(before, keys!(":")));
            if may_start && found.last().is_none_or(|last| last.tokens.end <= at) {
                // The number of a paragraph or of a page may stand before it.
                let number = usize::from(body.kind(at) == Kind::Number);
                let byline = byline::read(
                    body,
                    at + number + usize::from(number == 1 && body.is(at + 1, keys!("."))),
                );
                found.extend(
                    byline.map(|byline| Byline { tokens: at..byline.tokens.end, ..byline }),
                );
            }
        }
    }
    found
}

/// Starts an opinion at a byline, unless that is a signature, a citation or a reporter's note.
fn add(body: &Body, quoted: &[Run], openings: &mut Vec<Opening>, byline: Byline) {
    let Run { start, end } = byline.tokens;
    let last = &openings[openings.len() - 1];
    let before = past_furniture(body, start);
    let is_headed = follows_heading(body, before);
    let is_announced = report::ends_near(body, before);
    let opening = end..end + 120;
    let agrees = body.is(end, keys!("i we")) && body.any(end..end + 6, keys!("agree concur"));
    let has_prose =
        agrees || body.prose_in(end..end + 30) >= 10 || body.prose_in(opening.clone()) >= 50;
    let is_cited = body.is(before.wrapping_sub(1), keys!(": -")) && !is_headed && !is_announced
        || body.segments.mark(end) == b'"' && holds(quoted, end);
    // Counsel have initials too: "R. Pal, J. M. Sen and A. Rao, for the respondents".
    let is_counsel = (end..end + 20)
        .take_while(|&at| body.kind(at) != Kind::Lower || body.is(at, keys!("and for with")))
        .any(|at| {
            body.is(at, keys!("for"))
                && body.kind(at) == Kind::Lower
                && body.any(at + 1..at + 3, PARTIES)
        });
    if is_cited || is_counsel || holds(&body.segments.furniture, start) && !is_headed {
        return;
    }

    let follows_note = |earlier: &Byline| {
        earlier.is_per
            || start - earlier.tokens.end < 100
                && body.prose_in(earlier.tokens.end..start) < 25
                && is_announced
    };
    let is_first = openings.len() == 1
        && (last.byline.is_none() && is_preface(body, last.start..start, is_headed)
            || (is_announced || is_headed && is_headnote(body, start))
                && has_prose
                && last.byline.as_ref().is_none_or(follows_note));
    if is_first && start + 12 < body.tokens.end {
        openings[0] = Opening::new(start, Some(byline));
        return;
    }
    // A judge who only signs "I agree" joins the opinion.
    if agrees
        && body.prose_in(end..end + 14) <= 1
        && let Some(earlier) = openings.last_mut()
    {
        earlier.joined_by.push(byline.author);
        return;
    }
    let last = &openings[openings.len() - 1];
    let is_same = last
        .byline
        .as_ref()
        .is_some_and(|earlier| same_name(body, &earlier.author, &byline.author));
    let turns_to_colleague =
        body.any(opening.clone(), COLLEAGUE) && body.any(opening, keys!("i my we our"));
    let is_declared = byline.kind.is_some() || !byline.joined_by.is_empty();
    let follows_initial = body.is(before.wrapping_sub(1), keys!("."))
        && body
            .segments
            .get(before.wrapping_sub(2))
            .is_some_and(|word| word.kind == Kind::Upper && word.span.len() == 1);
    let follows_end = !follows_initial
        && body.any(before.saturating_sub(60).max(last.start)..before, CLOSING)
        && body.prose_in(end..end + 400) >= 150;
    // A quotation that has lost its closing mark may seem to run on into the next opinion.
    let follows_order = body.segments.gap(start) >= Gap::Line
        && body.any(before.saturating_sub(12)..before, keys!("dismissed allowed costs"));
    let is_sure =
        is_headed && body.tokens.end - end > 60 || has_prose && (turns_to_colleague || is_declared);
    let is_likely = has_prose
        && follows_end
        && !is_signature(body, &byline)
        && (follows_order || !holds(quoted, start));
    let is_in_quotation = holds(quoted, before.saturating_sub(1))
        && holds(quoted, end + 5)
        && !is_headed
        && !follows_order
        && !(turns_to_colleague && body.kind(byline.author.end - 1) == Kind::Upper);
    let is_in_notes = byline.is_per && is_headnote(body, start) && last.byline.is_none();
    if (is_sure || is_likely) && !is_same && !is_in_quotation && !is_in_notes && start > last.start
    {
        let start = if is_headed { title_start(body, last.start, start) } else { start };
        openings.push(Opening::new(start, Some(byline)));
    }
}

/// Whether what stands before a byline is only the rest of a cause title.
fn is_preface(body: &Body, tokens: Run, is_headed: bool) -> bool {
    let sample = tokens.start..tokens.end.min(tokens.start + 4000);
    let prose = body.prose_in(sample.clone());
    prose < PREFACE || is_headed && prose * 4 < sample.len()
}

/// The end of the last words before a token that are no furniture.
fn past_furniture(body: &Body, token: usize) -> usize {
    let furniture = &body.segments.furniture;
    furniture
        .binary_search_by_key(&token, |run| run.end)
        .map_or(token, |index| furniture[index].start)
}

/// Whether the text before a token opens as a law report's notes do.
fn is_headnote(body: &Body, token: usize) -> bool {
    let start = body.tokens.start;
    (start.saturating_sub(3)..token.min(start + 1500)).any(|at| {
        body.kind(at) != Kind::Lower
            && (body.is(at, keys!("headnote headnotes"))
                || body.is(at, keys!("held")) && body.is(at + 1, keys!(":")))
    })
}

/// A judge signs beside the place, the date or the other judges.
fn is_signature(body: &Body, byline: &Byline) -> bool {
    let Run { start, end } = byline.tokens;
    body.any(start.saturating_sub(4)..start, keys!(".. __ sd"))
        || body.prose_in(end..end + 14) < 3 && body.prose_in(end..end + 40) < 15
}

fn same_name(body: &Body, one: &Run, other: &Run) -> bool {
    body.key(one.end - 1) == body.key(other.end - 1)
        && (one.len() == 1 || other.len() == 1 || body.key(one.start) == body.key(other.start))
}
