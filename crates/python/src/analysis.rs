//! A document that stays in Rust until Python asks for its parts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use peshkar_document::{Document, Failure};
use peshkar_write::{Format, Options, Writer};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors;

/// An analysed judgment.
#[pyclass(frozen, module = "peshkar._native")]
pub struct Analysis(pub Arc<Document>);

#[pymethods]
impl Analysis {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map(|document| Self(Arc::new(document))).map_err(errors::value)
    }

    #[getter]
    fn id(&self) -> &str {
        &self.0.id
    }

    #[getter]
    fn text(&self) -> &str {
        &self.0.text
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| serde_json::to_string(&*self.0)).map_err(errors::value)
    }

    fn save(
        &self,
        py: Python<'_>,
        path: PathBuf,
        format: Option<&str>,
        rows: Option<&str>,
        chunk_size: Option<usize>,
    ) -> PyResult<()> {
        let options = write_options(&path, format, rows, chunk_size)?;
        py.detach(|| {
            let bytes = options.render(Document::clone(&self.0))?;
            peshkar_batch::write_atomically(&path, &bytes).map_err(errors::batch)
        })
    }
}

/// Without a format, the file's extension must imply one.
pub fn write_options(
    path: &Path,
    format: Option<&str>,
    rows: Option<&str>,
    chunk_size: Option<usize>,
) -> PyResult<Options> {
    let format = format.or(Format::of_path(path).map(Format::name)).ok_or_else(|| {
        errors::value(format!("{} implies no format: pass format=", path.display()))
    })?;
    Options::named(format, rows, chunk_size).map_err(errors::value)
}

/// A document, or a failure's id, kind and message.
#[derive(FromPyObject)]
pub enum Outcome {
    Analysed(Py<Analysis>),
    Failed(String, String, String),
}

/// Some results as the bytes of one file.
#[pyfunction]
pub fn render<'py>(
    py: Python<'py>,
    results: Vec<Outcome>,
    format: &str,
    rows: Option<&str>,
    chunk_size: Option<usize>,
) -> PyResult<Bound<'py, PyBytes>> {
    let options = Options::named(format, rows, chunk_size).map_err(errors::value)?;
    let bytes = py.detach(|| {
        let mut writer = Writer::new(Vec::new(), &options)?;
        for result in &results {
            writer.write(options.encode(match result {
                Outcome::Analysed(analysis) => Ok(Document::clone(&analysis.get().0)),
                Outcome::Failed(id, kind, message) => {
                    Err(Failure { id: id.clone(), kind: intern(kind), message: message.clone() })
                }
            })?)?;
        }
        writer.finish()
    })?;
    Ok(PyBytes::new(py, &bytes))
}

/// A failure's kind is a static string, and there are only a few.
fn intern(kind: &str) -> &'static str {
    static KINDS: std::sync::Mutex<Vec<&str>> = std::sync::Mutex::new(Vec::new());
    let mut kinds = KINDS.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    kinds.iter().copied().find(|known| *known == kind).unwrap_or_else(|| {
        kinds.push(kind.to_owned().leak());
        kinds[kinds.len() - 1]
    })
}
