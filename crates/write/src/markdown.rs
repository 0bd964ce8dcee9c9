//! A case note, ready to paste: the card, the brief and a table of authorities.

use std::io::{self, Write};

use peshkar_document::Document;

use crate::{brief, printable};

pub(crate) fn write(out: &mut impl Write, document: &Document) -> io::Result<()> {
    let title = document.case.title().unwrap_or_else(|| document.id.clone());
    let title = if title.trim().is_empty() || title == "-" { "Case note".into() } else { title };
    writeln!(out, "# {}", escaped(&title))?;
    let card = brief::card(document);
    if !card.is_empty() {
        writeln!(out)?;
    }
    for (label, value) in card {
        writeln!(out, "- **{label}:** {}", escaped(&value))?;
    }
    for section in document.brief() {
        writeln!(out, "\n## {}\n", section.heading)?;
        for index in section.sentences {
            let (words, place) = document.quotation(index);
            let place = place.map_or(String::new(), |place| format!(" *({})*", escaped(&place)));
            writeln!(out, "- {}{place}", escaped(words))?;
        }
    }
    let statutes = brief::statutes(document);
    if !statutes.is_empty() || !document.precedents.is_empty() {
        writeln!(out, "\n## Table of authorities")?;
    }
    let statutes = statutes.into_iter().map(|(name, provisions)| [name.into(), provisions]);
    table(out, ["Statute", "Provisions"], statutes)?;
    let precedents = document.precedents.iter().map(|precedent| {
        let name = precedent.name.clone().unwrap_or_default();
        [
            name,
            precedent.citations.join("; "),
            precedent.paragraphs.join(", "),
            brief::roles(precedent),
        ]
    });
    table(out, ["Case", "Citations", "Paragraphs", "Cited in"], precedents)
}

fn table<const N: usize>(
    out: &mut impl Write,
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    for (index, row) in rows.enumerate() {
        if index == 0 {
            writeln!(out, "\n| {} |\n|{}", heading.join(" | "), " --- |".repeat(N))?;
        }
        writeln!(out, "| {} |", row.map(|cell| escaped(&cell)).join(" | "))?;
    }
    Ok(())
}

/// A judgment's words on one line, such that none becomes a link, a tag, a list or emphasis.
fn escaped(text: &str) -> String {
    let text = printable(text);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::with_capacity(text.len());
    for (at, char) in text.char_indices() {
        let rest = &text[at + char.len_utf8()..];
        let is_markup = match char {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '|' | '~' | '$' | '#' => true,
            '&' => !rest.starts_with(' '),
            '>' | '-' | '+' | '=' => at == 0,
            '.' | ')' => at == digits && at > 0 && (rest.is_empty() || rest.starts_with(' ')),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(char);
    }
    escaped
}
