//! What is stored with one entry.
//!
//! tantivy's own reader takes a field of bytes one byte at a time, which would be most of the cost
//! of a search. So the stored document is cut into its fields here, with no copy.

use serde::de::DeserializeOwned;
use tantivy::directory::OwnedBytes;

use super::link::Link;
use super::outline::Outline;
use super::schema::Stored;
use crate::card::Card;
use crate::error::{Result, in_index};
use crate::store::pack;
use crate::words::QUOTED;

/// A count of fields, then for each: its number in four bytes, its type in one, its length, itself.
pub(crate) struct Sheet(pub OwnedBytes);

/// Seven bits a byte, the lowest first; the last byte has its top bit set.
fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let length = bytes.iter().take(8).position(|byte| byte & 0x80 != 0)?;
    let digits = bytes.split_off(..=length)?.iter().rev();
    Some(digits.fold(0, |number, digit| number << 7 | usize::from(digit & 0x7F)))
}

impl Sheet {
    fn field(&self, part: Stored) -> Option<&[u8]> {
        let mut rest = self.0.as_slice();
        for _ in 0..take_number(&mut rest)? {
            let field = u32::from_le_bytes(*rest.split_off(..5)?.first_chunk()?);
            let length = take_number(&mut rest)?;
            let bytes = rest.split_off(..length)?;
            if field == part.field().field_id() {
                return Some(bytes);
            }
        }
        None
    }

    fn unpacked<T: DeserializeOwned + Default>(&self, part: Stored) -> Result<T> {
        let Some(mut frame) = self.field(part) else { return Ok(T::default()) };
        serde_json::from_slice(&pack::next_frame(&mut frame).map_err(in_index)?).map_err(in_index)
    }

    pub fn card(&self) -> Result<Card> {
        serde_json::from_slice(self.field(Stored::Card).unwrap_or_default()).map_err(in_index)
    }

    pub fn outline(&self) -> Result<Outline> {
        self.unpacked(Stored::Outline)
    }

    pub fn links(&self) -> Result<Vec<Link>> {
        self.unpacked(Stored::Links)
    }

    /// The marks of its telling words, in order.
    pub fn trail(&self) -> impl Iterator<Item = u16> {
        self.flagged_trail().map(|mark| mark & !QUOTED)
    }

    /// The same, with [`QUOTED`] set on the words of quotations.
    pub fn flagged_trail(&self) -> impl Iterator<Item = u16> {
        let marks = self.field(Stored::Trail).unwrap_or_default().as_chunks().0;
        marks.iter().map(|&mark| u16::from_le_bytes(mark))
    }
}
