//! What a file is, by its first bytes.

use memchr::memmem;

use crate::office;
use crate::problem::{Problem, Result};
use crate::rows::{Columns, CsvLayout};

/// How many bytes [`sniff`] wants to see.
pub(crate) const HEAD_BYTES: u64 = 16 << 10;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FileType {
    Single(Format),
    /// A zip archive, or a Word file, which is one.
    Zip,
    Tar,
    Gzip,
    Zstd,
    Parquet,
    JsonLines,
    /// An array of rows, or rows spread over several lines each.
    Json,
    Csv(CsvLayout),
}

/// A kind of file that holds one judgment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Pdf,
    Word,
    /// `.doc`, `.rtf` or `.odt`.
    Office,
    Html,
    Image,
    Text,
}

const SIGNATURES: &[(&[u8], FileType)] = &[
    (b"PK\x03\x04", FileType::Zip),
    (b"PK\x05\x06", FileType::Zip),
    (b"\x1f\x8b", FileType::Gzip),
    (b"\x28\xb5\x2f\xfd", FileType::Zstd),
    (b"\x50\x2a\x4d\x18", FileType::Zstd),
    (b"PAR1\x15", FileType::Parquet),
    (office::COMPOUND_FILE, FileType::Single(Format::Office)),
    (office::RICH_TEXT, FileType::Single(Format::Office)),
    (b"GIF8", FileType::Single(Format::Image)),
    (b"\x89PNG", FileType::Single(Format::Image)),
    (b"\xff\xd8\xff", FileType::Single(Format::Image)),
    (b"II*\0", FileType::Single(Format::Image)),
    (b"MM\0*", FileType::Single(Format::Image)),
];

const UNSUPPORTED: &[(&[u8], &str)] = &[
    (b"Rar!\x1a", "it is a RAR archive; unpack it first"),
    (b"7z\xbc\xaf", "it is a 7-Zip archive; unpack it first"),
    (b"\xfd7zXZ", "it is compressed with xz; unpack it first"),
    (b"BZh91AY", "it is compressed with bzip2; unpack it first"),
];

/// The name only settles whether plain text that lacks the marks of a table was meant as one.
pub(crate) fn sniff(head: &[u8], name: &str, columns: &Columns) -> Result<FileType> {
    if head.is_empty() {
        return Err(Problem::empty("the file is empty"));
    }
    if head.get(257..262) == Some(b"ustar") && head[..257].contains(&0) {
        return Ok(FileType::Tar);
    }
    if head
        .get(30..)
        .is_some_and(|name| name.starts_with(b"mimetypeapplication/vnd.oasis.opendocument.text"))
    {
        return Ok(FileType::Single(Format::Office));
    }
    match head.get(4..12) {
        Some([_, _, _, _, b'W', b'E', b'B', b'P']) if head.starts_with(b"RIFF") => {
            return Ok(FileType::Single(Format::Image));
        }
        Some(b"ftypheic" | b"ftypheix" | b"ftypmif1") => {
            return Err(Problem::new("unsupported", "it is a HEIC photograph; save it as JPEG"));
        }
        _ => {}
    }
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Ok(*kind);
    }
    if let Some((_, message)) =
        UNSUPPORTED.iter().find(|(signature, _)| head.starts_with(signature))
    {
        return Err(Problem::new("unsupported", *message));
    }
    // Servers sometimes put a few lines before the header, which PDF viewers tolerate.
    let pdf_header = memmem::find(&head[..head.len().min(1024)], b"%PDF-");
    if pdf_header.is_some_and(|at| {
        at == 0 || !head.starts_with(b"{") && memmem::find(head, b" obj").is_some()
    }) {
        return Ok(FileType::Single(Format::Pdf));
    }

    let text = encoding_rs::UTF_8.decode(head).0;
    let controls = text.bytes().filter(|byte| matches!(byte, 0..=6 | 14..=25)).count();
    if controls * 20 > text.len() {
        return Err(if has_extension(name, &["pdf", "docx"]) {
            Problem::damaged("file", "it does not begin as a PDF or Word file does")
        } else {
            Problem::new(
                "unsupported",
                "it is not a PDF, Word, HTML or text file, a table or an archive",
            )
        });
    }
    // A server's refusal is often JSON, saved under the name of the file that was asked for.
    let is_refusal = has_extension(name, &["pdf"]) && !text.contains("\"text\"");
    if let Some(kind) = json_kind(text.trim_start(), name).filter(|_| !is_refusal) {
        return Ok(kind);
    }
    if is_html(text.trim_start()) || crate::html::is_web_archive(head) {
        return Ok(FileType::Single(Format::Html));
    }
    let named_as_table = has_extension(name, &["csv", "tsv"]);
    Ok(CsvLayout::find(&text, columns, named_as_table)?
        .map_or(FileType::Single(Format::Text), FileType::Csv))
}

pub(crate) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let name = name.trim_end_matches(".gz").trim_end_matches(".zst");
    name.rsplit_once('.').is_some_and(|(_, own)| {
        extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
    })
}

fn json_kind(text: &str, name: &str) -> Option<FileType> {
    let opens = |text: &str, bracket, next: &[char]| {
        text.strip_prefix(bracket).is_some_and(|rest: &str| rest.trim_start().starts_with(next))
    };
    let mut lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let (first, second) = (lines.next()?, lines.next());
    let second_is_row = second.is_some_and(|line| line.starts_with("{\""));
    if opens(text, '[', &['{', ']']) {
        Some(FileType::Json)
    } else if opens(text, '{', &['"', '}']) {
        let first_is_row =
            (first.ends_with('}') || second.is_none() || second_is_row) && !first.contains('\r');
        Some(if first_is_row { FileType::JsonLines } else { FileType::Json })
    } else if second_is_row || has_extension(name, &["jsonl", "ndjson"]) && text.contains('{') {
        Some(FileType::JsonLines)
    } else {
        (has_extension(name, &["json"]) && text.contains('{')).then_some(FileType::Json)
    }
}

fn is_html(text: &str) -> bool {
    const TAGS: [&str; 8] =
        ["<!doctype html", "<html", "<head", "<body", "<div", "</p>", "</pre>", "<!--"];
    text.starts_with('<') && {
        let lower = text.to_ascii_lowercase();
        TAGS.iter().any(|tag| lower.contains(tag))
    }
}
