//! What quotation marks and paragraph numbers say of each piece.

use peshkar_text::QuoteMark;

use crate::{Body, Run};

/// A mark without a partner tells of no more tokens than this.
const REACH: usize = 2500;
/// Nor of more than this, where no paragraph numbers would end a quotation.
const UNNUMBERED_REACH: usize = 500;

/// A piece's place among the marks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Marked {
    #[default]
    No,
    InPair,
    /// The pair also holds a number of the judgment's own, so it may be two strays.
    InDoubtfulPair,
    AfterOpening,
    BeforeClosing,
}

/// The number with which a piece opens.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Numbered {
    #[default]
    No,
    /// It is on the judgment's run of numbers.
    Own,
    /// It is on a run that covers little of the judgment.
    Doubtful,
    /// It is on that run, but so is the same number nearby: one of the two may be quoted.
    Twice,
    One,
    /// It follows the last number that was not the judgment's.
    Next,
    Other,
}

pub(super) fn numbered(body: &Body) -> Vec<Numbered> {
    let (numbers, own) = (&body.segments.numbers, &body.segments.paragraphs);
    let is_own = |index: usize| {
        own.binary_search_by_key(&numbers[index].span.start, |span| span.start).is_ok()
    };
    let mut run = (0..numbers.len()).filter(|&index| is_own(index));
    let (first, last) = (run.next(), run.next_back());
    let covered =
        first.zip(last).map_or(0, |(first, last)| numbers[last].token - numbers[first].token);
    let is_sound =
        covered * 2 >= body.tokens.len() && first.is_some_and(|first| numbers[first].value <= 3);

    let mut found = vec![Numbered::No; body.pieces.len()];
    let mut last_other = 0;
    for (index, number) in numbers.iter().enumerate() {
        let rivals = || numbers[index + 1..].iter().zip(index + 1..).take(40);
        let has_rival = || rivals().any(|(other, at)| other.value == number.value && !is_own(at));
        let kind = match is_own(index) {
            true if !is_sound => Numbered::Doubtful,
            true if has_rival() => Numbered::Twice,
            true => Numbered::Own,
            false if number.value == 1 => Numbered::One,
            false if number.value == last_other + 1 => Numbered::Next,
            false => Numbered::Other,
        };
        last_other = if is_own(index) { 0 } else { number.value };
        let piece = body.piece_at(number.token);
        if body.pieces.get(piece).is_some_and(|piece| piece.tokens.start == number.token) {
            found[piece] = kind;
        }
    }
    found
}

pub(super) fn marked(body: &Body, numbered: &[Numbered]) -> Vec<Marked> {
    let mut found = vec![Marked::No; body.pieces.len()];
    let is_own = |piece: usize| matches!(numbered[piece], Numbered::Own | Numbered::Twice);
    let reach = if numbered.contains(&Numbered::Own) { REACH } else { UNNUMBERED_REACH };
    let mut done = 0;
    for &QuoteMark { token, opens, partner } in &body.segments.quote_marks {
        let at = body.piece_at(token);
        if at >= found.len() || token < done {
            continue;
        }
        let is_near = |&piece: &usize| body.pieces[piece].tokens.start.abs_diff(token) < reach;
        // Straight marks are easily taken the wrong way round, so that strays pair up.
        let is_straight = body.segments.word(token).span.len() == 1;
        let partner = partner.filter(|other| !is_straight || other.abs_diff(token) < 2 * reach);
        let (pieces, mark): (Run, _) = match (opens, partner) {
            (true, Some(close)) => {
                let pieces = at + usize::from(body.pieces[at].tokens.start < token)
                    ..body.piece_at(close + 1);
                if pieces.clone().any(is_own) {
                    (pieces, Marked::InDoubtfulPair)
                } else {
                    done = close;
                    (pieces, Marked::InPair)
                }
            }
            (true, None) => {
                let open =
                    (at + 1..found.len()).take_while(|piece| is_near(piece) && !is_own(*piece));
                (at..at + 1 + open.count(), Marked::AfterOpening)
            }
            (false, None) => {
                let is_free = |piece: &usize| {
                    is_near(piece) && !is_own(*piece) && found[*piece] != Marked::InPair
                };
                (at - (0..at).rev().take_while(is_free).count()..at + 1, Marked::BeforeClosing)
            }
            (false, Some(_)) => continue,
        };
        pieces.for_each(|piece| found[piece] = mark);
    }
    found
}
