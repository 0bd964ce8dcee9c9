//! Text on its way from a PDF, Word or HTML file to a [`Judgment`].
//!
//! Page breaks and footnote anchors travel inside the text as private-use characters, so that
//! the mending steps can cut and join freely. [`Draft::finish`] turns them into offsets.

mod blocks;
mod cues;
mod cuts;
mod hyphens;
mod numerals;
mod reprint;
mod signatures;
mod spacing;

use peshkar_document::{Footnote, Judgment, PageStart};

pub(crate) use blocks::{Block, Cell, join_blocks};
pub(crate) use cues::*;
pub(crate) use numerals::Numerals;

const PAGE_MARKS: u32 = 0xF_0000;
const ANCHOR_MARKS: u32 = 0x10_0000;

/// Stands for a hyphen at the end of a line, until it is known whether the word has one.
const LINE_END_HYPHEN: char = '\u{3}';

pub(crate) fn page_mark(number: u32) -> char {
    char::from_u32(PAGE_MARKS + number.min(0xFFFF)).unwrap_or(char::MAX)
}

pub(crate) fn anchor_mark(note: usize) -> char {
    char::from_u32(ANCHOR_MARKS + note.min(0xFFFF) as u32).unwrap_or(char::MAX)
}

fn is_mark(character: char) -> bool {
    character as u32 >= PAGE_MARKS
}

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

#[derive(Default)]
pub(crate) struct Draft {
    pub body: String,
    /// Each with its number first.
    pub notes: Vec<String>,
    /// Whether it is a web site's copy, which may have the original's furniture in its sentences.
    pub is_reprint: bool,
}

impl Draft {
    pub fn finish(self) -> Judgment {
        const NOTE_START: char = '\u{4}';
        let mut marked = signatures::remove(if self.is_reprint {
            reprint::remove_furniture(self.body)
        } else {
            self.body
        });
        for note in &self.notes {
            marked.extend(['\n', '\n', NOTE_START]);
            marked.push_str(note);
        }
        let marked = spacing::close_up(hyphens::resolve(marked));

        let mut judgment =
            Judgment { text: String::with_capacity(marked.len()), ..Judgment::default() };
        let mut anchors = vec![None; self.notes.len()];
        for (index, part) in marked.split(NOTE_START).enumerate() {
            let start = judgment.text.len();
            push_unmarked(&mut judgment, &mut anchors, part);
            if index > 0 {
                let span = start..judgment.text.trim_end().len().max(start);
                judgment
                    .footnotes
                    .push(Footnote { span, anchor: anchors.get(index - 1).copied().flatten() });
            }
        }
        judgment
    }
}

fn push_unmarked(judgment: &mut Judgment, anchors: &mut [Option<usize>], mut marked: &str) {
    // Only marks have these first bytes in UTF-8, apart from some tags and variation selectors.
    while let Some(at) = memchr::memchr2(0xF3, 0xF4, marked.as_bytes()) {
        judgment.text.push_str(&marked[..at]);
        let (code, offset) =
            (marked[at..].chars().next().map_or(0, u32::from), judgment.text.len());
        if code >= ANCHOR_MARKS {
            if let Some(anchor) = anchors.get_mut((code - ANCHOR_MARKS) as usize) {
                anchor.get_or_insert(offset);
            }
        } else if code >= PAGE_MARKS {
            judgment.pages.pop_if(|page| page.offset == offset);
            if judgment.pages.last().is_none_or(|page| page.number != code - PAGE_MARKS) {
                judgment.pages.push(PageStart { offset, number: code - PAGE_MARKS });
            }
        }
        marked = &marked[at + 4..];
    }
    judgment.text.push_str(marked);
}
