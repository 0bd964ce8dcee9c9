//! What the commands that train share: their progress display, and a check of the output.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use peshkar::Event;

use crate::exit::say;
use crate::usage;

const STEPS: f32 = 1000.0;
/// How often a log gets a line when standard error is no terminal.
const LINE_EVERY: Duration = Duration::from_secs(15);

/// A bar on a terminal, and occasional lines elsewhere.
pub struct Meter {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Meter {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {msg} [{elapsed}]");
        let bar = ProgressBar::new(STEPS as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, last_line: Mutex::new(Instant::now()) }
    }

    pub fn say(&self, message: impl Display) {
        self.bar.suspend(|| say(message));
    }

    pub fn show(&self, prefix: &str, event: &Event) -> ControlFlow<()> {
        match *event {
            Event::Progress { stage, done, loss } => {
                let loss = if loss.is_nan() { String::new() } else { format!(", loss {loss:.4}") };
                let line = format!("{prefix}{stage}: {:.0}%{loss}", done * 100.0);
                if let Ok(mut last) = self.last_line.lock()
                    && self.bar.is_hidden()
                    && (done >= 1.0 || last.elapsed() >= LINE_EVERY)
                {
                    *last = Instant::now();
                    say(&line);
                }
                self.bar.set_position((done * STEPS) as u64);
                self.bar.set_message(line);
            }
            Event::HeldOut(scores) => self.say(format_args!(
                "{prefix}on held-out judgments: micro F1 {:.3}, macro F1 {:.3}",
                scores.micro.f1, scores.macro_average.f1
            )),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Refuses, before any long work, an output that would replace an input or cannot be written.
pub fn check_output(output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    peshkar_batch::check_not_an_input(output, inputs)?;
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty());
    match folder {
        _ if output.is_dir() => {
            Err(usage(format!("{} is a folder; name a file", output.display())))
        }
        Some(folder) if !folder.is_dir() => {
            Err(usage(format!("there is no folder {}", folder.display())))
        }
        _ => Ok(()),
    }
}
