//! What one line of an output says of itself.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

pub(super) use xxhash_rust::xxh3::xxh3_64 as hash;

#[derive(Deserialize)]
pub(super) struct Line<'a> {
    #[serde(borrow)]
    id: &'a RawValue,
    text: Option<&'a RawValue>,
    version: Option<u32>,
    sentences: Option<IgnoredAny>,
    pub error: Option<Cause>,
}

#[derive(Deserialize)]
pub(super) struct Cause {
    pub kind: String,
}

impl<'a> Line<'a> {
    pub fn parse(bytes: &'a [u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(bytes)
    }

    pub fn is_document(&self) -> bool {
        self.version.is_some() && self.sentences.is_some()
    }

    fn id(&self) -> String {
        serde_json::from_str(self.id.get()).unwrap_or_default()
    }

    /// What a line that the ledger does not know is recognised by: its id, however the path in it
    /// is spelt, and its text.
    pub fn marks(&self) -> [u64; 2] {
        let id = self.id();
        let path = std::path::absolute(Path::new(&id)).unwrap_or_else(|_| id.into());
        let id = hash(path.as_os_str().as_encoded_bytes());
        [id, self.text.map_or(id, |text| hash(text.get().as_bytes()))]
    }
}

/// The line with `id` in place of the first `length` bytes of its own. What follows them tells
/// the cases of one file apart.
pub(super) fn renamed(bytes: &[u8], length: usize, id: &str) -> serde_json::Result<Vec<u8>> {
    let line = Line::parse(bytes)?;
    let start = line.id.get().as_ptr().addr() - bytes.as_ptr().addr();
    let id = serde_json::to_vec(&format!("{id}{}", line.id().get(length..).unwrap_or_default()))?;
    Ok([&bytes[..start], &id, &bytes[start + line.id.get().len()..]].concat())
}
