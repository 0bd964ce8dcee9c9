//! The analyser, with the options of reading and filtering round it.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use peshkar::Analyzer;
use peshkar_batch::{Job, Pipeline};
use peshkar_document::{Document, Failure, json, labels};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::analysis::{Analysis, write_options};
use crate::batch::Batch;
use crate::input::Input;
use crate::model::{Model, parse_scheme};
use crate::{errors, interrupt};

/// A text this short is done before anyone reaches for Ctrl-C, so it needs no thread of its own.
const QUICK_BYTES: usize = 200_000;

/// Asking Python for signals takes its lock, so a batch does it only this often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// The fields of `peshkar.Analyzer`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    fast: bool,
    scheme: String,
    entities_model: Option<Py<Model>>,
    roles_model: Option<Py<Model>>,
    brief: String,
    acts: Option<PyBackedBytes>,
    roles: Vec<String>,
    entities: Vec<String>,
    text_column: Option<String>,
    id_column: Option<String>,
    ocr: bool,
}

/// What `peshkar.Analyzer` holds.
#[derive(Clone)]
#[pyclass(frozen, module = "peshkar._native")]
pub struct Engine {
    pub pipeline: Pipeline,
    pub read: peshkar_read::Options,
}

impl Engine {
    pub fn process(&self, input: Input) -> Result<Document, Failure> {
        self.pipeline.process(input.read(&self.read)?)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(settings: Settings) -> PyResult<Self> {
        let acts = settings.acts.as_deref().map(peshkar_cli::options::parse_acts).transpose();
        let law = peshkar_law::Options {
            brief: settings.brief.parse().map_err(errors::value)?,
            acts: acts
                .map_err(|cause| errors::value(format!("acts: {cause}")))?
                .unwrap_or_default(),
        };
        let model = |model: Option<Py<Model>>| model.map(|model| model.get().0.clone());
        let options = peshkar::Options {
            fast: settings.fast,
            scheme: parse_scheme(&settings.scheme)?,
            entities_model: model(settings.entities_model),
            roles_model: model(settings.roles_model),
            law,
        };
        let analyzer = Analyzer::new(options).map_err(errors::model)?;
        let pipeline = Pipeline::new(analyzer, &settings.roles, &settings.entities);
        let Settings { text_column, id_column, ocr, .. } = settings;
        let read = peshkar_read::Options { text_column, id_column, ocr, ..Default::default() };
        Ok(Self { pipeline: pipeline.map_err(errors::batch)?, read })
    }

    fn fingerprint(&self) -> String {
        self.pipeline.fingerprint(&self.read)
    }

    fn role_labels(&self) -> Vec<&str> {
        self.pipeline.analyzer().role_labels().iter().map(|label| &**label).collect()
    }

    fn entity_labels(&self) -> Vec<&str> {
        self.pipeline.analyzer().entity_labels().iter().map(|label| &**label).collect()
    }

    fn analyze(
        &self,
        py: Python<'_>,
        id: String,
        content: &Bound<'_, PyAny>,
    ) -> PyResult<Analysis> {
        let input = Input::new(id, content)?;
        let result = if matches!(&input, Input::Text { text, .. } if text.len() < QUICK_BYTES) {
            py.detach(|| self.process(input))
        } else {
            let engine = self.clone();
            interrupt::run(py, move || engine.process(input))?
        };
        result.map(|document| Analysis(Arc::new(document))).map_err(errors::input)
    }

    fn analyze_file(&self, py: Python<'_>, path: PathBuf) -> PyResult<Analysis> {
        let Self { pipeline, read, .. } = self.clone();
        let work = move || pipeline.process(peshkar_read::read_file(path, &read)?);
        interrupt::run(py, work)?
            .map(|document| Analysis(Arc::new(document)))
            .map_err(errors::input)
    }

    /// A batch to send inputs to, or one that walks `paths`.
    #[pyo3(signature = (jobs, paths=None))]
    fn batch(&self, jobs: Option<NonZero<usize>>, paths: Option<Vec<PathBuf>>) -> Batch {
        let batch = Batch::new(self.pipeline.clone(), self.read.clone(), jobs);
        match paths {
            Some(paths) => batch.fed_by(peshkar_read::inputs(paths, &self.read)),
            None => batch,
        }
    }

    /// What `peshkar analyze -o` does. Returns the counts analysed, failed and resumed.
    #[expect(clippy::too_many_arguments, reason = "they are the Python method's own")]
    fn write(
        &self,
        py: Python<'_>,
        inputs: Vec<PathBuf>,
        output: PathBuf,
        format: Option<&str>,
        rows: Option<&str>,
        chunk_size: Option<usize>,
        resume: bool,
        jobs: Option<NonZero<usize>>,
        aliases: Vec<(String, String)>,
    ) -> PyResult<(u64, u64, u64)> {
        let write = write_options(&output, format, rows, chunk_size)?;
        let read = self.read.clone();
        let job = Job { inputs, read, write, output: Some(output), resume, threads: jobs, aliases };
        let (mut signal, mut checked) = (Ok(()), Instant::now());
        let tally = py.detach(|| {
            job.run(&self.pipeline, |_| {
                if checked.elapsed() >= SIGNAL_INTERVAL {
                    (signal, checked) = (Python::attach(|py| py.check_signals()), Instant::now());
                }
                if signal.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        signal?;
        tally.map(|tally| (tally.analysed, tally.failed, tally.resumed)).map_err(errors::batch)
    }

    fn explain(&self, py: Python<'_>, analysis: &Analysis, at: isize) -> PyResult<String> {
        let document = &analysis.0;
        let offsets = json::Offsets::new(&document.text);
        let length = offsets.char_count();
        let byte =
            usize::try_from(at).ok().filter(|&at| at < length).and_then(|at| offsets.to_byte(at));
        let byte = byte.ok_or_else(|| {
            PyIndexError::new_err(format!("offset {at} is outside the text's {length} characters"))
        })?;
        let explanations = py.detach(|| self.pipeline.analyzer().explain(document, byte));
        serde_json::to_string(&json::explanations(&explanations, &document.text))
            .map_err(errors::value)
    }

    fn explain_label(&self, label: &str) -> PyResult<String> {
        let analyzer = self.pipeline.analyzer();
        let known = analyzer.role_labels().iter().chain(analyzer.entity_labels());
        let profile = labels::find(known, label).and_then(|label| analyzer.explain_label(label));
        let profile =
            profile.ok_or_else(|| errors::value(format!("no model has the label {label:?}")))?;
        serde_json::to_string(&profile).map_err(errors::value)
    }
}
