//! Closes up headings that were typed with a space after every letter.

use super::marks::is_mark;
use super::rewriter::Rewriter;

/// Words that spaced-out headings are made of. They part a heading whose word gaps were lost.
const HEADING_WORDS: &[&str] = &[
    "judgment",
    "judgement",
    "order",
    "orders",
    "versus",
    "coram",
    "present",
    "before",
    "between",
    "oral",
    "common",
    "final",
    "cav",
    "supreme",
    "high",
    "court",
    "of",
    "india",
    "the",
    "in",
    "and",
    "record",
    "proceedings",
    "reasons",
    "facts",
    "award",
    "index",
    "appendix",
    "annexure",
    "with",
];

pub(super) fn close_up(text: &str, out: &mut Rewriter) {
    let bytes = text.as_bytes();
    let is_lone_letter = |at: usize| {
        bytes[at].is_ascii_alphabetic()
            && bytes.get(at + 1).is_none_or(|next| !next.is_ascii_alphanumeric() && *next != b'\'')
    };
    let mut at = 0;
    while at + 4 < bytes.len() {
        if bytes[at + 1] != b' '
            || bytes[at + 3] != b' '
            || !is_lone_letter(at)
            || !starts_word(text, at)
        {
            at += 1;
            continue;
        }
        let mut end = at + 1;
        while bytes.get(end) == Some(&b' ') && end + 1 < bytes.len() && is_lone_letter(end + 1) {
            end += 2;
        }
        if let Some(words) = words(&text[at..end].replace(' ', "")) {
            out.replace(at..end, &words);
        }
        at = end;
    }
}

fn starts_word(text: &str, at: usize) -> bool {
    text[..at].chars().next_back().is_none_or(|before| {
        is_mark(before) || !before.is_alphanumeric() && !matches!(before, '\'' | '’' | '/')
    })
}

/// The letters as words, unless they are initials, a list such as "A B C D" or a row of x's.
fn words(letters: &str) -> Option<String> {
    let (mut words, mut rest) = (Vec::new(), letters);
    while let Some(length) = HEADING_WORDS
        .iter()
        .filter(|word| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))
        .map(|word| word.len())
        .max()
    {
        words.push(&rest[..length]);
        rest = &rest[length..];
    }
    if rest.is_empty() && letters.len() >= 3 {
        return Some(words.join(" "));
    }
    let is_alphabet = letters.as_bytes().is_sorted();
    let vowels = letters.bytes().filter(|letter| b"aeiouAEIOU".contains(letter)).count();
    (letters.len() >= 5 && vowels * 5 >= letters.len() && !is_alphabet).then(|| letters.to_owned())
}
