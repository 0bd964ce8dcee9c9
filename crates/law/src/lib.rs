//! The case card, authorities and brief of a labelled judgment.

mod options;

pub use options::{Act, BriefLength, OptionError, Options};

const LAW_KINDS: [&str; 6] = ["act", "code", "rules", "regulations", "ordinance", "constitution"];

/// Turns a document's labels into answers.
#[derive(Debug, Clone)]
pub struct Clerk {
    _options: Options,
}

impl Clerk {
    /// A clerk with these settings.
    pub fn new(options: Options) -> Self {
        Self { _options: options }
    }

    /// Fills `case`, `statutes`, `provisions`, `precedents`, `summary` and each `salience`.
    pub fn annotate<S>(&self, _document: &mut peshkar_document::Document, _segments: &S) {}
}
