//! The two tasks, and the two sets of roles.

use peshkar_document::Label;
use peshkar_document::labels::AILA_ROLES;
use serde::{Deserialize, Serialize};

use crate::Error;

/// What a model labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Spans within sentences.
    Entities,
    /// Whole sentences.
    Roles,
}

impl Task {
    /// `entities` or `roles`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Entities => "entities",
            Self::Roles => "roles",
        }
    }
}

impl std::str::FromStr for Task {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = [Self::Entities, Self::Roles].into_iter().find(|task| task.name() == name);
        known.ok_or_else(|| Error::Setting(format!("the task is entities or roles, not '{name}'")))
    }
}

/// A set of rhetorical roles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scheme {
    /// The 13 roles of the BUILD corpus.
    #[default]
    Build,
    /// The 7 roles of the AILA corpus.
    Aila,
}

impl Scheme {
    /// The scheme that some roles belong to: AILA's if any is, otherwise BUILD's.
    pub fn of(roles: &[Label]) -> Self {
        let in_aila = AILA_ROLES.iter().any(|term| roles.iter().any(|role| role == term.label));
        if in_aila { Self::Aila } else { Self::Build }
    }
}

impl std::str::FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match &*name.to_lowercase() {
            "build" => Ok(Self::Build),
            "aila" => Ok(Self::Aila),
            _ => Err(Error::Setting(format!("the scheme is build or aila, not {name:?}"))),
        }
    }
}
