//! Pages that a web site sent in place of the judgment.

use crate::problem::{Problem, Result};

/// No error page is longer than this.
const LONGEST_BYTES: usize = 2500;

const PHRASES: &[&str] = &[
    "just a moment",
    "enable javascript",
    "checking your browser",
    "verify you are human",
    "captcha",
    "security code",
    "access denied",
    "403 forbidden",
    "404 not found",
    "error 404",
    "page not found",
    "file not found",
    "was not found on this server",
    "internal server error",
    "bad gateway",
    "gateway time",
    "service unavailable",
    "too many requests",
    "session expired",
    "session has expired",
    "session timeout",
    "request rejected",
];

/// Words that even the shortest order has, and an error page lacks.
const JUDICIAL_WORDS: &[&str] = &[
    "petition",
    "appeal",
    "appellant",
    "respondent",
    "applicant",
    "plaintiff",
    "accused",
    "counsel",
    "coram",
    "hon'ble",
    "dismissed",
    "disposed",
];

/// `is_misnamed` is for a file called a PDF or Word file that holds neither.
pub(crate) fn check(title: &str, text: &str, is_misnamed: bool) -> Result<()> {
    if text.len() > LONGEST_BYTES {
        return Ok(());
    }
    let lower = format!("{title} {text}").to_lowercase();
    let phrase = PHRASES.iter().find(|phrase| lower.contains(*phrase));
    if phrase.is_none() && !is_misnamed || JUDICIAL_WORDS.iter().any(|word| lower.contains(word)) {
        return Ok(());
    }
    let quoted = phrase.copied().unwrap_or_else(|| lower.trim().lines().next().unwrap_or_default());
    let message = format!(
        "it is a web site's error or security page (\"{quoted:.60}\"), not the judgment; download it again"
    );
    Err(Problem::new("error_page", message))
}
