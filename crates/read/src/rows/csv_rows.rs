//! Cuts CSV into rows, strictly.
//!
//! The `csv` crate never fails: after a quotation mark that is not closed, it runs the following
//! rows into one cell without a word. This cutter sees the fault, and can look for the next row.

use std::io::{self, BufRead, Read};

use memchr::{memchr, memchr2, memchr3};

use crate::limits::TEXT_BYTES;

/// Past this many bytes of one row, the buffer doubles, so that cutting again stays cheap.
const LONG_ROW: usize = 256 << 10;

pub(super) struct Cell {
    pub bytes: Vec<u8>,
    pub is_quoted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    Unclosed,
    TooLarge,
}

/// A row's cells, up to its fault if it has one.
pub(super) struct Cut {
    pub cells: Vec<Cell>,
    /// Its length in bytes.
    pub length: Result<usize, Fault>,
}

pub(super) struct CsvRows<R> {
    input: R,
    delimiter: u8,
    buffer: Vec<u8>,
    start: usize,
    has_ended: bool,
    /// The line of the file on which the next row starts.
    pub line: usize,
}

impl<R: BufRead> CsvRows<R> {
    pub fn new(input: R, delimiter: u8) -> Self {
        Self { input, delimiter, buffer: Vec::new(), start: 0, has_ended: false, line: 1 }
    }

    /// The row that starts here, which stays until [`pass`](Self::pass). `None` at the end.
    pub fn peek(&mut self) -> io::Result<Option<Cut>> {
        loop {
            let rest = &self.buffer[self.start..];
            let empty_lines = rest.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
            if empty_lines > 0 {
                self.advance(empty_lines);
                continue;
            }
            if rest.is_empty() && self.has_ended {
                return Ok(None);
            }
            let mut cells = Vec::new();
            let length = cut(rest, self.delimiter, self.has_ended, &mut cells);
            let is_too_large = || (rest.len() as u64 > TEXT_BYTES).then_some(Err(Fault::TooLarge));
            match length.or_else(is_too_large) {
                Some(length) => return Ok(Some(Cut { cells, length })),
                None => self.read_more()?,
            }
        }
    }

    /// Moves past a whole row, or past the first line of a faulty one.
    pub fn pass(&mut self, row: &Cut) -> io::Result<()> {
        match row.length {
            Ok(length) => self.advance(length),
            Err(_) => self.pass_line()?,
        }
        Ok(())
    }

    pub fn pass_line(&mut self) -> io::Result<()> {
        loop {
            let rest = &self.buffer[self.start..];
            let end = memchr2(b'\n', b'\r', rest);
            self.advance(end.unwrap_or(rest.len()));
            if end.is_some() || self.has_ended {
                return Ok(());
            }
            self.read_more()?;
        }
    }

    fn advance(&mut self, length: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.buffer[self.start..][..length]).count();
        self.start += length;
    }

    fn read_more(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let held = self.buffer.len();
        if held > LONG_ROW {
            let wanted = (held as u64).min(TEXT_BYTES + 1 - held as u64);
            self.input.by_ref().take(wanted).read_to_end(&mut self.buffer)?;
        } else {
            self.buffer.extend(self.input.fill_buf()?);
            self.input.consume(self.buffer.len() - held);
        }
        self.has_ended = self.buffer.len() == held;
        Ok(())
    }
}

/// The length of the row with which `bytes` start; `None` if it may go on past them.
fn cut(
    bytes: &[u8],
    delimiter: u8,
    is_all: bool,
    cells: &mut Vec<Cell>,
) -> Option<Result<usize, Fault>> {
    let past_spaces = |at: usize| at + bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
    let cell_end = |at: usize| {
        let end = memchr3(delimiter, b'\n', b'\r', &bytes[at..]);
        end.map(|end| at + end).or(is_all.then_some(bytes.len()))
    };
    let mut at = 0;
    loop {
        let open = past_spaces(at);
        let mut end = cell_end(at)?;
        let mut cell = Cell { bytes: Vec::new(), is_quoted: bytes.get(open) == Some(&b'"') };
        if cell.is_quoted {
            let Some(close) = unquote(bytes, open + 1, &mut cell.bytes) else {
                return is_all.then_some(Err(Fault::Unclosed));
            };
            let after = past_spaces(close + 1);
            if cell_end(after)? == after {
                end = after;
            } else if close < end
                && memchr::memchr_iter(b'"', &bytes[at..end]).count().is_multiple_of(2)
            {
                // The text itself opens with a quoted word, as TSV often has it.
                cell.is_quoted = false;
            } else {
                return Some(Err(Fault::Unclosed));
            }
        }
        if !cell.is_quoted {
            cell.bytes = bytes[at..end].to_vec();
        }
        cells.push(cell);
        if bytes.get(end) != Some(&delimiter) {
            return Some(Ok(end));
        }
        at = end + 1;
    }
}

/// Copies a quoted cell's text, and finds its closing mark.
fn unquote(bytes: &[u8], mut at: usize, text: &mut Vec<u8>) -> Option<usize> {
    loop {
        let mark = at + memchr(b'"', &bytes[at..])?;
        text.extend(&bytes[at..mark]);
        if bytes.get(mark + 1) != Some(&b'"') {
            return Some(mark);
        }
        text.push(b'"');
        at = mark + 2;
    }
}
