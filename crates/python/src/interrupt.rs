//! Waits for Rust's work in a way that Ctrl-C can end.

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use peshkar_batch::ordered::{self, Receiver};
use pyo3::prelude::*;

/// How long Ctrl-C may go unheard.
const PATIENCE: Duration = Duration::from_millis(50);

/// The next result, or `None` after the last. `tick` runs now and then until it comes.
pub fn receive<I: Send, O: Send>(
    py: Python<'_>,
    from: &mut Receiver<I, O>,
    mut tick: impl FnMut() -> PyResult<()>,
) -> PyResult<Option<O>> {
    loop {
        match py.detach(|| from.receive(PATIENCE)) {
            Err(RecvTimeoutError::Timeout) => py.check_signals().and_then(|()| tick())?,
            received => return Ok(received.ok()),
        }
    }
}

/// Does work on another thread, since Python hears signals only on this one.
pub fn run<O: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> O + Send + 'static,
) -> PyResult<O> {
    run_with_tick(py, work, || Ok(()))
}

/// The same, calling `tick` now and then.
pub fn run_with_tick<O: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> O + Send + 'static,
    tick: impl FnMut() -> PyResult<()>,
) -> PyResult<O> {
    let (mut sender, mut receiver) =
        ordered::channel(1.try_into().ok(), |work: Box<dyn FnOnce() -> O + Send>| work());
    sender.send(Box::new(work), 0);
    Ok(receive(py, &mut receiver, tick)?.expect("the sender is alive"))
}
