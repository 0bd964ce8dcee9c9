//! Reviews as peshkar 0.1 kept them, two loose files for each: `KEY.document.json`, the models'
//! analysis, and `KEY.review.json`, the corrections to it. They stay only until a library has them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{fs, io};

use peshkar_document::Document;
use peshkar_library::{Error, Key, Library, Result};

use super::review::{Review, Unreadable};

const DOCUMENT: &str = ".document.json";
const REVIEW: &str = ".review.json";

#[derive(Debug, Clone)]
pub(super) struct Loose {
    folder: PathBuf,
}

impl Loose {
    pub fn of(library: &Library) -> Self {
        let folder = library.folder();
        let is_default = Library::default_folder().is_some_and(|default| default == folder);
        Self { folder: if is_default { folder.with_file_name("reviews") } else { folder.into() } }
    }

    /// Deletes the temporary copies that a kill left. The folder may not be there at all.
    pub fn sweep(&self) {
        peshkar_atomic::remove_abandoned(&self.folder).ok();
    }

    /// The reviews of which either file is there.
    pub fn keys(&self) -> BTreeSet<Key> {
        let key = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            name.strip_suffix(REVIEW).or(name.strip_suffix(DOCUMENT))?.parse().ok()
        };
        fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(key).collect()
    }

    pub fn has(&self, key: Key) -> bool {
        [REVIEW, DOCUMENT].iter().any(|suffix| self.path(key, suffix).exists())
    }

    pub fn review(&self, key: Key) -> std::result::Result<Review, Unreadable> {
        let bytes = fs::read(self.path(key, REVIEW));
        Review::parse(&bytes.map_err(|error| Unreadable::Damaged(error.to_string()))?)
    }

    /// Both halves. An error names the judgment as well as the other half allows.
    pub fn read(&self, key: Key) -> Result<(Document, Review)> {
        let document = fs::read(self.path(key, DOCUMENT)).map_err(|error| error.to_string());
        let document = document.and_then(|bytes| {
            serde_json::from_slice::<Document>(&bytes).map_err(|error| error.to_string())
        });
        match (document, self.review(key)) {
            (Ok(document), Ok(review)) => Ok((document, review)),
            (Ok(document), Err(fault)) => {
                Err(self.fault(key, REVIEW, format!("{}: {fault}", document.id)))
            }
            (Err(_), Err(fault)) => Err(self.fault(key, REVIEW, fault)),
            (Err(cause), Ok(Review { summary, .. })) => {
                let remedy = "add it again to get your corrections back, or delete it";
                let cause = format!("{} cannot be read ({cause}); {remedy}", summary.name);
                Err(self.fault(key, DOCUMENT, cause))
            }
        }
    }

    pub fn remove(&self, key: Key) -> Result<()> {
        [DOCUMENT, REVIEW].into_iter().try_for_each(|suffix| {
            match fs::remove_file(self.path(key, suffix)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    Err(self.fault(key, suffix, error))
                }
                _ => Ok(()),
            }
        })
    }

    fn fault(&self, key: Key, suffix: &str, cause: impl ToString) -> Error {
        Error::File { path: self.path(key, suffix), cause: cause.to_string() }
    }

    fn path(&self, key: Key, suffix: &str) -> PathBuf {
        self.folder.join(format!("{key}{suffix}"))
    }
}
