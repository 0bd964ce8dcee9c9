//! A library of judgments. Answers cross to Python as JSON.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use peshkar_cli::library::job::Job;
use peshkar_library::{Error, Prepared, Search};
use pyo3::prelude::*;
use serde::Serialize;

use crate::analysis::Analysis;
use crate::engine::Engine;
use crate::errors;

pyo3::import_exception!(peshkar._library_answers, AmbiguousCaseError);
pyo3::import_exception!(peshkar._library_answers, CaseNotFoundError);
pyo3::import_exception!(peshkar._library_answers, LibraryError);

/// Asking Python for signals takes its lock, so a run does it only this often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// A failure's id, kind and message.
type Failed = (String, &'static str, String);

/// What `peshkar.Library` holds.
#[pyclass(frozen, module = "peshkar._native")]
pub struct Library(peshkar_library::Library);

fn raised(error: Error) -> PyErr {
    match &error {
        Error::NotFound(_) => CaseNotFoundError::new_err(error.to_string()),
        Error::Ambiguous { candidates, .. } => {
            let candidates = serde_json::to_string(candidates).unwrap_or_default();
            AmbiguousCaseError::new_err((error.to_string(), candidates))
        }
        Error::Usage(_) => errors::value(error),
        _ => LibraryError::new_err(error.to_string()),
    }
}

fn json<T: Serialize + Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<String> {
    serde_json::to_string(&py.detach(work).map_err(raised)?).map_err(errors::value)
}

#[pymethods]
impl Library {
    #[new]
    fn new(folder: Option<PathBuf>) -> PyResult<Self> {
        let option = peshkar_cli::library::LibraryOption { library: folder };
        option.open().map(Self).map_err(|error| LibraryError::new_err(error.to_string()))
    }

    fn folder(&self) -> PathBuf {
        self.0.folder().into()
    }

    /// Returns how many were new.
    fn add(&self, py: Python<'_>, analyses: Vec<Py<Analysis>>) -> PyResult<usize> {
        let add = || {
            let (mut editor, mut new) = (self.0.edit()?, 0);
            for analysis in &analyses {
                new += usize::from(editor.add(Prepared::new(&analysis.get().0, "")?)?.new);
            }
            editor.commit().map(|()| new)
        };
        py.detach(add).map_err(raised)
    }

    /// Returns how many were new, how many were not, and the failures.
    fn add_files(
        &self,
        py: Python<'_>,
        engine: &Engine,
        inputs: Vec<PathBuf>,
        jobs: Option<NonZero<usize>>,
        renew: bool,
    ) -> PyResult<(u64, u64, Vec<Failed>)> {
        let job = Job { inputs, read: engine.read.clone(), threads: jobs, renew };
        let (mut signal, mut checked, mut failures) = (Ok(()), Instant::now(), Vec::new());
        let totals = py.detach(|| {
            job.run(&self.0, &engine.pipeline, |status| {
                failures.extend(status.failure.clone().map(|it| (it.id, it.kind, it.message)));
                if checked.elapsed() >= SIGNAL_INTERVAL {
                    (signal, checked) = (Python::attach(|py| py.check_signals()), Instant::now());
                }
                if signal.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        signal?;
        totals.map(|totals| (totals.added, totals.already_there, failures)).map_err(raised)
    }

    fn remove(&self, py: Python<'_>, cases: Vec<String>) -> PyResult<usize> {
        let keys = || {
            cases
                .iter()
                .map(|case| Ok(self.0.find_exactly(case)?.key))
                .collect::<Result<Vec<_>, Error>>()
        };
        py.detach(|| self.0.remove(&keys()?)).map_err(raised)
    }

    fn rebuild(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let damage = py.detach(|| self.0.rebuild(|_| {})).map_err(raised)?;
        Ok(damage.iter().map(Error::to_string).collect())
    }

    fn info(&self, py: Python<'_>) -> PyResult<String> {
        json(py, || self.0.info())
    }

    fn get(&self, py: Python<'_>, case: &str) -> PyResult<Analysis> {
        let document = py.detach(|| self.0.document(self.0.find(case)?.key));
        document.map(|document| Analysis(Arc::new(document))).map_err(raised)
    }

    fn search(&self, py: Python<'_>, search: &str, like: Option<&Analysis>) -> PyResult<String> {
        let search: Search = serde_json::from_str(search).map_err(errors::value)?;
        json(py, || {
            like.map_or_else(|| self.0.search(&search), |like| self.0.like(&like.0, &search))
        })
    }

    fn cites(&self, py: Python<'_>, case: &str) -> PyResult<String> {
        json(py, || self.0.cites(case))
    }

    fn check(&self, py: Python<'_>, draft: &Analysis) -> PyResult<String> {
        json(py, || peshkar_check::check(&draft.0, &self.0))
    }
}
