//! The user's own choices.

use schemars::JsonSchema;
use serde::Deserialize;

/// What the user says to mask or to keep, over whatever the judgment suggests.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Options {
    /// Names or other words to mask wherever they stand, whole or in part.
    pub mask: Vec<String>,
    /// Names or other words to leave as they are.
    pub keep: Vec<String>,
}
