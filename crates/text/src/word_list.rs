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

/// The words under one heading of a table. A heading is a line that opens with `[name]`; the rest
/// of that line says what the words are for.
///
/// ```
/// use peshkar_text::{key, keys, section};
///
/// const TABLE: &str = "[sides] Who litigates.\nappellant\n[forums]\ncourt tribunal";
/// assert_eq!(keys!(section(TABLE, "sides")), &[key("appellant")]);
/// ```
///
/// # Panics
///
/// If there is no such heading; in a constant, that fails the build.
pub const fn section<'a>(table: &'a str, name: &str) -> &'a str {
    let (bytes, name) = (table.as_bytes(), name.as_bytes());
    let mut start = next_heading(bytes, 0);
    loop {
        assert!(start < bytes.len(), "the table has no such heading");
        let mut same = 0;
        while same < name.len() && bytes[start + 1 + same] == name[same] {
            same += 1;
        }
        let end = next_heading(bytes, start + 1);
        if same == name.len() && bytes[start + 1 + same] == b']' {
            while bytes[start] != b'\n' {
                start += 1;
            }
            return table.split_at(end).0.split_at(start).1;
        }
        start = end;
    }
}

const fn next_heading(table: &[u8], mut at: usize) -> usize {
    while at < table.len() && !(table[at] == b'[' && (at == 0 || table[at - 1] == b'\n')) {
        at += 1;
    }
    at
}
