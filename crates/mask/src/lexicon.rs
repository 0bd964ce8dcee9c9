//! Which words judgments use as ordinary words, and which as people's names.
//!
//! `examples/lexicon.rs` counts them in a corpus. The file holds hashes, not words: each is a
//! word's key cut to 31 bits, with a last bit that is set for a name, in rising order.

use peshkar_text::Key;

static ENTRIES: &[u8] = include_bytes!("../data/lexicon.bin");

/// How judgments mostly use a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// As a word of the language or of the law, or as a well-known place.
    Ordinary,
    /// As part of a person's name.
    Name,
    /// Too seldom to tell.
    Rare,
}

/// A word's entry in the file.
pub fn entry(key: Key, usage: Usage) -> u32 {
    (key ^ key >> 32) as u32 & !1 | u32::from(usage == Usage::Name)
}

pub(crate) fn usage(key: Key) -> Usage {
    let (entries, wanted) = (ENTRIES.as_chunks().0, entry(key, Usage::Ordinary));
    match entries.binary_search_by_key(&wanted, |&entry| u32::from_le_bytes(entry) & !1) {
        Ok(at) if u32::from_le_bytes(entries[at]) == wanted => Usage::Ordinary,
        Ok(_) => Usage::Name,
        Err(_) => Usage::Rare,
    }
}
