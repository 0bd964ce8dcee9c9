//! What stands around the opinions: headings, a repeated cause title, the bench's closing order,
//! and the registry's or the reporter's last words.

use peshkar_text::{Gap, Key, Kind, key, keys};

use crate::{Body, Run, holds};

const HEADINGS: &[Key] = keys!("judgment judgement order opinion");
/// A bench's closing order has no more tokens than this, unless it is headed as the Court's.
const LONGEST_ORDER: usize = 900;

/// Whether "JUDGMENT" or "O R D E R" ends just before a token.
pub(super) fn follows_heading(body: &Body, token: usize) -> bool {
    let last = token.wrapping_sub(1 + usize::from(body.is(token.wrapping_sub(1), keys!(": ."))));
    let is_word = body.is(last, HEADINGS)
        && (body.kind(last) == Kind::Upper
            || body.kind(last) == Kind::Capitalised && body.segments.gap(last) >= Gap::Line);
    let ends = |letters: &[Key]| {
        letters
            .iter()
            .rev()
            .zip(0..)
            .all(|(&letter, back)| body.key(last.wrapping_sub(back)) == letter)
    };
    is_word || ends(keys!("m e n t")) || ends(keys!("r d e r"))
}

/// A separate opinion often has the cause title again, which is part of it.
pub(super) fn title_start(body: &Body, floor: usize, byline: usize) -> usize {
    let mut prose = 0;
    let title = (floor + 1..byline).rev().take(6000).take_while(|&at| {
        prose = if body.kind(at) == Kind::Lower { prose + 1 } else { 0 };
        prose < 7
    });
    let names_court = |&at: &usize| {
        body.kind(at) == Kind::Upper
            && body.key(at) == key("in")
            && body.any(at + 2..at + 4, keys!("court"))
    };
    let start = title.into_iter().find(names_court).unwrap_or(byline);
    start - usize::from(start > floor + 1 && body.is(start - 1, keys!("reportable")))
}

/// The start of the order that the whole bench signs after its opinions.
pub(super) fn closing_order(body: &Body, quoted: &[Run], last_opening: usize) -> Option<usize> {
    let end = body.tokens.end;
    let from = body.piece_at((last_opening + 10).max(end.saturating_sub(6 * LONGEST_ORDER)));
    let pieces = body.pieces[from..].iter().filter(|piece| !holds(quoted, piece.tokens.start));
    let speaks_of_bench = |tokens: Run| {
        body.any(tokens, keys!("majority divergent divergence difference differed differing split opinions judgments"))
    };
    let start = pieces.flat_map(|piece| piece.tokens.clone().map(move |at| (piece, at))).find(
        |&(piece, at)| {
            let opens = at == piece.tokens.start || body.segments.gap(at) >= Gap::Line;
            let is_capital = matches!(body.kind(at), Kind::Upper | Kind::Capitalised);
            if !opens || !is_capital && body.kind(at) != Kind::Number {
                return false;
            }
            let court = (at + 1..at + 4)
                .find(|&next| !body.is(next, keys!("of the")))
                .filter(|&next| body.is(next, keys!("court bench")));
            let is_courts = body.is(at, keys!("order by per"))
                && court.is_some_and(|court| {
                    body.kind(court + 1) != Kind::Lower
                        && (body.kind(at) == Kind::Upper
                            || body.is(court + 1, keys!(": . -"))
                            || body.segments.gap(court + 1) >= Gap::Line)
                });
            let is_heading = body.kind(at) == Kind::Upper
                && (body.is(at, keys!("order")) && body.kind(at + 1) != Kind::Number
                    || body.is(at, keys!("o")) && follows_heading(body, at + 5));
            let by_majority = at == piece.tokens.start
                && end - at < 250
                && (at..at + 6)
                    .find(|&cue| body.is(cue, keys!("view accordance per by according following")))
                    .is_some_and(|cue| {
                        body.any(cue..piece.tokens.end.min(at + 14), keys!("majority"))
                    })
                && !body.any(piece.tokens.clone(), keys!("i my"));
            is_courts
                || by_majority
                || is_heading && end - at < LONGEST_ORDER && speaks_of_bench(at..end.min(at + 120))
        },
    );
    start.map(|(_, at)| title_start(body, last_opening + 10, at))
}

/// The start of the record of proceedings, or of a reporter's credit, after the last opinion.
pub(super) fn back_matter(body: &Body, last_opening: usize) -> Option<usize> {
    let end = body.tokens.end;
    ((last_opening + 150).max(end.saturating_sub(1500))..end).find(|&at| {
        body.key(at) == key("item")
            && body.kind(at) == Kind::Upper
            && body.any(at + 3..at + 14, keys!("court"))
            || body.key(at) == key("headnotes") && body.is(at + 1, keys!("prepared"))
    })
}
