//! Many inputs on many threads, in order.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use peshkar_batch::ordered::{self, Receiver, Sender};
use peshkar_document::{Document, Failure};
use peshkar_read::{Inputs, Item};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::analysis::Analysis;
use crate::engine::Engine;
use crate::{errors, interrupt};

/// One judgment as Python gave it.
pub enum Input {
    Text { id: String, text: String },
    File { id: String, bytes: Vec<u8> },
    Found(Item),
    Refused(Failure),
}

impl Input {
    pub fn new(id: String, content: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = content.cast::<PyString>() {
            return Ok(Self::Text { id, text: to_utf8(text)? });
        }
        if let Ok(bytes) = content.cast::<PyBytes>() {
            return Ok(Self::File { id, bytes: bytes.as_bytes().to_vec() });
        }
        let kind = content.get_type().name()?;
        let message = format!("it is of type {kind}, where a judgment's text was expected");
        Ok(Self::Refused(Failure { id, kind: "bad_row", message }))
    }

    fn size(&self) -> usize {
        match self {
            Self::Text { text, .. } => text.len(),
            Self::File { bytes, .. } => bytes.len(),
            Self::Found(item) => item.size(),
            Self::Refused(_) => 0,
        }
    }
}

/// A Python string may hold lone surrogates. Each becomes one U+FFFD, so that offsets still hold.
fn to_utf8(text: &Bound<'_, PyString>) -> PyResult<String> {
    // Unlike `to_str`, this leaves no copy cached in the caller's string.
    if let Ok(bytes) = text.encode_utf8() {
        return String::from_utf8(bytes.as_bytes().to_vec()).map_err(errors::value);
    }
    let units = text.call_method1("encode", ("utf-32-le", "surrogatepass"))?;
    let (units, _) = units.cast::<PyBytes>()?.as_bytes().as_chunks();
    let decode = |unit| char::from_u32(u32::from_le_bytes(unit));
    Ok(units.iter().map(|&unit| decode(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

type Output = Result<Document, Failure>;

/// Python's thread both feeds it and drains it, so a generator is never run on another thread.
#[pyclass(module = "peshkar._native")]
pub struct Batch {
    sender: Option<Sender<Input, Output>>,
    receiver: Receiver<Input, Output>,
}

impl Batch {
    pub fn new(engine: Engine, threads: Option<NonZero<usize>>) -> Self {
        let (sender, receiver) = ordered::channel(threads, move |input| engine.process(input));
        Self { sender: Some(sender), receiver }
    }

    /// Takes all its inputs from a walk of files.
    pub fn fed_by(mut self, inputs: Inputs) -> Self {
        if let Some(sender) = self.sender.take() {
            sender.feed(inputs.map(Input::Found), Input::size);
        }
        self
    }
}

#[pymethods]
impl Batch {
    /// Queues an input. There is room once `take` has returned `None`.
    fn send(&mut self, id: String, content: &Bound<'_, PyAny>) -> PyResult<()> {
        let sender = self.sender.as_mut().ok_or_else(|| errors::value("the batch is closed"))?;
        let input = Input::new(id, content)?;
        let bytes = input.size();
        sender.send(input, bytes);
        Ok(())
    }

    /// Says that no more inputs will come.
    fn close(&mut self) {
        self.sender = None;
    }

    /// The next result. It is waited for only when no more can be sent.
    fn take(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let result = match self.sender.as_ref().is_some_and(Sender::has_room) {
            true => self.receiver.receive(Duration::ZERO).ok(),
            false => interrupt::receive(py, &mut self.receiver, || Ok(()))?,
        };
        let to_python = |result: Output| match result {
            Ok(document) => Py::new(py, Analysis(Arc::new(document))).map(Py::into_any),
            Err(failure) => Ok(errors::input(failure).into_value(py).into_any()),
        };
        result.map(to_python).transpose()
    }
}
