//! A first look through a page, for its style sheets and for the parts that are folded away.

use html5gum::{StartTag, Token};
use rustc_hash::FxHashSet;

use super::tags::{self, UNSEEN, VOID, attribute};
use crate::prose::cues::{lower_case_words, starts_with_enumerator};
use crate::prose::title_cues::is_order;

/// Words in a class or id that mark the rest of a text.
const FOLD_WORDS: [&str; 7] = ["more", "rest", "full", "expand", "collaps", "remain", "continu"];

/// Hidden text with this many lower-case words is prose, and not a message of the site.
const PROSE_WORDS: usize = 30;

/// How many bytes from its end are enough to tell that a hidden text is also shown.
const ECHO_BYTES: usize = 120;

/// Each hidden part is sought in the page, so only this many are.
const MOST_FOLDS: usize = 200;

#[derive(Default)]
pub(super) struct Survey {
    pub style_sheets: Vec<String>,
    /// The hidden elements that a reader unfolds with "read more", by their place among the start tags.
    pub folded: FxHashSet<usize>,
}

/// An outermost hidden element.
struct Hidden {
    place: usize,
    name: Vec<u8>,
    depth: usize,
    is_labelled: bool,
    text: String,
}

pub(super) fn is_hidden(tag: &StartTag<()>) -> bool {
    let style = attribute(tag, "style").unwrap_or_default().replace(' ', "").to_ascii_lowercase();
    (attribute(tag, "hidden").is_some()
        || style.contains("display:none")
        || style.contains("visibility:hidden"))
        && !matches!(&tag.name[..], b"html" | b"body")
}

pub(super) fn survey(html: &str) -> Survey {
    let (mut survey, mut shown, mut hidden) =
        (Survey::default(), String::new(), Vec::<Hidden>::new());
    let (mut place, mut last_tag) = (0, String::new());
    for token in tags::tokens(html) {
        let open = hidden.last_mut().filter(|own| own.depth > 0);
        match (token, open) {
            (Token::StartTag(tag), open) => {
                (place, last_tag) = (place + 1, String::from_utf8_lossy(&tag.name).into_owned());
                if let Some(open) = open {
                    open.depth += usize::from(open.name == tag.name[..]);
                } else if is_hidden(&tag) && !VOID.contains(&&*last_tag) {
                    let labels = ["class", "id"]
                        .map(|name| attribute(&tag, name).unwrap_or_default())
                        .join(" ")
                        .to_lowercase();
                    let is_labelled = FOLD_WORDS.iter().any(|word| labels.contains(word));
                    hidden.push(Hidden {
                        place,
                        name: tag.name.to_vec(),
                        depth: 1,
                        is_labelled,
                        text: String::new(),
                    });
                }
            }
            (Token::EndTag(tag), open) => {
                last_tag.clear();
                open.into_iter()
                    .for_each(|open| open.depth -= usize::from(open.name == tag.name[..]));
            }
            (Token::String(text), _) if last_tag == "style" => {
                survey.style_sheets.push(String::from_utf8_lossy(&text).into_owned())
            }
            (Token::String(text), open) if !UNSEEN.contains(&&*last_tag) => {
                let into = open.map_or(&mut shown, |open| &mut open.text);
                String::from_utf8_lossy(&text)
                    .split_whitespace()
                    .for_each(|word| into.extend([word, " "]));
            }
            _ => {}
        }
    }
    let is_prose = |own: &&Hidden| {
        let words = lower_case_words(&own.text);
        words >= PROSE_WORDS
            || words >= 2
                && (own.is_labelled
                    || starts_with_enumerator(&own.text)
                    || own.name != b"span" && is_order(&own.text))
    };
    let is_new = |own: &&Hidden| {
        !shown.contains(
            &own.text[own.text.floor_char_boundary(own.text.len().saturating_sub(ECHO_BYTES))..],
        )
    };
    survey.folded = hidden
        .iter()
        .filter(is_prose)
        .take(MOST_FOLDS)
        .filter(is_new)
        .map(|own| own.place)
        .collect();
    survey
}
