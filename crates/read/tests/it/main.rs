//! The readers, through their public interface. Every fixture is fictional and built here.

mod batches;
mod fixtures;
mod html;
mod language;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pdf")]
mod pdf_damage;
#[cfg(feature = "pdf")]
mod pdf_writer;
mod reprints;
mod robustness;
mod rows;
mod word;
