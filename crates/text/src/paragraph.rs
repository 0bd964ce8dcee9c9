//! Tells a judgment's own paragraph numbers from those of its quotations and lists:
//! they are the longest run that counts upwards.

use std::ops::Range;

use crate::marker::marker_end;
use crate::{Gap, Kind, Segments, Word};

/// What a run loses by skipping one number, by starting above 2, and by starting again at 1
/// as a separate opinion does. Each marker gains about 1.
const SKIP_COST: f32 = 0.6;
const LATE_START_COST: f32 = 1.5;
const RESTART_COST: f32 = 8.0;
const MOST_SKIPPED: usize = 4;
/// Quotation marks further apart than this many tokens are not taken for a pair.
const LONGEST_QUOTATION: usize = 2000;

struct Marker {
    token: usize,
    /// The bytes of the number, with its sub-numbers.
    span: Range<usize>,
    number: usize,
    is_sub_paragraph: bool,
    gain: f32,
}

#[derive(Clone, Copy)]
struct Run {
    score: f32,
    last: usize,
}

pub(crate) fn numbers(segments: &Segments, text: &str, body: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut markers: Vec<_> =
        body.iter().filter_map(|sentence| marker(segments, text, sentence.start)).collect();
    discount_quoted(segments, text, &mut markers);
    let own = best_run(&markers);
    let mut current = None;
    let mut numbers = Vec::new();
    for (marker, own) in markers.into_iter().zip(own) {
        if own || marker.is_sub_paragraph && current == Some(marker.number) {
            current = Some(marker.number);
            numbers.push(marker.span);
        }
    }
    numbers
}

fn marker(segments: &Segments, text: &str, token: usize) -> Option<Marker> {
    let end = marker_end(segments, token)?;
    let is_number = |at: &usize| segments.word(*at).kind == Kind::Number;
    let first = (token..end).find(is_number)?;
    let last = (token..end).rfind(is_number)?;
    let mut gain = if segments.mark(end - 1) == b'.' { 1.0 } else { 0.8 };
    if segments.mark(token) == b'(' {
        gain *= 0.5;
    }
    if token > 0 && matches!(segments.mark(token - 1), b':' | b'-' | b';') {
        gain *= 0.7;
    }
    if segments.gap(token) < Gap::Line {
        gain *= 0.9;
    }
    Some(Marker {
        token,
        span: segments.span(&(first..last + 1)),
        number: text[segments.tokens[first].span()].parse().ok().filter(|&number| number > 0)?,
        is_sub_paragraph: last > first,
        gain: if last > first { gain * 0.7 } else { gain },
    })
}

/// A quoted judgment's numbers may go on from this one's, but stand between quotation marks.
fn discount_quoted(segments: &Segments, text: &str, markers: &mut [Marker]) {
    let is_quote = |word: &Word| word.mark == b'"';
    if markers.is_empty() || !segments.words.iter().any(is_quote) {
        return;
    }
    let mut open = Vec::new();
    for token in (0..segments.tokens.len()).filter(|&token| is_quote(segments.word(token))) {
        if !segments.closes_quotation(text, token) {
            open.push(token);
        } else if let Some(start) = open.pop().filter(|start| token - start < LONGEST_QUOTATION) {
            let place = |token| markers.partition_point(|marker| marker.token < token);
            let inside = place(start)..place(token);
            markers[inside].iter_mut().for_each(|marker| marker.gain = marker.gain.min(0.3));
        }
    }
}

/// Marks the markers on the best-scoring run.
fn best_run(markers: &[Marker]) -> Vec<bool> {
    let highest = markers.iter().map(|marker| marker.number).max().unwrap_or(0);
    let mut ending_in: Vec<Option<Run>> = vec![None; highest + 1];
    let mut best: Option<Run> = None;
    let mut previous = Vec::with_capacity(markers.len());
    for (index, marker) in markers.iter().enumerate() {
        let number = marker.number;
        let fresh = (if number > 2 { -LATE_START_COST } else { 0.0 }, None);
        let continued = (0..=MOST_SKIPPED).filter_map(|skipped| {
            let run = ending_in[number.checked_sub(skipped + 1)?]?;
            Some((run.score - SKIP_COST * skipped as f32, Some(run.last)))
        });
        let restarted =
            best.filter(|_| number <= 2).map(|run| (run.score - RESTART_COST, Some(run.last)));
        let (score, from) =
            continued.chain(restarted).fold(fresh, |a, b| if b.0 > a.0 { b } else { a });
        previous.push(from);
        let run = Run { score: score + marker.gain, last: index };
        for kept in [&mut ending_in[number], &mut best] {
            if run.score > kept.map_or(f32::MIN, |kept| kept.score) {
                *kept = Some(run);
            }
        }
    }
    let mut own = vec![false; markers.len()];
    let last = best.filter(|run| run.score > 0.0).map(|run| run.last);
    for index in std::iter::successors(last, |&index| previous[index]) {
        own[index] = true;
    }
    own
}
