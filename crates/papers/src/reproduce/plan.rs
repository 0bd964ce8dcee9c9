//! Which experiments make up each paper. The tables themselves are data.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use peshkar::compare::Protocol;
use peshkar::{Dataset, Error, Task};
use serde::Deserialize;

use super::report::Figures;

pub(crate) const FOLDS: usize = 5;

/// A paper that can be reproduced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    /// Bosch, Loo, Estève and Minard (2023).
    Loutal,
    /// De Lima, Boughanem, Aranha, Dkaki and Moreno (2022).
    Mixup,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub title: String,
    pub note: String,
    pub table: Vec<PlannedTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlannedTable {
    pub title: String,
    pub note: Option<String>,
    pub data: Corpus,
    /// Score against the entities as the tagger's own tokens can spell them.
    #[serde(default)]
    pub as_tagged: bool,
    pub row: Vec<PlannedRow>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlannedRow {
    pub name: String,
    pub recipe: toml::Table,
    /// `embedded` or `embedded-fast`, to score an embedded model and train nothing.
    pub embedded: Option<String>,
    /// The recipe's key for the user's CoNLL-U file.
    pub conllu: Option<String>,
    /// The row whose entity model does the masking.
    pub masked_by: Option<String>,
    /// The row to test this one against.
    pub against: Option<String>,
    /// Too slow to repeat for each seed.
    pub once: bool,
    pub published: Option<Figures>,
    pub labels: BTreeMap<String, Figures>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Corpus {
    Entities,
    Build,
    Aila,
}

impl Paper {
    pub(crate) fn plan(self) -> Plan {
        let toml = match self {
            Self::Loutal => include_str!("../../data/loutal.toml"),
            Self::Mixup => include_str!("../../data/mixup.toml"),
        };
        toml::from_str(toml).expect("the built-in tables are well formed")
    }

    /// The name of every row of its tables.
    pub fn rows(self) -> Vec<String> {
        self.plan().table.into_iter().flat_map(|table| table.row).map(|row| row.name).collect()
    }
}

impl Plan {
    pub fn row(&self, name: &str) -> (&PlannedTable, &PlannedRow) {
        let mut rows =
            self.table.iter().flat_map(|table| table.row.iter().map(move |row| (table, row)));
        rows.find(|(_, row)| row.name == name)
            .expect("the built-in tables name only their own rows")
    }
}

impl Corpus {
    /// Reads the corpus from its usual place below `root`, or else from `root` itself.
    pub fn read(self, root: &Path) -> Result<Protocol, Error> {
        let (task, place) = match self {
            Self::Entities => (Task::Entities, "entities"),
            Self::Build => (Task::Roles, "roles/build"),
            Self::Aila => (Task::Roles, "roles/aila"),
        };
        let folder = Some(root.join(place)).filter(|folder| folder.is_dir()).unwrap_or(root.into());
        let read = |part: &str| {
            let files: Vec<PathBuf> = match self {
                Self::Entities => ["judgment", "preamble"]
                    .map(|kind| folder.join(format!("{part}-{kind}.json")))
                    .into(),
                Self::Build => vec![folder.join(format!("{part}.json"))],
                Self::Aila => vec![folder.clone()],
            };
            match files.iter().find(|file| !file.exists()) {
                Some(file) => Err(Error::Setting(format!(
                    "{} is missing; the data folder holds entities/, roles/build/ and roles/aila/",
                    root.join(place).join(file.strip_prefix(&folder).unwrap_or(file)).display()
                ))),
                None => Dataset::read(task, &files),
            }
        };
        let training = (self != Self::Aila).then(|| read("train")).transpose()?;
        Ok(Protocol { data: read("dev")?, training, folds: FOLDS, seeds: 1 })
    }
}
