//! Words that every stage needs, from the tables in `data/`.

use crate::{Key, key, keys, section};

/// "v", "vs", "versus" and the like.
pub const VERSUS: &[Key] = keys!(section(include_str!("../data/versus.txt"), "versus"));

const HONORIFICS: &str = include_str!("../data/honorifics.txt");
/// "Mr", "Smt", "Dr" and the like, which anyone may have.
pub const ADDRESS: &[Key] = keys!(section(HONORIFICS, "address"));
/// "Hon'ble", "Justice" and the like, a word at a time.
pub const JUDICIAL: &[Key] = keys!(section(HONORIFICS, "judicial"));

/// Whether a word is a form of address or a judge's title.
pub fn is_honorific(word: Key) -> bool {
    ADDRESS.contains(&word) || JUDICIAL.contains(&word)
}

/// Whether some text is a "versus" and nothing else, whatever marks or spaces it has.
///
/// ```
/// use peshkar_text::terms::is_versus;
///
/// assert!(is_versus("-V/s.-") && is_versus("V E R S U S") && !is_versus("V. Rao"));
/// ```
pub fn is_versus(text: &str) -> bool {
    VERSUS.contains(&crate::key_of_chars(text.chars().filter(|c| c.is_alphanumeric())))
}

/// Whether some text is a form of address, with or without its full stop.
pub fn is_address(text: &str) -> bool {
    ADDRESS.contains(&key(text.trim_end_matches('.')))
}
