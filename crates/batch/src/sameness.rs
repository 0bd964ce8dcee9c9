//! Whether a run would give what an earlier one gave, so that resuming mixes no results.
//!
//! An unfinished file has a note of its run's settings beside it. A finished file stands alone, so
//! some of its judgments are analysed again.

use std::io;
use std::path::{Path, PathBuf};

use peshkar_document::{Document, Judgment, PageStart};

use crate::{Job, Pipeline};

/// No model is sure of these words, so their confidences tell one model from another.
const PROBE: &str =
    "Nila Rao of Kalam Mills wrote in May 2011. Rule 4 of the Scheme may not apply.";

/// `NAME.partial.settings`.
pub(crate) struct Note {
    pub path: PathBuf,
    settings: String,
}

impl Note {
    pub fn path_of(output: &Path) -> PathBuf {
        peshkar_atomic::partial_of(output).with_added_extension("settings")
    }

    pub fn new(output: &Path, job: &Job, pipeline: &Pipeline) -> Self {
        let peshkar_read::Options { text_column, id_column, ocr, .. } = &job.read;
        let settings = serde_json::json!({
            "version": 1,
            "peshkar": env!("CARGO_PKG_VERSION"),
            "analyzer": job.settings,
            "probe": pipeline.analyzer().analyze_text(PROBE),
            "roles": sorted(&pipeline.filter.roles),
            "entities": sorted(&pipeline.filter.entities),
            "text_column": text_column,
            "id_column": id_column,
            "ocr": ocr,
        });
        Self { path: Self::path_of(output), settings: settings.to_string() }
    }

    pub fn write(&self) -> io::Result<()> {
        peshkar_atomic::write_private(&self.path, self.settings.as_bytes())
    }

    /// Whether the note on disk says the same; `None` if there is none.
    pub fn matches(&self) -> Option<bool> {
        std::fs::read_to_string(&self.path).ok().map(|earlier| earlier == self.settings)
    }
}

fn sorted<T: Ord>(labels: &[T]) -> std::collections::BTreeSet<&T> {
    labels.iter().collect()
}

/// Whether the pipeline makes this very document of its text.
pub(crate) fn is_repeated(pipeline: &Pipeline, earlier: &Document) -> bool {
    let page_starts = earlier.sentences.iter().filter_map(|sentence| {
        Some(PageStart { offset: sentence.span.start, number: sentence.page? })
    });
    let judgment = Judgment {
        pages: page_starts.collect(),
        footnotes: earlier.footnotes.clone(),
        ..Judgment::from_text(&earlier.id, &earlier.text)
    };
    // Its input may have had sentences of its own.
    let given = earlier.sentences.iter().map(|sentence| sentence.span.clone()).collect();
    let as_written = |document: &Document| serde_json::to_string(document).ok();
    [None, Some(given)].into_iter().any(|sentences| {
        let again = pipeline.process(Judgment { sentences, ..judgment.clone() });
        again.is_ok_and(|again| as_written(&again) == as_written(earlier))
    })
}
