//! Unpacks a PDF's streams, and keeps count of those that fail their checksums.

use std::io::Read;

use hayro_font::hayro_syntax::Filter;
use hayro_font::hayro_syntax::object::Stream;

use crate::limits;
use crate::problem::{Problem, Result};

/// What a stream's checksum says of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Checksum {
    Right,
    Wrong,
    /// It is packed, but cut off before its checksum.
    Lost,
    /// It is not packed in a way that has one.
    None,
}

#[derive(Default)]
pub(super) struct Streams {
    any_right: bool,
    any_wrong: bool,
}

pub(super) fn unreadable() -> Problem {
    Problem::damaged("PDF", "a page's content cannot be decoded")
}

impl Streams {
    /// Appends a stream on which the text depends.
    pub fn unpack(&mut self, stream: &Stream, out: &mut Vec<u8>) -> Result<Checksum> {
        let start = out.len();
        let checksum = inflate(stream, out);
        self.any_right |= checksum == Checksum::Right;
        self.any_wrong |= checksum == Checksum::Wrong;
        if checksum != Checksum::Right {
            // The parser knows the other filters, and the ways of careless writers.
            out.truncate(start);
            let decoded = stream.decoded_data().map_err(|_| unreadable())?;
            if decoded.is_empty() && checksum == Checksum::Wrong {
                return Err(unreadable());
            }
            out.extend_from_slice(&decoded);
        }
        Ok(checksum)
    }

    /// A writer that cannot sum gets every checksum wrong. Damage spoils only some.
    pub fn check(&self) -> Result<()> {
        match self.any_wrong && self.any_right {
            true => Err(Problem::damaged("PDF", "part of its text fails its checksum")),
            false => Ok(()),
        }
    }
}

pub(super) fn inflate(stream: &Stream, out: &mut Vec<u8>) -> Checksum {
    /// An empty stream is written in many ways, and has nothing to lose.
    const SHORTEST: usize = 16;
    if stream.filters()[..] != [Filter::FlateDecode] || stream.dict().contains_key(b"DecodeParms") {
        return Checksum::None;
    }
    let (start, raw) = (out.len(), stream.raw_data());
    if raw.len() < SHORTEST {
        return Checksum::None;
    }
    let mut decoder = flate2::bufread::DeflateDecoder::new(&raw[2..]);
    match decoder.by_ref().take(limits::PAGE_CONTENT_BYTES).read_to_end(out) {
        // The caller refuses it for its size.
        Ok(length) if length as u64 == limits::PAGE_CONTENT_BYTES => return Checksum::Right,
        Ok(_) => {}
        Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => return Checksum::Lost,
        Err(_) => return Checksum::Wrong,
    }
    // The Supreme Court's reports cut a checksum short at a zero byte.
    let written = decoder.into_inner().trim_ascii_end();
    let sum = simd_adler32::adler32(&&out[start..]).to_be_bytes();
    match written.iter().zip(sum).all(|(written, own)| *written == own) {
        _ if written.is_empty() => Checksum::Lost,
        true => Checksum::Right,
        false => Checksum::Wrong,
    }
}
