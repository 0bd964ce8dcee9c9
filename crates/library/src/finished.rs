//! A row that `analyze` wrote, which is kept as it is.

use peshkar_document::{Document, Failure};
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Deserialize)]
struct Shape {
    version: Option<u32>,
    case: Option<IgnoredAny>,
    sentences: Option<IgnoredAny>,
    error: Option<Cause>,
}

#[derive(Deserialize)]
struct Cause {
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    message: String,
}

/// The document or the failure in a row of results. `None` if the row is anything else, such as a
/// text that is yet to be analysed. `id` gives the row's id.
pub fn finished(json: &str, id: impl FnOnce() -> String) -> Option<Result<Document, Failure>> {
    let (kind, message) = match serde_json::from_str(json).ok()? {
        Shape { error: Some(Cause { message, .. }), .. } => {
            ("failed_earlier", format!("it failed when these results were made: {message}"))
        }
        Shape { version: Some(_), case: Some(_), sentences: Some(_), .. } => {
            match serde_json::from_str::<Document>(json) {
                Ok(document) if document.id.is_empty() => {
                    return Some(Ok(Document { id: id(), ..document }));
                }
                Ok(document) => return Some(Ok(document)),
                Err(error) => ("bad_row", format!("the result cannot be read: {error}")),
            }
        }
        _ => return None,
    };
    Some(Err(Failure { id: id(), kind, message }))
}
