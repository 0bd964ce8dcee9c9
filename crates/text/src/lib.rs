//! Tokens, sentences and paragraphs of Indian legal prose.
//!
//! [`Segments::new`] runs these steps, each in linear time, and never alters the text:
//! tokenise, find where the cause title ends, find page furniture, split sentences, pair
//! quotation marks, number the paragraphs.
//!
//! ```
//! use peshkar_text::Segments;
//!
//! let text = "1. Smt. Rao moved under S. 482 Cr.P.C. The petition failed.";
//! let segments = Segments::new(text);
//! let first = segments.span(&segments.sentences[0]);
//! assert_eq!(&text[first], "1. Smt. Rao moved under S. 482 Cr.P.C.");
//! ```

mod divide;
mod furniture;
mod landmarks;
mod lexicon;
mod marker;
mod paragraph;
mod quote;
mod segments;
mod sentence;
pub mod terms;
mod title;
mod token;
mod word;
#[doc(hidden)]
pub mod word_list;

pub use segments::{Number, QuoteMark, Segments};
pub use token::{Gap, Token};
pub use word::{Key, Kind, Word, key, key_of_chars};
pub use word_list::section;
