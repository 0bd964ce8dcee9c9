//! What a batch says on standard error: a bar, each failure, and a closing count.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use peshkar_batch::{Status, Tally};

use crate::exit::say;

/// A run shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Reporter {
    start: Instant,
    wants_bar: bool,
    bar: Option<ProgressBar>,
}

impl Reporter {
    pub fn new(wants_bar: bool) -> Self {
        Self {
            start: Instant::now(),
            wants_bar: wants_bar && io::stderr().is_terminal(),
            bar: None,
        }
    }

    pub fn update(&mut self, status: &Status) {
        if self.wants_bar && self.start.elapsed() > PATIENCE {
            let bar = self.bar.get_or_insert_with(|| start_bar(status));
            bar.set_message(count(status.tally));
            bar.set_position(status.position);
        }
        match (&status.failure, &self.bar) {
            (Some(failure), Some(bar)) => bar.suspend(|| say(failure)),
            (Some(failure), None) => say(failure),
            (None, _) => {}
        }
    }

    pub fn close(self, tally: Tally) {
        let seconds = self.start.elapsed().as_secs_f64();
        drop(self);
        let earlier = match tally.resumed {
            0 => String::new(),
            resumed => format!(" ({} kept from the earlier run)", HumanCount(resumed)),
        };
        say(format_args!("{}{earlier}, in {seconds:.1} s", count(tally)));
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn count(tally: Tally) -> String {
    format!("{} analysed, {} failed", HumanCount(tally.analysed), HumanCount(tally.failed))
}

/// A spinner, which becomes a bar once the inputs are measured: a large folder takes a while.
fn start_bar(status: &Status) -> ProgressBar {
    let style = |template| {
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
    };
    let bar = ProgressBar::no_length().with_style(style("{spinner} {msg}"));
    let (measured, progress) = (bar.clone(), status.progress.clone());
    std::thread::spawn(move || {
        if let Some(total) = progress.total_bytes() {
            measured.set_length(total);
            measured.set_style(style("{wide_bar} {percent:>3}%  {msg}, {eta} left"));
        }
    });
    bar
}
