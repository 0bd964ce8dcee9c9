//! What a line's own words say about where sentences and paragraphs begin and end.

use super::marks::is_mark;

/// Short forms that a name or number follows, so that they do not end a sentence.
const LEADING_ABBREVIATIONS: &[&str] = &[
    "no", "nos", "mr", "mrs", "ms", "dr", "sh", "smt", "sri", "shri", "rs", "v", "vs", "sr", "m/s",
    "sec", "art", "ex", "exh", "ext", "p", "pp", "s", "ss", "dt", "dtd", "ld", "viz", "i.e", "u/s",
    "pvt", "crl",
];

/// Words that no heading or sentence ends with.
const LINKING_WORDS: &[&str] = &[
    "a", "an", "the", "of", "in", "on", "to", "by", "for", "and", "or", "with", "that", "under",
    "from", "at", "as", "is", "was", "his", "her", "its", "their", "this", "dated", "section",
    "sections", "article", "rule", "&",
];

fn last_word(line: &str) -> &str {
    line.rsplit([' ', '\n', '(']).next().unwrap_or_default().trim_matches(is_mark)
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|own| own.eq_ignore_ascii_case(word))
}

fn is_leading_abbreviation(word: &str) -> bool {
    word.strip_suffix('.').is_some_and(|stem| {
        is_one_of(stem, LEADING_ABBREVIATIONS) || matches!(stem.as_bytes(), [initial] if initial.is_ascii_uppercase() && *initial != b'J')
    })
}

pub(crate) fn ends_sentence(line: &str) -> bool {
    let word = last_word(line);
    let bare =
        word.trim_end_matches(|c| is_mark(c) || matches!(c, '"' | '\'' | '”' | '’' | ')' | ']'));
    let is_dash_after_colon = bare
        .strip_suffix(['-', '–', '—'])
        .is_some_and(|stem| stem.ends_with([':', '.']) || stem.is_empty() && line.ends_with(": -"));
    (bare.ends_with(['.', '?', '!', ':', '।']) || is_dash_after_colon)
        && !is_leading_abbreviation(word)
}

/// Whether the line stops where only the end of the paper would stop it.
pub(crate) fn ends_mid_phrase(line: &str) -> bool {
    let word = last_word(line);
    is_one_of(word, LINKING_WORDS) && word != "A" || is_leading_abbreviation(word)
}

pub(crate) fn starts_lower_case(line: &str) -> bool {
    line.trim_start_matches(is_mark).starts_with(char::is_lowercase)
}

pub(crate) fn lower_case_words(line: &str) -> usize {
    line.as_bytes()
        .windows(2)
        .filter(|pair| pair[0] == b' ' && pair[1].is_ascii_lowercase())
        .count()
        + usize::from(starts_lower_case(line))
}

/// "12.", "12)", "4.1", "(a)", "iv.", "[3]" or a bullet, perhaps inside a quotation.
pub(crate) fn starts_with_enumerator(line: &str) -> bool {
    let line = line.trim_start_matches(|c| is_mark(c) || matches!(c, '"' | '“' | '‘' | '\''));
    let word = line.split([' ', '\n']).next().unwrap_or_default();
    let inner = word.trim_start_matches(['(', '[']).trim_end_matches(['.', ')', ']']);
    let is_closed = word.ends_with(['.', ')', ']']);
    let is_number = |part: &str| {
        (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_roman =
        (1..=5).contains(&inner.len()) && inner.bytes().all(|byte| b"ivxIVX".contains(&byte));
    let is_letter = matches!(inner.as_bytes(), [letter] if letter.is_ascii_alphabetic())
        && (!word.ends_with('.') || starts_lower_case(inner));
    word == "•"
        || inner.split('.').all(is_number) && inner.len() <= 7 && (is_closed || inner.contains('.') && line[word.len()..].trim_start().starts_with(char::is_uppercase))
        || is_closed && (is_roman || is_letter) && !word.eq_ignore_ascii_case("v.")
        // "12.The appellant", with the space left out.
        || word.split_once('.').is_some_and(|(number, rest)| is_number(number) && rest.len() > 1 && rest.starts_with(char::is_uppercase) && rest.chars().nth(1).is_some_and(char::is_lowercase))
}

/// A High Court's neutral citation, such as 2025:KHC-D:77-DB or 2023/MHC/4812, perhaps after a label.
pub(crate) fn is_neutral_citation(word: &str) -> bool {
    if !word.contains([':', '/']) {
        return false;
    }
    let parts: Vec<&str> = word.trim_matches(['[', ']']).split([':', '=', '/']).collect();
    parts.windows(3).any(|parts| {
        parts[0].len() == 4
            && parts[0].parse::<u16>().is_ok()
            && parts[1].starts_with(char::is_uppercase)
            && parts[2].starts_with(|c: char| c.is_ascii_digit())
            && (!word.contains('/') || parts[1].contains("HC") || parts[1] == "KER")
    })
}

/// Whether the line has a High Court's neutral citation, or the Supreme Court's: 2023 INSC 616.
pub(crate) fn has_neutral_citation(line: &str) -> bool {
    line.split(' ').any(is_neutral_citation) || line.len() < 40 && line.contains(" INSC ")
}

/// Whether the line ends as the lead-in to an extract does: "reads as under:".
pub(crate) fn leads_in(line: &str) -> bool {
    let line = line.trim_end_matches(['-', '–', '—', ' ']);
    line.ends_with(':')
        || ["under", "follows", "below", "thus"]
            .iter()
            .any(|word| line.trim_end_matches(['.', ';']).ends_with(word))
}

/// Such as 04.03.2021.
pub(crate) fn is_date(word: &str) -> bool {
    word.len() >= 8
        && word.starts_with(|c: char| c.is_ascii_digit())
        && word.matches(['.', '-', '/']).count() == 2
}

pub(crate) fn is_versus(text: &str) -> bool {
    let word = text.trim_matches(|c: char| !c.is_alphanumeric());
    ["versus", "vs", "v", "v/s", "vrs"].iter().any(|versus| word.eq_ignore_ascii_case(versus))
}

/// Whether the text is a party's role and no more, such as "...Appellant(s)".
pub(crate) fn is_role(text: &str) -> bool {
    const ROLES: [&str; 9] = [
        "appellant",
        "respondent",
        "petitioner",
        "applicant",
        "plaintiff",
        "defendant",
        "cross objector",
        "complainant",
        "opposite part",
    ];
    text.len() < 80 && {
        let words: String =
            text.to_lowercase().chars().filter(|c| c.is_ascii_lowercase() || *c == ' ').collect();
        ROLES.iter().any(|role| words.trim().strip_prefix(role).is_some_and(|rest| rest.len() <= 3))
    }
}
