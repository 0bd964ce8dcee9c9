//! How a run stands.

use peshkar_document::Failure;
use peshkar_read::Progress;

/// The results in the output, by kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// Judgments analysed.
    pub analysed: u64,
    /// Inputs that failed.
    pub failed: u64,
    /// How many of both kinds an earlier run wrote.
    pub resumed: u64,
    /// How many of those are kept though nothing records the options that made them.
    pub unchecked: u64,
}

/// How a run stands.
#[derive(Debug)]
pub struct Status<'a> {
    /// The results so far.
    pub tally: Tally,
    /// The bytes of input behind them.
    pub position: u64,
    /// The size of the whole input.
    pub progress: &'a Progress,
    /// The failure just written, if that is the news.
    pub failure: Option<Failure>,
}
