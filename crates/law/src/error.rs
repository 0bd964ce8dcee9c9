//! What can be wrong with a setting or a typed citation.

/// A setting that could not be understood.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    /// The brief's length.
    #[error("{0:?} is not a length: give words (300), a share (10%) or auto")]
    Length(String),
    /// A line of a table of Acts.
    #[error("line {line}: {cause}")]
    Table {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
}

/// Words that are not one citation.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a citation such as (2004) 3 SCC 101 or 2023 INSC 412")]
pub struct NotACitation(pub String);
