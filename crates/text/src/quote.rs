//! Quotation marks, and which of them are pairs. Courts lose them freely.

use crate::word::Form;
use crate::{Gap, Kind, QuoteMark, Segments};

/// Marks further apart than this many tokens are no pair: of a block, and within a sentence.
const LONGEST_BLOCK: usize = 6000;
const LONGEST_INLINE: usize = 500;

/// Whether the token opens or closes a quotation, if it does either.
pub(crate) fn opens(segments: &Segments, token: usize) -> Option<bool> {
    let touches = |token| segments.gap(token) == Gap::None;
    let before = segments.mark(token.wrapping_sub(1));
    let follows_word = touches(token) && !matches!(before, b'(' | b'[' | b':' | b'-');
    let leads =
        touches(token + 1) && !matches!(segments.mark(token + 1), b'.' | b',' | b';' | b')');
    match segments.get(token)?.quote {
        Form::None => None,
        // Typists turn marks the wrong way round.
        Form::Opening => Some(!(touches(token) && before == b'.' && !touches(token + 1))),
        Form::Closing => {
            Some(!touches(token) && leads && segments.word(token + 1).kind != Kind::Mark)
        }
        Form::Straight if follows_word => {
            Some(leads && segments.word(token + 1).kind != Kind::Mark)
        }
        Form::Straight => Some(
            leads
                || matches!(before, b':' | b'-')
                || segments.gap(token) >= Gap::Line && segments.gap(token + 1) < Gap::Line,
        ),
        Form::Bar => (!touches(token) && leads).then_some(true),
        Form::Single if touches(token) && before == b'.' && !leads => Some(false),
        Form::Single => (!follows_word && leads && is_led_into(segments, token)).then_some(true),
    }
}

fn is_led_into(segments: &Segments, token: usize) -> bool {
    token > 1 && (segments.mark(token - 1) == b':' || segments.mark(token - 2) == b':')
}

/// Pairs the marks among some tokens.
pub(crate) fn pair(segments: &Segments, tokens: &[usize]) -> Vec<QuoteMark> {
    let is_single = |token: usize| segments.word(token).quote == Form::Single;
    let mut marks: Vec<QuoteMark> = Vec::new();
    // Each open mark's index, and the last token at which it may close.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for &token in tokens {
        let Some(opens) = opens(segments, token) else { continue };
        while open.pop_if(|(_, last)| *last < token).is_some() {}
        let mut partner = None;
        // A straight mark with space on both sides closes whatever is open.
        let is_loose = segments.word(token).quote == Form::Straight
            && segments.gap(token) != Gap::None
            && segments.gap(token + 1) != Gap::None
            && !is_led_into(segments, token);
        let opens = if is_loose { open.is_empty() && opens } else { opens };
        if opens {
            let is_led = is_led_into(segments, token);
            let after_stop = token == 0 || matches!(segments.mark(token - 1), b'.' | b';' | b'-');
            let in_block = open.last().is_some_and(|&(index, last)| {
                last - marks[index].token > LONGEST_INLINE && token < marks[index].token + 400
            });
            // A mark before each later paragraph of a block opens nothing new.
            if in_block
                && !is_led
                && segments.mark(token - 1) == b'.'
                && segments.gap(token) >= Gap::Line
            {
                continue;
            }
            let is_block = is_led || after_stop || segments.gap(token) == Gap::Blank;
            let reach = if is_block { LONGEST_BLOCK } else { LONGEST_INLINE };
            open.push((marks.len(), token + reach));
        } else {
            let same =
                |&(index, _): &(usize, usize)| is_single(marks[index].token) == is_single(token);
            match open.iter().rev().take(3).position(same) {
                Some(depth) => {
                    let (index, _) = open[open.len() - 1 - depth];
                    open.truncate(open.len() - 1 - depth);
                    marks[index].partner = Some(token);
                    partner = Some(marks[index].token);
                }
                None if is_single(token) => continue,
                None => {}
            }
        }
        marks.push(QuoteMark { token, opens, partner });
    }
    marks
}
