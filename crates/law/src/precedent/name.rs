//! Finds the extent of a case's name around its "v.", and of a short name before "(supra)".

use peshkar_text::{Gap, Key};

use crate::names::{OTHERS, Party};
use crate::words::{At, Run, Words};

pub const VERSUS: &[Key] = keys!("v vs vrs versus verses re");
/// Words that follow a short name, or lead into one with "in" or "of".
pub const SHORT_NAME_CUES: &[Key] = keys!("supra case decision judgment ratio held");

const JOINERS: &[Key] =
    keys!("of and & for the @ alias through thr represented rep by to de on its own / dead");
/// Capitalised words that stand around a name and are no part of it.
const OUTSIDE: &[Key] = keys!(
    "in see vide also further however similarly thus again recently therefore but per following
     reliance cf case cases judgment judgement decision decisions it this that we he they as if
     while since even both then hence moreover wherein where when reported refer ref held supra
     page para paragraph like unlike after before with from whereas although accordingly lastly
     finally subsequently later earlier thereafter likewise here there at is was viz no nos dated
     observations observation ratio facts ruling dictum view ilr titled applying relying
     distinguishing according what yet"
);
const ABBREVIATED: &[Key] =
    keys!("corpn secy govt distt assn bros deptt commr constn engg mohd supdt asstt anr ors etc");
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
    (!is_item && !is_fifth && !words.is(at, keys!("re"))).then_some(start..end)
}

/// Whether the pivot is a capital V, which may be an initial.
pub fn may_be_initial(words: &Words, pivot: &Run) -> bool {
    words.is_initial(pivot.start) && words.mark(pivot.start + 1) != b'/'
}

fn is_name_word(words: &Words, at: At) -> bool {
    words.is_capital(at) && !words.is(at, OUTSIDE) && !words.is(at, JOINERS)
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

/// The "26" of "and 26 others".
fn counts_others(words: &Words, at: At) -> bool {
    words.is_digits(at) && words.is(at - 1, keys!("and &")) && words.is(at + 1, OTHERS)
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
    let floor = floor.max(end - LONGEST).max(words.sentence(end - 2).start);
    let (mut start, mut at) = (end, end - 1);
    while at >= floor {
        let numbers_item = words.opens_line(at)
            && words.mark(at + 1) == b'.'
            && words.is(at, keys!("ii iii iv vi vii viii ix"));
        if numbers_item {
            break;
        } else if is_name_word(words, at) {
            start = at;
        } else if let Some(opening) = words.opening_of(at, 8) {
            let numbers_the_case = start == end && at - opening == 2 && words.size(at - 1) <= 2;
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
                    !is_adverb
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
                }
            };
            if !links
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
    let stop = words.sentence(start).end;
    let is_cut = words.is(stop - 2, ABBREVIATED) && !words.is(stop - 2, OTHERS);
    let limit =
        limit.min(start + LONGEST).min(if is_cut { words.sentence(stop).end } else { stop });
    let (mut end, mut at, mut last_comma) = (start, start, None);
    while at < limit {
        let is_case_number = words
            .is(at, keys!("civil criminal crl cr writ special first second cs wp slp supreme"))
            && (at..at + 7).any(|at| words.is(at, keys!("no nos")) || words.is_digits(at));
        let after_break = words.mark(at - 1) == b',' && words.gap(at) == Gap::Blank;
        if is_case_number && at > start || after_break {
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
                _ => words.is(at, JOINERS) || is_suffix(words, at) || counts_others(words, at),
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
    let goes_on = words.is_lower(end) && !words.is(end, keys!("reported and"))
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

/// The short name before "(supra)" or "'s case" at `at`.
pub fn short_name(words: &Words, at: At, floor: At) -> Option<Run> {
    let mut end = at;
    if words.is(at, keys!("supra")) {
        end = (at - 5..at)
            .rfind(|&at| !words.is(at, keys!("cited referred ( [ , case judgment decision")))
            .map_or(at, |last| last + 1);
    }
    end -= At::from(words.is(end - 1, keys!("s")) && words.is_quote(end - 2));
    end -= At::from(words.is_quote(end - 1));
    let ends_name =
        words.is_capital(end - 1) || words.is(end - 1, keys!(". )")) || words.is(end - 1, OTHERS);
    let start = if ends_name { start_before(words, end, floor) } else { end };
    (start < end).then_some(start..end)
}
