//! Reading, saving and erasing the judgments that a store has.

use peshkar::Analyzer;
use peshkar_document::{Document, Failure};
use peshkar_library::{Editor, Error, Key, Library, Result};

use super::loose::Loose;
use super::review::{Review, Summary, Unreadable};
use crate::corrections::Corrected;

/// A library, and the analyser that draws up its corrected judgments. Several servers may share
/// the library.
#[derive(Debug, Clone)]
pub struct Store {
    pub(crate) library: Library,
    pub(crate) analyzer: Analyzer,
    pub(super) loose: Loose,
}

/// A judgment of the library, with its review.
pub(crate) struct Opened {
    pub review: Review,
    pub original: Document,
    pub corrected: Corrected,
}

impl Store {
    /// The store of a library. See [`migrate`](Self::migrate) for reviews of peshkar 0.1.
    pub fn new(library: Library, analyzer: Analyzer) -> Self {
        Self { loose: Loose::of(&library), library, analyzer }
    }

    /// Every judgment with a correction, as lines of JSON, and the reviews that are unreadable.
    pub fn export(&self) -> Result<(Vec<u8>, Vec<Failure>)> {
        let (mut lines, mut failures) = (Vec::new(), Vec::new());
        for (key, summary) in self.summaries()? {
            let in_force = summary.map(|summary| summary.corrections > 0);
            match in_force.and_then(|wanted| wanted.then(|| self.opened(key)).transpose()) {
                Ok(Some(opened)) => lines.extend(line(&opened.corrected)),
                Ok(None) => {}
                Err(error) => failures.push(failure(key, &error)),
            }
        }
        Ok((lines, failures))
    }

    /// The latest first. A review that cannot be read hides none of the others.
    pub(crate) fn list(&self) -> Result<Vec<std::result::Result<Summary, Failure>>> {
        let entry =
            |(key, summary): (Key, Result<_>)| summary.map_err(|error| failure(key, &error));
        let mut entries: Vec<_> = self.summaries()?.into_iter().map(entry).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.as_ref().ok().map(|it| it.modified)));
        Ok(entries)
    }

    fn summaries(&self) -> Result<Vec<(Key, Result<Summary>)>> {
        let kept = self.library.reviewed()?.into_iter().filter_map(|key| {
            Some((key, self.review(key).transpose()?.map(|review| review.summary)))
        });
        let left = |key| Some((key, Err(self.loose.read(key).err()?)));
        Ok(kept.chain(self.loose.keys().into_iter().filter_map(left)).collect())
    }

    pub(super) fn stored_review(
        &self,
        key: Key,
    ) -> std::result::Result<Option<Review>, Unreadable> {
        let bytes = self.library.review(key).map_err(|e| Unreadable::Damaged(e.to_string()))?;
        bytes.as_deref().map(Review::parse).transpose()
    }

    fn review(&self, key: Key) -> Result<Option<Review>> {
        self.stored_review(key).map_err(|fault| self.unreadable(key, &fault))
    }

    pub(super) fn unreadable(&self, key: Key, fault: &Unreadable) -> Error {
        let name = self.library.card(key).map_or_else(|_| key.to_string(), |card| card.id);
        Error::File { path: name.into(), cause: fault.to_string() }
    }

    pub(crate) fn opened(&self, key: Key) -> Result<Opened> {
        let original = self.library.original(key);
        let original = original.map_err(|error| match self.loose.has(key) {
            true => self.loose.read(key).err().unwrap_or(error),
            false => error,
        })?;
        let review = self.review(key)?.unwrap_or_else(|| Review::blank(&original));
        let corrected = self.replay(&original, &review);
        Ok(Opened { review, original, corrected })
    }

    pub(crate) fn replay(&self, original: &Document, review: &Review) -> Corrected {
        Corrected::new(original, &review.corrections, &self.analyzer)
    }

    /// Puts a review on disk, and the document as it leaves it into the index.
    pub(crate) fn save(
        editor: &mut Editor,
        review: &mut Review,
        corrected: &Corrected,
    ) -> Result<()> {
        review.sum_up(corrected);
        let document = &corrected.document;
        let changed = Some(document).filter(|_| !review.corrections.is_empty());
        editor.save_review(Key::of(document), &line(review), changed)
    }

    /// Erases a judgment with its corrections, readable or not.
    pub(crate) fn remove(&self, key: Key) -> Result<()> {
        let was_loose = self.loose.has(key);
        self.loose.remove(key)?;
        self.loose.sweep();
        match self.library.remove(&[key])? {
            0 if !was_loose => Err(Error::NotFound(key.to_string())),
            _ => Ok(()),
        }
    }
}

/// A line of JSON.
pub(crate) fn line(value: &impl serde::Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("its keys are strings");
    line.push(b'\n');
    line
}

fn failure(key: Key, error: &Error) -> Failure {
    Failure { id: key.to_string(), kind: "store", message: error.to_string() }
}
