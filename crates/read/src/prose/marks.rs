//! Characters that stand in a draft for a page break, a footnote's marker or a doubtful hyphen.
//!
//! They travel inside the text, so that the mending steps can cut and join freely.

pub(super) const PAGE_MARKS: u32 = 0xF_0000;
pub(super) const ANCHOR_MARKS: u32 = 0x10_0000;

/// Stands for a hyphen at the end of a line, until it is known whether the word has one.
pub(super) const LINE_END_HYPHEN: char = '\u{3}';

pub(crate) fn page_mark(number: u32) -> char {
    char::from_u32(PAGE_MARKS + number.min(0xFFFF)).unwrap_or(char::MAX)
}

pub(crate) fn anchor_mark(note: usize) -> char {
    char::from_u32(ANCHOR_MARKS + note.min(0xFFFF) as u32).unwrap_or(char::MAX)
}

pub(crate) fn is_mark(character: char) -> bool {
    character as u32 >= PAGE_MARKS
}
