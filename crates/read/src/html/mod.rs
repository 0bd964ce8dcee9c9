//! Web pages as browsers save them: the judgment, without the site round it.

mod article;
mod parse;

use peshkar_document::Judgment;

use crate::decode;
use crate::prose::draft::Draft;
use crate::prose::paragraphs::join_blocks;

/// The page's title, and its judgment.
pub(crate) fn read(bytes: Vec<u8>) -> (String, Judgment) {
    let html = decode::text(&web_archive_page(&bytes).unwrap_or(bytes));
    let page = parse::page(&html);
    let body = join_blocks(article::select(page.passages, &page.elements));
    (page.title, Draft { body, layout: Vec::new(), notes: page.notes, is_reprint: true }.finish())
}

/// Whether this is MHTML, a page saved as a single file.
pub(crate) fn is_web_archive(head: &[u8]) -> bool {
    (head.starts_with(b"From:") || head.starts_with(b"MIME-Version:"))
        && memchr::memmem::find(head, b"multipart/related").is_some()
}

fn web_archive_page(bytes: &[u8]) -> Option<Vec<u8>> {
    let archive =
        String::from_utf8_lossy(is_web_archive(&bytes[..bytes.len().min(4096)]).then_some(bytes)?)
            .replace("\r\n", "\n");
    let boundary = archive
        .split_once("boundary=")?
        .1
        .trim_start_matches('"')
        .split(['"', '\n', ';'])
        .next()?;
    let separator = format!("--{boundary}");
    let mut parts = archive.split(&separator).skip(1).filter_map(|part| part.split_once("\n\n"));
    let (headers, page) = parts.find(|(headers, _)| headers.contains("text/html"))?;
    if headers.contains("quoted-printable") {
        quoted_printable::decode(page, quoted_printable::ParseMode::Robust).ok()
    } else {
        Some(page.into())
    }
}
