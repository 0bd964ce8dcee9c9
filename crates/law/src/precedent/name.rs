//! Finds the extent of a case's name around its "v.".

use peshkar_text::{Gap, Key, terms};

use super::unreported;
use crate::names::{OTHERS, Party};
use crate::table::wording;
use crate::words::{At, Run, Words};

pub use terms::VERSUS;

/// Words that follow a short name or lead into one with "in" or "of", and the "re" of "In re".
pub const SHORT_NAME_CUES: &[Key] = keys!("supra case decision judgment ratio held re");

const JOINERS: &[Key] = wording!("within-case");
const OUTSIDE: &[Key] = wording!("around-case");
const ABBREVIATED: &[Key] = wording!("abbreviated");
const LONGEST: At = 32;

/// The party that some tokens name.
pub fn party(words: &Words, run: &Run) -> Party {
    Party::new(&words.written(run))
}

/// The tokens of "v.", "Vs", "V/s." or "-versus-", if they set two parties apart.
pub fn pivot(words: &Words, at: At) -> Option<Run> {
    let slashed = words.mark(at + 1) == b'/' && words.is(at + 2, keys!("s"));
    let end = words.past_all(if slashed { at + 3 } else { at + 1 }, keys!(". .. - : , --"));
    // ".vs." and "..vs.." too.
    let is_dotted = words.is(at - 1, keys!(". .."))
        && words.touches(at)
        && !words.touches(at - 1)
        && !words.is_initial(at);
    let start = at - At::from(is_dotted || words.is(at - 1, keys!("- --")));
    let is_item = words.is_closing(at + 1)
        || words.size(at) == 1 && words.touches(at) && start == at && words.mark(at - 1) != b'.';
    let is_fifth = words.raw(at) == "v"
        && words.opens_line(at)
        && (at - 80..at).any(|at| words.raw(at) == "iv");
    (!is_item && !is_fifth && words.is(at, VERSUS)).then_some(start..end)
}

/// Whether the pivot is a capital V, which may be an initial.
pub fn may_be_initial(words: &Words, pivot: &Run) -> bool {
    words.is_initial(pivot.start) && words.mark(pivot.start + 1) != b'/'
}

/// Whether the word is one of those that lead into a name, or follow it.
pub fn is_outside(words: &Words, at: At) -> bool {
    words.is(at, OUTSIDE)
}

fn is_name_word(words: &Words, at: At) -> bool {
    // "Reliance Jute Mills", but not "Reliance is placed on".
    if words.is(at, keys!("reliance")) {
        return words.is_capital(at) && words.is_capital(at + 1) && words.size(at + 1) > 2;
    }
    let is_forum = words.is(at, keys!("court"))
        && words.is_lower(at - 1)
        && !words.is(at - 1, keys!("of in and"));
    words.is_capital(at)
        && !words.is(at, OUTSIDE)
        && (!words.is(at, JOINERS) || words.is_initial(at))
        && !is_forum
        || words.is(at, keys!("union state")) && words.is(words.word_before(at), terms::VERSUS)
        || words.is(at, OTHERS)
        || words.is(at, keys!("company limited ltd pvt co corporation india"))
            && (words.is_capital(at - 1)
                || words.is_capital(at + 1) && words.is(at - 1, keys!("of")))
}

fn is_abbreviation(words: &Words, at: At) -> bool {
    words.is_capital(at) && words.size(at) <= 4 || words.is(at, ABBREVIATED)
}

/// The "tax" of "Income-tax", the "s" of "M/s" or the "ble" of "Hon'ble".
fn is_suffix(words: &Words, at: At) -> bool {
    let is_joined = words.touches(at) || words.mark(at - 1) == b'-' && words.touches(at - 1);
    words.is_lower(at) && is_joined && words.is(at - 1, keys!("- ' /"))
}

/// The "w" of "w/o".
fn is_relation(words: &Words, at: At) -> bool {
    words.is(at, keys!("s w d")) && words.reads(at + 1, keys!("/ o"))
}

/// The "26" of "and 26 others".
fn counts_others(words: &Words, at: At) -> bool {
    words.is_digits(at) && words.is(at - 1, keys!("and &")) && words.is(at + 1, OTHERS)
}

/// The "No. 14" of "Ward No. 14 Residents", and the "20th" of "20th Century": the first token.
fn numbered_part(words: &Words, last: At) -> Option<At> {
    if words.is(last, keys!("st nd rd th")) && words.touches(last) && words.is_digits(last - 1) {
        return Some(last - 1).filter(|_| words.is_capital(last + 1));
    }
    let no = words.word_before(last);
    let is_numbered = words.is_digits(last)
        && words.size(last) <= 3
        && words.is(no, keys!("no"))
        && words.is_capital(no - 1);
    let is_proceeding = words
        .is(no - 1, keys!("appeal petition case suit application respondent petitioner item sl"));
    (is_numbered && !is_proceeding && !words.is(last + 1, keys!("of / ."))).then_some(no)
}

/// Whether a bracket holds part of a name, such as "(P)" or "(Dead)".
fn is_name_bracket(words: &Words, bracket: Run) -> bool {
    let mut inside = bracket.start + 1..bracket.end - 1;
    let is_titled = words.is_capital(inside.start) && words.is_capital(inside.start + 1);
    !inside.is_empty()
        && inside.all(|at| {
            let is_word = words.is_capital(at)
                || words.is(at, JOINERS)
                || words.is(at, keys!("since deceased"))
                || is_titled && words.is_lower(at);
            words.is_mark(at) || is_word && !words.is(at, keys!("supra fb db sc"))
        })
}

/// The start of the name that ends at `end`, no earlier than `floor`.
pub fn start_before(words: &Words, end: At, floor: At) -> At {
    let floor =
        floor.max(end - LONGEST).max(words.sentence(end - 2).start).max(words.page(end - 1).start);
    let (mut start, mut at) = (end, end - 1);
    while at >= floor {
        let numbers_item = words.opens_line(at)
            && words.mark(at + 1) == b'.'
            && words.is(at, keys!("ii iii iv vi vii viii ix"));
        if numbers_item {
            break;
        } else if is_name_word(words, at) {
            start = at;
        } else if let Some(first) = numbered_part(words, at).filter(|&first| first >= floor) {
            (start, at) = (if words.is_digits(first) { first } else { start }, first);
        } else if let Some(opening) = words.opening_of(at, 8) {
            // "Rao (2) v." and "Rao (9-Judge Bench) v." tell one case of the name from another.
            let numbers_the_case = start == end
                && (at - opening == 2 && words.size(at - 1) <= 2
                    || words.is(at - 1, keys!("j bench judge judges")));
            if !numbers_the_case && !is_name_bracket(words, opening..at + 1) {
                break;
            }
            at = opening;
        } else {
            let links = match words.mark(at) {
                b'.' => {
                    is_abbreviation(words, at - 1)
                        || words.is_mark(at - 1)
                        || words.is(at - 1, keys!("s"))
                }
                b',' => {
                    let is_adverb =
                        words.raw(at - 1).ends_with("ly") && at - 1 <= words.past_marks(floor) + 2;
                    let is_counsel = (at - 5..at - 1).any(|at| {
                        words.is(at, terms::ADDRESS) && words.is(at - 1, keys!("by counsel"))
                    });
                    !is_adverb
                        && !is_counsel
                        && !words.is(at - 1, keys!("court bench j jj act petition"))
                        && !words.is(at - 2, keys!("j jj"))
                }
                b'-' | b'\'' => {
                    words.touches(at) && (words.touches(at + 1) || words.is_lower(at + 1))
                        || words.is(at - 1, keys!("s"))
                }
                _ => {
                    words.is(at, JOINERS) && !words.is(at - 1, keys!("court"))
                        || is_suffix(words, at)
                        || counts_others(words, at)
                        || is_relation(words, at)
                        // A footnote's marker.
                        || at + 1 == end && words.is_digits(at) && words.is(words.word_before(at), OTHERS)
                }
            };
            // The tagger knows "Council for Research in Ayurveda" from "held in Rao".
            let is_tagged = words.is_letters(at)
                && words.is(at, keys!("in at against with under sales income"))
                && words.is_capital(at - 1)
                && !words.is(at - 1, keys!("court bench j jj"))
                && words
                    .tagged_at(at, "PRECEDENT")
                    .is_some_and(|run| run.start < at && run.end >= end);
            if !links
                && !is_tagged
                && !words.reads(at - 2, keys!("high court of"))
                && !words.reads(at, keys!("in india"))
            {
                break;
            }
        }
        at -= 1;
    }
    if words.is(start, OTHERS) { end } else { start }
}

/// The end of the name that starts at `start`, no later than `limit`.
pub fn end_after(words: &Words, start: At, limit: At) -> At {
    let (stop, limit) = (words.sentence(start).end, limit.min(words.page(start).end));
    let is_cut = words.is(stop - 2, ABBREVIATED) && !words.is(stop - 2, OTHERS);
    let limit =
        limit.min(start + LONGEST).min(if is_cut { words.sentence(stop).end } else { stop });
    let (mut end, mut at, mut last_comma) = (start, start, None);
    while at < limit {
        let is_case_number = words.is(at, wording!("proceeding"))
            && (at..at + 7).any(|at| words.is(at, keys!("no nos")) || words.is_digits(at));
        let after_break = words.mark(at - 1) == b',' && words.gap(at) == Gap::Blank;
        let is_numbered = words.is_upper(at)
            && (words.is_lower(at - 1) || !words.is_upper(start))
            && words.mark(at - 1) != b'.'
            && unreported::number_end(words, at).is_some();
        if (is_case_number || is_numbered) && at > start || after_break {
            break;
        } else if is_name_word(words, at) {
            if words.is(at - 1, OTHERS) || words.is(at - 2, OTHERS) && !words.is(at, OTHERS) {
                break;
            }
            end = at
                + 1
                + At::from(
                    words.mark(at + 1) == b'.'
                        && (words.size(at) == 1
                            || words.is(at, keys!("ltd co inc"))
                            || words.is(at, ABBREVIATED)),
                );
        } else if let Some(after) = words.past_bracket(at, 10) {
            if after > limit || !is_name_bracket(words, at..after) {
                break;
            }
            (end, at) = (after, after - 1);
        } else {
            let links = match words.mark(at) {
                b'.' => is_abbreviation(words, at - 1) || words.is(at - 1, keys!("s")),
                b',' => last_comma.replace(end).is_none_or(|comma| comma + 6 > at),
                b'-' | b'\'' => {
                    words.touches(at)
                        && (words.touches(at + 1) || words.is(at + 1, keys!("tax")))
                        && !words.is(at + 2, keys!("case"))
                }
                _ => {
                    words.is(at, JOINERS)
                        || is_suffix(words, at)
                        || counts_others(words, at)
                        || is_relation(words, at)
                }
            };
            let is_subject = words.is(at, keys!("the"))
                && at > start
                && !words.is(at - 1, keys!("of to for ble"));
            if !links || is_subject {
                break;
            }
            if words.is_lower(at) && words.mark(at - 1) == b'-' || words.is(at, keys!("ble")) {
                end = at + 1;
            }
        }
        at += 1;
    }
    // "I.T.A. No. 4" is the case's number.
    if words.is(words.past(end, keys!(".")), keys!("no nos")) {
        end = (start..end)
            .rfind(|&at| words.is_letters(at) && !words.is_upper(at))
            .map_or(end, |last| last + 1);
    }
    // In "A v. B, Rao J. said", the words after the comma go on with the sentence.
    let goes_on =
        words.is_lower(end) && !words.is(end, keys!("reported and")) && !words.is_anchor(end)
            || words.any(end - 2..end, keys!("j cj jj"));
    // In "A v. B, FAO 12 of 2015", they are the case's number.
    let is_number = |comma| {
        words.is_digits(words.past(end, keys!("-")))
            && end < limit
            && (comma..end).all(|at| !words.is_letters(at) || words.is_upper(at))
            && !words.is_upper(start)
    };
    match last_comma {
        Some(comma)
            if comma < end
                && (goes_on || is_number(comma))
                && !words.any(comma..end, keys!("ltd inc")) =>
        {
            comma
        }
        _ => end,
    }
}

/// The end of a name that a citation or a note's marker at `mark` shows to go on past `end`, as in
/// "Noise at Temple Festivals" or "State by The Drug Inspector".
pub fn end_at_mark(words: &Words, start: At, end: At, mark: At) -> At {
    let last = (end..mark)
        .rfind(|&at| !words.is_mark(at) && !words.is(at, keys!("reported in as")))
        .unwrap_or(end - 1);
    let continues = |at: At| {
        is_name_word(words, at) && !words.is(at, wording!("proceeding"))
            || words.is(at, JOINERS)
            || words.is(at, keys!("at in against , - '"))
            || is_suffix(words, at)
            || words.mark(at) == b'.' && is_abbreviation(words, at - 1)
    };
    let has_ended =
        words.any(start..end, OTHERS) || words.is(words.past(end, keys!(",")), keys!("and in"));
    let goes_on = last >= end
        && last < end + 12
        && words.is_capital(last)
        && !has_ended
        && !words.any(end..last + 1, keys!("court bench j jj"));
    if goes_on && (end..=last).all(continues) { last + 1 } else { end }
}

/// Where the first of two cases ends, if only names stand between their pivots.
pub fn divide(words: &Words, between: Run) -> Option<At> {
    let divides = |&at: &At| {
        words.is(at, keys!("and , &"))
            && !words.is(at + 1, OTHERS)
            && !words.is(at + 1, keys!("co company sons ltd inc bros"))
    };
    let after_others = between.clone().find(|&at| words.is(at, OTHERS) && at + 3 < between.end);
    let and = between.clone().filter(divides).find(|&at| words.raw(at) == "and");
    after_others.map(|at| words.past(at + 1, keys!("."))).or(and).or(between.clone().find(divides))
}
