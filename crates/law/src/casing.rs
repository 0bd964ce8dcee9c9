//! Gives a name that was printed in capitals its ordinary form.

use peshkar_text::{Key, key};

/// The initials in courts' and Acts' names that could be taken for words.
const INITIALS: &[Key] = keys!("ni cbi asj adj ascj acj acmm acjm mact pocso oecd");

/// `text` with only the first letter of each word a capital, unless it has small letters already.
pub fn title_case(text: &str) -> String {
    if text.chars().any(char::is_lowercase) {
        return text.into();
    }
    const SMALL: [&str; 9] = ["of", "and", "the", "for", "from", "to", "in", "at", "on"];
    let mut cased = String::with_capacity(text.len());
    for piece in text.split_inclusive(|c: char| !c.is_alphabetic()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        let is_small = SMALL.iter().any(|small| word.eq_ignore_ascii_case(small));
        let is_initials =
            !word.contains(['A', 'E', 'I', 'O', 'U', 'Y']) || INITIALS.contains(&key(word));
        let is_numeral = word.chars().all(|c| "IVX".contains(c));
        let kept = match () {
            _ if is_small && !cased.is_empty() || word == "S" && cased.ends_with(['\'', '’']) => {
                0
            }
            _ if is_initials || is_numeral => piece.len(),
            _ => piece.chars().next().map_or(0, char::len_utf8),
        };
        cased.push_str(&piece[..kept]);
        cased.push_str(&piece[kept..].to_lowercase());
    }
    cased
}
