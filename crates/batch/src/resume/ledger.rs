//! `.NAME.resume`: which input, under which settings, gave each line of an output.
//!
//! It is JSON Lines itself, with an [`Entry`] for each input. Lines of the output are named by
//! their hashes, so an entry holds whatever has been cut from the output or added to it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use peshkar_read::Item;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// Where a result came from.
#[derive(Serialize, Deserialize)]
pub(crate) struct Origin {
    pub id: String,
    /// The hash of the input's bytes; `None` if its result must not be used again.
    pub content: Option<u64>,
    /// The file that held it, without links; `None` for a pipe.
    pub file: Option<String>,
    /// Whether the id is made from that file's path, and is not a row's own.
    pub is_path: bool,
}

impl Origin {
    pub fn of(item: &mut Item, rename: impl Fn(&mut String)) -> Self {
        let mut id = item.id();
        let is_path = item.source().and_then(Path::to_str).is_some_and(|path| id.starts_with(path));
        let file = item.source().and_then(|path| path.canonicalize().ok());
        let file = file.map(|path| path.to_str().map_or_else(|| format!("{path:?}"), Into::into));
        rename(&mut id);
        Self { id, content: item.digest(), file, is_path }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub version: u32,
    pub settings: u64,
    pub origin: Origin,
    pub analysed: u32,
    pub failed: u32,
    pub lines: Vec<u64>,
}

impl Entry {
    pub fn new(settings: u64, origin: Origin) -> Self {
        Self { version: VERSION, settings, origin, analysed: 0, failed: 0, lines: Vec::new() }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        // The line end comes first, to close an entry that a kill has torn.
        out.write_all(b"\n")?;
        Ok(serde_json::to_writer(out, self)?)
    }
}

/// The ledger of an output. It is hidden, so that reading a folder passes over it.
pub(super) struct Ledger {
    path: PathBuf,
    /// Where the entries of earlier runs end.
    earlier: u64,
    added: Option<BufWriter<File>>,
}

impl Ledger {
    pub fn of(output: &Path) -> Self {
        let output = peshkar_atomic::resolved(output);
        let mut name = std::ffi::OsString::from(".");
        name.extend([output.file_name().unwrap_or_default(), ".resume".as_ref()]);
        let path = output.with_file_name(name);
        Self { earlier: path.metadata().map_or(0, |file| file.len()), path, added: None }
    }

    /// The whole entries of earlier runs, oldest first.
    pub fn earlier(&self) -> impl Iterator<Item = Entry> + use<> {
        let file = File::open(&self.path).map(|file| BufReader::new(file.take(self.earlier)));
        let lines = file.into_iter().flat_map(|file| file.split(b'\n').map_while(Result::ok));
        let entries = lines.filter_map(|line| serde_json::from_slice::<Entry>(&line).ok());
        entries.filter(|entry| entry.version == VERSION)
    }

    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let file = match &mut self.added {
            Some(file) => file,
            none => {
                if !self.path.exists() {
                    peshkar_atomic::write_private(&self.path, io::empty())?;
                }
                none.insert(BufWriter::new(File::options().append(true).open(&self.path)?))
            }
        };
        entry.write(file)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.added.as_mut().map_or(Ok(()), Write::flush)
    }

    /// Leaves this run's entries, and the earlier ones that are still `needed`.
    pub fn finish(mut self, needed: impl Fn(&Entry) -> bool) -> io::Result<()> {
        self.flush()?;
        self.added = None;
        if self.earlier == 0 {
            return Ok(());
        }
        let mut kept = Vec::new();
        self.earlier().filter(needed).try_for_each(|entry| entry.write(&mut kept))?;
        let mut own = File::open(&self.path)?;
        own.seek(SeekFrom::Start(self.earlier))?;
        peshkar_atomic::write_private(&self.path, kept.chain(own))
    }

    /// Forgets this run's entries.
    pub fn abandon(mut self) -> io::Result<()> {
        match (self.added.take().map(drop), self.earlier) {
            (None, _) => Ok(()),
            (_, 0) => fs::remove_file(&self.path),
            (_, length) => File::options().write(true).open(&self.path)?.set_len(length),
        }
    }
}
