//! Gives up on a parser that stops making progress.

use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use peshkar_document::Judgment;

use super::stack::STACK_BYTES;
use crate::problem::{Problem, Result, contain_panic};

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
/// `time` is for its first step.
pub(super) fn watched(
    mut time: Duration,
    work: impl FnOnce(&Watchdog) -> Result<Judgment> + Send + 'static,
) -> Result<Judgment> {
    let (sender, reports) = channel();
    std::thread::Builder::new().name("pdf".into()).stack_size(STACK_BYTES).spawn(move || {
        let watchdog = Watchdog(sender);
        let result = contain_panic(|| work(&watchdog));
        watchdog.0.send(Report::Done(result)).ok();
    })?;
    loop {
        match reports.recv_timeout(time) {
            Ok(Report::Allow(next)) => time = next,
            Ok(Report::Done(result)) => return result,
            Err(_) => return Err(timeout(time)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The step cannot end until the test lets it, so no clock decides the outcome.
    #[test]
    fn a_step_that_overruns_is_given_up_and_takes_no_further_step() {
        let ((release, released), (tell, told)) = (channel(), channel());
        let result = watched(Duration::MAX, move |watchdog| {
            watchdog.allow(Duration::ZERO)?;
            released.recv().unwrap();
            tell.send(watchdog.allow(Duration::MAX)).unwrap();
            Ok(Judgment::default())
        });
        assert_eq!(result.unwrap_err().kind, "timeout");
        release.send(()).unwrap();
        assert_eq!(told.recv().unwrap().unwrap_err().kind, "timeout");
    }
}
