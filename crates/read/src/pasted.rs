//! Pictures among the paragraphs of a Word file or a web page.

use peshkar_document::UNREADABLE;

use crate::problem::Result;
use crate::prose::cues::leads_in;
use crate::prose::paragraphs::Paragraph;
use crate::{layout, ocr};

/// Whether a sentence leads a picture in, and the judgment goes on after it.
pub(crate) fn is_extract(place: usize, paragraphs: &[Paragraph]) -> bool {
    let (before, after) = paragraphs.split_at(place.min(paragraphs.len()));
    let lead_in = before.iter().rfind(|own| !own.text.trim().is_empty());
    let bytes_after = after.iter().map(|own| own.text.len()).sum();
    ocr::may_be_marked(lead_in.is_some_and(|own| leads_in(&own.text)), false, bytes_after)
}

/// The words that a picture shows, if any. Its printed size is in points.
pub(crate) fn text(
    bytes: &[u8],
    (width, height): (f32, f32),
    ocr: bool,
    is_extract: bool,
) -> Result<String> {
    if !ocr::has_room_for_words(width, height) {
        return Ok(String::new());
    }
    match ocr::shows_words(bytes, width) {
        Some(false) => Ok(String::new()),
        None => Ok(UNREADABLE.into()),
        Some(true) => {
            match ocr::file(bytes, ocr, "it has words in a picture").and_then(layout::judgments) {
                Ok(cases) => {
                    Ok(cases.into_iter().map(|case| case.text).collect::<Vec<_>>().join("\n\n"))
                }
                Err(problem) if problem.kind == "needs_ocr" && !is_extract => Err(problem),
                Err(problem) if ["ocr_failed", "timeout"].contains(&problem.kind) => Err(problem),
                Err(_) => Ok(UNREADABLE.into()),
            }
        }
    }
}
