//! Vectors kept on disk under a hash of their sentence, so that each is computed once.
//!
//! Each save is a new file, renamed into place, so runs can share a folder without locks. A file
//! is a series of records: a 16-byte key, then the vector in little-endian order.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, fs, io};

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_128;

use super::error::{Result, file_error};
use crate::Matrix;

const EXTENSION: &str = "vectors-v1";

pub(super) struct Cache {
    folder: PathBuf,
    width: usize,
    memory: Mutex<FxHashMap<u128, Arc<[f32]>>>,
}

/// The folder in which the user's programs keep caches.
pub(super) fn user_cache() -> PathBuf {
    setting("XDG_CACHE_HOME").unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"))
}

/// An environment variable that is set and not empty.
pub(super) fn setting<T: From<String>>(name: &str) -> Option<T> {
    env::var(name).ok().filter(|value| !value.is_empty()).map(T::from)
}

/// Writes a file whole or not at all, making its folder if need be.
pub(super) fn write_whole(path: &Path, content: impl io::Read) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    peshkar_atomic::write_private(path, content)
}

fn key(text: &str) -> u128 {
    xxh3_128(text.as_bytes())
}

impl Cache {
    pub fn new(encoder: u128, variant: String, width: usize) -> Self {
        let root = setting("PESHKAR_CACHE").unwrap_or_else(|| user_cache().join("peshkar"));
        Self {
            folder: root.join(format!("{encoder:032x}{variant}")),
            width,
            memory: Mutex::default(),
        }
    }

    pub fn get(&self, text: &str) -> Option<Arc<[f32]>> {
        self.memory().get(&key(text)).cloned()
    }

    /// Brings texts' vectors from disk into memory, and returns the distinct texts that have none.
    /// A file that cannot be read is a miss.
    pub fn recall<'a>(&self, texts: &'a [impl AsRef<str>]) -> Vec<&'a str> {
        let (mut memory, texts) = (self.memory(), texts.iter().map(AsRef::as_ref));
        let mut wanted: FxHashSet<u128> =
            texts.clone().map(key).filter(|key| !memory.contains_key(key)).collect();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if wanted.is_empty() || entry.path().extension().is_none_or(|it| it != EXTENSION) {
                continue;
            }
            let bytes = fs::read(entry.path()).unwrap_or_default();
            for (key, vector) in
                bytes.chunks_exact(16 + 4 * self.width).filter_map(<[u8]>::split_first_chunk)
            {
                let key = u128::from_le_bytes(*key);
                if wanted.remove(&key) {
                    memory.insert(
                        key,
                        vector.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect(),
                    );
                }
            }
        }
        texts.filter(|text| wanted.remove(&key(text))).collect()
    }

    pub fn store(&self, texts: &[&str], vectors: &Matrix) -> Result<()> {
        let mut bytes = Vec::new();
        for (text, vector) in texts.iter().zip(vectors.rows()) {
            bytes.extend(key(text).to_le_bytes());
            bytes.extend(vector.iter().flat_map(|value| value.to_le_bytes()));
            self.memory().insert(key(text), vector.into());
        }
        let path = self.folder.join(format!("{:032x}.{EXTENSION}", xxh3_128(&bytes)));
        write_whole(&path, bytes.as_slice()).map_err(|error| {
            file_error(&self.folder, format!("{error}; set PESHKAR_CACHE to a writable folder"))
        })
    }

    fn memory(&self) -> MutexGuard<'_, FxHashMap<u128, Arc<[f32]>>> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
