//! Cuts JSON into rows without parsing them, so that workers can parse in parallel and a bad row
//! costs only itself.

use std::io::{BufRead, Read};

use super::{Row, Table};
use crate::limits::TEXT_BYTES;
use crate::problem::{Problem, Result};

fn content(row: Vec<u8>) -> Row {
    if row.len() as u64 > TEXT_BYTES {
        Row::Failed(Problem::too_large("row", TEXT_BYTES))
    } else {
        Row::Json(row)
    }
}

/// A row on each line.
pub(crate) fn json_lines(table: &Table, mut input: impl BufRead) -> Result<()> {
    for number in 1.. {
        let mut line = Vec::new();
        if input.by_ref().take(TEXT_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        if !line.trim_ascii().is_empty() {
            table.send(None, number, content(line))?;
        }
    }
    Ok(())
}

/// Objects one after another, in an array or not, with any layout.
pub(crate) fn json_values(table: &Table, mut input: impl BufRead) -> Result<()> {
    let (mut number, mut in_array, mut column) = (0, false, 0);
    while let Some(&byte) = input.fill_buf()?.first() {
        match byte {
            b'[' | b']' if in_array == (byte == b']') => in_array = !in_array,
            b',' | b' ' | b'\t' | b'\r' | b'\n' => {}
            _ => {
                number += 1;
                let (row, is_whole) = value(&mut input, column)?;
                table.send(None, number, content(row))?;
                in_array &= is_whole;
                continue;
            }
        }
        column = if byte == b'\n' { 0 } else { column + 1 };
        input.consume(1);
    }
    if in_array {
        Err(Problem::damaged("JSON file", format!("it ends after row {number}")))
    } else {
        Ok(())
    }
}

/// The bytes of the next value, which starts in `column`, and whether its end was found.
fn value(input: &mut impl BufRead, column: usize) -> Result<(Vec<u8>, bool)> {
    let (mut row, mut scanner) = (Vec::new(), Scanner { column, ..Scanner::default() });
    loop {
        let buffer = input.fill_buf()?;
        if buffer.is_empty() {
            return Ok((row, false));
        }
        let end = scanner.find_end(buffer, row.is_empty());
        let length = end.unwrap_or(buffer.len());
        if row.len() as u64 <= TEXT_BYTES {
            row.extend_from_slice(&buffer[..length]);
        }
        input.consume(length);
        if end.is_some() {
            return Ok((row, true));
        }
    }
}

#[derive(Default)]
struct Scanner {
    depth: usize,
    in_string: bool,
    escaped: bool,
    column: usize,
    /// Once a string has run past the end of its line, brackets mean nothing. The row then ends
    /// before a line that opens as it did, or that closes the array.
    is_broken: bool,
    indent: Option<usize>,
}

impl Scanner {
    fn find_end(&mut self, buffer: &[u8], is_start: bool) -> Option<usize> {
        let mut at = 0;
        while at < buffer.len() {
            if self.is_broken {
                self.indent = match (buffer[at], self.indent) {
                    (b'\n', _) => Some(0),
                    (b' ' | b'\t', Some(indent)) => Some(indent + 1),
                    (b'{', Some(indent)) if indent <= self.column => return Some(at),
                    (b']', Some(0)) => return Some(at),
                    _ => None,
                };
            } else if self.escaped {
                self.escaped = false;
            } else if self.in_string {
                at += memchr::memchr3(b'"', b'\\', b'\n', &buffer[at..])?;
                (self.is_broken, self.indent) = (buffer[at] == b'\n', Some(0));
                self.escaped = buffer[at] == b'\\';
                self.in_string = self.escaped;
            } else {
                match (buffer[at], self.depth) {
                    (b'"', _) => self.in_string = true,
                    (b'{' | b'[', _) => self.depth += 1,
                    (b'}' | b']', 1) => return Some(at + 1),
                    (b',' | b']', 0) => return Some(at.max(is_start as usize)),
                    (b'}' | b']', 2..) => self.depth -= 1,
                    _ => {}
                }
            }
            at += 1;
        }
        None
    }
}
