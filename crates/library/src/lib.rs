//! A folder of analysed judgments, to search and to cite from. It needs no server and no model.
//!
//! ```
//! use peshkar_library::{Library, Search};
//!
//! let analyzer = peshkar::Analyzer::new(peshkar::Options::default())?;
//! let folder = tempfile::tempdir()?;
//! let library = Library::open(folder.path());
//! library.add(&analyzer.analyze_text("Bail under Section 438 of the Cr.P.C. is granted."))?;
//!
//! let results = library.search(&Search::of("s. 482 BNSS"))?;
//! assert!(results.hits[0].passages[0].text.starts_with("Bail"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Judgments are kept as compressed JSON Lines, and the index is derived from them. Offsets in
//! answers count code points, since a caller has the passage's text and not the judgment's.

mod card;
mod cites;
mod edit;
mod error;
mod finished;
mod index;
mod key;
mod library;
mod like;
mod phrases;
mod record;
mod search;
mod store;
mod words;

pub use card::{Card, Cited, Count, Passage};
pub use cites::CitedBy;
pub use cites::citing::Citing;
pub use cites::quoted::Quoted;
pub use cites::standing::{Clash, Standing, Standings};
pub use edit::{Added, Editor, Holdings, Prepared};
pub use error::{Error, Result};
pub use finished::finished;
pub use index::entry::this_year;
pub use key::{Key, NotAKey};
pub use library::{Info, Library};
pub use like::weights::SIGNS;
pub use record::record;
pub use search::request::{Counts, Hit, Order, Results, Search};
pub use store::folder::VERSION;
