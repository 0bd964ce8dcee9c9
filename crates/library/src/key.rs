//! The name under which a library keeps a judgment.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use peshkar_document::Document;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest, Sha256};

/// Twenty-four hexadecimal digits that follow from a judgment's text. Unlike an id, no two
/// judgments share one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u128);

/// The string is not twenty-four hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a key is 24 hexadecimal digits")]
pub struct NotAKey;

impl Key {
    /// The key of a judgment, or of a record that has no text.
    pub fn of(document: &Document) -> Self {
        if !document.text.is_empty() {
            return Self::of_text(&document.text);
        }
        let case = &document.case;
        let title = case.title().into_iter().chain(case.date.clone());
        let parts = title.chain(case.neutral_citation.clone()).chain(case.citations.clone());
        Self::of_text(&parts.collect::<Vec<_>>().join("\n"))
    }

    pub(crate) fn of_text(text: &str) -> Self {
        let digest = Sha256::digest(text);
        Self(digest[..12].iter().fold(0, |key, &byte| key << 8 | u128::from(byte)))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:024x}", self.0)
    }
}

impl FromStr for Key {
    type Err = NotAKey;

    fn from_str(digits: &str) -> Result<Self, NotAKey> {
        let is_key = digits.len() == 24 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        u128::from_str_radix(digits, 16).ok().filter(|_| is_key).map(Self).ok_or(NotAKey)
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for Key {
    fn schema_name() -> Cow<'static, str> {
        "Key".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "pattern": "^[0-9a-f]{24}$"})
    }
}
