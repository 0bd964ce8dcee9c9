//! What a teacher mostly made of each capitalised word: a place, a body, a person or nothing.
//!
//! A word costs four bytes here and seventy as a feature of its own, so a model can know many more
//! names this way. Words are held only as hashes.

use peshkar_document::{Label, labels};
use peshkar_learn::file::{Array, FileError, Reader, ensure};
use peshkar_text::Key;

use crate::features::{WORD, id};

const SLOTS: &str = "gazetteer";
const LABELS: &str = "gazetteer.labels";
/// The low bits of a slot hold the class, and the others the word's hash.
const CLASS: u32 = 0x1ff;
/// A word stands within this many slots of its own.
const PROBES: usize = 16;

/// How a word is mostly used, and whether nearly always.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Class(u16);

impl Class {
    pub(crate) const UNKNOWN: Self = Self(0);
    /// Mostly in small letters.
    #[cfg(feature = "train")]
    pub(crate) const ORDINARY: Self = Self(1);

    /// `label` is `None` for a word that is mostly in no entity.
    #[cfg(feature = "train")]
    pub(crate) fn of(label: Option<usize>, is_steady: bool) -> Self {
        Self(2 + 2 * label.map_or(0, |label| label as u16 + 1) + u16::from(is_steady))
    }

    pub(crate) fn fact(self) -> u64 {
        self.0.into()
    }
}

#[derive(Clone)]
pub(crate) struct Gazetteer {
    labels: Vec<Label>,
    slots: Array<u32>,
}

/// The slots in which a word may stand, of `count`, and what it has there beside its class.
fn place(word: Key, count: usize) -> (std::ops::Range<usize>, u32) {
    let first = ((u64::from(id(WORD, word)) * (count - PROBES) as u64) >> 32) as usize;
    (first..first + PROBES, id(WORD + 1, word) & !CLASS)
}

impl Gazetteer {
    /// A word that finds no free slot is left out, so the commonest should come first.
    #[cfg(feature = "train")]
    pub(crate) fn new(labels: Vec<Label>, words: &[(Key, Class)]) -> Self {
        let mut slots = vec![0; words.len() * 3 / 2 + PROBES];
        for &(word, class) in words {
            let (near, hash) = place(word, slots.len());
            if let Some(free) = slots[near].iter_mut().find(|slot| **slot == 0) {
                *free = hash | u32::from(class.0);
            }
        }
        Self { labels, slots: slots.into() }
    }

    pub(crate) fn read(file: &Reader) -> Result<Option<Self>, FileError> {
        let read = || {
            let (labels, slots) = (file.json(LABELS)?, file.array(SLOTS)?);
            ensure(slots.len() >= PROBES, SLOTS).map(|()| Self { labels, slots })
        };
        file.has(SLOTS).then(read).transpose()
    }

    #[cfg(feature = "train")]
    pub(crate) fn write(&self, file: &mut peshkar_learn::file::Writer) {
        file.array(SLOTS, &self.slots);
        file.json(LABELS, &self.labels);
    }

    #[inline]
    pub(crate) fn class(&self, word: Key) -> Class {
        let (near, hash) = place(word, self.slots.len());
        let mut taken = self.slots[near].iter().take_while(|slot| **slot != 0);
        let slot = taken.find(|slot| **slot & !CLASS == hash);
        slot.map_or(Class::UNKNOWN, |slot| Class((slot & CLASS) as u16))
    }

    /// A class in plain words.
    pub(crate) fn describe(&self, class: Class) -> String {
        let label = usize::from(class.0 / 2).checked_sub(2).and_then(|at| self.labels.get(at));
        let often = if class.0 % 2 == 1 { "nearly always" } else { "often" };
        match (class.0, label) {
            (0, _) => "a rare word".into(),
            (1, _) => "an everyday word".into(),
            (_, None) => format!("a word that is {often} in no entity"),
            (_, Some(label)) => {
                format!(
                    "a word that is {often} in a [{}]",
                    labels::plain_name(label).to_lowercase()
                )
            }
        }
    }
}
