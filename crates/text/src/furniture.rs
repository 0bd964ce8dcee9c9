//! The heads, feet and numbers of pages, which text copied out of a PDF still has.

use std::ops::Range;

use crate::{Gap, Key, Kind, Segments, keys};

/// A page's head has no more tokens than this.
const LONGEST_LINE: usize = 50;
/// The fewest and the most tokens that a page has.
const PAGE: Range<usize> = 90..1400;
/// Words of a stamp, which is furniture even if the judgment has one page.
const STAMPS: &[Key] = keys!("indiankanoon downloaded uploaded digitally judis");

/// The runs of lines that are furniture, in order. `lines` are their first tokens.
pub(crate) fn find(segments: &Segments, lines: &[usize], end: usize) -> Vec<Range<usize>> {
    let line = |index: usize| lines[index]..lines.get(index + 1).copied().unwrap_or(end);
    let mut found = Vec::new();
    let mut wordings = Vec::new();
    for index in (0..lines.len()).filter(|&index| may_be_furniture(segments, &line(index))) {
        if is_stamp(segments, line(index)) {
            found.push(index);
        } else {
            wordings.extend(wording(segments, line(index)).map(|wording| (wording, index)));
        }
    }
    wordings.sort_unstable();
    for alike in wordings.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        let steps = alike.windows(2).map(|pair| lines[pair[1].1] - lines[pair[0].1]);
        let pages = steps.filter(|step| PAGE.contains(step)).count();
        let first = line(alike[0].1);
        let is_sentence_end = segments.mark(first.end - 1) == b'.';
        let is_plain = segments.gap(first.start) == Gap::Blank && first.len() > 6;
        let fewest = if is_sentence_end { 4 } else { 2 - usize::from(is_plain) };
        let recurs = pages >= 8 || (pages + 1) * PAGE.end >= end;
        if pages >= fewest && pages * 3 >= (alike.len() - 1) * 2 && recurs {
            found.extend(alike.iter().map(|&(_, index)| index));
        }
    }
    found.sort_unstable();
    let run = |lines: &[usize]| line(lines[0]).start..line(lines[lines.len() - 1]).end;
    found.chunk_by(|a, b| a + 1 == *b).map(run).collect()
}

/// Most lines of prose start or end with a word in small letters.
fn may_be_furniture(segments: &Segments, line: &Range<usize>) -> bool {
    let (first, last) = (segments.word(line.start), segments.word(line.end - 1));
    let is_address = segments.is(line.start, keys!("http https www"));
    line.len() <= LONGEST_LINE
        && (is_address
            || first.kind != Kind::Lower && last.kind != Kind::Lower && last.mark != b',')
}

/// A site's stamp, "Page 3 of 9", or a page's number between blank lines.
fn is_stamp(segments: &Segments, line: Range<usize>) -> bool {
    let is_number = |at| segments.get(at).is_some_and(|word| word.kind == Kind::Number);
    let counts_pages = |at: usize| {
        segments.word(at).is_capitalised()
            && segments.is(at, keys!("page"))
            && segments.is(at + 2, keys!("of"))
            && is_number(at + 1)
            && is_number(at + 3)
    };
    let is_lone_number = line.len() == 1
        && is_number(line.start)
        && segments.word(line.start).span.len() <= 3
        && segments.gap(line.start) == Gap::Blank
        && segments.gap(line.end) == Gap::Blank;
    let small = line.clone().filter(|&at| segments.word(at).kind == Kind::Lower).count();
    is_lone_number
        || small <= 5 && line.into_iter().any(|at| segments.is(at, STAMPS) || counts_pages(at))
}

/// A hash of a line without its numbers, if it has a number or a name as furniture does.
fn wording(segments: &Segments, line: Range<usize>) -> Option<u64> {
    let (mut hash, mut numbers, mut capitals) = (0u64, 0, 0);
    for word in line.clone().map(|at| segments.word(at)) {
        numbers += usize::from(word.kind == Kind::Number);
        capitals += usize::from(word.is_capitalised());
        hash = hash.rotate_left(7) ^ if word.kind == Kind::Number { 1 } else { word.key };
    }
    let is_marker = capitals == 0 && matches!(segments.mark(line.end - 1), b'.' | b')' | b']');
    let opens_paragraph =
        segments.word(line.start).kind == Kind::Number && segments.mark(line.start + 1) == b'.';
    (!is_marker && !opens_paragraph && (numbers > 0 || capitals >= 3)).then_some(hash)
}
