//! What is kept of a review: the corrections in order, and those that were undone.

use std::time::{SystemTime, UNIX_EPOCH};

use peshkar_document::Document;
use peshkar_library::Key;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::corrections::{Corrected, Correction};

/// Version 1 had corrections to roles and entities alone.
const VERSION: u32 = 2;

/// How far the review of one judgment has come.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub(crate) struct Summary {
    /// The judgment's key in the library, which follows from its text.
    pub id: String,
    /// The name of the file.
    pub name: String,
    /// The parties, or else the name.
    pub title: String,
    /// How many sentences the judgment has.
    pub sentences: usize,
    /// How many of them have a checked role.
    pub checked: usize,
    /// How many corrections are in force.
    pub corrections: usize,
    /// How many were undone, and can be redone.
    pub undone: usize,
    /// Rises by one with every change.
    pub revision: u64,
    /// When it last changed, in seconds since 1970.
    pub modified: u64,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(crate) struct Review {
    version: u32,
    pub summary: Summary,
    /// In order.
    pub corrections: Vec<Correction>,
    /// The last is the next to redo.
    pub undone: Vec<Correction>,
}

/// Why a review cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("its review is of version {0}; upgrade peshkar to read it")]
    Newer(u32),
    #[error(
        "its review cannot be read ({0}); add the judgment again to start afresh, or delete it"
    )]
    Damaged(String),
}

impl Review {
    /// The review of a judgment that nobody has touched.
    pub fn blank(document: &Document) -> Self {
        let summary = Summary {
            id: Key::of(document).to_string(),
            name: document.id.clone(),
            title: title(document),
            sentences: document.sentences.len(),
            ..Summary::default()
        };
        Self { version: VERSION, summary, corrections: Vec::new(), undone: Vec::new() }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let damaged = |error: serde_json::Error| Unreadable::Damaged(error.to_string());
        // The version is read first, since a newer file may have any shape.
        match serde_json::from_slice(bytes).map_err(damaged)? {
            Versioned { version: ..=VERSION } => serde_json::from_slice(bytes).map_err(damaged),
            Versioned { version } => Err(Unreadable::Newer(version)),
        }
    }

    /// Whether anything was ever corrected, even if it was undone.
    pub fn is_begun(&self) -> bool {
        !self.corrections.is_empty() || !self.undone.is_empty()
    }

    /// Counts one more change.
    pub fn touch(&mut self) {
        self.summary.revision += 1;
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        self.summary.modified = now.unwrap_or_default().as_secs();
    }

    /// Brings the summary up to date with the document as the corrections leave it.
    pub fn sum_up(&mut self, corrected: &Corrected) {
        self.version = VERSION;
        self.summary = Summary {
            checked: corrected.checked_sentences(),
            corrections: self.corrections.len(),
            undone: self.undone.len(),
            revision: self.summary.revision,
            modified: self.summary.modified,
            ..Self::blank(&corrected.document).summary
        };
    }
}

fn title(document: &Document) -> String {
    document.case.title().unwrap_or_else(|| document.id.clone())
}
