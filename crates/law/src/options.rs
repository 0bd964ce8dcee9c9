//! What a user can set: the brief's length, and Acts beyond the built-in table.

use std::str::FromStr;

use crate::error::OptionError;
use crate::statute::Act;

/// The settings of a [`Clerk`](crate::Clerk).
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    /// How long the brief is.
    pub brief: BriefLength,
    /// The user's own Acts. Their short forms win over the built-in ones.
    pub acts: Vec<Act>,
}

/// The length of a brief. It parses from `auto`, `300` (words) or `10%`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum BriefLength {
    /// A length that grows slowly with the judgment's.
    #[default]
    Auto,
    /// About this many words.
    Words(usize),
    /// This share of the judgment's words, from 0 to 1.
    Share(f32),
}

impl FromStr for BriefLength {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let lower = text.trim().to_lowercase();
        let length = match lower.strip_suffix('%') {
            _ if lower == "auto" => Some(Self::Auto),
            Some(percent) => (percent.trim().parse().ok())
                .filter(|percent| (0.0..=100.0).contains(percent))
                .map(|percent: f32| Self::Share(percent / 100.0)),
            None => lower.trim_end_matches("words").trim().parse().ok().map(Self::Words),
        };
        length.ok_or_else(|| OptionError::Length(text.into()))
    }
}
