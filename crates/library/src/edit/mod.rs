//! Changing a library.

mod journal;
mod twins;

use std::time::{Duration, Instant};

use peshkar_document::Document;
use schemars::JsonSchema;
use serde::Serialize;

use crate::card::Card;
use crate::error::{Error, Result, at, in_index};
use crate::index::entry::Entry;
use crate::index::snapshot::Snapshot;
use crate::index::terms::Tag;
use crate::index::writer::Writer;
use crate::key::Key;
use crate::store::folder::{Folder, Lock};
use crate::store::pack::{self, NewPack, Place, Stamp};
use crate::store::review;
use journal::Journal;
use twins::{Recent, Twin};

/// What one commit holds at most, for each indexing thread. These bound the memory of a long run,
/// and what a kill can lose.
const BATCH_BYTES: usize = 64 << 20;
const BATCH_ENTRIES: usize = 20_000;
const BATCH_TIME: Duration = Duration::from_secs(10);

/// A judgment that is ready to be added. Making it takes most of the time, on any thread.
pub struct Prepared {
    entry: Entry,
    frames: Vec<u8>,
    bytes: usize,
    analyzer: String,
}

impl Prepared {
    /// `analyzer` is the fingerprint of the models behind the document, or empty if not known.
    pub fn new(document: &Document, analyzer: &str) -> Result<Self> {
        let stamp = Stamp::now(analyzer);
        Ok(Self {
            entry: Entry::new(document, &stamp).map_err(in_index)?,
            frames: pack::encode(document, &stamp).map_err(in_index)?,
            bytes: document.text.len(),
            analyzer: stamp.analyzer,
        })
    }
}

/// What became of a judgment that was offered.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Added {
    /// The key under which the library has it.
    pub key: Key,
    /// The id under which the library has it.
    pub id: String,
    /// False if the library had it already, perhaps in another print.
    pub new: bool,
}

/// The right to change a library, held against other threads and processes. Searches go on.
pub struct Editor {
    batch: Option<Batch>,
    snapshot: Snapshot,
    threads: usize,
    lock: Lock,
}

/// Judgments added and not yet committed.
struct Batch {
    pack: NewPack,
    writer: Writer,
    journal: Journal,
    recent: Recent,
    bytes: usize,
    begun: Instant,
}

impl Editor {
    pub(crate) fn open(folder: &Folder) -> Result<Self> {
        let lock = lock(folder)?;
        let snapshot = match Snapshot::open(folder) {
            Err(Error::Index(_)) => rebuild_locked(folder, &mut |_| {}).map(drop),
            snapshot => snapshot.and_then(|_| Journal::recover(folder)),
        };
        let snapshot = snapshot.and_then(|()| Snapshot::open(folder))?;
        Ok(Self { batch: None, snapshot, threads: 1, lock })
    }

    /// Indexes fast enough for `jobs` threads that prepare judgments.
    pub fn fed_by(self, jobs: usize) -> Self {
        Self { threads: (jobs / 3).clamp(1, 8), ..self }
    }

    /// Adds a judgment, unless the library has it. A changed text under the same id takes the old
    /// one's place. It is safe and searchable only after [`commit`](Self::commit).
    pub fn add(&mut self, prepared: Prepared) -> Result<Added> {
        self.offer(prepared, false)
    }

    /// The same, but an analysis by other models gives way too. A reviewed one never does.
    pub fn add_or_renew(&mut self, prepared: Prepared) -> Result<Added> {
        self.offer(prepared, true)
    }

    /// Adds a judgment unless the library has its very text, as one must whose corrections are
    /// offsets into that text.
    pub fn add_apart(&mut self, prepared: Prepared) -> Result<Added> {
        let Card { key, id, .. } = &prepared.entry.card;
        let is_recent =
            self.batch.iter().any(|batch| batch.recent.find(Tag::Key(*key)).count() > 0);
        if is_recent || !self.snapshot.tagged(Tag::Key(*key))?.is_empty() {
            return Ok(Added { key: *key, id: id.clone(), new: false });
        }
        self.keep(prepared, None)
    }

    fn offer(&mut self, prepared: Prepared, renew: bool) -> Result<Added> {
        let (snapshot, none) = (&self.snapshot, Recent::default());
        let recent = self.batch.as_ref().map_or(&none, |batch| &batch.recent);
        let Some(Twin { card, place, is_outdated }) = recent.twin(snapshot, &prepared.entry)?
        else {
            return self.keep(prepared, None);
        };
        let is_stale = renew
            && card.id == prepared.entry.card.id
            && (prepared.analyzer.is_empty()
                || !is_analysed_by(snapshot, card.key, &prepared.analyzer)?);
        let is_reviewed = review::path(&snapshot.folder, card.key).exists();
        match place.filter(|_| (is_outdated || is_stale) && !is_reviewed) {
            Some(place) => self.keep(prepared, Some(place)),
            None => Ok(Added { key: card.key, id: card.id, new: false }),
        }
    }

    fn keep(&mut self, prepared: Prepared, replaced: Option<Place>) -> Result<Added> {
        let Prepared { entry, frames, bytes, .. } = prepared;
        let batch = match &mut self.batch {
            Some(batch) => batch,
            none => none.insert(Batch::begin(&self.snapshot.folder, self.threads)?),
        };
        let added = Added { key: entry.card.key, id: entry.card.id.clone(), new: true };
        batch.journal.replaced.extend(replaced);
        batch.recent.push(&entry);
        batch.bytes += bytes;
        batch.writer.add(entry, batch.pack.append(&frames)?)?;
        Ok(added)
    }

    /// Whether a long run should commit and drop the editor now: it has added much, or someone
    /// else is waiting to write.
    pub fn is_due(&self) -> bool {
        let is_full = |batch: &Batch| {
            batch.bytes >= BATCH_BYTES * self.threads
                || batch.recent.len() >= BATCH_ENTRIES * self.threads
                || batch.begun.elapsed() >= BATCH_TIME
        };
        self.batch.as_ref().is_some_and(is_full) || self.lock.is_wanted()
    }

    /// Puts what was added on disk, where searches see it.
    pub fn commit(&mut self) -> Result<()> {
        let Some(Batch { pack, writer, journal, .. }) = self.batch.take() else { return Ok(()) };
        if !journal.replaced.is_empty() {
            journal.write(&self.snapshot.folder)?;
        }
        pack.finish()?;
        self.finish(journal, writer)
    }

    /// Erases entries, with their reviews and their words in the index. Returns how many there were.
    pub fn remove(&mut self, keys: &[Key]) -> Result<usize> {
        self.commit()?;
        let mut journal = Journal::default();
        for &key in keys {
            let addresses = self.snapshot.tagged(Tag::Key(key))?.into_iter();
            journal.removed.extend(addresses.map(|address| (key, self.snapshot.place(address))));
        }
        journal.removed.sort();
        journal.removed.dedup();
        let count = journal.removed.len();
        if count > 0 {
            journal.write(&self.snapshot.folder)?;
            self.finish(journal, Writer::open(&self.snapshot.folder, 1)?)?;
        }
        Ok(count)
    }

    /// Keeps a judgment's review, which may be any bytes, with the document as the review leaves
    /// it. That document is then the one searched; with `None`, the original is.
    pub fn save_review(
        &mut self,
        key: Key,
        review: &[u8],
        corrected: Option<&Document>,
    ) -> Result<()> {
        self.commit()?;
        let (folder, address) = (&self.snapshot.folder, self.snapshot.address(key)?);
        if corrected.is_some_and(|document| Key::of(document) != key) {
            return Err(at(&review::path(folder, key))("a correction cannot change the text"));
        }
        let journal =
            Journal { corrected: vec![self.snapshot.place(address)], ..Journal::default() };
        journal.write(folder)?;
        review::write(folder, key, review, corrected)?;
        self.finish(journal, Writer::open(folder, 1)?)
    }

    fn finish(&mut self, journal: Journal, writer: Writer) -> Result<()> {
        let folder = self.snapshot.folder.clone();
        // Windows cannot delete a file that is mapped.
        self.snapshot.segments.clear();
        let finished = journal.finish(&folder, writer);
        self.snapshot = Snapshot::open(&folder)?;
        finished
    }
}

impl Batch {
    fn begin(folder: &Folder, threads: usize) -> Result<Self> {
        let pack = NewPack::begin(folder)?;
        let journal = Journal { pack: Some(pack.number), ..Journal::default() };
        journal.write(folder)?;
        let writer = Writer::open(folder, threads)?;
        Ok(Self {
            pack,
            writer,
            journal,
            recent: Recent::default(),
            bytes: 0,
            begun: Instant::now(),
        })
    }
}

/// What a library held at one moment, so that a long run analyses nothing that is there already.
pub struct Holdings(pub(crate) Option<Snapshot>);

impl Holdings {
    /// Whether it has this very text; with `analyzer`, as the models with that fingerprint left it.
    pub fn has(&self, text: &str, analyzer: Option<&str>) -> bool {
        let (Some(snapshot), key) = (&self.0, Key::of_text(text)) else { return false };
        match analyzer {
            Some(analyzer) => is_analysed_by(snapshot, key, analyzer).unwrap_or(false),
            None => snapshot.address(key).is_ok(),
        }
    }
}

fn is_analysed_by(snapshot: &Snapshot, key: Key, analyzer: &str) -> Result<bool> {
    let Some(address) = snapshot.tagged(Tag::Key(key))?.pop() else { return Ok(false) };
    snapshot.has_tag(address, Tag::Analyzer(analyzer))
}

/// Takes the lock, and makes the library if there is none.
fn lock(folder: &Folder) -> Result<Lock> {
    folder.is_made()?;
    let lock = folder.lock()?;
    if !folder.is_made()? {
        folder.make_parts()?;
        Journal::default().write(folder)?;
        let writer = Writer::create(folder, 1)?;
        writer.commit(false)?;
        folder.declare()?;
    }
    Ok(lock)
}

/// Makes the index anew from what is kept. Returns the reasons why any judgment was left out.
pub(crate) fn rebuild(folder: &Folder, observe: &mut dyn FnMut(f32)) -> Result<Vec<Error>> {
    let _lock = lock(folder)?;
    rebuild_locked(folder, observe)
}

fn rebuild_locked(folder: &Folder, observe: &mut dyn FnMut(f32)) -> Result<Vec<Error>> {
    // An index that still opens serves searches until the new one is whole.
    let writer = Snapshot::open(folder).and_then(|_| Writer::open(folder, 1));
    let writer = writer.or_else(|_| Writer::create(folder, 1))?;
    writer.delete_all()?;
    let (packs, mut damage) = (pack::all(folder)?, Vec::new());
    for (done, &pack) in packs.iter().enumerate() {
        observe(done as f32 / packs.len() as f32);
        journal::index_pack(folder, &writer, pack, &mut |error| {
            damage.push(error);
            Ok(())
        })?;
    }
    writer.commit(false)?;
    Journal::recover(folder)?;
    Ok(damage)
}
