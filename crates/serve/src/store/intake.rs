//! Taking judgments into a store: new ones, those of an earlier peshkar, and those that mend a
//! damaged copy.

use peshkar::Analyzer;
use peshkar_document::Document;
use peshkar_library::{Added, Editor, Error, Key, Library, Prepared, Result};

use super::loose::Loose;
use super::review::{Review, Summary, Unreadable};
use super::shelf::Store;

impl Store {
    /// Moves into a library the reviews that peshkar 0.1 kept in its folder, or beside the user's
    /// own library. Any that cannot be read stay there, and a store lists them with the cause.
    pub fn migrate(library: &Library) -> Result<()> {
        let loose = Loose::of(library);
        let mut whole = loose.keys().into_iter().filter(|&key| loose.read(key).is_ok()).peekable();
        if whole.peek().is_none() {
            return Ok(());
        }
        // Replaying corrections asks nothing of the models.
        let analyzer = Analyzer::new(peshkar::Options { fast: true, ..Default::default() });
        let store = Self::new(library.clone(), analyzer.expect("embedded models fit their tasks"));
        for key in whole {
            let mut editor = library.edit()?;
            // Another process may have moved it meanwhile.
            if let Ok((original, review)) = loose.read(key)
                && store.adopt(&mut editor, &original, review)?
            {
                loose.remove(key)?;
            }
        }
        loose.sweep();
        Ok(())
    }

    /// Keeps judgments, each with the fingerprint of its models if that is known, and mends any
    /// copy of them that is damaged.
    pub(crate) fn add(&self, documents: &[(Document, &str)]) -> Result<Vec<Added>> {
        let prepare = |(document, models): &(Document, &str)| Prepared::new(document, models);
        let prepared = documents.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        let mut editor = self.library.edit()?;
        let added = prepared.into_iter().map(|prepared| editor.add_or_renew(prepared));
        let added = added.collect::<Result<Vec<_>>>()?;
        editor.commit()?;
        for ((document, _), added) in documents.iter().zip(&added) {
            if Key::of(document) == added.key && (!added.new || self.loose.has(added.key)) {
                self.mend(&mut editor, document)?;
            }
        }
        Ok(added)
    }

    /// Lists a judgment among the reviews, if it is not yet there.
    pub(crate) fn begin_review(&self, key: Key) -> Result<Summary> {
        let mut editor = self.library.edit()?;
        let mut opened = self.opened(key)?;
        if !opened.review.is_begun() {
            opened.review.touch();
            Self::save(&mut editor, &mut opened.review, &opened.corrected)?;
        }
        Ok(opened.review.summary)
    }

    /// Keeps a judgment with its review and the very analysis that was reviewed. Returns false, and
    /// changes nothing, if the library has other corrections to it.
    pub(crate) fn adopt(
        &self,
        editor: &mut Editor,
        original: &Document,
        review: Review,
    ) -> Result<bool> {
        match self.stored_review(Key::of(original)) {
            Ok(Some(own)) if own.is_begun() => {
                let is_same =
                    (&own.corrections, &own.undone) == (&review.corrections, &review.undone);
                Ok(is_same || !review.is_begun())
            }
            Err(Unreadable::Newer(_)) => Ok(false),
            _ => self.replace(editor, original, review).map(|()| true),
        }
    }

    fn replace(&self, editor: &mut Editor, original: &Document, mut review: Review) -> Result<()> {
        editor.remove(&[Key::of(original)])?;
        editor.add_apart(Prepared::new(original, "")?)?;
        let corrected = self.replay(original, &review);
        Self::save(editor, &mut review, &corrected)
    }

    /// Keeps whichever half of a damaged copy can be read: the analysis, or the corrections.
    fn mend(&self, editor: &mut Editor, fresh: &Document) -> Result<()> {
        let key = Key::of(fresh);
        let review = match self.stored_review(key) {
            Ok(None) if self.loose.has(key) => self.loose.review(key).map(Some),
            review => review,
        };
        match (self.library.original(key), review) {
            (_, Err(newer @ Unreadable::Newer(_))) => Err(self.unreadable(key, &newer)),
            (Ok(_), Ok(_)) if !self.loose.has(key) => Ok(()),
            (Err(error @ Error::Version { .. }), _) => Err(error),
            (original, review) => {
                let original = original.unwrap_or_else(|_| fresh.clone());
                let review = review.ok().flatten().unwrap_or_else(|| Review::blank(&original));
                self.replace(editor, &original, review)?;
                // A whole pair that is still loose holds other corrections than the library's.
                if self.loose.read(key).is_err() { self.loose.remove(key) } else { Ok(()) }
            }
        }
    }
}
