//! Bytes into text.

use std::io::Read;

use encoding_rs::{UTF_8, WINDOWS_1252};

/// What a byte-order mark says, or UTF-8, or else Windows-1252, which Excel saves.
pub(crate) fn text(bytes: &[u8]) -> String {
    // One stray byte, as at the end of a file cut short, must not garble every quotation mark.
    let is_utf8 = bytes.is_ascii() || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    let encoding = if is_utf8 { UTF_8 } else { WINDOWS_1252 };
    encoding.decode(bytes).0.into_owned()
}

/// A stream without its byte-order mark, and in UTF-8 if it had one.
pub(crate) fn stream(reader: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(reader)
}
