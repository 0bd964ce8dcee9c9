//! Appends characters and lines to a draft.

use super::marks::{LINE_END_HYPHEN, is_mark};
use super::symbols;

/// Appends a file's text with ligatures spelt out, every space made plain, and invisible characters dropped.
pub(crate) fn push_plain(out: &mut String, text: &str) {
    for character in text.chars() {
        match character {
            '\u{fb00}'..='\u{fb06}' => out.push_str(
                ["ff", "fi", "fl", "ffi", "ffl", "st", "st"][character as usize - 0xfb00],
            ),
            '\u{2010}' | '\u{2011}' => out.push('-'),
            // Bullets of the Symbol and Wingdings fonts.
            '\u{f0b7}' | '\u{f0a7}' | '\u{f0d8}' | '\u{f076}' | '\u{f0fc}' => out.push('•'),
            // Word files text in a symbol font under private code points.
            '\u{f020}'..='\u{f07e}' => out.push(char::from(character as u32 as u8)),
            '\u{f0a1}'..='\u{f0e5}' => out.push(symbols::in_font("symbol", character)),
            _ if character.is_whitespace() => out.push(' '),
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
            _ if character.is_control() || is_mark(character) => {}
            _ => out.push(character),
        }
    }
}

/// How a line follows the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Joint {
    Wrap,
    Line,
    Paragraph,
}

/// Appends a line, after the mark of the page that it opens, if it opens one.
pub(crate) fn push_line(text: &mut String, joint: Joint, mark: Option<char>, line: &str) {
    let stem = text.strip_suffix('-').and_then(|stem| stem.chars().next_back());
    match joint {
        _ if text.is_empty() => {}
        Joint::Wrap
            if stem.is_some_and(char::is_alphabetic) && line.starts_with(char::is_alphabetic) =>
        {
            text.pop();
            text.push(LINE_END_HYPHEN);
        }
        Joint::Wrap
            if stem.is_some_and(char::is_alphanumeric)
                && line.starts_with(char::is_alphanumeric) => {}
        Joint::Wrap => text.push(' '),
        Joint::Line => text.push('\n'),
        Joint::Paragraph => text.push_str("\n\n"),
    }
    text.extend(mark);
    text.push_str(line);
}

pub(crate) fn push_wrapped(text: &mut String, mark: Option<char>, line: &str) {
    push_line(text, Joint::Wrap, mark, line);
}
