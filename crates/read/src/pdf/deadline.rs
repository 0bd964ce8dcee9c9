//! Keeps the parser within its stack and its time.
//!
//! hayro limits how deep objects, forms and fonts may nest, but not how long a chain of references
//! may be. It asks for the file's bytes at every reference, so that is where both are checked.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::problem::{Problem, Result, contain_panic};

/// The stack on which a PDF is read. It is address space: only what is used is ever mapped.
const STACK_BYTES: usize = 64 << 20;

/// The rest is room for the nesting that hayro does limit.
const DEEPEST_BYTES: usize = 2 << 20;

/// A file's bytes, for use inside [`guarded`] alone.
pub(super) struct Guard {
    bytes: Vec<u8>,
    base: usize,
    /// When the present step began, and how long it may take.
    step: Mutex<(Instant, Duration)>,
}

/// Does `work` on this thread, but on a stack of its own, since the caller's may be small.
pub(super) fn guarded<T>(
    bytes: Vec<u8>,
    time: Duration,
    work: impl FnOnce(Arc<Guard>) -> Result<T>,
) -> Result<T> {
    stacker::grow(STACK_BYTES, || {
        let step = Mutex::new((Instant::now(), time));
        contain_panic(|| work(Arc::new(Guard { bytes, base: top_of_stack(), step })))
    })
}

fn top_of_stack() -> usize {
    let local = 0_u8;
    std::hint::black_box(&raw const local).addr()
}

impl Guard {
    /// Sets the time for the next step.
    pub fn allow(&self, time: Duration) {
        *self.step.lock().unwrap_or_else(PoisonError::into_inner) = (Instant::now(), time);
    }

    pub fn check_time(&self) -> Result<()> {
        let (start, time) = *self.step.lock().unwrap_or_else(PoisonError::into_inner);
        if start.elapsed() < time {
            return Ok(());
        }
        let seconds = time.as_secs();
        let message =
            format!("one page took more than {seconds} seconds to read; the PDF may be damaged");
        Err(Problem::new("timeout", message))
    }
}

impl AsRef<[u8]> for Guard {
    fn as_ref(&self) -> &[u8] {
        let checked = match self.base.abs_diff(top_of_stack()) {
            0..DEEPEST_BYTES => self.check_time(),
            _ => Err(Problem::damaged("PDF", "its objects refer to one another without end")),
        };
        if let Err(problem) = checked {
            std::panic::resume_unwind(Box::new(problem));
        }
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_that_overruns_is_given_up_at_its_next_reference() {
        let length = |time| {
            guarded(vec![0; 3], Duration::MAX, |guard| {
                guard.allow(time);
                Ok((*guard).as_ref().len())
            })
        };
        assert_eq!(length(Duration::MAX).unwrap(), 3);
        assert_eq!(length(Duration::ZERO).unwrap_err().kind, "timeout");
    }
}
