//! The document as JSON, with offsets in code points.
//!
//! [`Document`](crate::Document) implements `Serialize` and `Deserialize` in this form, and
//! [`Failure`](crate::Failure) and [`LabelProfile`](crate::LabelProfile) implement `Serialize`.
//!
//! ```
//! use peshkar_document::Document;
//!
//! let row = r#"{"text": "₹5 to Rao", "entities": [{"start": 6, "end": 9, "label": "WITNESS"}]}"#;
//! let document: Document = serde_json::from_str(row)?;
//! assert_eq!(document.entities[0].span, 8..11);
//! assert_eq!(serde_json::to_value(&document)?["entities"][0]["start"], 6);
//! # Ok::<(), serde_json::Error>(())
//! ```

mod explanation;
mod offsets;
mod read;
mod schema;
mod shape;
#[cfg(test)]
mod tests;
mod write;

pub use explanation::explanations;
pub use offsets::Offsets;
pub use schema::{inline_schema, schema};
pub use write::rounded;

/// The version of the document's shape. It rises only when an old reader would misread it.
pub const VERSION: u32 = 1;
