//! Bytes into text.

use std::io::Read;

/// UTF-8, or what a byte-order mark says, or else Windows-1252.
pub(crate) fn text(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(text) if text.starts_with('\u{feff}') => text[3..].to_owned(),
        Ok(text) => text,
        Err(error) => {
            let bytes = error.as_bytes();
            let is_damaged_utf8 =
                bytes.utf8_chunks().filter(|chunk| !chunk.valid().is_ascii()).count() * 4
                    > bytes.utf8_chunks().count();
            let encoding =
                if is_damaged_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
            encoding.decode(bytes).0.into_owned()
        }
    }
}

/// A stream without its byte-order mark, and in UTF-8 if it had one.
pub(crate) fn stream(reader: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(reader)
}
