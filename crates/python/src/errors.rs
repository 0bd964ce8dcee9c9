//! Rust's errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use peshkar_document::Failure;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::import_exception!(peshkar._errors, InputError);
pyo3::import_exception!(peshkar._errors, ModelError);

pub fn input(failure: Failure) -> PyErr {
    InputError::new_err((failure.id, failure.kind, failure.message))
}

pub fn model(error: peshkar::Error) -> PyErr {
    match &error {
        peshkar::Error::Io { cause, .. } => io::Error::new(cause.kind(), error.to_string()).into(),
        _ => ModelError::new_err(error.to_string()),
    }
}

pub fn value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn batch(error: peshkar_batch::Error) -> PyErr {
    match error {
        peshkar_batch::Error::Output { name, source } => {
            io::Error::new(source.kind(), format!("cannot write {name}: {source}")).into()
        }
        other => value(other),
    }
}
