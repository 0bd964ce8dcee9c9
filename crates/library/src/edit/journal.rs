//! A change is noted before it is made, so that the next writer can finish one that was killed.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, at};
use crate::index::entry::Entry;
use crate::index::terms::Tag;
use crate::index::writer::Writer;
use crate::key::Key;
use crate::store::folder::{self, Folder, JOURNAL, KEPT, REVIEWS};
use crate::store::pack::{self, Place, Stamp};
use crate::store::review;
use peshkar_document::Document;

/// One change. Making it twice does no harm.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Journal {
    /// A new pack. If it never got its name, nothing else of the change is made.
    pub pack: Option<u64>,
    /// Judgments that give way to a new analysis.
    pub replaced: Vec<Place>,
    /// Judgments that leave the library, with their reviews.
    pub removed: Vec<(Key, Place)>,
    /// Judgments whose reviews change.
    pub corrected: Vec<Place>,
}

impl Journal {
    pub fn write(&self, folder: &Folder) -> Result<()> {
        folder::write_json(&folder.join(JOURNAL), self)
    }

    /// Finishes what a killed writer began.
    pub fn recover(folder: &Folder) -> Result<()> {
        let path = folder.join(JOURNAL);
        let Some(bytes) = folder::read_if_there(&path)? else { return Ok(()) };
        let journal: Self = serde_json::from_slice(&bytes).map_err(at(&path))?;
        for part in [KEPT, REVIEWS].map(|part| folder.join(part)) {
            peshkar_atomic::remove_abandoned(&part).map_err(at(&part))?;
            for name in folder::names_in(&part)?.iter().filter(|name| name.ends_with(".partial")) {
                folder::remove_if_there(&part.join(name))?;
            }
        }
        let writer = Writer::open(folder, 1)?;
        match journal.pack {
            Some(pack) if !pack::path(folder, pack).exists() => {
                return Self::default().finish(folder, writer);
            }
            Some(pack) => {
                writer.delete(Tag::Pack(pack));
                index_pack(folder, &writer, pack, &mut Err)?;
            }
            None => {}
        }
        journal.finish(folder, writer)
    }

    /// Makes the rest of the change, once `writer` has the judgments of the new pack.
    pub fn finish(self, folder: &Folder, writer: Writer) -> Result<()> {
        for &place in &self.corrected {
            writer.delete(Tag::Place(place));
            if let Some((original, stamp)) = pack::document(folder, place)? {
                writer.add(entry_in_force(folder, original, &stamp)?, place)?;
            }
        }
        let mut doomed = self.replaced;
        doomed.extend(self.removed.iter().map(|&(_, place)| place));
        doomed.sort();
        doomed.iter().for_each(|&place| writer.delete(Tag::Place(place)));
        writer.commit(!self.removed.is_empty())?;
        for &(key, _) in &self.removed {
            folder::remove_if_there(&review::path(folder, key))?;
        }
        for places in doomed.chunk_by(|a, b| a.pack == b.pack) {
            pack::erase(folder, places[0].pack, places)?;
        }
        folder::remove_if_there(&folder.join(JOURNAL))
    }
}

/// Indexes a pack's judgments as corrected. `damaged` hears of each that cannot be read.
pub(crate) fn index_pack(
    folder: &Folder,
    writer: &Writer,
    pack: u64,
    damaged: &mut dyn FnMut(Error) -> Result<()>,
) -> Result<()> {
    pack::each(folder, pack, |place, row| {
        match row.and_then(|(original, stamp)| entry_in_force(folder, original, &stamp)) {
            Ok(entry) => writer.add(entry, place),
            Err(error) => damaged(error),
        }
    })
}

fn entry_in_force(folder: &Folder, original: Document, stamp: &Stamp) -> Result<Entry> {
    // A damaged review is reported when it is opened, and must not hide its judgment.
    let corrected = review::corrected(folder, Key::of(&original)).ok().flatten();
    let document = corrected.unwrap_or(original);
    Entry::new(&document, stamp).map_err(at(folder.path()))
}
