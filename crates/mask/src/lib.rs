//! Copies of a judgment with private people masked.
//!
//! The tagger's entities alone miss too many names, so every word that could be a name is a
//! suspect, and it stays only if the judgment shows it to be a judge's, an advocate's, a body's or
//! a cited case's. Addresses and personal numbers are found by their form and their lead-in.
//!
//! ```
//! let analyzer = peshkar::Analyzer::new(peshkar::Options::default())?;
//! let document = analyzer.analyze_text("Smt. Kamini Deshpande (PW-2) saw it. Kamini then fled.");
//! let masked = peshkar_mask::mask(&document, &peshkar_mask::Options::default());
//! assert_eq!(masked.text, "Smt. [Witness 1] (PW-2) saw it. [Witness 1] then fled.");
//! # Ok::<(), peshkar::Error>(())
//! ```

mod addresses;
mod copy;
mod cues;
mod file;
mod identities;
#[doc(hidden)]
pub mod lexicon;
mod names;
mod numbers;
mod options;
mod secret;
mod verdict;
mod words;

use peshkar_document::Document;

pub use copy::{Doubt, Item, Masked};
pub use file::Format;
pub use options::Options;
pub use secret::Category;

use secret::Secret;
use words::Words;

/// Masks the private people of an analysed judgment, with their addresses and numbers.
pub fn mask(document: &Document, options: &Options) -> Masked {
    let words = Words::new(document, options);
    let (private, doubtful) = verdict::sort(&words, names::find(&words));
    let mut secrets = numbers::find(&words);
    secrets.extend(addresses::find(&words, &private));
    secrets.extend(words.in_other_scripts().map(|run| words.secret(&run, Category::Passage)));
    secrets.extend(identities::label(&words, &private));
    secrets.retain(|secret| !words.is_kept_by_user(&secret.span));
    let doubtful = doubtful.iter().map(|name| words.segments.span(&name.run));
    Masked::new(&document.text, Secret::apart(secrets), doubtful)
}
