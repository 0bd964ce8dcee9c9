//! Digital-signature stamps that have become part of the text, so that no position marks them.
//!
//! Signing software writes a fixed form: who signed, then fields such as a date and a reason.

use std::ops::Range;

use memchr::memmem;

use super::cues::is_date;
use super::marks::is_mark;

const VERDICTS: [&str; 2] = ["Signature Not Verified", "Signature Verified"];
const OPENINGS: [&str; 2] = ["Digitally", "Signed by:"];
const FIELDS: [&str; 9] =
    ["time:", "Date:", "Reason:", "Location:", "Designation:", "DN:", "By:", "by:", "Time:"];

/// A stamp in the margin is dealt out between the lines beside it, over about this many bytes.
const REACH: usize = 500;

pub(super) fn stamps(text: &str) -> Vec<Range<usize>> {
    let mut cuts = Vec::new();
    for verdict in VERDICTS {
        cuts.extend(memmem::find_iter(text.as_bytes(), verdict).map(|at| at..at + verdict.len()));
    }
    for opening in OPENINGS {
        cuts.extend(memmem::find_iter(text.as_bytes(), opening).flat_map(|at| stamp(text, at)));
    }
    for at in memmem::find_iter(text.as_bytes(), "Date:") {
        cuts.extend(moment(text, at));
    }
    for at in memmem::find_iter(text.as_bytes(), "+0530") {
        cuts.extend(scattered_moment(text, at));
    }
    for at in memmem::find_iter(text.as_bytes(), "serialNumber=") {
        cuts.extend(certificate(text, at));
    }
    cuts
}

fn words_of(
    text: &str,
    range: Range<usize>,
) -> impl DoubleEndedIterator<Item = (Range<usize>, &str)> {
    let window = &text[text.floor_char_boundary(range.start)..text.floor_char_boundary(range.end)];
    window.split_ascii_whitespace().map(move |word| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        (start..start + word.len(), word.trim_matches(is_mark))
    })
}

fn is_time(word: &str) -> bool {
    word.matches(':').count() == 2
        && word.len() <= 14
        && word.starts_with(|c: char| c.is_ascii_digit())
}

fn is_zone(word: &str) -> bool {
    matches!(word, "IST" | "AM" | "PM") || word.starts_with("+05")
}

/// The words of the stamp that opens at `start`. Without a time of day or its zone, it is prose.
fn stamp(text: &str, start: usize) -> Vec<Range<usize>> {
    let words: Vec<_> = words_of(text, start..start + REACH).collect();
    let Some(time) = words.iter().position(|(_, word)| is_time(word) || word.starts_with("+0530"))
    else {
        return Vec::new();
    };
    // The signer's name is printed twice, side by side.
    let is_twice = |word: &str| words[..time].iter().filter(|(_, own)| *own == word).count() == 2;
    let (mut cuts, mut names_left, mut names) = (Vec::new(), 0, Vec::new());
    for (at, (span, word)) in words.iter().enumerate().take(time + 8) {
        let previous = at.checked_sub(1).map_or("", |before| words[before].1);
        let is_opening = at == 0
            || at <= 12 && word.eq_ignore_ascii_case("signed")
            || *word == "by" && previous.eq_ignore_ascii_case("signed");
        let is_field = FIELDS.iter().any(|field| word.starts_with(field)) || *word == "Signing";
        let is_name = at < time
            && (names_left > 0 && word.starts_with(char::is_uppercase)
                || (names.contains(word) || names.last() == Some(&previous) && is_twice(word))
                    && word.bytes().all(|byte| byte.is_ascii_uppercase()));
        let is_moment = at == time
            || at < time
                && is_date(word)
                && (previous == "Date:" || at + 1 == time || word.find('.') == Some(4))
            || is_zone(word);
        names_left = if word.to_ascii_lowercase().starts_with("by") && (is_opening || is_field)
            || matches!(*word, "Location:" | "Designation:")
        {
            4
        } else if is_name {
            names_left.max(1) - 1
        } else {
            0
        };
        if is_name {
            names.push(*word);
        }
        if is_opening || is_field || is_name || is_moment {
            cuts.push(span.clone());
        }
    }
    cuts
}

/// "Date: 2024.08.28 16:21:02 +0530", from a stamp whose other words were lost.
fn moment(text: &str, start: usize) -> Option<Range<usize>> {
    let words: Vec<_> = words_of(text, start..start + 60).take(4).collect();
    let [_, (_, date), (_, time), (end, zone)] = &words[..] else { return None };
    // The signer's name is printed twice, and may end just before the date.
    let mut before = words_of(text, start.saturating_sub(80)..start).rev();
    let name = before.next().filter(|(_, name)| {
        !name.contains(char::is_lowercase) && before.any(|(_, word)| word == *name)
    });
    let start = name.map_or(start, |(name, _)| name.start);
    (is_date(date) && date.find('.') == Some(4) && is_time(time) && is_zone(zone))
        .then_some(start..end.end)
}

/// The same, dealt out among the words of the sign-off, up to the zone at `zone`.
fn scattered_moment(text: &str, zone: usize) -> Vec<Range<usize>> {
    let words: Vec<_> = words_of(text, zone.saturating_sub(80)..zone + "+0530".len()).collect();
    let [.., (time, last), (end, _)] = &words[..] else { return Vec::new() };
    let dates = words.windows(2).filter(|pair| {
        pair[0].1 == "Date:" && is_date(pair[1].1) && pair[1].1.find('.') == Some(4)
    });
    let cuts = dates
        .map(|pair| pair[0].0.start..pair[1].0.end)
        .chain(std::iter::once(time.start..end.end));
    cuts.filter(|_| is_time(last)).collect()
}

/// A certificate's "ou=…, serialNumber=…, cn=…" round `at`, up to the time of signing.
fn certificate(text: &str, at: usize) -> Option<Range<usize>> {
    let start = words_of(text, at.saturating_sub(REACH)..at + 20)
        .find(|(_, word)| word.contains('=') && !word.starts_with('='))?
        .0
        .start;
    let mut after = words_of(text, at..at + REACH).skip_while(|(_, word)| !is_time(word));
    let time = after.next()?.0;
    Some(
        start
            ..after.next().filter(|(_, word)| is_zone(word)).map_or(time.end, |(zone, _)| zone.end),
    )
}
