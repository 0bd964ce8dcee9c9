//! The numbers and letters that open paragraphs and the items of lists.

use crate::{Gap, Kind, Segments, keys};

/// The end of a marker such as `12.`, `12.3`, `12)`, `(iv)`, `c.` or `[b]` that starts at `token`.
pub(crate) fn marker_end(segments: &Segments, token: usize) -> Option<usize> {
    let small_number =
        |at| segments.get(at).is_some_and(|word| word.kind == Kind::Number && word.span.len() <= 3);
    let short_word =
        |at| segments.get(at).is_some_and(|word| word.is_alphabetic() && word.span.len() <= 4);
    let touches = |at| segments.gap(at) == Gap::None;
    if matches!(segments.mark(token), b'(' | b'[') {
        let inside = small_number(token + 1) || short_word(token + 1);
        return (inside && matches!(segments.mark(token + 2), b')' | b']')).then_some(token + 3);
    }
    if short_word(token) && segments.mark(token + 1) == b')' {
        return Some(token + 2);
    }
    let is_letter = |word: &crate::Word| word.kind == Kind::Lower && word.span.len() == 1;
    let is_item = segments.get(token).is_some_and(is_letter) && !segments.is(token, keys!("v s p"))
        || segments.is(token, keys!("ii iii iv vi vii viii ix"));
    if is_item && segments.gap(token) >= Gap::Line && segments.mark(token + 1) == b'.' {
        return (!touches(token + 2)).then_some(token + 2);
    }
    if !small_number(token) {
        return None;
    }
    let mut end = token + 1;
    while end < token + 7 && segments.mark(end) == b'.' && touches(end + 1) && small_number(end + 1)
    {
        end += 2;
    }
    let number_follows = segments.get(end + 1).is_some_and(|word| word.kind == Kind::Number);
    match segments.mark(end) {
        b'.' if number_follows && touches(end + 1) => None,
        b'.' | b')' | b']' => Some(end + 1),
        _ if end > token + 1 && !touches(end) => Some(end),
        _ if segments.gap(token) >= Gap::Line
            && matches!(segments.gap(end), Gap::Space | Gap::Wide) =>
        {
            let opens = segments.get(end).is_some_and(|word| word.kind == Kind::Capitalised);
            (opens && (segments.gap(token) == Gap::Blank || segments.word(end).class.opens()))
                .then_some(end)
        }
        _ => None,
    }
}
