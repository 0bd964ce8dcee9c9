//! Where sentences end. In doubt they go on: a split inside a citation costs more than a missed one.

use std::ops::Range;

use crate::lexicon::Class;
use crate::marker::marker_end;
use crate::quote;
use crate::terms::VERSUS;
use crate::word::DANDA;
use crate::{Gap, Key, Kind, Segments, key, keys};

/// Past this many tokens, a sentence ends at its next semicolon or line break.
const LONG: usize = 300;
/// No sentence has more tokens than this.
const LONGEST: usize = 600;
/// A line of fewer bytes than this was ended on purpose, not by wrapping.
const SHORT_LINE: usize = 36;

/// Whether a word carries a case's name or citation on past a full stop.
fn is_citing(key: Key) -> bool {
    VERSUS.contains(&key) || keys!("air scc scr ilr").contains(&key)
}

/// The sentences of running text.
pub(crate) fn prose(
    segments: &Segments,
    tokens: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = tokens.start;
    std::iter::from_fn(move || {
        (start < tokens.end).then(|| {
            let sentence = start..end_of_sentence(segments, start, tokens.end);
            start = sentence.end;
            sentence
        })
    })
}

/// The lines of a cause title, joined where one plainly runs into the next.
pub(crate) fn title_lines(segments: &Segments, tokens: Range<usize>) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = tokens.start;
    for next in tokens.start + 1..=tokens.end {
        let last = segments.word(next - 1);
        let runs_on = || {
            matches!(last.mark, b',' | b'&')
                || last.class.joins()
                || is_leading(segments, next - 1)
                || last.mark == b'.' && next - start > 2 && is_leading(segments, next - 2)
                || marker_end(segments, start) == Some(next)
        };
        let ends = match segments.gap(next) {
            Gap::Blank => marker_end(segments, start) != Some(next),
            Gap::Line => !runs_on(),
            _ => next - start >= LONGEST,
        };
        if ends || next == tokens.end {
            lines.push(start..next);
            start = next;
        }
    }
    lines
}

fn is_leading(segments: &Segments, token: usize) -> bool {
    let word = segments.word(token);
    word.class == Class::Leading && !is_citing(word.key)
}

fn end_of_sentence(segments: &Segments, start: usize, limit: usize) -> usize {
    let opening_quote = usize::from(matches!(segments.mark(start), b'"' | b'\''));
    let first = marker_end(segments, start + opening_quote).unwrap_or(start);
    let mut line_start = start;
    let passed = segments.furniture.partition_point(|run| run.end <= start);
    let mut furniture = segments.furniture[passed..].iter().cloned();
    let mut page_break = furniture.next().unwrap_or(limit..limit);
    if page_break.start <= start {
        return page_break.end.min(limit);
    }
    for next in first + 1..limit {
        if next >= page_break.start && next - start < LONGEST {
            if next == page_break.start && ends_with_page(segments, first, &page_break) {
                return next;
            }
            if next >= page_break.end {
                (line_start, page_break) = (next, furniture.next().unwrap_or(limit..limit));
            }
            continue;
        }
        let last = segments.word(next - 1);
        let gap = segments.tokens[next].gap;
        if last.kind != Kind::Mark && gap < Gap::Line && next - start < LONGEST {
            continue;
        }
        let overlong = next - start >= LONG && (last.mark == b';' || gap >= Gap::Line);
        if overlong
            || next - start >= LONGEST
            || ends_with_stop(segments, first, next)
            || leads_into_marks(segments, next)
            || gap >= Gap::Line && ends_with_line(segments, line_start, next)
        {
            return next;
        }
        if gap >= Gap::Line {
            line_start = next;
        }
    }
    limit
}

/// Whether a sentence ends where its page does, rather than going on after the furniture.
fn ends_with_page(segments: &Segments, first: usize, furniture: &Range<usize>) -> bool {
    let (last, Some(after)) = (segments.word(furniture.start - 1), segments.get(furniture.end))
    else {
        return true;
    };
    let is_abbreviated = furniture.start > first + 1 && {
        matches!(segments.word(furniture.start - 2).class, Class::Leading)
    };
    let is_finished = matches!(last.mark, b'.' | b'?' | b':' | b'"') && !is_abbreviated;
    is_finished && after.kind != Kind::Lower
        || starts_paragraph(segments, furniture.end) && !last.class.joins()
        || last.kind != Kind::Lower && opens_sentence(segments, furniture.end)
}

/// Whether a colon leads into a quotation that opens with a capital or a number.
fn leads_into_marks(segments: &Segments, next: usize) -> bool {
    let colon = next - 1 - usize::from(next >= 2 && segments.mark(next - 1) == b'-');
    segments.mark(colon) == b':'
        && quote::opens(segments, next) == Some(true)
        && segments.get(next + 1).is_some_and(|word| word.kind != Kind::Lower)
}

/// Whether a full stop, with any closing quotes and brackets, ends a sentence just before `next`.
fn ends_with_stop(segments: &Segments, first: usize, next: usize) -> bool {
    const DOTS: Key = key("..");
    let closes = |token: &usize| matches!(segments.mark(*token), b'"' | b'\'' | b')' | b']');
    let Some(stop) = (first + 1..next).rev().take(4).find(|token| !closes(token)) else {
        return false;
    };
    let (mark, before, after) = (segments.word(stop), segments.word(stop - 1), segments.word(next));
    if !(matches!(mark.mark, b'.' | b'?' | b'!') || matches!(mark.key, DOTS | DANDA)) {
        return false;
    }
    if quote::opens(segments, next) == Some(false) {
        return false;
    }
    let gap = segments.gap(next);
    let opens = opens_sentence(segments, next);
    if gap == Gap::None {
        return opens && after.kind == Kind::Capitalised && is_whole_word(segments, stop - 1);
    }
    if mark.key == DANDA {
        return true;
    }
    let numbered = starts_paragraph(segments, next);
    let abbreviated = mark.mark == b'.' && segments.gap(stop) == Gap::None;
    match before.class {
        _ if is_citing(after.key) => false,
        _ if stop >= 3 && segments.is(stop - 3, keys!("i")) && before.key == key("e") => false,
        Class::Leading if abbreviated => stop + 1 < next && opens,
        Class::Numbering if abbreviated => opens || numbered && gap == Gap::Blank,
        Class::Closing if abbreviated && !is_whole_word(segments, stop - 1) => {
            opens || numbered && gap >= Gap::Line && before.key != key("s")
        }
        _ if mark.key == DOTS || stop + 1 < next && segments.mark(next - 1) == b')' => {
            opens || numbered && gap >= Gap::Line
        }
        _ if numbered || opens => true,
        // The dotted line of a signature.
        _ if after.key == DOTS
            && (next + 1..next + 5).any(|at| segments.is(at, keys!("j cji"))) =>
        {
            before.kind == Kind::Lower
        }
        // "Kanti Lal. Shah" and "1. 4. 1990" go on.
        _ if after.is_capitalised() => {
            // Abbreviations come in strings: "Addl. Distt. & Sess. Judge".
            let follows_one = stop >= 4 && {
                let dot = stop - 2 - usize::from(segments.mark(stop - 2) == b'&');
                segments.mark(dot) == b'.'
                    && segments.word(dot - 1).span.len() > 1
                    && matches!(segments.word(dot - 1).class, Class::Leading | Class::Closing)
            };
            let is_short = before.span.len() <= if follows_one { 4 } else { 3 };
            before.kind != Kind::Capitalised || !is_short || gap == Gap::Blank
        }
        _ if matches!(after.mark, b'"' | b'\'') => {
            segments.gap(next + 1) == Gap::None && before.kind != Kind::Capitalised
        }
        _ => before.kind == Kind::Lower && after.kind != Kind::Lower && gap == Gap::Blank,
    }
}

/// A word in small letters that is no abbreviation, or only spelt like one ("all", "mad").
fn is_whole_word(segments: &Segments, token: usize) -> bool {
    let word = segments.word(token);
    word.kind == Kind::Lower && (word.class == Class::Plain || word.key == key("all"))
}

/// Whether a word that is never a name, such as "The", stands here with a capital.
fn opens_sentence(segments: &Segments, token: usize) -> bool {
    let token = token + usize::from(matches!(segments.mark(token), b'"' | b'\''));
    let Some(word) = segments.get(token) else { return false };
    let article = segments.is(token, keys!("a i"))
        && segments.gap(token + 1) != Gap::None
        && segments.get(token + 1).is_some_and(|next| next.kind == Kind::Lower);
    word.is_capitalised() && (word.class.opens() || article)
}

/// Whether a line with no full stop ends a sentence: a heading, or the lead into a list or quotation.
fn ends_with_line(segments: &Segments, line_start: usize, next: usize) -> bool {
    let (last, after) = (segments.word(next - 1), segments.word(next));
    let blank = segments.gap(next) == Gap::Blank;
    let numbered = starts_paragraph(segments, next);
    let dashed_colon = last.mark == b'-' && next >= 2 && segments.mark(next - 2) == b':';
    if last.mark == b':' || dashed_colon {
        return numbered || after.mark == b'"' || after.is_capitalised() && blank;
    }
    if last.mark == b';'
        || next >= 2 && segments.mark(next - 2) == b';' && segments.is(next - 1, keys!("and or"))
    {
        return numbered;
    }
    let unfinished = matches!(last.mark, b',' | b'&' | b'-' | b'/' | b'(')
        || last.class != Class::Plain && last.is_alphabetic()
        || last.mark == b'.' && next >= 2 && {
            matches!(segments.word(next - 2).class, Class::Leading | Class::Numbering)
        };
    if unfinished || !blank || is_citing(after.key) {
        return false;
    }
    let short = segments.span(&(line_start..next)).len() < SHORT_LINE;
    let whole_line = segments.gap(line_start) == Gap::Blank;
    numbered && after.kind == Kind::Number
        || opens_sentence(segments, next) && (last.kind != Kind::Lower || short)
        || short && whole_line && last.kind != Kind::Lower && after.kind != Kind::Lower
}

/// Whether a paragraph's or list item's marker stands here, with words after it.
fn starts_paragraph(segments: &Segments, token: usize) -> bool {
    let token = token + usize::from(segments.mark(token) == b'"');
    marker_end(segments, token).and_then(|end| segments.get(end)).is_some_and(|after| {
        let lettered = segments.word(token).kind != Kind::Number;
        after.is_capitalised() && !is_citing(after.key)
            || after.mark == b'"'
            || lettered && after.kind == Kind::Lower && segments.gap(token) >= Gap::Line
    })
}
