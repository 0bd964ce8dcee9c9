//! Text on its way from a PDF, Word or HTML file to a judgment.

pub(crate) mod cues;
mod cuts;
pub(crate) mod draft;
pub(crate) mod garble;
mod hyphens;
pub(crate) mod marks;
pub(crate) mod numerals;
pub(crate) mod paragraphs;
mod reprint;
mod rewriter;
pub(crate) mod setting;
mod signatures;
mod spacing;
pub(crate) mod symbols;
pub(crate) mod title_cues;
pub(crate) mod typing;
