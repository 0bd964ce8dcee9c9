//! `peshkar._native`: the compiled half of the Python package.
//!
//! It does the work without the interpreter's lock. The names, defaults and typed objects that
//! users see are in `python/peshkar`.

mod analysis;
mod batch;
mod engine;
mod errors;
mod input;
mod interrupt;
mod library;
mod mask;
mod model;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the `peshkar` command, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    let status = py.detach(|| peshkar_cli::run(args));
    // Only a Rust `main` flushes this by itself.
    std::io::stdout().flush().ok();
    status
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<analysis::Analysis>()?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<library::Library>()?;
    module.add_class::<mask::Masked>()?;
    module.add_class::<model::Model>()?;
    module.add_function(wrap_pyfunction!(analysis::render, module)?)?;
    module.add_function(wrap_pyfunction!(model::train, module)?)?;
    module.add_function(wrap_pyfunction!(model::cross_validate, module)?)?;
    module.add_function(wrap_pyfunction!(command, module)?)
}
