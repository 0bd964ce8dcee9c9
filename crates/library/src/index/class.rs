//! The role and voice of a word, carried in the low bits of its position in the index.
//!
//! So one list of positions answers phrases, filters by role, and weighs a court's own words above
//! a quotation, with no second field and no look-up.

use peshkar_document::{Voice, labels};

const BITS: u32 = 6;
pub(crate) const CLASSES: usize = 1 << BITS;

/// The roles of both schemes by their plain names, each with the weight of a word in it.
const ROLES: [(&str, f32); 15] = [
    ("Preamble", 0.6),
    ("Facts", 0.8),
    ("Ruling of the lower court", 0.7),
    ("Issue", 1.5),
    ("Petitioner's argument", 0.6),
    ("Respondent's argument", 0.6),
    ("Analysis", 1.2),
    ("Statute", 0.8),
    ("Precedent relied on", 1.0),
    ("Precedent not relied on", 0.8),
    ("Ratio of the decision", 1.5),
    ("Ruling of this court", 1.1),
    ("Other", 0.6),
    ("Argument", 0.6),
    ("Precedent", 1.0),
];

/// The code that all roles of a user's own share.
pub(crate) const OWN_ROLE: u8 = ROLES.len() as u8;

/// The court; a separate opinion; a dissent; a quotation.
const VOICE_WEIGHTS: [f32; 4] = [1.0, 0.7, 0.45, 0.2];

/// A role and a voice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Class(pub u8);

impl Class {
    pub fn new(role: &str, voice: Voice) -> Self {
        Self(voice_code(voice) << 4 | role_code(labels::plain_name(role)))
    }

    pub fn role(self) -> u8 {
        self.0 & 15
    }

    pub fn voice(self) -> u8 {
        self.0 >> 4
    }

    pub fn weight(self) -> f32 {
        let role = ROLES.get(usize::from(self.role())).map_or(1.0, |role| role.1);
        role * VOICE_WEIGHTS[usize::from(self.voice())]
    }
}

pub(crate) fn role_code(plain_name: &str) -> u8 {
    ROLES.iter().position(|role| role.0 == plain_name).map_or(OWN_ROLE, |code| code as u8)
}

pub(crate) fn voice_code(voice: Voice) -> u8 {
    match voice {
        Voice::Court => 0,
        Voice::Concurrence | Voice::Split | Voice::Separate => 1,
        Voice::Dissent => 2,
        Voice::Quotation => 3,
    }
}

/// The position of a judgment's `word`th word.
pub(crate) fn position(word: u32, class: Class) -> u32 {
    word << BITS | u32::from(class.0)
}

pub(crate) fn word_at(position: u32) -> u32 {
    position >> BITS
}

pub(crate) fn class_at(position: u32) -> usize {
    position as usize % CLASSES
}
