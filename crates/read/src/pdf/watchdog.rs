//! Gives up on a parser that stops making progress.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use peshkar_document::Judgment;

use crate::limits;
use crate::problem::{Problem, Result, contain_panic};

/// Room for deeply nested objects. It is address space: only what is used is ever mapped.
const STACK_BYTES: usize = 256 << 20;

enum Report {
    Allow(Duration),
    Done(Result<Judgment>),
}

pub(super) struct Watchdog(Sender<Report>);

impl Watchdog {
    /// Sets the time for the next step. Fails if the work has already been given up.
    pub fn allow(&self, time: Duration) -> Result<()> {
        self.0.send(Report::Allow(time)).map_err(|_| timeout(time))
    }
}

fn timeout(time: Duration) -> Problem {
    Problem::new(
        "timeout",
        format!(
            "one page took more than {} seconds to read; the PDF may be damaged",
            time.as_secs()
        ),
    )
}

/// A thread cannot be killed, so one that overruns is left to end at its next report.
pub(super) fn watched(
    work: impl FnOnce(&Watchdog) -> Result<Judgment> + Send + 'static,
) -> Result<Judgment> {
    let (sender, reports) = channel();
    std::thread::Builder::new().name("pdf".into()).stack_size(STACK_BYTES).spawn(move || {
        let watchdog = Watchdog(sender);
        let result = contain_panic(|| work(&watchdog));
        watchdog.0.send(Report::Done(result)).ok();
    })?;
    let mut time = limits::PAGE_TIME;
    loop {
        match reports.recv_timeout(time) {
            Ok(Report::Allow(next)) => time = next,
            Ok(Report::Done(result)) => return result,
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {
                return Err(timeout(time));
            }
        }
    }
}
