//! Bytes into text.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

pub(crate) fn text(bytes: &[u8]) -> String {
    declared(bytes, None)
}

/// A byte-order mark counts first. Then UTF-8, since a file saved again keeps its old declaration.
pub(crate) fn declared(bytes: &[u8], encoding: Option<&'static Encoding>) -> String {
    let encoding =
        str::from_utf8(bytes).map_or(encoding, |_| Some(encoding_rs::UTF_8)).unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, false);
            // The hint is for English, whose legacy encoding is Windows-1252.
            detector.guess(Some(b"uk"), Utf8Detection::Allow)
        });
    encoding.decode(bytes).0.into_owned()
}

/// A stream without its byte-order mark, and in UTF-8 if it had one.
pub(crate) fn stream(reader: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(reader)
}
