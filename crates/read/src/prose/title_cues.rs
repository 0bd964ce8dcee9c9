//! What a line's own words say about where a case begins and ends.

use super::cues::{is_role, is_versus, lower_case_words};

const FORUMS: [&str; 6] = ["COURT", "TRIBUNAL", "COMMISSION", "FORUM", "AUTHORITY", "BOARD"];

const SIGNATORIES: [&str; 10] = [
    "J",
    "JJ",
    "CJ",
    "CJI",
    "JUDGE",
    "JUSTICE",
    "MEMBER",
    "PRESIDENT",
    "MAGISTRATE",
    "CHAIRPERSON",
];

const DISPOSALS: [&str; 10] = [
    "allowed",
    "dismissed",
    "disposed",
    "quashed",
    "set aside",
    "acquitted",
    "rejected",
    "decreed",
    "remanded",
    "granted",
];

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// "IN THE HIGH COURT OF KERALA", but not a law report's or a web site's running head.
pub(crate) fn names_court(line: &str) -> bool {
    let is_formal =
        ["In the ", "In The ", "Before the "].iter().any(|opening| line.starts_with(opening));
    let is_forum = |word: &str| {
        FORUMS.iter().any(|forum| word == *forum || is_formal && word.eq_ignore_ascii_case(forum))
    };
    line.len() < 140
        && (is_formal
            || line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_uppercase)))
        && lower_case_words(line) <= 3
        && words(line).any(is_forum)
        && words(line).count() >= 3
        && !words(line).any(|word| ["REPORTS", "Page", "http", "MASTER"].contains(&word))
}

/// "Versus", alone or between two names, or a party with its role.
pub(crate) fn names_parties(line: &str) -> bool {
    let role = line.rsplit([' ', '.', '…']).find(|word| !word.is_empty()).unwrap_or_default();
    lower_case_words(line) <= 3
        && (line.split(' ').any(|word| word.len() > 2 && is_versus(word))
            || is_versus(line)
            || is_role(role) && role.starts_with(|c: char| !c.is_lowercase()))
}

/// The numbers and years of the cases that a line names, as in "No. 11 of 2021" or "11/2021".
pub(crate) fn case_numbers(line: &str) -> Vec<(u32, u32)> {
    let line = line
        .to_ascii_lowercase()
        .replace(" of ", "/")
        .replace('-', "/")
        .replace(" /", "/")
        .replace("/ ", "/");
    let numbers = line.split([' ', ',', '(', ')']).filter_map(|word| {
        // A tribunal puts its bench's name in the middle: 2207/Bang/2024.
        let parts: Vec<u32> = word
            .split('/')
            .filter_map(|part| {
                part.trim_end_matches(|c: char| !c.is_alphanumeric())
                    .rsplit(|c: char| !c.is_ascii_digit())
                    .next()?
                    .parse()
                    .ok()
            })
            .collect();
        let is_date = matches!(parts[..], [1..=31, 1..=12, _]);
        let (year, number) = (*parts.last().filter(|_| parts.len() > 1)?, parts[0]);
        let is_year = |number: u32| (1900..2100).contains(&number);
        (!is_date && is_year(year)).then_some((number, year))
    });
    numbers.collect()
}

/// "A. B. MENON, J." or "JUDICIAL MEMBER", under a judgment.
pub(crate) fn is_signature(line: &str) -> bool {
    let is_office = |word: &str| SIGNATORIES.iter().any(|own| own.eq_ignore_ascii_case(word));
    line.len() < 90
        && lower_case_words(line) <= 1
        && (words(line).next_back().is_some_and(is_office)
            || words(line)
                .any(|word| word.eq_ignore_ascii_case("sd") || word.len() > 4 && is_office(word)))
}

/// Whether it disposes of a case: "The appeal is accordingly dismissed."
pub(crate) fn is_order(text: &str) -> bool {
    /// The most bytes from the verb to its participle.
    const REACH: usize = 32;
    DISPOSALS.iter().flat_map(|word| text.match_indices(word)).any(|(at, _)| {
        let before = &text[text.floor_char_boundary(at.saturating_sub(REACH))..at];
        words(before).any(|word| ["is", "are", "stands", "stand"].contains(&word))
    })
}
