//! The library itself.

use std::path::{Path, PathBuf};

use peshkar_document::Document;
use schemars::JsonSchema;
use serde::Serialize;

use crate::card::{Card, Count};
use crate::cites::resolve::Resolver;
use crate::cites::standing::{Standing, Standings};
use crate::cites::{self, CitedBy, reference::Reference};
use crate::edit::{self, Added, Editor, Holdings, Prepared};
use crate::error::{Error, Result};
use crate::index::schema::{Names, Number};
use crate::index::snapshot::{Address, Snapshot};
use crate::key::Key;
use crate::like::weights::SIGNS;
use crate::search::request::{Results, Search};
use crate::store::folder::{Folder, VERSION};
use crate::store::{pack, review};
use crate::{like, search};

/// A folder of analysed judgments. Each call sees the latest commit of any thread or process.
#[derive(Debug, Clone)]
pub struct Library {
    folder: Folder,
}

/// What a library holds.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "LibraryInfo")]
pub struct Info {
    /// Where it is.
    pub folder: String,
    /// The version of its format.
    pub version: u32,
    /// Entries with a text.
    pub judgments: usize,
    /// Entries without.
    pub records: usize,
    /// Judgments that have a review.
    pub reviewed: usize,
    /// The size of the judgments' text, in UTF-8.
    pub text_bytes: u64,
    /// The size of the folder.
    pub disk_bytes: u64,
    /// The year of the earliest judgment.
    pub first_year: Option<u16>,
    /// The year of the latest.
    pub last_year: Option<u16>,
    /// Judgments by court, the commonest first.
    pub courts: Vec<Count>,
}

impl Library {
    /// The library in a folder. Nothing is read yet, and a missing folder is an empty library.
    pub fn open(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Folder::new(folder.into()) }
    }

    /// `peshkar/library` in the user's data folder, if the system names one.
    pub fn default_folder() -> Option<PathBuf> {
        dirs::data_local_dir().map(|data| data.join("peshkar").join("library"))
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The files and folders there that are its own, and no input, without links in their paths.
    pub fn own_paths(&self) -> Vec<PathBuf> {
        self.folder.parts().iter().map(|part| peshkar_atomic::resolved(part)).collect()
    }

    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        Snapshot::open(&self.folder)
    }

    /// Waits for the right to change it, and makes it if need be.
    pub fn edit(&self) -> Result<Editor> {
        Editor::open(&self.folder)
    }

    /// What it holds now. A fault that hides that is left for [`edit`](Self::edit) to mend or report.
    pub fn holdings(&self) -> Holdings {
        Holdings(self.snapshot().ok())
    }

    /// Keeps a judgment, unless it has it. On return it is on disk, and searches find it.
    pub fn add(&self, document: &Document) -> Result<Added> {
        Ok(self.add_all(std::slice::from_ref(document))?.remove(0))
    }

    /// The same for many, in one commit.
    pub fn add_all(&self, documents: &[Document]) -> Result<Vec<Added>> {
        let mut editor = self.edit()?;
        let added = documents.iter().map(|document| editor.add(Prepared::new(document, "")?));
        let added = added.collect::<Result<_>>()?;
        editor.commit().map(|()| added)
    }

    /// Erases entries, with their reviews and their words in the index. Returns how many there were.
    pub fn remove(&self, keys: &[Key]) -> Result<usize> {
        if self.folder.is_made()? { self.edit()?.remove(keys) } else { Ok(0) }
    }

    /// Makes the index anew from what is kept, telling `observe` the share that is done. Returns
    /// the reason why any judgment could not be read.
    pub fn rebuild(&self, mut observe: impl FnMut(f32)) -> Result<Vec<Error>> {
        edit::rebuild(&self.folder, &mut observe)
    }

    /// What it holds.
    pub fn info(&self) -> Result<Info> {
        let snapshot = self.snapshot()?;
        let segments = snapshot.segments.iter().enumerate();
        let judgments = segments
            .flat_map(|(n, segment)| segment.judgments().map(move |(doc, _)| Address(n, doc)));
        let judgments: Vec<_> = judgments.collect();
        let numbers =
            |column| judgments.iter().map(|&at| snapshot.number(column, at)).collect::<Vec<_>>();
        let years = numbers(Number::Date)
            .into_iter()
            .filter(|&date| date > 0)
            .map(|date| (date / 10_000) as u16);
        Ok(Info {
            folder: self.folder().display().to_string(),
            version: VERSION,
            judgments: judgments.len(),
            records: snapshot.entries() - judgments.len(),
            reviewed: self.reviewed()?.len(),
            text_bytes: numbers(Number::TextBytes).iter().sum(),
            disk_bytes: self.folder.disk_bytes(),
            first_year: years.clone().min(),
            last_year: years.max(),
            courts: search::counts::by_name(&snapshot, &judgments, Names::Court, usize::MAX)?,
        })
    }

    /// The entry that a key, an id, a citation or a name means.
    pub fn find(&self, case: &str) -> Result<Card> {
        let found = cites::entered(&Resolver::new(&self.snapshot()?), case)?;
        found.card().cloned().ok_or_else(|| Error::NotFound(case.into()))
    }

    /// The entry with this very key, id or citation. It never goes by a likeness of names.
    pub fn find_exactly(&self, case: &str) -> Result<Card> {
        let found = cites::exactly(&Resolver::new(&self.snapshot()?), case)?;
        found.card().cloned().ok_or_else(|| Error::NotFound(case.into()))
    }

    /// The entry with a key.
    pub fn card(&self, key: Key) -> Result<Card> {
        let snapshot = self.snapshot()?;
        snapshot.card(snapshot.address(key)?)
    }

    /// A judgment, as its review has corrected it.
    pub fn document(&self, key: Key) -> Result<Document> {
        review::corrected(&self.folder, key)?.map_or_else(|| self.original(key), Ok)
    }

    /// A judgment, as it was added.
    pub fn original(&self, key: Key) -> Result<Document> {
        let snapshot = self.snapshot()?;
        let kept = pack::document(&self.folder, snapshot.place(snapshot.address(key)?))?;
        kept.map(|(document, _)| document).ok_or_else(|| Error::NotFound(key.to_string()))
    }

    /// What [`Editor::save_review`] last kept for a judgment.
    pub fn review(&self, key: Key) -> Result<Option<Vec<u8>>> {
        review::read(&self.folder, key)
    }

    /// The judgments that have a review.
    pub fn reviewed(&self) -> Result<Vec<Key>> {
        review::all(&self.folder)
    }

    /// The judgments that have some words and pass some filters.
    pub fn search(&self, search: &Search) -> Result<Results> {
        search::search(&self.snapshot()?, search)
    }

    /// Prior cases for a judgment or for a description of facts, never the judgment itself. The
    /// filters and words of `search` narrow them.
    pub fn like(&self, document: &Document, search: &Search) -> Result<Results> {
        like::like(&self.snapshot()?, document, search)
    }

    /// The [`SIGNS`] of each judgment that [`like`](Self::like) shortlists, to fit their weights to.
    pub fn signs(&self, document: &Document) -> Result<Vec<(Card, [f32; SIGNS.len()])>> {
        like::signs(&self.snapshot()?, document)
    }

    /// The judgments that cite a case, given its key, its id, a citation or its name.
    pub fn cites(&self, case: &str) -> Result<CitedBy> {
        self.cited_by(case, true)
    }

    /// The same without the most quoted sentences, which for a leading case take a third of the time.
    pub fn cites_without_quoted(&self, case: &str) -> Result<CitedBy> {
        self.cited_by(case, false)
    }

    fn cited_by(&self, case: &str, with_quoted: bool) -> Result<CitedBy> {
        let snapshot = self.snapshot()?;
        let resolver = Resolver::new(&snapshot);
        cites::cited_by(&resolver, cites::meant(&resolver, case)?, with_quoted)
    }

    /// For each of a draft's precedents, what the library knows that bears on citing it.
    pub fn standings(&self, draft: &Document) -> Result<Standings> {
        cites::standing::of_all(&self.snapshot()?, draft)
    }

    /// The judgment, as it was added, of a case that [`standings`](Self::standings) found.
    pub fn judgment_of(&self, standing: &Standing) -> Result<Option<Document>> {
        let kept = standing.kept.map(|place| pack::document(&self.folder, place)).transpose()?;
        Ok(kept.flatten().map(|(document, _)| document))
    }

    /// How many judgments it holds.
    pub fn size(&self) -> Result<usize> {
        Ok(self.snapshot()?.size().0)
    }

    /// For each of a document's precedents, its entry here if there is no doubt of it.
    pub fn links(&self, document: &Document) -> Result<Vec<Option<Card>>> {
        let snapshot = self.snapshot()?;
        let (resolver, own) = (Resolver::new(&snapshot), Key::of(document));
        let link = |precedent: &peshkar_document::Precedent| {
            let wanted = Reference::of_precedent(precedent);
            let case = resolver.case(&wanted, document.case.date.as_deref())?;
            Ok(case.and_then(|case| case.card().cloned()).filter(|card| card.key != own))
        };
        document.precedents.iter().map(link).collect()
    }
}
