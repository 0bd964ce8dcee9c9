//! The kinds of word round a date that tell whose it is. The words are in `data/cues.txt`.

use std::collections::HashMap;
use std::ops::BitOr;
use std::sync::LazyLock;

/// A set of kinds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cues(u16);

/// A word's letters in small type, or two words' with a space between. Longer ones are no cues.
type Key = [u8; 24];

macro_rules! kinds {
    ($($name:ident)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "they only number the constants")]
        enum Bit { $($name),* }

        impl Cues {
            $(pub const $name: Self = Self(1 << Bit::$name as u16);)*
            const NAMED: &[(&str, Self)] = &[$((stringify!($name), Self::$name)),*];
        }
    };
}
kinds!(STAMP LAW ENACTING EFFECT GAZETTED INSTRUMENT CUT_OFF CITING PLEADING DATED DECIDED RULING RELYING THIS_CASE THAT_CASE);

static TABLE: LazyLock<HashMap<Key, Cues>> = LazyLock::new(|| {
    let mut table = HashMap::<Key, Cues>::new();
    let lines = include_str!("../data/cues.txt").lines().filter_map(|line| line.split_once(':'));
    for (name, phrases) in lines {
        let kind = Cues::NAMED.iter().find(|(own, _)| *own == name);
        for key in phrases.split(',').filter_map(|phrase| key(&[phrase.trim()])) {
            let cues = table.entry(key).or_default();
            *cues = *cues | kind.map_or(Cues::default(), |&(_, kind)| kind);
        }
    }
    table
});

impl Cues {
    pub fn in_text(text: &str) -> Self {
        let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
        let mut previous = "";
        words.fold(Self::default(), |cues, word| {
            let keys = [key(&[word]), key(&[std::mem::replace(&mut previous, word), " ", word])];
            keys.iter()
                .flatten()
                .filter_map(|key| TABLE.get(key))
                .fold(cues, |cues, &own| cues | own)
        })
    }

    pub fn has_any(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }
}

impl BitOr for Cues {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

fn key(pieces: &[&str]) -> Option<Key> {
    let (mut key, mut end) = (Key::default(), 0);
    for piece in pieces {
        key.get_mut(end..end + piece.len())?.copy_from_slice(piece.as_bytes());
        end += piece.len();
    }
    key.make_ascii_lowercase();
    Some(key)
}
