//! Lists of words, hashed at compile time.

use crate::{Key, key};

/// The [`Key`]s of some words and marks, set apart by spaces.
///
/// ```
/// use peshkar_text::{key, keys};
///
/// assert_eq!(keys!("Act ,"), &[key("act"), key(",")]);
/// ```
#[macro_export]
macro_rules! keys {
    ($words:expr) => {
        &const { $crate::word_list::keys::<{ $crate::word_list::count($words) }>($words) }
    };
}

pub const fn count(words: &str) -> usize {
    let (mut rest, mut count) = (words.trim_ascii_start(), 0);
    while !rest.is_empty() {
        (rest, count) = (split_first(rest).1, count + 1);
    }
    count
}

pub const fn keys<const N: usize>(words: &str) -> [Key; N] {
    let (mut keys, mut rest, mut index) = ([0; N], words.trim_ascii_start(), 0);
    while index < N {
        let (word, after) = split_first(rest);
        (keys[index], rest, index) = (key(word), after, index + 1);
    }
    keys
}

const fn split_first(words: &str) -> (&str, &str) {
    let mut end = 0;
    while end < words.len() && !words.as_bytes()[end].is_ascii_whitespace() {
        end += 1;
    }
    let (word, rest) = words.split_at(end);
    (word, rest.trim_ascii_start())
}
