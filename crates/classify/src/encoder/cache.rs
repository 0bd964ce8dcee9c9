//! Vectors kept on disk under a hash of their sentence, so that each is computed once.
//!
//! Each save is a new file, renamed into place, so runs can share a folder without locks. A file
//! is a series of records: a 16-byte key, then the vector in little-endian order.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_128;

use super::{Result, file_error};
use crate::Matrix;

const EXTENSION: &str = "vectors-v1";

pub(super) struct Cache {
    folder: PathBuf,
    width: usize,
    vectors: FxHashMap<u128, Vec<f32>>,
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
pub(super) fn write_whole(path: &Path, mut content: impl io::Read) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    io::copy(&mut content, &mut file)?;
    file.persist(path)?;
    Ok(())
}

fn key(text: &impl AsRef<str>) -> u128 {
    xxh3_128(text.as_ref().as_bytes())
}

impl Cache {
    /// Reads what one encoder has stored for `texts`. A file that cannot be read is a miss.
    pub fn open(encoder: u128, width: usize, texts: &[impl AsRef<str>]) -> Self {
        let root = setting("PESHKAR_CACHE").unwrap_or_else(|| user_cache().join("peshkar"));
        let folder = root.join(format!("{encoder:032x}"));
        let wanted: FxHashSet<u128> = texts.iter().map(key).collect();
        let mut vectors = FxHashMap::default();
        let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        for bytes in files
            .filter(|path| path.extension().is_some_and(|it| it == EXTENSION))
            .flat_map(fs::read)
        {
            for (key, vector) in
                bytes.chunks_exact(16 + 4 * width).filter_map(<[u8]>::split_first_chunk)
            {
                let key = u128::from_le_bytes(*key);
                if wanted.contains(&key) {
                    vectors.insert(
                        key,
                        vector.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect(),
                    );
                }
            }
        }
        Self { folder, width, vectors }
    }

    /// The distinct texts that have no vector yet.
    pub fn missing<'a>(&self, texts: &'a [impl AsRef<str>]) -> Vec<&'a str> {
        let mut seen: FxHashSet<u128> = self.vectors.keys().copied().collect();
        texts.iter().filter(|text| seen.insert(key(text))).map(AsRef::as_ref).collect()
    }

    pub fn store(&mut self, texts: &[&str], vectors: &Matrix) -> Result<()> {
        let mut bytes = Vec::new();
        for (text, vector) in texts.iter().zip(vectors.rows()) {
            bytes.extend(key(text).to_le_bytes());
            bytes.extend(vector.iter().flat_map(|value| value.to_le_bytes()));
            self.vectors.insert(key(text), vector.to_vec());
        }
        let path = self.folder.join(format!("{:032x}.{EXTENSION}", xxh3_128(&bytes)));
        write_whole(&path, bytes.as_slice()).map_err(|error| {
            file_error(&self.folder, format!("{error}; set PESHKAR_CACHE to a writable folder"))
        })
    }

    /// The vectors of texts, none of which may be missing.
    pub fn vectors(&self, texts: &[impl AsRef<str>]) -> Matrix {
        Matrix::from_rows(self.width, texts.iter().map(|text| &self.vectors[&key(text)]))
    }
}
