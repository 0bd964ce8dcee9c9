//! Many inputs on many threads, in order.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use peshkar_batch::Pipeline;
use peshkar_batch::ordered::{self, Receiver, Sender};
use peshkar_document::{Document, Failure};
use peshkar_read::Inputs;
use pyo3::prelude::*;

use crate::analysis::Analysis;
use crate::input::Input;
use crate::{errors, interrupt};

type Output = Result<Document, Failure>;

/// Python's thread both feeds it and drains it, so a generator is never run on another thread.
#[pyclass(module = "peshkar._native")]
pub struct Batch {
    sender: Option<Sender<Input, Vec<Output>>>,
    receiver: Receiver<Input, Vec<Output>>,
    /// The cases of the last file that are not yet taken.
    waiting: std::vec::IntoIter<Output>,
}

impl Batch {
    pub fn new(
        pipeline: Pipeline,
        read: peshkar_read::Options,
        threads: Option<NonZero<usize>>,
    ) -> Self {
        let (sender, receiver) = ordered::channel(threads, move |input| {
            let judgments = match input {
                Input::Found(item) => item.read_all(),
                // Each of a caller's own inputs gives exactly one result.
                given => vec![given.read(&read)],
            };
            judgments.into_iter().map(|judgment| pipeline.process(judgment?)).collect()
        });
        Self { sender: Some(sender), receiver, waiting: Vec::new().into_iter() }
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
        if self.waiting.len() == 0 {
            let results = match self.sender.as_ref().is_some_and(Sender::has_room) {
                true => self.receiver.receive(Duration::ZERO).ok(),
                false => interrupt::receive(py, &mut self.receiver, || Ok(()))?,
            };
            self.waiting = results.unwrap_or_default().into_iter();
        }
        let to_python = |result: Output| match result {
            Ok(document) => Py::new(py, Analysis(Arc::new(document))).map(Py::into_any),
            Err(failure) => Ok(errors::input(failure).into_value(py).into_any()),
        };
        self.waiting.next().map(to_python).transpose()
    }
}
