//! Packs: the judgments of one commit, as compressed JSON Lines that `zstdcat` reads.
//!
//! Each judgment has Zstandard frames of its own, so it can be read alone. The first ends with the
//! text, which is all that a search needs. A removed judgment becomes a skippable frame of zeros,
//! so that the others keep their places.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use peshkar_atomic::Draft;
use peshkar_document::Document;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::{find_frame_compressed_size, get_frame_content_size};

use super::folder::{self, Folder, KEPT};
use crate::error::{Result, at};

const SUFFIX: &str = ".jsonl.zst";
const SKIPPABLE: [u8; 4] = 0x184D_2A50_u32.to_le_bytes();

/// What follows the text in a document's JSON. No string can hold it, for its bare quotes.
const AFTER_TEXT: &[u8] = b",\"title_end\":";

/// Far above any judgment; a frame that claims more is damaged.
const LARGEST_FRAME: u64 = 1 << 31;

/// Where a judgment is kept. Later ones sort later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    /// When the pack was begun, in microseconds since 1970.
    pub pack: u64,
    pub offset: u64,
    pub length: u64,
}

/// What the library notes of a judgment, under the key `library` of its row.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Stamp {
    /// In seconds since 1970.
    pub added: u64,
    /// The fingerprint of the models that analysed it; empty if that is not known.
    pub analyzer: String,
}

impl Stamp {
    pub fn now(analyzer: &str) -> Self {
        Self { added: now() / 1_000_000, analyzer: analyzer.into() }
    }
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64
}

pub(crate) fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    thread_local!(static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default());
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.set_compression_level(1)?;
        compressor.include_checksum(true)?;
        compressor.compress(bytes)
    })
}

/// Unpacks the first frame, and takes it off `frames`.
pub(crate) fn next_frame(frames: &mut &[u8]) -> io::Result<Vec<u8>> {
    thread_local!(static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default());
    let size = get_frame_content_size(frames).ok().flatten().filter(|&size| size < LARGEST_FRAME);
    let length = find_frame_compressed_size(frames).ok();
    let (size, length) = size.zip(length).ok_or_else(|| io::Error::other("it is damaged"))?;
    let frame = frames.split_off(..length).unwrap_or_default();
    DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(frame, size as usize))
}

pub(crate) fn encode(document: &Document, stamp: &Stamp) -> io::Result<Vec<u8>> {
    let mut row = Vec::with_capacity(document.text.len() * 3);
    row.extend(b"{\"library\":");
    serde_json::to_writer(&mut row, stamp)?;
    let brace = row.len();
    serde_json::to_writer(&mut row, document)?;
    row[brace] = b',';
    row.push(b'\n');
    let cut = memchr::memmem::find(&row, AFTER_TEXT).filter(|_| !document.text.is_empty());
    let Some((text, rest)) = cut.map(|cut| row.split_at(cut)) else { return compress(&row) };
    Ok([compress(text)?, compress(rest)?].concat())
}

/// Takes one judgment's row off `frames`.
fn next_row(frames: &mut &[u8]) -> io::Result<Vec<u8>> {
    let mut row = next_frame(frames)?;
    if !row.ends_with(b"\n") {
        row.extend(next_frame(frames)?);
    }
    Ok(row)
}

/// Takes one judgment off `frames`.
pub(crate) fn decode(frames: &mut &[u8]) -> io::Result<(Document, Stamp)> {
    let row = next_row(frames)?;
    let stamp = row.strip_prefix(b"{\"library\":").unwrap_or_default();
    let stamp = Stamp::deserialize(&mut serde_json::Deserializer::from_slice(stamp))?;
    Ok((serde_json::from_slice(&row)?, stamp))
}

fn decode_head<T: DeserializeOwned>(frames: &mut &[u8]) -> io::Result<T> {
    let mut head = next_frame(frames)?;
    if !head.ends_with(b"\n") {
        head.push(b'}');
    }
    Ok(serde_json::from_slice(&head)?)
}

pub(crate) fn path(folder: &Folder, pack: u64) -> PathBuf {
    folder.join(KEPT).join(format!("{pack}{SUFFIX}"))
}

/// Every pack, the oldest first.
pub(crate) fn all(folder: &Folder) -> Result<Vec<u64>> {
    let names = folder::names_in(&folder.join(KEPT))?;
    Ok(names.iter().filter_map(|name| name.strip_suffix(SUFFIX)?.parse().ok()).collect())
}

/// A judgment and its stamp; `None` if it has just been removed.
pub(crate) fn document(folder: &Folder, place: Place) -> Result<Option<(Document, Stamp)>> {
    read(folder, place, decode)
}

/// Its text alone.
pub(crate) fn text(folder: &Folder, place: Place) -> Result<Option<String>> {
    #[derive(Deserialize)]
    struct Head {
        text: String,
    }
    Ok(read(folder, place, decode_head::<Head>)?.map(|head| head.text))
}

fn read<T>(
    folder: &Folder,
    place: Place,
    decode: fn(&mut &[u8]) -> io::Result<T>,
) -> Result<Option<T>> {
    let path = path(folder, place.pack);
    let Some(mut file) = folder::open_if_there(&path)? else { return Ok(None) };
    let mut frames = vec![0; place.length as usize];
    file.seek(SeekFrom::Start(place.offset))
        .and_then(|_| file.read_exact(&mut frames))
        .map_err(at(&path))?;
    let is_kept = !frames.starts_with(&SKIPPABLE);
    is_kept.then(|| decode(&mut frames.as_slice())).transpose().map_err(at(&path))
}

/// The stretches of a pack that hold a judgment each, as far as it can be followed.
fn places(pack: u64, bytes: &[u8]) -> impl Iterator<Item = (Place, io::Result<(Document, Stamp)>)> {
    let mut rest = bytes;
    std::iter::from_fn(move || {
        while rest.starts_with(&SKIPPABLE) {
            rest = rest.get(find_frame_compressed_size(rest).ok()?..)?;
        }
        let before = Some(rest.len()).filter(|&length| length > 0)?;
        let row = decode(&mut rest);
        if row.is_err() {
            // Go on from the next frame that opens a row.
            let starts = memchr::memmem::find_iter(rest, &[0x28, 0xB5, 0x2F, 0xFD]);
            let mut later = starts.map(|start| &rest[start..]).filter(|later| later.len() < before);
            rest = later.find(|later| decode(&mut &**later).is_ok()).unwrap_or_default();
        }
        let (offset, length) = ((bytes.len() - before) as u64, (before - rest.len()) as u64);
        Some((Place { pack, offset, length }, row))
    })
}

/// Calls `visit` with each judgment of a pack, or with the reason why it cannot be read.
pub(crate) fn each(
    folder: &Folder,
    pack: u64,
    mut visit: impl FnMut(Place, Result<(Document, Stamp)>) -> Result<()>,
) -> Result<()> {
    let path = path(folder, pack);
    let bytes = folder::read_if_there(&path)?.unwrap_or_default();
    places(pack, &bytes).try_for_each(|(place, row)| visit(place, row.map_err(at(&path))))
}

/// Writes a pack anew without some of its judgments, or deletes it if they were the last.
pub(crate) fn erase(folder: &Folder, pack: u64, doomed: &[Place]) -> Result<()> {
    let path = path(folder, pack);
    let Some(mut bytes) = folder::read_if_there(&path)? else { return Ok(()) };
    for place in doomed.iter().filter(|place| place.pack == pack) {
        let frames = bytes.get_mut(place.offset as usize..(place.offset + place.length) as usize);
        if let Some((header, body)) = frames.and_then(|frames| frames.split_at_mut_checked(8)) {
            header.copy_from_slice(&[SKIPPABLE, (body.len() as u32).to_le_bytes()].concat());
            body.fill(0);
        }
    }
    if places(pack, &bytes).next().is_none() {
        return folder::remove_if_there(&path);
    }
    let write = || {
        let draft = Draft::partial(&path)?;
        draft.file().set_len(0)?;
        write_sparse(draft.file(), &bytes)?;
        draft.commit()
    };
    write().map_err(at(&path))
}

fn write_sparse(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    for block in bytes.chunks(4096) {
        match block.iter().all(|&byte| byte == 0) {
            true => file.seek_relative(block.len() as i64)?,
            false => file.write_all(block)?,
        }
    }
    file.set_len(bytes.len() as u64)
}

/// A pack that is being written. Dropping it deletes it.
pub(crate) struct NewPack {
    pub number: u64,
    path: PathBuf,
    draft: Draft,
    out: BufWriter<File>,
    length: u64,
}

impl NewPack {
    pub fn begin(folder: &Folder) -> Result<Self> {
        let number = (now()..).find(|&number| !path(folder, number).exists()).unwrap_or_default();
        let path = path(folder, number);
        let draft = Draft::partial(&path).map_err(at(&path))?;
        folder::keep_private(&peshkar_atomic::partial_of(&path));
        let out = BufWriter::with_capacity(1 << 18, draft.file().try_clone().map_err(at(&path))?);
        Ok(Self { number, path, draft, out, length: 0 })
    }

    pub fn append(&mut self, frames: &[u8]) -> Result<Place> {
        self.out.write_all(frames).map_err(at(&self.path))?;
        let place = Place { pack: self.number, offset: self.length, length: frames.len() as u64 };
        self.length += place.length;
        Ok(place)
    }

    pub fn finish(mut self) -> Result<()> {
        self.out.flush().and_then(|()| self.draft.commit()).map_err(at(&self.path))
    }
}
