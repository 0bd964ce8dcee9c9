//! Tells a word that a line end broke from one that has a hyphen of its own.
//!
//! The judgment is its own dictionary: a form that it uses elsewhere wins.

use rustc_hash::FxHashSet;

use super::marks::{LINE_END_HYPHEN, is_mark};
use super::rewriter::Rewriter;

/// Ends of words that are never words.
const ENDINGS: &[&str] = &[
    "tion", "tions", "sion", "sions", "ing", "ings", "ment", "ments", "ed", "ly", "ity", "ties",
    "ness", "ance", "ence", "ous", "tive", "tional", "ture", "ble", "er", "ers", "al", "ant",
    "ent", "dent", "dents", "lant", "lants", "ted",
];

/// Beginnings that keep their hyphen in Indian legal English.
const PREFIXES: &[&str] = &[
    "non", "sub", "co", "ex", "self", "anti", "cross", "post", "pre", "semi", "quasi", "vice",
    "well",
];

pub(super) fn resolve(text: &str, out: &mut Rewriter) {
    let breaks = breaks(text);
    if breaks.is_empty() {
        return;
    }
    let mut forms: FxHashSet<String> = FxHashSet::default();
    for Break { head, tail, .. } in &breaks {
        forms.extend([
            format!("{head}{tail}"),
            format!("{head}-{tail}"),
            head.clone(),
            tail.clone(),
        ]);
    }
    let used = used_forms(text, &forms);
    let is_used_whole = |at: &Break| used.contains(format!("{}{}", at.head, at.tail).as_str());
    let is_used_hyphenated =
        |at: &Break| used.contains(format!("{}-{}", at.head, at.tail).as_str());
    // Word processors break only at hyphens that were typed; typesetters and typists add their own.
    let adds_hyphens = breaks.iter().filter(|at| is_used_whole(at)).count() * 4 > breaks.len();

    for at in &breaks {
        let is_compound = PREFIXES.contains(&at.head.as_str())
            || at.is_capitalised
            || used.contains(at.head.as_str()) && used.contains(at.tail.as_str());
        let is_one_word = !is_used_hyphenated(at)
            && (is_used_whole(at)
                || ENDINGS.contains(&at.tail.as_str())
                || adds_hyphens && !is_compound && at.is_line_end);
        let kept = if at.is_line_end || is_used_hyphenated(at) { "-" } else { "- " };
        let end = at.offset + if at.is_line_end { 1 } else { 2 };
        out.replace(at.offset..end, if is_one_word { "" } else { kept });
    }
}

struct Break {
    offset: usize,
    head: String,
    tail: String,
    is_capitalised: bool,
    /// If not, it is "exami- nation": a line end in the print from which this file was made.
    is_line_end: bool,
}

fn breaks(text: &str) -> Vec<Break> {
    let found =
        memchr::memchr2_iter(LINE_END_HYPHEN as u8, b'-', text.as_bytes()).filter_map(|offset| {
            let is_line_end = text.as_bytes()[offset] != b'-';
            let after = if is_line_end {
                &text[offset + 1..]
            } else {
                text[offset + 1..].strip_prefix(' ')?
            };
            let head = text[..offset].rsplit(|c: char| !c.is_alphabetic()).next()?;
            let tail =
                after.trim_start_matches(is_mark).split(|c: char| !c.is_alphabetic()).next()?;
            let is_capitalised = tail.starts_with(char::is_uppercase);
            (is_line_end || head.len() > 1 && tail.len() > 1 && !is_capitalised).then(|| Break {
                offset,
                head: head.to_lowercase(),
                tail: tail.to_lowercase(),
                is_capitalised,
                is_line_end,
            })
        });
    found.collect()
}

/// Which of `forms` the text uses as whole words, away from any break.
fn used_forms<'a>(text: &str, forms: &'a FxHashSet<String>) -> FxHashSet<&'a str> {
    let lower = text.to_ascii_lowercase();
    let words = lower
        .split_ascii_whitespace()
        .map(|word| word.trim_matches(|c: char| !c.is_alphabetic() && c != '-'));
    words.filter_map(|word| forms.get(word)).map(String::as_str).collect()
}
