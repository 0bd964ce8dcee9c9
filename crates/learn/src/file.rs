//! The model file: named sections of little-endian numbers or JSON, used in place.
//!
//! | bytes | holds |
//! | --- | --- |
//! | 0..8 | `PESHKAR\0` |
//! | 8..12 | the format's version |
//! | 12..16 | the CRC-32 of all that follows |
//! | 16..24 | the offset of the index |
//! | 64.. | the sections, each starting at a multiple of 64 |
//! | the rest | the index: JSON, from each section's name to its offset and length |

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::{Deref, Range};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[cfg(target_endian = "big")]
compile_error!("model files are used in place, which needs a little-endian processor");

/// The version that this build writes, and the newest that it reads.
pub const VERSION: u32 = 3;
const MAGIC: &[u8; 8] = b"PESHKAR\0";
const ALIGNMENT: usize = 64;

/// Why bytes are not a usable model.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// Some other kind of file.
    #[error("not a peshkar model file")]
    NotAModel,
    /// Written by a later release.
    #[error(
        "the model's format is version {0}, newer than this peshkar reads ({VERSION}); upgrade peshkar"
    )]
    Newer(u32),
    /// Cut short or altered.
    #[error("the model file is damaged ({0}); copy it or train it again")]
    Damaged(String),
}

/// Fails with [`FileError::Damaged`] unless the sections agree with one another.
pub fn ensure(sound: bool, what: &str) -> Result<(), FileError> {
    if sound { Ok(()) } else { Err(FileError::Damaged(format!("bad {what}"))) }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; ALIGNMENT]);

#[derive(Clone)]
enum Store {
    Static(&'static [u8]),
    Shared(Arc<[CacheLine]>),
}

impl Store {
    fn copy_of(bytes: &[u8]) -> Self {
        let mut lines = vec![CacheLine::zeroed(); bytes.len().div_ceil(ALIGNMENT)];
        bytemuck::cast_slice_mut(&mut lines)[..bytes.len()].copy_from_slice(bytes);
        Self::Shared(lines.into())
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Static(bytes) => bytes,
            Self::Shared(lines) => bytemuck::cast_slice(lines),
        }
    }
}

/// Numbers that are cheap to clone and may lie inside a model file.
#[derive(Clone)]
pub struct Array<T> {
    store: Store,
    range: Range<usize>,
    item: PhantomData<T>,
}

impl<T: Pod> From<Vec<T>> for Array<T> {
    fn from(items: Vec<T>) -> Self {
        let bytes = bytemuck::cast_slice(&items);
        Self { store: Store::copy_of(bytes), range: 0..bytes.len(), item: PhantomData }
    }
}

impl<T: Pod> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.store.bytes()[self.range.clone()])
    }
}

/// Builds a model file.
pub struct Writer {
    bytes: Vec<u8>,
    index: BTreeMap<String, (usize, usize)>,
}

impl Default for Writer {
    fn default() -> Self {
        Self { bytes: vec![0; ALIGNMENT], index: BTreeMap::new() }
    }
}

impl Writer {
    /// Adds a section of numbers.
    pub fn array<T: Pod>(&mut self, name: &str, items: &[T]) {
        self.bytes.resize(self.bytes.len().next_multiple_of(ALIGNMENT), 0);
        self.index.insert(name.to_owned(), (self.bytes.len(), size_of_val(items)));
        self.bytes.extend_from_slice(bytemuck::cast_slice(items));
    }

    /// Adds a section of JSON.
    pub fn json(&mut self, name: &str, value: &impl Serialize) {
        self.array(name, &serde_json::to_vec(value).expect("models have only string keys"));
    }

    /// The finished file.
    pub fn finish(self) -> Vec<u8> {
        let Self { mut bytes, index } = self;
        let index_offset = bytes.len() as u64;
        serde_json::to_writer(&mut bytes, &index).expect("the index has string keys");
        bytes[..8].copy_from_slice(MAGIC);
        bytes[8..12].copy_from_slice(&VERSION.to_le_bytes());
        bytes[16..24].copy_from_slice(&index_offset.to_le_bytes());
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }
}

/// An open model file.
#[derive(Clone)]
pub struct Reader {
    whole: Array<u8>,
    index: Arc<BTreeMap<String, (usize, usize)>>,
}

impl Reader {
    /// Checks a file's version and checksum, and opens a copy of it.
    pub fn new(bytes: &[u8]) -> Result<Self, FileError> {
        check_header(bytes)?;
        if bytes[12..16] != crc32fast::hash(&bytes[16..]).to_le_bytes() {
            return Err(FileError::Damaged("its checksum does not match".into()));
        }
        Self::open(Store::copy_of(bytes), bytes.len())
    }

    /// Opens aligned bytes that are part of the program, without reading their sections.
    pub fn embedded(bytes: &'static [u8]) -> Result<Self, FileError> {
        check_header(bytes)?;
        Self::open(Store::Static(bytes), bytes.len())
    }

    fn open(store: Store, length: usize) -> Result<Self, FileError> {
        let whole = Array::<u8> { store, range: 0..length, item: PhantomData };
        let offset = usize::try_from(bytemuck::pod_read_unaligned::<u64>(&whole[16..24]));
        let index = offset.ok().and_then(|at| serde_json::from_slice(whole.get(at..)?).ok());
        let index = index.ok_or_else(|| FileError::Damaged("bad index".into()))?;
        Ok(Self { whole, index: Arc::new(index) })
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.whole
    }

    /// Whether a section exists.
    pub fn has(&self, name: &str) -> bool {
        self.index.contains_key(name)
    }

    /// A section of numbers.
    pub fn array<T: Pod>(&self, name: &str) -> Result<Array<T>, FileError> {
        let range = self.index.get(name).map(|&(at, length)| at..at.saturating_add(length));
        let fits = |range: &Range<usize>| {
            self.whole
                .get(range.clone())
                .is_some_and(|b| bytemuck::try_cast_slice::<_, T>(b).is_ok())
        };
        let range = range.filter(fits).ok_or_else(|| FileError::Damaged(format!("no {name}")))?;
        Ok(Array { store: self.whole.store.clone(), range, item: PhantomData })
    }

    /// A section of JSON.
    pub fn json<T: DeserializeOwned>(&self, name: &str) -> Result<T, FileError> {
        serde_json::from_slice(&self.array::<u8>(name)?)
            .map_err(|error| FileError::Damaged(format!("{name}: {error}")))
    }
}

fn check_header(bytes: &[u8]) -> Result<(), FileError> {
    if !bytes.starts_with(MAGIC) {
        return Err(FileError::NotAModel);
    }
    match bytes.get(8..12).map(bytemuck::pod_read_unaligned::<u32>) {
        Some(version) if version > VERSION => Err(FileError::Newer(version)),
        version => ensure(version > Some(0) && bytes.len() >= ALIGNMENT, "header"),
    }
}

/// Includes a model file in the program, aligned for [`Reader::embedded`].
#[macro_export]
macro_rules! include_model {
    ($path:literal) => {{
        #[repr(C, align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static MODEL: &Aligned<[u8]> = &Aligned(*include_bytes!($path));
        &MODEL.0
    }};
}
