//! Reviews on disk. `ID.document.json` is the model's analysis, and `ID.review.json` lists the
//! corrections to it. Each is replaced whole and synced before a request is answered.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use peshkar::Analyzer;
use peshkar_document::{Document, Failure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::corrections::{Corrected, Correction};

const VERSION: u32 = 1;
const DOCUMENT: &str = ".document.json";
const REVIEW: &str = ".review.json";

/// A folder of reviews, which several servers may share. It is made on first use.
#[derive(Debug, Clone)]
pub struct Store {
    folder: PathBuf,
}

/// Why the store could not do as asked.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// No review has the id.
    #[error("there is no such review")]
    NotFound,
    /// A file could not be read or written.
    #[error("{path}: {cause}")]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
}

type Result<T> = std::result::Result<T, StoreError>;

fn at<E: ToString>(path: &Path) -> impl Fn(E) -> StoreError {
    |cause| StoreError::File { path: path.to_owned(), cause: cause.to_string() }
}

/// How far the review of one judgment has come.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub(crate) struct Summary {
    /// The review's id, which follows from the judgment's text.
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

#[derive(Serialize, Deserialize)]
pub(crate) struct Review {
    version: u32,
    pub summary: Summary,
    /// In order.
    pub corrections: Vec<Correction>,
    /// The last is the next to redo.
    pub undone: Vec<Correction>,
}

/// The right to change the store, held against other threads and processes.
pub(crate) struct Lock {
    _file: File,
}

impl Store {
    /// The store in a folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The store in the user's data folder, if the system names one.
    pub fn of_user() -> Option<Self> {
        dirs::data_local_dir().map(|data| Self::new(data.join("peshkar").join("reviews")))
    }

    /// Where the store is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Every judgment with a checked label, as lines of JSON, and the reviews that are unreadable.
    pub fn export(&self, analyzer: &Analyzer) -> Result<(Vec<u8>, Vec<Failure>)> {
        let (mut lines, mut failures) = (Vec::new(), Vec::new());
        for id in self.ids()? {
            match self.corrected(&id) {
                Ok((_, corrected)) if corrected.is_untouched() => {}
                Ok((_, corrected)) => {
                    let row = serde_json::to_writer(&mut lines, &corrected.restated(analyzer));
                    row.map_err(at(&self.folder))?;
                    lines.push(b'\n');
                }
                Err(error) => failures.push(failure(id, &error)),
            }
        }
        Ok((lines, failures))
    }

    /// The latest first. A review that cannot be read hides none of the others.
    pub(crate) fn list(&self) -> Result<Vec<std::result::Result<Summary, Failure>>> {
        let summary = |id: String| self.review(&id).map(|r| r.summary).map_err(|e| failure(id, &e));
        let mut summaries: Vec<_> = self.ids()?.into_iter().map(summary).collect();
        summaries
            .sort_by_key(|summary| std::cmp::Reverse(summary.as_ref().ok().map(|s| s.modified)));
        Ok(summaries)
    }

    /// Keeps an analysis, unless the same text is already being corrected.
    pub(crate) fn add(&self, document: &Document) -> Result<Summary> {
        let digest = Sha256::digest(&document.text);
        let id: String = digest[..12].iter().map(|byte| format!("{byte:02x}")).collect();
        let lock = self.lock()?;
        let revision = match self.review(&id) {
            Ok(review) if review.summary.corrections + review.summary.undone > 0 => {
                return Ok(review.summary);
            }
            Ok(review) => review.summary.revision,
            Err(StoreError::NotFound) => 0,
            Err(error) => return Err(error),
        };
        self.write(&self.path(&id, DOCUMENT)?, document)?;
        let summary = Summary { id, name: document.id.clone(), revision, ..Summary::default() };
        let review = Review { version: VERSION, summary, corrections: vec![], undone: vec![] };
        self.save(&lock, review, document, 0)
    }

    pub(crate) fn save(
        &self,
        _: &Lock,
        mut review: Review,
        document: &Document,
        checked: usize,
    ) -> Result<Summary> {
        review.summary = Summary {
            title: document.case.title().unwrap_or_else(|| document.id.clone()),
            sentences: document.sentences.len(),
            checked,
            corrections: review.corrections.len(),
            undone: review.undone.len(),
            revision: review.summary.revision + 1,
            modified: SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
            ..review.summary
        };
        self.write(&self.path(&review.summary.id, REVIEW)?, &review)?;
        Ok(review.summary)
    }

    pub(crate) fn remove(&self, id: &str) -> Result<()> {
        let (review, document) = (self.path(id, REVIEW)?, self.path(id, DOCUMENT)?);
        let _lock = self.lock()?;
        let _ = fs::remove_file(document);
        fs::remove_file(&review).map_err(missing_or(&review))
    }

    pub(crate) fn lock(&self) -> Result<Lock> {
        let path = self.folder.join("lock");
        let file = fs::create_dir_all(&self.folder).and_then(|()| File::create(&path));
        file.and_then(|file| file.lock().map(|()| Lock { _file: file })).map_err(at(&path))
    }

    pub(crate) fn review(&self, id: &str) -> Result<Review> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let path = self.path(id, REVIEW)?;
        let bytes = fs::read(&path).map_err(missing_or(&path))?;
        // The version is read first, since a newer file may have any shape.
        let Versioned { version } = parse(&path, &bytes)?;
        if version > VERSION {
            return Err(at(&path)(format!(
                "it is of version {version}; upgrade peshkar to read it"
            )));
        }
        let mut review: Review = parse(&path, &bytes)?;
        id.clone_into(&mut review.summary.id);
        Ok(review)
    }

    /// The model's own analysis.
    pub(crate) fn original(&self, id: &str) -> Result<Document> {
        let path = self.path(id, DOCUMENT)?;
        parse(&path, &fs::read(&path).map_err(missing_or(&path))?)
    }

    pub(crate) fn corrected(&self, id: &str) -> Result<(Summary, Corrected)> {
        let review = self.review(id)?;
        let corrected = self.replay(&review, &self.original(id)?)?;
        Ok((review.summary, corrected))
    }

    pub(crate) fn replay(&self, review: &Review, original: &Document) -> Result<Corrected> {
        let path = self.path(&review.summary.id, REVIEW)?;
        Corrected::new(original, &review.corrections).map_err(at(&path))
    }

    fn ids(&self) -> Result<Vec<String>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
        };
        let id = |entry: &fs::DirEntry| {
            Some(entry.file_name().to_str()?.strip_suffix(REVIEW)?.to_owned())
        };
        let mut ids: Vec<_> = entries.map_err(at(&self.folder))?.iter().filter_map(id).collect();
        ids.retain(|id| is_id(id));
        ids.sort();
        Ok(ids)
    }

    fn path(&self, id: &str, suffix: &str) -> Result<PathBuf> {
        is_id(id).then(|| self.folder.join(format!("{id}{suffix}"))).ok_or(StoreError::NotFound)
    }

    fn write(&self, path: &Path, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_vec(value).map_err(at(path))?;
        peshkar_atomic::write_private(path, json.as_slice()).map_err(at(path))
    }
}

fn is_id(id: &str) -> bool {
    id.len() == 24 && id.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn failure(id: String, error: &StoreError) -> Failure {
    Failure { id, kind: "store", message: error.to_string() }
}

fn missing_or(path: &Path) -> impl Fn(io::Error) -> StoreError {
    |error| match error.kind() {
        io::ErrorKind::NotFound => StoreError::NotFound,
        _ => at(path)(error),
    }
}

fn parse<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(|error| at(path)(format!("cannot be read: {error}")))
}
