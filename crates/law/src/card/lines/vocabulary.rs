//! The classes of words in `data/title-words.txt`.

use std::sync::LazyLock;

use peshkar_text::{Key, section, terms};
use rustc_hash::FxHashMap;

use crate::names::{BODIES, OTHERS};

const TABLE: &str = include_str!("../../../data/title-words.txt");

pub const GRADES: &[Key] = keys!(section(TABLE, "grades"));
pub const INCORPORATED: &[Key] = keys!(section(TABLE, "incorporated"));

/// What a word tends to do in a cause title. The model depends on these numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Number,
    Address,
    Judicial,
    Versus,
    FirstSide,
    SecondSide,
    Others,
    Joining,
    Detail,
    Office,
    Counsel,
    For,
    Bench,
    Heading,
    Event,
    Revenue,
    /// This and the classes after it may share a phrase.
    Plain,
    Forum,
    Place,
    Case,
    Month,
    Prose,
    Body,
}

impl Class {
    pub fn of(word: Key) -> Self {
        CLASSES.get(&word).copied().unwrap_or(Self::Plain)
    }

    pub fn bit(self) -> u32 {
        1 << self as u32
    }

    pub fn may_name(self) -> bool {
        matches!(self, Self::Plain | Self::Revenue)
    }

    pub fn is_side(self) -> bool {
        matches!(self, Self::FirstSide | Self::SecondSide)
    }
}

static CLASSES: LazyLock<FxHashMap<Key, Class>> = LazyLock::new(|| {
    let lists: [(Class, &[Key]); 21] = [
        (Class::Versus, terms::VERSUS),
        (Class::Others, OTHERS),
        (Class::FirstSide, keys!(section(TABLE, "first side"))),
        (Class::SecondSide, keys!(section(TABLE, "second side"))),
        (Class::Joining, keys!(section(TABLE, "joining"))),
        (Class::Detail, keys!(section(TABLE, "detail"))),
        (Class::Office, keys!(section(TABLE, "office"))),
        (Class::Counsel, keys!(section(TABLE, "counsel"))),
        (Class::Address, terms::ADDRESS),
        (Class::Judicial, terms::JUDICIAL),
        (Class::For, keys!(section(TABLE, "for"))),
        (Class::Bench, keys!(section(TABLE, "bench"))),
        (Class::Heading, keys!(section(TABLE, "heading"))),
        (Class::Event, keys!(section(TABLE, "event"))),
        (Class::Revenue, keys!(section(TABLE, "revenue"))),
        (Class::Forum, keys!(section(TABLE, "forum"))),
        (Class::Place, keys!(section(TABLE, "place"))),
        (Class::Case, keys!(section(TABLE, "case"))),
        (Class::Month, keys!(section(TABLE, "month"))),
        (Class::Prose, keys!(section(TABLE, "prose"))),
        (Class::Body, BODIES),
    ];
    let listed =
        lists.iter().flat_map(|&(class, words)| words.iter().map(move |&word| (word, class)));
    listed.rev().collect()
});
