//! Finds where the cause title ends: at its last heading ("JUDGMENT"), or else where prose begins.

use std::ops::Range;

use crate::terms::VERSUS;
use crate::{Gap, Key, Kind, Segments, key, key_of_chars, keys, sentence};

/// A title that neither a heading nor prose closes is cut at this many tokens.
const LONGEST: usize = 30_000;
/// Small-letter words of prose that close the search, after a heading and without one.
/// A title may hold a prayer of some length before counsel are listed.
const PROSE_AFTER_HEADING: usize = 30;
const PROSE_WITHOUT_HEADING: usize = 220;
/// Less prose than this before the parties is a recital, such as "In the matter of an appeal".
const RECITAL: usize = 40;
/// The most tokens that the fields above a Markdown file may have.
const FRONT_MATTER: usize = 1_000;
/// The most tokens on each side of the "Vs." of a title on one line.
const HEADLINE: usize = 24;

const IN_HEADLINE: &[Key] = keys!("of and others another");
const HEADINGS: &[Key] = keys!("judgment judgement order orders award headnote");
const HEADING_SPELLINGS: [&str; 4] = ["judgment", "judgement", "order", "award"];
const BEFORE_HEADING: &[Key] = keys!("oral common cav final c a v reportable the");
const NOT_HEADING: &[Key] =
    keys!("of the and reserved dated date on no delivered pronounced sheet");
const PARTIES: &[Key] = keys!(
    "petitioner petitioners appellant appellants respondent respondents plaintiff
     plaintiffs defendant defendants applicant applicants complainant accused party"
);
const FORUMS: &[Key] = keys!("court tribunal commission courts jurisdiction");
const BENCH: &[Key] = keys!("coram bench present before author");
/// A cause title has no verbs.
const VERBS: &[Key] = keys!("is are was were has have had heard submits seeks");
const HONOURABLE: &[Key] = keys!("hon honble honourable");

/// The signs of a cause title, as bits. One alone also turns up in ordinary sentences.
#[derive(Clone, Copy)]
enum Sign {
    Versus = 1,
    Party = 2,
    Forum = 4,
    Bench = 8,
    Heading = 16,
    /// "Respondent:" opening a line, as in the Supreme Court's old records.
    Form = 32,
    Date = 64,
}

/// How many of the first `limit` tokens are the cause title.
pub(crate) fn length(segments: &Segments, limit: usize) -> usize {
    let mut signs = 0u8;
    let mut heading_end = None;
    let mut prose_start = None;
    let mut prose_words = 0;
    let mut signs_before_prose = 0u8;
    for sentence in sentence::prose(segments, past_front_matter(segments)..limit) {
        let mut rest = sentence.start;
        for token in sentence.clone() {
            if let Some(end) = heading_at(segments, token) {
                signs |= Sign::Heading as u8;
                (heading_end, prose_start, prose_words) = (Some(end.min(limit)), None, 0);
                rest = end.min(sentence.end);
            } else if let Some(sign) = sign_at(segments, token).or_else(|| {
                let under_forum = signs & Sign::Forum as u8 != 0 && prose_start.is_none();
                (under_forum && parts_a_headline(segments, token)).then_some(Sign::Versus)
            }) {
                signs |= sign as u8;
                // What looked like the opening was a recital, with the parties still to come.
                if matches!(sign, Sign::Versus | Sign::Party) && prose_words < RECITAL {
                    prose_start = None;
                }
            }
        }
        if let Some((start, words)) = prose_in(segments, rest..sentence.end) {
            prose_words += words;
            if prose_start.is_none() {
                (prose_start, signs_before_prose) = (Some(start), signs);
            }
        }
        let enough = heading_end.map_or(PROSE_WITHOUT_HEADING, |_| PROSE_AFTER_HEADING);
        if prose_words >= enough {
            break;
        }
    }
    let lines = |end: usize| (1..end).filter(|&token| segments.gap(token) >= Gap::Line).count();
    match (heading_end, prose_start) {
        (Some(end), _) if signs.count_ones() >= 2 || lines(end) >= 3 && end == limit => end,
        // Such a title was cut off before its heading.
        _ if signs.count_ones() >= 2 && ends_unfinished(segments, limit, prose_words) => limit,
        (None, Some(start)) if signs_before_prose.count_ones() >= 2 => start,
        (None, None) if signs.count_ones() >= 2 => limit.min(LONGEST),
        _ => 0,
    }
}

/// The end of the "---" that closes a Markdown file's fields, whose summary is no part of the body.
fn past_front_matter(segments: &Segments) -> usize {
    let is_fence =
        |token: usize| segments.is(token, keys!("--")) && segments.gap(token) >= Gap::Line;
    let mut fields = (1..FRONT_MATTER).take_while(|_| is_fence(0) && segments.mark(2) == b':');
    fields.find(|&token| is_fence(token)).map_or(0, |token| token + 1)
}

fn ends_unfinished(segments: &Segments, limit: usize, prose_words: usize) -> bool {
    limit < LONGEST && prose_words < PROSE_WITHOUT_HEADING && segments.is(limit - 1, HEADINGS)
}

/// Where prose starts in a sentence, and how many small-letter words it has. A title's last
/// lines have no full stop, so they may open the same sentence.
fn prose_in(segments: &Segments, tokens: Range<usize>) -> Option<(usize, usize)> {
    let is_small = |token: usize| {
        let word = segments.word(token);
        word.kind == Kind::Lower && word.span.len() > 1
    };
    let last_sign = tokens.clone().rev().find(|&token| {
        segments.gap(token + 1) >= Gap::Line && token + 1 < tokens.end && {
            sign_at(segments, token).is_some()
        }
    });
    let prose = last_sign.map_or(tokens.start, |token| token + 1)..tokens.end;
    let small = prose.clone().filter(|&token| is_small(token)).count();
    let words = prose.clone().filter(|&token| segments.word(token).is_alphabetic()).count();
    let wide = prose.clone().filter(|&token| segments.gap(token) == Gap::Wide).count();
    let lists_counsel = prose.clone().any(|token| {
        segments.is(token, keys!("for"))
            && (segments.is(token + 1, PARTIES) || segments.is(token + 2, PARTIES))
    });
    let dense =
        if lists_counsel || wide > 3 { small * 10 >= words * 7 } else { small * 2 >= words };
    let has_verb = prose.clone().any(|token| segments.is(token, VERBS));
    (small >= 10 && dense || has_verb && small >= 5 && small * 3 >= words)
        .then_some((prose.start, small))
}

fn sign_at(segments: &Segments, token: usize) -> Option<Sign> {
    let word = segments.word(token);
    if !word.is_alphabetic() {
        return None;
    }
    let is_first = opens_line(segments, token, &[]);
    let is = |keys: &[Key]| keys.contains(&word.key);
    if is(VERSUS) || word.key == key("between") {
        let alone = is_first && closes_line(segments, token + 1).is_some();
        return (alone || word.key == key("versus") && word.is_capitalised())
            .then_some(Sign::Versus);
    }
    if is(PARTIES) {
        let led = token > 0 && segments.word(token - 1).key == key("..");
        let set_apart =
            segments.gap(token) >= Gap::Wide && closes_line(segments, token + 1).is_some();
        let labels = segments.mark(token + 1) == b':';
        let is_counsel =
            |at| segments.get(at).is_some_and(|it| it.is_capitalised() && it.key == key("counsel"));
        if labels && is_first && word.key == key("respondent") {
            return Some(Sign::Form);
        }
        let lists_counsel = labels && (2..=3).any(|back| is_counsel(token.wrapping_sub(back)));
        return (led || lists_counsel || word.is_capitalised() && (set_apart || labels))
            .then_some(Sign::Party);
    }
    if is(FORUMS) && word.is_capitalised() {
        let line =
            (token.saturating_sub(8)..=token).rev().find(|&at| segments.gap(at) >= Gap::Line);
        let headline = line.is_some_and(|start| {
            (start..token + 3).all(|at| {
                segments.get(at).is_some_and(|w| w.kind != Kind::Lower || w.key == key("of"))
            })
        });
        return (headline || word.kind == Kind::Upper).then_some(Sign::Forum);
    }
    if word.key == key("date") && is_first && word.is_capitalised() {
        let of = segments.is(token + 1, keys!("of"));
        return (of || segments.mark(token + 1) == b':').then_some(Sign::Date);
    }
    let lists_judges = word.key == key("jj") && closes_line(segments, token + 1).is_some();
    if lists_judges || word.key == key("equivalent") && is_first && word.is_capitalised() {
        return Some(Sign::Bench);
    }
    if is(HONOURABLE)
        && word.is_capitalised()
        && (token == 1 || opens_line(segments, token, keys!("the")))
    {
        return Some(Sign::Bench);
    }
    let announces = closes_line(segments, token + 1).is_some();
    (is(BENCH)
        && is_first
        && word.is_capitalised()
        && (announces || segments.mark(token + 1) == b':'))
        .then_some(Sign::Bench)
}

/// Whether this is the "Vs." of a line that holds only the two sides and perhaps the case's number.
fn parts_a_headline(segments: &Segments, token: usize) -> bool {
    if !segments.is(token, VERSUS) || segments.word(token).span.len() < 2 {
        return false;
    }
    let opens = |&at: &usize| segments.gap(at) >= Gap::Line;
    let start = (token.saturating_sub(HEADLINE)..=token).rev().find(opens);
    let (Some(start), Some(end)) = (start, (token + 1..token + HEADLINE).find(opens)) else {
        return false;
    };
    (start..end).all(|at| {
        at == token || segments.word(at).kind != Kind::Lower || segments.is(at, IN_HEADLINE)
    })
}

/// The end of the heading whose key word, perhaps letter-spaced, starts at `token`.
fn heading_at(segments: &Segments, token: usize) -> Option<usize> {
    let word = segments.word(token);
    if !word.is_capitalised() {
        return None;
    }
    if word.span.len() == 1 {
        let end =
            HEADING_SPELLINGS.iter().find_map(|spelling| spelt_out(segments, token, spelling))?;
        return Some(closes_line(segments, end).unwrap_or(end));
    }
    if !HEADINGS.contains(&word.key) {
        return None;
    }

    let joined = segments.is(token + 1, keys!("and & /")) && segments.is(token + 2, HEADINGS);
    if joined && word.kind == Kind::Upper && opens_line(segments, token, BEFORE_HEADING) {
        return Some(closes_line(segments, token + 3).unwrap_or(token + 3));
    }
    let line_end = closes_line(segments, token + 1);
    let bracketed = segments.mark(token + 1) == b'(' || segments.mark(token + 1) == b':';
    if opens_line(segments, token, BEFORE_HEADING) && (line_end.is_some() || bracketed) {
        let dated = line_end.is_none()
            && segments.get(token + 2).is_some_and(|word| word.kind == Kind::Number);
        let wrapped =
            token > 0 && segments.gap(token) == Gap::Line && segments.word(token - 1).class.joins();
        let ends_sentence = segments.mark(token + 1) == b'.' && word.kind != Kind::Upper;
        return (!dated && !wrapped && !ends_sentence).then(|| line_end.unwrap_or(token + 1));
    }
    // In a text that has lost its line breaks, only capitals mark the heading.
    let excluded = |at| segments.is(at, NOT_HEADING);
    let flat = (token.saturating_sub(25).max(1)..token).all(|at| segments.gap(at) < Gap::Line);
    let alone =
        token > 0 && !excluded(token - 1) && !excluded(token + 1) || opens_prose(segments, token);
    (word.kind == Kind::Upper && flat && alone).then_some(token + 1)
}

fn opens_prose(segments: &Segments, heading: usize) -> bool {
    segments
        .get(heading + 1)
        .is_some_and(|word| word.kind == Kind::Capitalised && word.class.opens())
}

fn spelt_out(segments: &Segments, token: usize, spelling: &str) -> Option<usize> {
    let matches = spelling.chars().enumerate().all(|(at, letter)| {
        segments.get(token + at).is_some_and(|word| word.key == key_of_chars([letter].into_iter()))
    });
    matches.then_some(token + spelling.len())
}

/// Whether only marks and `allowed` words stand before `token` on its line.
fn opens_line(segments: &Segments, token: usize, allowed: &[Key]) -> bool {
    for at in (token.saturating_sub(8)..=token).rev() {
        let word = segments.word(at);
        if at < token && word.kind != Kind::Mark && !allowed.contains(&word.key) {
            return false;
        }
        if segments.gap(at) >= Gap::Line {
            return true;
        }
    }
    false
}

/// The end of the line, if only marks and a plural "(s)" stand on it from `token`.
fn closes_line(segments: &Segments, token: usize) -> Option<usize> {
    for at in token..token + 6 {
        if segments.gap(at) >= Gap::Line {
            return Some(at);
        }
        let word = segments.word(at);
        if word.kind != Kind::Mark && word.key != key("s") {
            return None;
        }
    }
    None
}
