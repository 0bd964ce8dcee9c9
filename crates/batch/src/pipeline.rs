//! What happens to one judgment of a run.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use peshkar::Analyzer;
use peshkar_document::{Document, Failure, Judgment, Label, labels};
use peshkar_write::Filter;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;

/// An analyser with a filter for its results. Clones share the models.
#[derive(Clone)]
pub struct Pipeline {
    analyzer: Arc<Analyzer>,
    filter: Filter,
}

impl Pipeline {
    /// Keeps only the named roles and entity types; an empty list keeps all. A name is a label or
    /// its plain name, in any case.
    pub fn new(analyzer: Analyzer, roles: &[String], entities: &[String]) -> Result<Self, Error> {
        let filter = Filter {
            roles: resolve(roles, analyzer.role_labels(), "a role")?,
            entities: resolve(entities, analyzer.entity_labels(), "an entity type")?,
        };
        Ok(Self { analyzer: Arc::new(analyzer), filter })
    }

    /// The analyser, which knows nothing of the filter.
    pub fn analyzer(&self) -> &Analyzer {
        &self.analyzer
    }

    /// The analyser's fingerprint, with the filter and the options of reading: all that a result
    /// depends on besides its input. Two runs' results may share a file only if theirs are equal.
    pub fn fingerprint(&self, read: &peshkar_read::Options) -> String {
        let [roles, entities] =
            [&self.filter.roles, &self.filter.entities].map(BTreeSet::from_iter);
        let peshkar_read::Options { text_column, id_column, ocr, .. } = read;
        let all =
            json!([self.analyzer.fingerprint(), roles, entities, text_column, id_column, ocr]);
        format!("{:016x}", xxh3_64(all.to_string().as_bytes()))
    }

    /// Analyses and filters. A fault of the analyser's own costs this judgment alone.
    pub fn process(&self, judgment: Judgment) -> Result<Document, Failure> {
        let id = judgment.id.clone();
        let analyze = || {
            let mut document = self.analyzer.analyze(judgment);
            self.filter.apply(&mut document);
            document
        };
        catch_unwind(AssertUnwindSafe(analyze)).map_err(|_| Failure {
            id,
            kind: "internal",
            message: "a fault in peshkar stopped its analysis; please report it".into(),
        })
    }
}

fn resolve(names: &[String], known: &[Label], what: &str) -> Result<Vec<Label>, Error> {
    let find = |name: &String| {
        labels::find(known.iter(), name).cloned().ok_or_else(|| {
            Error::Usage(format!("{name:?} is not {what}: choose from {}", known.join(", ")))
        })
    };
    names.iter().map(find).collect()
}
