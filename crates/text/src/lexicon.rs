//! The classes of words that guide segmentation, from `data/words.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::word::{Key, Kind, key};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Plain,
    Leading,
    Numbering,
    Closing,
    Opener,
    Joiner,
    /// Both an opener and a joiner, as "the" is.
    Function,
}

impl Class {
    pub(crate) fn opens(self) -> bool {
        matches!(self, Self::Opener | Self::Function)
    }

    pub(crate) fn joins(self) -> bool {
        matches!(self, Self::Joiner | Self::Function)
    }
}

static CLASSES: LazyLock<FxHashMap<Key, Class>> = LazyLock::new(|| {
    let mut classes = FxHashMap::default();
    let mut class = Class::Plain;
    let lines = include_str!("../data/words.txt").lines().filter(|line| !line.starts_with('#'));
    for word in lines.flat_map(str::split_ascii_whitespace) {
        match word {
            "[leading]" => class = Class::Leading,
            "[numbering]" => class = Class::Numbering,
            "[closing]" => class = Class::Closing,
            "[opener]" => class = Class::Opener,
            "[joiner]" => class = Class::Joiner,
            _ => {
                let known = classes.entry(key(word)).or_insert(class);
                if (*known, class) == (Class::Opener, Class::Joiner) {
                    *known = Class::Function;
                }
            }
        }
    }
    classes
});

/// Unlisted initials and words without vowels are abbreviations too, so the list need not be whole.
pub(crate) fn classify(spelling: &str, key: Key, kind: Kind) -> Class {
    if matches!(kind, Kind::Number | Kind::Mark) {
        return Class::Plain;
    }
    let is_vowel = |byte: u8| b"aeiouy".contains(&byte.to_ascii_lowercase()) || !byte.is_ascii();
    let initial = spelling.len() == 1;
    let contracted = kind != Kind::Upper && !spelling.bytes().any(is_vowel);
    let unlisted = if initial || contracted { Class::Closing } else { Class::Plain };
    CLASSES.get(&key).copied().unwrap_or(unlisted)
}
