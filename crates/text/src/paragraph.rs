//! Tells a judgment's own paragraph numbers from those of its quotations and lists:
//! they are the best run that counts upwards.

use std::ops::Range;

use crate::lexicon::Class;
use crate::marker::marker_end;
use crate::{Gap, Kind, Number, Segments, keys};

/// What a run loses by skipping one number, by starting above 2 or far into the text, and by
/// starting again where no opinion is known to. Each number gains about 1.
const SKIP_COST: f32 = 0.6;
const LATE_START_COST: f32 = 1.5;
const DEEP_START_COST: f32 = 4.0;
const RESTART_COST: f32 = 8.0;
/// What it loses by a change such as from "4." to "(5)", and by joining a list part of the way down.
const STYLE_COST: f32 = 0.45;
const JOINING_COST: f32 = 0.35;
/// What it loses for each paragraph that it passes over before it starts.
const PASSING_COST: f32 = 0.45;
const MOST_SKIPPED: usize = 4;
/// What a number gains inside a quotation or a sentence: enough to fill a gap, and no more.
const DOUBTFUL: f32 = 0.15;

#[derive(Clone, Copy)]
struct Run {
    score: f32,
    last: usize,
}

/// The markers among some small numbers. One within a sentence counts for little.
pub(crate) fn candidates(segments: &Segments, text: &str, small_numbers: &[usize]) -> Vec<Number> {
    let mut starts = segments.sentences.iter().map(|sentence| sentence.start).peekable();
    let mut furniture = segments.furniture.iter().peekable();
    let mut numbers: Vec<Number> = Vec::new();
    for &first in small_numbers {
        let before = segments.mark(first.wrapping_sub(1));
        let token = first - usize::from(matches!(before, b'(' | b'['));
        while starts.next_if(|&start| start < token).is_some() {}
        while furniture.next_if(|run| run.end <= token).is_some() {}
        let opens_sentence = starts.peek() == Some(&token);
        if (opens_sentence || may_open_paragraph(segments, token, first))
            && furniture.peek().is_none_or(|run| token < run.start)
        {
            numbers.extend(number(segments, text, token, first, opens_sentence));
        }
    }
    // The items of a list stand close together.
    for index in 1..numbers.len() {
        if numbers[index].token - numbers[index - 1].token < 16 {
            numbers[index - 1].gain *= 0.85;
        }
    }
    numbers
}

/// Whether a number that the sentences ran over looks like a paragraph's.
fn may_open_paragraph(segments: &Segments, token: usize, first: usize) -> bool {
    let (gap, Some(before)) = (segments.gap(token), segments.get(token.wrapping_sub(1))) else {
        return false;
    };
    let is_counted = |at: usize| {
        let is_label = |word: &crate::Word| matches!(word.class, Class::Numbering | Class::Leading);
        segments.get(at).is_some_and(is_label) || segments.is(at, keys!("article paragraph clause"))
    };
    match gap {
        Gap::None => false,
        Gap::Blank => true,
        Gap::Line => !is_counted(token - 1),
        _ if before.kind == Kind::Lower && before.class != Class::Plain => false,
        _ => {
            token == first
                && segments.mark(first + 1) == b'.'
                && !is_counted(token - 1)
                && !matches!(before.mark, b',' | b'&' | b'-' | b'/')
                && !(before.mark == b'.'
                    && segments.is(token.wrapping_sub(2), keys!("no nos s p rs")))
        }
    }
}

fn number(
    segments: &Segments,
    text: &str,
    token: usize,
    first: usize,
    opens_sentence: bool,
) -> Option<Number> {
    let is_capital = |at| segments.get(at).is_some_and(|word| word.is_capitalised());
    let marked = marker_end(segments, token);
    // A typist may leave the stop out, or put another mark for it.
    let unmarked = || {
        let end = first + 1 + usize::from(segments.is(first + 1, keys!(", : - ..")));
        (opens_sentence && token == first && is_capital(end)).then_some(end)
    };
    let end = marked.or_else(unmarked)?;
    let last = (first..end).rfind(|&at| segments.word(at).kind == Kind::Number)?;
    let words_follow = is_capital(end) || matches!(segments.mark(end), b'"' | b'\'' | b'(');
    if !opens_sentence && !words_follow {
        return None;
    }
    let style = if last > first { b'.' } else { segments.mark(end - 1) };
    let mut gain = if style == b'.' { 1.0 } else { 0.8 };
    for (holds, factor) in [
        (segments.mark(token) == b'(', 0.6),
        (matches!(segments.mark(token.wrapping_sub(1)), b':' | b'-' | b';'), 0.7),
        (segments.gap(token) < Gap::Line, 0.9),
        (last > first, 0.7),
        (marked.is_none(), DOUBTFUL),
        (!opens_sentence, if segments.gap(token) == Gap::Blank { 0.6 } else { DOUBTFUL }),
    ] {
        gain *= if holds { factor } else { 1.0 };
    }
    Some(Number {
        token,
        span: segments.span(&(first..last + 1)),
        value: text[segments.tokens[first].span()].parse().ok().filter(|&value| value > 0)?,
        is_sub_paragraph: last > first,
        style: if marked.is_some() { style } else { b'.' },
        gain,
    })
}

impl Segments {
    /// Which of [`numbers`](Self::numbers) are the judgment's own, given the tokens at which its
    /// opinions start and the runs of tokens that it quotes, both in order.
    pub fn own_numbers(&self, opinions: &[usize], quoted: &[Range<usize>]) -> Vec<bool> {
        let is_quoted = |number: &Number| {
            let next = quoted.get(quoted.partition_point(|run| run.end <= number.token));
            next.is_some_and(|run| run.start <= number.token)
        };
        let gain = |number| if is_quoted(number) { number.gain * DOUBTFUL } else { number.gain };
        let gains: Vec<f32> = self.numbers.iter().map(gain).collect();
        let mut own = best_run(&self.numbers, &gains, opinions, self.tokens.len());
        let mut current = None;
        for (number, own) in self.numbers.iter().zip(&mut own) {
            *own |= number.is_sub_paragraph
                && current == Some(number.value)
                && number.gain > DOUBTFUL
                && !is_quoted(number);
            current = if *own { Some(number.value) } else { current };
        }
        own
    }
}

/// Marks the numbers on the best-scoring run. An opinion may count on, or start again.
fn best_run(numbers: &[Number], gains: &[f32], opinions: &[usize], end: usize) -> Vec<bool> {
    let highest = numbers.iter().map(|number| number.value).max().unwrap_or(0);
    let mut ending_in: Vec<Option<Run>> = vec![None; highest + 1];
    let (mut best, mut before_opinion): (Option<Run>, Option<Run>) = (None, None);
    let mut previous = Vec::with_capacity(numbers.len());
    let (mut opinion, mut first) = (0, 0);
    for (index, number) in numbers.iter().enumerate() {
        let begun = opinions.partition_point(|&start| start <= number.token);
        if begun > opinion {
            (opinion, before_opinion, first) = (begun, best, index);
        }
        let start = begun.checked_sub(1).map_or(0, |last| opinions[last]);
        let length = opinions.get(begun).unwrap_or(&end) - start;
        let is_deep = number.token - start > (length / 2).max(600);
        let opening = if number.value > 2 { LATE_START_COST } else { 0.0 }
            + if is_deep { DEEP_START_COST } else { 0.0 };
        // Numbers that stand far apart are paragraphs' rather than a table of contents'.
        let passed = index - first;
        let is_inner = number.token - numbers[first].token > 30 * passed;
        let opening = opening + if is_inner { PASSING_COST * passed.min(4) as f32 } else { 0.0 };
        let fresh = (
            before_opinion.map_or(0.0, |run| run.score) - opening,
            before_opinion.map(|run| run.last),
        );
        let in_list = index.checked_sub(1).filter(|&before| {
            let before = &numbers[before];
            before.value + 1 == number.value
                && before.style == number.style
                && before.gain > DOUBTFUL
        });
        let continued = (0..=MOST_SKIPPED).filter_map(|skipped| {
            let run = ending_in[number.value.checked_sub(skipped + 1)?]?;
            let mut cost = SKIP_COST * skipped as f32;
            cost += if numbers[run.last].style == number.style { 0.0 } else { STYLE_COST };
            cost +=
                if in_list.is_some_and(|before| before != run.last) { JOINING_COST } else { 0.0 };
            Some((run.score - cost, Some(run.last)))
        });
        // A judge may also lose count, and give a number twice or leap ahead.
        let resumed = best.map(|run| {
            let is_repeat = numbers[run.last].value == number.value && !number.is_sub_paragraph;
            let cost =
                if is_repeat { 1.5 } else { RESTART_COST + f32::from(number.value > 2) * 4.0 };
            (run.score - cost, Some(run.last))
        });
        let (score, from) =
            continued.chain(resumed).fold(fresh, |a, b| if b.0 > a.0 { b } else { a });
        previous.push(from);
        let run = Run { score: score + gains[index], last: index };
        for kept in [&mut ending_in[number.value], &mut best] {
            if run.score > kept.map_or(f32::MIN, |kept| kept.score) {
                *kept = Some(run);
            }
        }
    }
    let mut own = vec![false; numbers.len()];
    let last = best.filter(|run| run.score > DOUBTFUL).map(|run| run.last);
    let mut is_last = true;
    for index in std::iter::successors(last, |&index| previous[index]) {
        // A doubtful number fills a gap, but does not lengthen the run.
        is_last &= gains[index] <= DOUBTFUL;
        own[index] = !is_last;
    }
    own
}
