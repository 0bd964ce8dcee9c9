//! A note as Markdown, ready to paste.

use std::io::{self, Write};

use super::{Block, Note};
use crate::printable;

impl Note {
    pub fn write_markdown(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "# {}", escaped(&self.title))?;
        for block in &self.blocks {
            writeln!(out)?;
            match block {
                Block::Heading(heading) => writeln!(out, "## {}", escaped(heading))?,
                Block::Paragraph(words) => writeln!(out, "{}", escaped(words))?,
                Block::Card(rows) => rows.iter().try_for_each(|(label, value)| {
                    writeln!(out, "- **{label}:** {}", escaped(value))
                })?,
                Block::Points(points) => points.iter().try_for_each(|(words, place)| {
                    let place = place.as_ref().map(|place| format!(" *({})*", escaped(place)));
                    writeln!(out, "- {}{}", escaped(words), place.unwrap_or_default())
                })?,
                Block::Table(columns, rows) => {
                    let headings: Vec<_> = columns.iter().map(|(heading, _)| *heading).collect();
                    let rule = " --- |".repeat(columns.len());
                    writeln!(out, "| {} |\n|{rule}", headings.join(" | "))?;
                    for row in rows {
                        let cells: Vec<_> = row.iter().map(|cell| escaped(cell)).collect();
                        writeln!(out, "| {} |", cells.join(" | "))?;
                    }
                }
            }
        }
        Ok(())
    }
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
