//! A saved page's bytes into HTML: from MHTML if need be, and in the encoding that it declares.

use std::borrow::Cow;

use encoding_rs::Encoding;
use mailparse::MailHeaderMap;
use memchr::memmem;

use crate::decode;
use crate::problem::{Problem, Result};

/// How far into a file its encoding or its kind is declared.
const HEAD_BYTES: usize = 8192;

fn head(bytes: &[u8]) -> Vec<u8> {
    bytes[..bytes.len().min(HEAD_BYTES)].to_ascii_lowercase()
}

/// Whether this is MHTML, a page saved as a single file.
pub(crate) fn is_web_archive(bytes: &[u8]) -> bool {
    let head = head(bytes);
    let head = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&head).trim_ascii_start();
    let has = |words: &str| memmem::find(head, words.as_bytes()).is_some();
    ["from:", "mime-version:", "content-type:", "subject:"]
        .iter()
        .any(|name| head.starts_with(name.as_bytes()))
        && (has("multipart/related") || has("content-type: text/html"))
}

#[derive(Default)]
pub(super) struct Saved {
    /// The page, and then any frames that were saved with it.
    pub pages: Vec<String>,
    /// Each picture that was saved with it, by its address.
    pictures: Vec<(String, Vec<u8>)>,
}

impl Saved {
    /// A picture's file, if it is in the address itself or was saved with the page.
    pub fn picture(&self, address: &str) -> Option<Vec<u8>> {
        match address.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            Some((_, digits)) => data_encoding::BASE64_MIME.decode(digits.as_bytes()).ok(),
            None => {
                let mut saved = self.pictures.iter();
                saved
                    .find(|(own, _)| !address.is_empty() && own.ends_with(address))
                    .map(|(_, bytes)| bytes.clone())
            }
        }
    }
}

pub(super) fn open(bytes: &[u8]) -> Result<Saved> {
    if !is_web_archive(bytes) {
        return Ok(Saved {
            pages: vec![decode::declared(bytes, declared_in(bytes))],
            ..Saved::default()
        });
    }
    let damaged = |error| Problem::damaged("saved page", error);
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    let bytes = &*with_plain_line_ends(bytes);
    let archive = mailparse::parse_mail(bytes).map_err(damaged)?;
    let boundary = archive.ctype.params.get("boundary");
    if boundary.is_some_and(|own| memmem::rfind(bytes, format!("--{own}--").as_bytes()).is_none()) {
        return Err(Problem::damaged("saved page", "its end is missing"));
    }
    let page = |part: &mailparse::ParsedMail| {
        let html = part.get_body_raw().map_err(damaged)?;
        let label = part
            .ctype
            .params
            .get("charset")
            .and_then(|label| Encoding::for_label(label.as_bytes()));
        Ok(decode::declared(&html, label.or_else(|| declared_in(&html))))
    };
    let picture = |part: &mailparse::ParsedMail| {
        Some((part.headers.get_first_value("Content-Location")?, part.get_body_raw().ok()?))
    };
    let parts = |kind: &'static str| {
        archive.parts().filter(move |part| part.ctype.mimetype.starts_with(kind))
    };
    let pages = parts("text/html").map(page).collect::<Result<_>>()?;
    Ok(Saved { pages, pictures: parts("image/").filter_map(picture).collect() })
}

/// An empty line ends the headers, but an editor may have left spaces on it, or only carriage returns.
fn with_plain_line_ends(archive: &[u8]) -> Cow<'_, [u8]> {
    let head = head(archive);
    if memmem::find(&head, b"\n\n").or(memmem::find(&head, b"\n\r\n")).is_some()
        && memmem::find(&head, b" \n").or(memmem::find(&head, b" \r")).is_none()
    {
        return archive.into();
    }
    let end = if head.contains(&b'\n') { b'\n' } else { b'\r' };
    archive
        .split(|&byte| byte == end)
        .map(<[u8]>::trim_ascii_end)
        .collect::<Vec<_>>()
        .join(&b'\n')
        .into()
}

/// What a `meta` element or an XML declaration says. A page that can say so is not in UTF-16.
fn declared_in(html: &[u8]) -> Option<&'static Encoding> {
    let head = head(html);
    let tags = head
        .split(|&byte| byte == b'<')
        .filter(|tag| tag.starts_with(b"meta") || tag.starts_with(b"?xml"));
    let mut labels = tags.filter_map(|tag| {
        let after = |key: &[u8]| memmem::find(tag, key).map(|at| &tag[at + key.len()..]);
        let value = after(b"charset").or_else(|| after(b"encoding"))?;
        value.split(|byte| b"=\"' ;/>".contains(byte)).find(|word| !word.is_empty())
    });
    labels.find_map(Encoding::for_label_no_replacement).map(Encoding::output_encoding)
}
