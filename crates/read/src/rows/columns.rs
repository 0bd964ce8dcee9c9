//! Which column holds the text, and which the id.

use crate::Options;
use crate::problem::{Problem, Result};

/// In order of preference, without case, spaces or underscores.
const TEXT_NAMES: &[&str] = &[
    "text",
    "judgmenttext",
    "judgementtext",
    "fulltext",
    "casetext",
    "rawtext",
    "plaintext",
    "judgment",
    "judgement",
    "content",
    "body",
    "document",
];
const ID_NAMES: &[&str] =
    &["id", "docid", "documentid", "caseid", "judgmentid", "judgementid", "filename"];

pub(crate) struct Columns<'a> {
    text: Option<&'a str>,
    id: Option<&'a str>,
}

impl<'a> Columns<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { text: options.text_column.as_deref(), id: options.id_column.as_deref() }
    }

    pub fn text(&self, names: &[impl AsRef<str>]) -> Result<usize> {
        find(names, self.text, TEXT_NAMES)
            .ok_or_else(|| missing(names, self.text.unwrap_or("text"), "--text-column"))
    }

    /// Fails only if the user named a column that is not there.
    pub fn id(&self, names: &[impl AsRef<str>]) -> Result<Option<usize>> {
        match (find(names, self.id, ID_NAMES), self.id) {
            (None, Some(wanted)) => Err(missing(names, wanted, "--id-column")),
            (found, _) => Ok(found),
        }
    }
}

fn find(names: &[impl AsRef<str>], chosen: Option<&str>, usual: &[&str]) -> Option<usize> {
    let wanted = if chosen.is_some() { chosen.as_slice() } else { usual };
    wanted.iter().find_map(|wanted| {
        let exact = names.iter().position(|name| name.as_ref() == *wanted);
        exact.or_else(|| names.iter().position(|name| folded(name.as_ref()).eq(folded(wanted))))
    })
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim()
        .chars()
        .filter(|c| !matches!(c, ' ' | '_' | '-' | '"'))
        .map(|c| c.to_ascii_lowercase())
}

fn missing(names: &[impl AsRef<str>], wanted: &str, option: &str) -> Problem {
    let listed: Vec<_> =
        names.iter().take(20).map(|name| format!("`{:.40}`", name.as_ref())).collect();
    let listed = if listed.is_empty() { "none".to_owned() } else { listed.join(", ") };
    Problem::new(
        "no_text_column",
        format!("no column or key is called `{wanted}` (found {listed}); name one with {option}"),
    )
}
