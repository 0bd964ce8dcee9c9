//! Lays out a judgment's words for a terminal.

use std::io::{self, Write};

/// The report's width in characters, which fits a default terminal and a printed page.
pub(crate) const WIDTH: usize = 80;

/// Whether a terminal would act on the character rather than show it.
fn is_command(char: char) -> bool {
    char.is_control() || matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The words of a text. Control characters count as spaces, so none reaches a terminal.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_break).filter(|word| !word.is_empty())
}

pub(crate) fn is_break(char: char) -> bool {
    char.is_whitespace() || is_command(char)
}

/// The text on one line, with single spaces and nothing that a terminal would act on.
pub fn printable(text: &str) -> String {
    words(text).collect::<Vec<_>>().join(" ")
}

/// Writes a text as wrapped lines, the first after one prefix and the rest after another.
pub fn wrapped(out: &mut impl Write, first: &str, rest: &str, text: &str) -> io::Result<()> {
    let mut lines = Lines::start(out, first, rest)?;
    words(text).try_for_each(|word| lines.word(word, word.chars().count()))?;
    lines.end()
}

/// One paragraph, filled a word at a time.
pub(crate) struct Lines<'a, W> {
    out: &'a mut W,
    indent: &'a str,
    column: usize,
    has_words: bool,
}

impl<'a, W: Write> Lines<'a, W> {
    pub fn start(out: &'a mut W, first: &str, indent: &'a str) -> io::Result<Self> {
        out.write_all(first.as_bytes())?;
        Ok(Self { out, indent, column: first.chars().count(), has_words: false })
    }

    /// Adds a word that takes `width` columns, which leaves out its colour codes.
    pub fn word(&mut self, word: &str, width: usize) -> io::Result<()> {
        if std::mem::replace(&mut self.has_words, true) {
            if self.column + 1 + width > WIDTH {
                write!(self.out, "\n{}", self.indent)?;
                self.column = self.indent.chars().count();
            } else {
                self.out.write_all(b" ")?;
                self.column += 1;
            }
        }
        self.column += width;
        self.out.write_all(word.as_bytes())
    }

    pub fn end(self) -> io::Result<()> {
        self.out.write_all(b"\n")
    }
}
