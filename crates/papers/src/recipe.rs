//! The papers' recipes: built-in names, TOML files that change them, and grids of settings.

use peshkar::{Task, overlay};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::crf::CrfSettings;
use crate::roles::ClassifierSettings;

const MOST_CANDIDATES: usize = 10_000;

const LOUTAL: [(&str, &str); 3] = [
    ("loutal-crf", include_str!("../recipes/loutal-crf.toml")),
    ("loutal-bow", include_str!("../recipes/loutal-bow.toml")),
    ("loutal-sbert", include_str!("../recipes/loutal-sbert.toml")),
];
const MIXUP_FEATURES: [(&str, &str); 3] = [
    ("tfidf", include_str!("../recipes/mixup-tfidf.toml")),
    ("labse", include_str!("../recipes/mixup-labse.toml")),
    ("legal", include_str!("../recipes/mixup-legal.toml")),
];

/// One system's settings, and perhaps a grid in which to search for better ones.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    /// The settings.
    pub system: System,
    search: Option<Search>,
}

/// What a recipe trains.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "system", rename_all = "kebab-case")]
pub enum System {
    /// An entity tagger.
    WindowCrf(CrfSettings),
    /// A role classifier.
    SentenceClassifier(ClassifierSettings),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Search {
    enabled: bool,
    folds: usize,
    /// Any of the recipe's keys, each with a list of values to try.
    grid: Table,
}

impl Default for Search {
    fn default() -> Self {
        Self { enabled: true, folds: 5, grid: Table::new() }
    }
}

impl Recipe {
    /// The built-in names, for a message.
    pub const NAMES: &str = "loutal-crf, loutal-bow, loutal-sbert, or mixup-FEATURES-CLASSIFIER with \
        tfidf, labse or legal and svm, knn, tree, forest, adaboost, bayes, boosting, logistic or mlp";

    /// The TOML of a built-in recipe.
    pub fn built_in(name: &str) -> Option<String> {
        let find = |list: &[(&str, &'static str)], name| {
            list.iter().find(|it| it.0 == name).map(|it| it.1)
        };
        let Some(rest) = name.strip_prefix("mixup-") else {
            return find(&LOUTAL, name).map(String::from);
        };
        let (features, classifier) = rest.split_once('-')?;
        let settings = match classifier {
            "logistic" if features == "tfidf" => "kind = \"logistic-sgd\"\npatience = 10".into(),
            "logistic" => "kind = \"logistic-sgd\"\npatience = 5".into(),
            "svm" | "knn" | "tree" | "forest" | "adaboost" | "bayes" | "boosting" | "mlp" => {
                format!("kind = \"{classifier}\"")
            }
            _ => return None,
        };
        Some(format!("{}\n[classifier]\n{settings}\n", find(&MIXUP_FEATURES, features)?))
    }

    /// Reads TOML that names a `system`, or one of these recipes as its `base`. Any other TOML
    /// gives `None`.
    pub fn parse(toml: &str) -> Option<Result<Self, String>> {
        let mut own: Table = toml.parse().ok()?;
        let mut all = match own.remove("base") {
            Some(base) => Self::built_in(base.as_str()?)?.parse().ok()?,
            None => own.contains_key("system").then(Table::new)?,
        };
        // A grid of the recipe's own replaces the base's, and is meant to be searched.
        if own.get("search").is_some_and(|search| search.get("grid").is_some()) {
            all.remove("search");
        }
        overlay(&mut all, own);
        Some(Self::from_table(all).and_then(|recipe| recipe.candidates().map(|_| recipe)))
    }

    fn from_table(mut table: Table) -> Result<Self, String> {
        let wording = |error: toml::de::Error| error.to_string();
        let search =
            table.remove("search").map(Value::try_into::<Search>).transpose().map_err(wording)?;
        let system: System = table.try_into().map_err(wording)?;
        match &system {
            System::WindowCrf(settings) => settings.check()?,
            System::SentenceClassifier(settings) => settings.check()?,
        }
        Ok(Self { system, search: search.filter(|search| search.enabled) })
    }

    /// Every key, as TOML.
    pub fn to_toml(&self) -> String {
        let mut table = plain(&self.system);
        table.extend(self.search.as_ref().map(|search| ("search".into(), plain(search).into())));
        table.to_string()
    }

    /// The folds of the grid search, if there is one.
    pub fn search_folds(&self) -> Option<usize> {
        self.search.as_ref().map(|search| search.folds)
    }

    /// A recipe for each point of the grid.
    pub fn candidates(&self) -> Result<Vec<Self>, String> {
        let changes = self
            .search
            .as_ref()
            .map_or(Ok(vec![Table::new()]), |search| combinations(&search.grid))?;
        let apply = |changes| {
            let mut table = plain(&self.system);
            overlay(&mut table, changes);
            Self::from_table(table)
        };
        changes.into_iter().map(apply).collect()
    }

    /// The same recipe less its patterns or smoothing, which play no part in training.
    pub fn without_rules(&self) -> Self {
        let mut recipe = self.clone();
        match &mut recipe.system {
            System::WindowCrf(settings) => settings.patterns = Default::default(),
            System::SentenceClassifier(settings) => settings.smoothing = Default::default(),
        }
        recipe
    }

    /// What it labels.
    pub fn task(&self) -> Task {
        if matches!(self.system, System::WindowCrf(_)) { Task::Entities } else { Task::Roles }
    }
}

/// Goes through text, so that a single-precision 0.1 stays 0.1.
fn plain(settings: &impl Serialize) -> Table {
    toml::to_string(settings)
        .ok()
        .and_then(|toml| toml.parse().ok())
        .expect("settings are plain values")
}

/// Every way to choose one value from each list.
fn combinations(grid: &Table) -> Result<Vec<Table>, String> {
    let mut tables = vec![Table::new()];
    for (key, choices) in grid {
        let choices = match choices {
            Value::Array(values) if !values.is_empty() => values.clone(),
            Value::Table(inner) => combinations(inner)?.into_iter().map(Value::Table).collect(),
            _ => return Err(format!("in the grid, `{key}` must be a list of values to try")),
        };
        if tables.len() * choices.len() > MOST_CANDIDATES {
            return Err(format!("the grid has more than {MOST_CANDIDATES} points"));
        }
        let with = |table: &Table, choice: &Value| {
            table.clone().into_iter().chain([(key.clone(), choice.clone())]).collect()
        };
        tables = tables
            .iter()
            .flat_map(|table| choices.iter().map(move |choice| with(table, choice)))
            .collect();
    }
    Ok(tables)
}
