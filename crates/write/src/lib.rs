//! Writes analysed judgments as reports, JSON and tables.
//!
//! Writing has two steps, so that a batch can spread the costly one over its threads:
//! [`Options::encode`] turns one result into a [`Record`], and a [`Writer`] joins records in order.
//!
//! ```
//! use peshkar_document::Document;
//! use peshkar_write::{Format, Options, Writer};
//!
//! let document = Document { id: "rao.txt".into(), ..Document::default() };
//! let options = Options::new(Format::Jsonl);
//! let mut writer = Writer::new(Vec::new(), &options)?;
//! writer.write(options.encode(Ok(document))?)?;
//! assert!(writer.finish()?.starts_with(br#"{"version":1,"id":"rao.txt""#));
//! # Ok::<(), std::io::Error>(())
//! ```

mod csv;
mod filter;
mod format;
mod label_studio;
mod links;
mod note;
mod opennyai;
mod options;
#[cfg(feature = "parquet")]
mod parquet;
mod quoting;
mod record;
mod report;
mod rows;
mod word;
mod wrap;
mod writer;

pub use filter::Filter;
pub use format::Format;
pub use options::{Options, Rows};
pub use peshkar_dates::{Date, Event, list_of_dates};
pub use record::Record;
pub use word::{Emphasis, WordFile};
pub use wrap::{printable, wrapped};
pub use writer::Writer;
