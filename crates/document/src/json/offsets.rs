//! Converts between byte offsets and code-point offsets.

use crate::Span;

/// Small enough that counting within a block takes a few instructions.
const BLOCK: usize = 64;

/// An index of one text that converts offsets either way, in any order.
#[derive(Debug, Clone)]
pub struct Offsets<'a> {
    bytes: &'a [u8],
    /// The code points before each block, and last their total. Empty when the text is ASCII.
    before_block: Vec<usize>,
}

impl<'a> Offsets<'a> {
    /// Indexes a text in one pass.
    pub fn new(text: &'a str) -> Self {
        let mut before_block = Vec::new();
        if !text.is_ascii() {
            let mut total = 0;
            before_block.push(total);
            before_block.extend(text.as_bytes().chunks(BLOCK).map(|block| {
                total += count_chars(block);
                total
            }));
        }
        Self { bytes: text.as_bytes(), before_block }
    }

    /// The text's length in code points.
    pub fn char_count(&self) -> usize {
        self.before_block.last().copied().unwrap_or(self.bytes.len())
    }

    /// The code-point offset of a byte offset. An offset past the end counts as the end.
    pub fn to_char(&self, byte: usize) -> usize {
        let byte = byte.min(self.bytes.len());
        let block = byte / BLOCK;
        match self.before_block.get(block) {
            Some(before) => before + count_chars(&self.bytes[block * BLOCK..byte]),
            None => byte,
        }
    }

    /// The byte offset of a code-point offset, or `None` if it lies past the end.
    pub fn to_byte(&self, char: usize) -> Option<usize> {
        if char >= self.char_count() {
            return (char == self.char_count()).then_some(self.bytes.len());
        }
        if self.before_block.is_empty() {
            return Some(char);
        }
        let block = self.before_block.partition_point(|&before| before <= char) - 1;
        (block * BLOCK..self.bytes.len())
            .filter(|&byte| starts_char(self.bytes[byte]))
            .nth(char - self.before_block[block])
    }

    /// A byte range as a range of code points.
    pub fn to_chars(&self, bytes: &Span) -> Span {
        self.to_char(bytes.start)..self.to_char(bytes.end)
    }

    /// A range of code points as a byte range, or `None` if it is reversed or past the end.
    pub fn to_bytes(&self, chars: &Span) -> Option<Span> {
        let bytes = self.to_byte(chars.start)?..self.to_byte(chars.end)?;
        (bytes.start <= bytes.end).then_some(bytes)
    }
}

fn starts_char(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

/// Sums in a byte, which a block cannot overflow, so that the loop vectorises.
fn count_chars(block: &[u8]) -> usize {
    block.iter().map(|&byte| u8::from(starts_char(byte))).sum::<u8>().into()
}
