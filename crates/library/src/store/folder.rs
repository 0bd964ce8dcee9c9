//! A library's folder: its layout, its version and its lock.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, at};

/// The version of what a library keeps. The index has its own, since it can be made again.
pub const VERSION: u32 = 1;

const MANIFEST: &str = "library.json";
pub(crate) const KEPT: &str = "judgments";
pub(crate) const REVIEWS: &str = "reviews";
pub(crate) const INDEX: &str = "index";
pub(crate) const JOURNAL: &str = "unfinished.json";
const LOCK: &str = "write.lock";
const QUEUE: &str = "queue.lock";

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Folder(Arc<Path>);

/// The right to change a library, held against other threads and processes.
pub(crate) struct Lock {
    _held: File,
    queue: File,
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self(path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Everything in the folder that is the library's.
    pub fn parts(&self) -> [PathBuf; 7] {
        [MANIFEST, KEPT, REVIEWS, INDEX, JOURNAL, LOCK, QUEUE].map(|name| self.join(name))
    }

    /// Whether a library has been made here.
    pub fn is_made(&self) -> Result<bool> {
        let path = self.join(MANIFEST);
        let Some(bytes) = read_if_there(&path)? else { return Ok(false) };
        match serde_json::from_slice(&bytes).map_err(at(&path))? {
            Manifest { version: ..=VERSION } => Ok(true),
            Manifest { version } => {
                Err(Error::Version { folder: self.path().into(), found: version })
            }
        }
    }

    /// Makes the library's folders, unless someone's own files stand in their place.
    pub fn make_parts(&self) -> Result<()> {
        let is_ours = self.join(JOURNAL).exists();
        for part in [KEPT, INDEX].map(|name| self.join(name)) {
            if !is_ours && !names_in(&part)?.is_empty() {
                return Err(at(&part)("it is not part of a library; name an empty folder for one"));
            }
            make_private(&part)?;
        }
        Ok(())
    }

    pub fn declare(&self) -> Result<()> {
        write_json(&self.join(MANIFEST), &Manifest { version: VERSION })
    }

    /// Waits its turn. Whoever waits holds the queue, so the holder can tell, and cannot push in.
    pub fn lock(&self) -> Result<Lock> {
        make_private(self.path())?;
        let locked = |name| {
            let (path, mut options) = (self.join(name), File::options());
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let file = options.write(true).create(true).truncate(false).open(&path);
            file.and_then(|file| file.lock().map(|()| file)).map_err(at(&path))
        };
        let (queue, held) = (locked(QUEUE)?, locked(LOCK)?);
        queue.unlock().map_err(at(self.path()))?;
        Ok(Lock { _held: held, queue })
    }

    pub fn disk_bytes(&self) -> u64 {
        let files = |part| fs::read_dir(self.join(part)).into_iter().flatten().flatten();
        let files = [KEPT, REVIEWS, INDEX].into_iter().flat_map(files);
        files.filter_map(|file| file.metadata().ok()).map(|file| bytes_taken(&file)).sum()
    }
}

impl Lock {
    pub fn is_wanted(&self) -> bool {
        self.queue.try_lock().is_err() || self.queue.unlock().is_err()
    }
}

/// The hole that a removed judgment leaves takes no room.
fn bytes_taken(file: &fs::Metadata) -> u64 {
    #[cfg(unix)]
    return file.len().min(std::os::unix::fs::MetadataExt::blocks(file) * 512);
    #[cfg(not(unix))]
    file.len()
}

pub(crate) fn make_private(folder: &Path) -> Result<()> {
    peshkar_atomic::create_private_folder(folder).map_err(at(folder))
}

/// Lets only its owner read a file. A file system without modes is no reason to fail.
pub(crate) fn keep_private(_path: &Path) {
    #[cfg(unix)]
    fs::set_permissions(_path, std::os::unix::fs::PermissionsExt::from_mode(0o600)).ok();
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_vec(value).map_err(at(path))?;
    peshkar_atomic::write_private(path, json.as_slice()).map_err(at(path))
}

fn if_there<T>(path: &Path, result: io::Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(at(path)),
    }
}

pub(crate) fn open_if_there(path: &Path) -> Result<Option<File>> {
    if_there(path, File::open(path))
}

pub(crate) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    if_there(path, fs::read(path))
}

pub(crate) fn remove_if_there(path: &Path) -> Result<()> {
    if_there(path, fs::remove_file(path)).map(drop)
}

/// The names in a folder, sorted; none if there is no such folder.
pub(crate) fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = if_there(folder, fs::read_dir(folder))?.into_iter().flatten();
    let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<_>>>().map_err(at(folder))?;
    names.sort();
    Ok(names)
}
