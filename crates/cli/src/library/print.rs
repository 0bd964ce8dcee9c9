//! How a library's answers look on a terminal, and as JSON.

use std::io::{self, BufWriter, StdoutLock, Write};

use indicatif::HumanCount;
use peshkar_document::{Voice, labels};
use peshkar_library::{Card, Passage};
use peshkar_write::{printable, wrapped};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    Text,
    /// One object
    Json,
    /// One row a line
    Jsonl,
}

pub(crate) type Out = BufWriter<StdoutLock<'static>>;

impl Format {
    /// Writes an answer whole, as its rows, or through `text`.
    pub fn write<R: Serialize>(
        self,
        whole: &impl Serialize,
        rows: impl IntoIterator<Item = R>,
        text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        match self {
            Self::Text => text(&mut out)?,
            Self::Json => line(&mut out, whole)?,
            Self::Jsonl => rows.into_iter().try_for_each(|row| line(&mut out, &row))?,
        }
        out.flush()
    }
}

fn line(out: &mut Out, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// `1 judgment`, `2,048 judgments`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

/// A judgment's title after `label`, and a line that says which it is.
pub(crate) fn card(out: &mut Out, label: &str, card: &Card) -> io::Result<()> {
    wrapped(out, label, "   ", &card.title)?;
    let outcome = card.outcome.map(|outcome| outcome.plain_name());
    let facts = [
        card.court.as_deref(),
        card.date.as_deref(),
        card.citations.first().map(String::as_str),
        outcome,
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    if !facts.is_empty() {
        wrapped(out, "   ", "   ", &facts.join(" · "))?;
    }
    card.parties().map_or(Ok(()), |_| writeln!(out, "   {}", printable(&card.id)))
}

/// A passage, then where it stands and whose words it holds.
pub(crate) fn passage(out: &mut Out, passage: &Passage) -> io::Result<()> {
    let role = Some(labels::plain_name(&passage.role)).filter(|role| !role.is_empty());
    let voice = (passage.voice != Voice::Court).then(|| passage.voice.plain_name());
    let pinpoint = passage.pinpoint();
    let notes: Vec<_> = [pinpoint.as_deref(), role, voice].into_iter().flatten().collect();
    let notes = if notes.is_empty() { String::new() } else { format!(" [{}]", notes.join(", ")) };
    let cut = if passage.partial { "…" } else { "" };
    wrapped(out, "   > ", "   > ", &format!("{cut}{}{cut}{notes}", passage.text))
}
