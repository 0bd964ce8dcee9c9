//! The readers, through their public interface. Every fixture is fictional and built here.

mod batches;
mod fixtures;
mod html;
mod language;
mod layout;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pdf")]
mod pdf_cases;
#[cfg(feature = "pdf")]
mod pdf_damage;
#[cfg(feature = "pdf")]
mod pdf_hidden;
#[cfg(feature = "pdf")]
mod pdf_writer;
#[cfg(feature = "ocr")]
mod pictures;
mod reprints;
mod robustness;
mod rows;
mod word;
mod word_numbers;
