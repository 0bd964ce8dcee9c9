//! A masked copy of a judgment.

use std::path::PathBuf;

use peshkar_mask::{Format, Options};
use pyo3::prelude::*;

use crate::analysis::Analysis;
use crate::errors;

/// A judgment with its private people masked.
#[pyclass(frozen, module = "peshkar._native")]
pub struct Masked(peshkar_mask::Masked);

#[pymethods]
impl Masked {
    #[new]
    fn new(py: Python<'_>, analysis: &Analysis, mask: Vec<String>, keep: Vec<String>) -> Self {
        Self(py.detach(|| peshkar_mask::mask(&analysis.0, &Options { mask, keep })))
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(errors::value)
    }

    fn to_bytes(&self, format: &str) -> PyResult<Vec<u8>> {
        Ok(self.0.write(format.parse::<Format>().map_err(errors::value)?)?)
    }

    fn save(&self, path: PathBuf, format: &str) -> PyResult<()> {
        peshkar_batch::write_atomically(&path, &self.to_bytes(format)?).map_err(errors::batch)
    }
}
