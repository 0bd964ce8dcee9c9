//! Where each side of the lead case stands in the cause title.

use peshkar_document::Side;
use peshkar_text::{Gap, Key};

use super::head::{Head, side_at};
use super::party::{TAX_OFFICERS, is_description, item_at};
use super::{court, person};
use crate::precedent;
use crate::words::{At, Run, Words};

/// The tokens of the first side and of the second.
pub fn find(words: &Words, head: &Head) -> Option<[Run; 2]> {
    let heading = court::heading(words, head).map_or(0, |court| court.run.end);
    let pivots = || {
        (head.captions.last().map_or(0, |last| last.end)..head.run.end)
            .filter_map(|at| pivot(words, at))
    };
    let pivot = pivots()
        .find(|pivot| pivot.start > heading)
        .into_iter()
        .chain(between(words, head))
        .min_by_key(|pivot| pivot.start)
        .or_else(|| pivots().next());
    if pivot.is_none()
        && let Some(columns) = tabled(words, head)
    {
        return Some(columns);
    }
    let labels = labelled(words, head)
        .filter(|[first, _]| pivot.as_ref().is_none_or(|pivot| first.start < pivot.start));
    labels.or_else(|| {
        let pivot = pivot.or_else(|| unmarked(words, head))?;
        let floor = if heading < pivot.start { heading } else { 0 };
        let floor = head
            .captions
            .iter()
            .map(|caption| caption.end)
            .filter(|&end| end < pivot.start)
            .fold(floor, At::max);
        Some([
            first_side_start(words, floor..pivot.start)..pivot.start,
            pivot.end..second_side_end(words, pivot.end, head.run.end),
        ])
    })
}

/// The "versus" between two sides.
fn pivot(words: &Words, at: At) -> Option<Run> {
    if words.reads(at, keys!("v e r s u s")) {
        return Some(at..at + 6);
    }
    let pivot = words.is(at, precedent::VERSUS).then(|| precedent::pivot(words, at)).flatten()?;
    let alone = words.opens_line(pivot.start) && words.opens_line(pivot.end);
    let last = words.word_before(at);
    let after_marker =
        side_at(words, if words.is(last, keys!("s")) { words.word_before(last) } else { last })
            .is_some();
    let is_initial =
        precedent::may_be_initial(words, &pivot) || words.is(last, keys!("mr sri shri justice"));
    let in_code =
        words.mark(pivot.end) == b'/' || words.mark(at + 1) == b'/' && words.is(at + 3, keys!("/"));
    (!in_code && (!is_initial || alone || after_marker && !words.any(last..at, keys!(":"))))
        .then_some(pivot)
}

/// The "AND" of "BETWEEN: ... AND: ...".
fn between(words: &Words, head: &Head) -> Option<Run> {
    let start = head.run.clone().find(|&at| words.is(at, keys!("between")))?;
    let divides = |&at: &At| {
        words.is(at, keys!("and"))
            && words.opens_line(at)
            && (words.opens_line(at + 1) || words.mark(at + 1) == b':')
    };
    (start..head.run.end).find(divides).map(|at| at..words.past_all(at + 1, keys!(": -")))
}

/// The place between two sides that have no "versus", if the tagger has not told them apart: the
/// end of the line with "... Petitioner".
fn unmarked(words: &Words, head: &Head) -> Option<Run> {
    if ["PETITIONER", "RESPONDENT"]
        .iter()
        .all(|label| words.tagged(&head.run, label).next().is_some())
    {
        return None;
    }
    let marks = |at: At, side| side_at(words, at) == Some(side) && words.is(at - 1, keys!(".. ."));
    let first = head.run.clone().find(|&at| marks(at, Side::Petitioner))?;
    let end = words.line(first, 8).end;
    let is_second =
        |at| side_at(words, at) == Some(Side::Respondent) && !words.any(at - 2..at, keys!("for"));
    (end..head.run.end).any(is_second).then_some(end..end)
}

/// The first row of a tax tribunal's table of appeals, under "Appellant Respondent".
fn tabled(words: &Words, head: &Head) -> Option<[Run; 2]> {
    let heading = head.run.clone().find(|&at| words.reads(at, keys!("appellant respondent")))?;
    let end = head.run.end.min(heading + 120);
    let year = (heading..end).find(|&at| words.year(at).is_some())?;
    let first = (year..end).find(|&at| words.is_letters(at))?;
    let is_officer = |at: At| words.is(at, TAX_OFFICERS);
    let is_assessee = |at: At| words.reads(at, keys!("m / s")) || words.is(at, person::ADDRESSED);
    let revenue_appeals = (first..first + 4).any(is_officer);
    let second = (first + 2..end)
        .find(|&at| if revenue_appeals { is_assessee(at) } else { is_officer(at) })?;
    Some([first..second, second..words.line(second, 40).end])
}

/// The blocks after "PETITIONER:" and "RESPONDENT:".
fn labelled(words: &Words, head: &Head) -> Option<[Run; 2]> {
    let label = |at: At, side: Side| {
        let is_label = side_at(words, at) == Some(side)
            && words.is_capital(at)
            && (words.opens_line(at)
                || words.opens_line(at - 1)
                    && words.is(at - 1, keys!("revision review writ contempt"))
                || words.is_upper(at) && words.mark(at + 1) == b':')
            && !words.is(words.word_before(at), keys!("for the"));
        let rest = || {
            (at + 1..at + 24).take_while(|&next| {
                !words.opens_line(next) && !words.is(next, keys!("by counsel advocate through"))
            })
        };
        // "Petitioners/Appellants/Defendants" on a line of its own needs no colon.
        let chain_end = || {
            let is_chain =
                rest().all(|next| words.mark(next) == b'/' || side_at(words, next).is_some());
            rest().last().filter(|&last| is_chain && words.opens_line(last + 1) && last > at + 3)
        };
        let colon = || rest().find(|&next| words.mark(next) == b':');
        let last = is_label.then(|| colon().or_else(chain_end)).flatten()?;
        Some(at..words.past_marks(last + 1))
    };
    let first = head.run.clone().find_map(|at| label(at, Side::Petitioner))?;
    let second = (first.end..head.reach).find_map(|at| label(at, Side::Respondent))?;
    let pivot = (first.end..second.start).find_map(|at| pivot(words, at));
    let limit = if second.end < head.run.end { head.run.end } else { head.reach };
    Some([
        first.end..pivot.map_or(second.start, |pivot| pivot.start),
        second.end..second_side_end(words, second.end, limit),
    ])
}

/// Where the first side starts: after the last number, date or heading before its first name.
fn first_side_start(words: &Words, before: Run) -> At {
    let opening = before.clone().rfind(|&at| {
        words.is(at, keys!("between")) && (words.opens_line(at) || words.mark(at + 1) == b':')
    });
    let floor = opening.map_or(before.start, |at| at + 1);
    // "(In Appeal No. 4 of 2019)" follows a party's name.
    let opens_aside =
        |at: At| words.is_opening(at) && words.is(at + 1, keys!("in")) && !words.opens_line(at);
    let is_aside = |at: At| words.opening_of(at + 1, 12).is_some_and(opens_aside);
    let is_header = |at: At| {
        let is_dated =
            words.is_mark(at - 1) || words.any(at - 2..at, keys!("of")) || words.is_digits(at - 2);
        let is_split_year = words.is_digits(at)
            && words.is_digits(at - 1)
            && words.size(at - 1) < 4
            && words.is(at - 2, keys!("of"));
        words.year(at).is_some() && is_dated && !is_aside(at)
            || is_split_year
            || words.is(at, keys!("jurisdiction reportable coram hon honourable =="))
            || words.reads(at - 1, keys!("in re :")) && words.opens_line(at + 2)
            || words.is(at, keys!("before")) && words.opens_line(at)
            || words.reads(at - 1, keys!("matter of")) && !words.is_lower(at + 1)
    };
    let is_item = |at: At| {
        let first = item_at(words, at).filter(|&(number, next)| {
            number == 1
                && !words.is(next, keys!("whether item"))
                && !words.reads(next, keys!("in the"))
        });
        words.opens_line(at) && first.is_some() && !(at..words.line(at, 24).end).any(is_header)
    };
    let cue = (floor..before.end).find(|&at| {
        is_description(words, at) && !words.is_opening(at - 1) && !words.is(at, keys!("registered"))
            || side_at(words, at).is_some()
                && !words.opens_line(at)
                && !words.any(at - 2..at, keys!("for"))
            || is_item(at)
            || opens_aside(at) && words.is_letters(words.word_before(at))
    });
    let limit = cue.unwrap_or(before.end);
    let mut tagged = words.tagged(&(floor..limit), "PETITIONER").map(|run| run.start);
    let tagged = tagged.find(|&at| {
        !(at..words.line(at, 12).end.min(limit))
            .any(|at| is_header(at) || words.is(at, keys!("bench benches")))
    });
    let anchor = tagged.unwrap_or(limit);
    if is_item(anchor) {
        return anchor;
    }
    let mut start = (floor..anchor).rfind(|&at| is_header(at)).map_or(floor, |at| at + 1);
    // The name is on the anchor's line or above it, but below every line that reads as a note.
    let last_line =
        words.line(if tagged.is_some() { anchor } else { words.word_before(anchor) }, 60).start;
    let is_note = |at: At| {
        words.is_digits(at)
            || words.is(at, NOTES)
            || words.reads(at, keys!("u / s"))
            || words.reads(at, keys!("p . s :"))
    };
    if start < last_line && words.opens_line(last_line) {
        let note = (start - 1..last_line).rfind(|&at| {
            is_note(at) || words.gap(at + 1) == Gap::Blank && words.is_letters(at + 1)
        });
        start = words
            .line(note.filter(|_| tagged.is_some()).unwrap_or(start - 1), 60)
            .end
            .min(last_line);
    }
    loop {
        start = (start..anchor)
            .find(|&at| !words.is_mark(at) || words.is_opening(at))
            .unwrap_or(anchor);
        let line_end = words.line(start, 60).end;
        match words.past_bracket(start, 60) {
            Some(end) if end <= anchor => start = end,
            _ if line_end <= last_line
                && words.opens_line(line_end)
                && (start..line_end).any(is_note) =>
            {
                start = line_end
            }
            _ => return start,
        }
    }
}

/// Words of the lines between a court's name and its parties.
const NOTES: &[Key] = keys!(
"application section article articles constitution bench benches side matter justice judge present
     no case petition appeal order judgment with ps fir station assessment"
);

fn second_side_end(words: &Words, start: At, limit: At) -> At {
    let ends = |&at: &At| {
        let is_heading = words.is(at, keys!("coram judgment judgement order appearance appearances date dated hon honourable counsel"));
        let opens_item = words.is(at, keys!("with for present before connected bench prayer"))
            && (words.opens_line(at) || words.is_upper(at) && words.is(at, keys!("with")));
        let is_spaced = words.reads(at, keys!("j u d")) || words.reads(at, keys!("o r d"));
        let is_numbered = words.opens_line(at)
            && words.is_opening(at)
            && words.any(at..at + 8, keys!("no nos"))
            && words.any(at..at + 4, keys!("appeal petition case"));
        is_numbered
            || is_heading && words.is_capital(at)
            || opens_item
            || is_spaced
            || at > start + 2 && pivot(words, at).is_some()
    };
    (start + 1..limit).find(ends).unwrap_or(limit)
}
