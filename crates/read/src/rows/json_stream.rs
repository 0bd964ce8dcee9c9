//! Cuts JSON into rows without parsing them, so that workers can parse in parallel and a bad row
//! costs only itself.

use std::io::{BufRead, Read};

use super::row_id;
use crate::batch::Walker;
use crate::item::Content;
use crate::limits::TEXT_BYTES;
use crate::problem::{Problem, Result};

fn content(row: Vec<u8>) -> Content {
    if row.len() as u64 > TEXT_BYTES {
        Content::Failed(Problem::too_large("row", TEXT_BYTES))
    } else {
        Content::JsonRow(row)
    }
}

/// A row on each line.
pub(crate) fn json_lines(walker: &Walker, file: &str, mut input: impl BufRead) -> Result<()> {
    for number in 1.. {
        let mut line = Vec::new();
        if input.by_ref().take(TEXT_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        if !line.trim_ascii().is_empty() {
            walker.send(row_id(file, number), content(line))?;
        }
    }
    Ok(())
}

/// Objects one after another, in an array or not, with any layout.
pub(crate) fn json_values(walker: &Walker, file: &str, mut input: impl BufRead) -> Result<()> {
    let (mut number, mut in_array) = (0, false);
    while let Some(&byte) = input.fill_buf()?.first() {
        match byte {
            b'[' | b']' if in_array == (byte == b']') => in_array = !in_array,
            b',' | b' ' | b'\t' | b'\r' | b'\n' => {}
            _ => {
                number += 1;
                let (row, is_whole) = value(&mut input)?;
                walker.send(row_id(file, number), content(row))?;
                in_array &= is_whole;
                continue;
            }
        }
        input.consume(1);
    }
    if in_array {
        Err(Problem::damaged("JSON file", format!("it ends after row {number}")))
    } else {
        Ok(())
    }
}

/// The bytes of the next value, and whether its end was found.
fn value(input: &mut impl BufRead) -> Result<(Vec<u8>, bool)> {
    let (mut row, mut scanner) = (Vec::new(), Scanner::default());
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
}

impl Scanner {
    fn find_end(&mut self, buffer: &[u8], is_start: bool) -> Option<usize> {
        let mut at = 0;
        while at < buffer.len() {
            if self.escaped {
                self.escaped = false;
            } else if self.in_string {
                at += memchr::memchr2(b'"', b'\\', &buffer[at..])?;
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
