//! One run: inputs, through the pipeline, into one output.

use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use peshkar_atomic::{Draft, partial_of, resolved};
use peshkar_read::{Inputs, Item};
use peshkar_write::{Format, Rows, Writer};
use xxhash_rust::xxh3::xxh3_64;

use crate::folder::Folder;
use crate::guard::{self, Protected};
use crate::resume::{Resumable, Reusable};
use crate::work::{Done, Work};
use crate::{Error, Pipeline, Status, Tally, ordered};

/// How often the observer hears from a run in which nothing finishes.
const TICK: Duration = Duration::from_millis(100);

/// What to analyse, and where to put it.
#[derive(Debug, Clone, Default)]
pub struct Job {
    /// Files, folders and archives; `-` is standard input.
    pub inputs: Vec<PathBuf>,
    /// How to read them. No output takes the place of a file that it excludes.
    pub read: peshkar_read::Options,
    /// How to write the results.
    pub write: peshkar_write::Options,
    /// The output file, or `None` for standard output. With a closing slash it is a folder, which
    /// gets a file for each result.
    pub output: Option<PathBuf>,
    /// Whether to use what an earlier run wrote there as JSON Lines.
    pub resume: bool,
    /// How many judgments to analyse at once; `None` is one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Inputs that are downloaded copies, each with its original's name, which ids then carry.
    pub aliases: Vec<(String, String)>,
}

/// A job with what it runs on, and who hears of it.
struct Run<'a> {
    job: Job,
    pipeline: &'a Pipeline,
    observe: &'a mut dyn FnMut(&Status) -> ControlFlow<()>,
}

impl Job {
    /// Runs to the end. `observe` hears of each result, and at least ten times a second.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        mut observe: impl FnMut(&Status) -> ControlFlow<()>,
    ) -> Result<Tally, Error> {
        let job =
            Self { inputs: peshkar_read::expand_wildcards(self.inputs.clone()), ..self.clone() };
        job.check()?;
        let mut run = Run { job, pipeline, observe: &mut observe };
        match self.output.as_deref() {
            None => run.write_to(io::stdout()),
            Some(path) if is_folder(path) => run.write_folder(path),
            Some(path) if self.is_resumable() => run.write_resumable(path),
            Some(path) => run.write_file(path),
        }
    }

    fn is_resumable(&self) -> bool {
        let is_file = |path: &Path| !is_folder(path) && (path.is_file() || !path.exists());
        self.write.format == Format::Jsonl && self.output.as_deref().is_some_and(is_file)
    }

    fn check(&self) -> Result<(), Error> {
        if self.resume && !self.is_resumable() {
            return Err(Error::Usage("only a run into a JSON Lines file can be resumed".into()));
        }
        match self.output.as_deref() {
            None => Ok(()),
            Some(output) if is_folder(output) => guard::check_folder(output, &self.inputs),
            Some(output) if output.is_dir() => Err(Error::Usage(format!(
                "{0} is a folder: name a file, or write {0}/ for a file for each input",
                output.display()
            ))),
            // Resuming checks that the file is a run's own, and loses nothing of it.
            Some(output) if self.resume => guard::check_not_named(output, &self.inputs),
            Some(output) => guard::check_not_an_input(output, &self.inputs)
                .and_then(|()| guard::check_inputs_exist(output, &self.inputs)),
        }
    }

    /// A run whose output lies in an input folder must not read what it writes.
    fn open_inputs(&self) -> Inputs {
        let output = resolved(self.output.as_deref().unwrap_or(Path::new("/dev/stdout")));
        let mut options = self.read.clone();
        options.exclude.extend([partial_of(&output), output]);
        peshkar_read::inputs(self.inputs.clone(), &options)
    }
}

impl Run<'_> {
    fn write_to(&mut self, out: impl Write) -> Result<Tally, Error> {
        let output = self.job.output.clone();
        let writing = Error::writing(output.as_deref());
        let mut writer = Writer::new(BufWriter::new(out), &self.job.write).map_err(&writing)?;
        let tally = self.stream(None, |done| {
            let mut records = done.results.into_iter().map(|result| result.record);
            records.try_for_each(|record| writer.write(record?)).map_err(&writing)
        })?;
        writer.finish().map(|_| tally).map_err(writing)
    }

    fn write_file(&mut self, path: &Path) -> Result<Tally, Error> {
        let writing = Error::writing(Some(path));
        let draft = Draft::partial(path).map_err(&writing)?;
        if draft.file().metadata().is_ok_and(|file| file.is_file()) {
            draft.file().set_len(0).map_err(&writing)?;
        }
        let tally = self.write_to(draft.file())?;
        guard::check_worth_keeping(path, tally)?;
        draft.commit().map(|()| tally).map_err(writing)
    }

    fn write_folder(&mut self, path: &Path) -> Result<Tally, Error> {
        std::fs::create_dir_all(path).map_err(Error::writing(Some(path)))?;
        let Job { inputs, read, write, .. } = &self.job;
        let protected = Protected::new(path, inputs.iter().chain(&read.exclude));
        let mut folder = Folder::new(path, *write, inputs, protected);
        self.stream(None, |done| {
            done.results.into_iter().try_for_each(|result| {
                let record = result.record.map_err(Error::writing(Some(path)))?;
                folder.write(&result.id, record, result.failure.is_some())
            })
        })
    }

    fn write_resumable(&mut self, path: &Path) -> Result<Tally, Error> {
        let Job { read, write, resume, .. } = &self.job;
        let settings = format!("{} {:?}", self.pipeline.fingerprint(read), write.rows);
        let settings = xxh3_64(settings.as_bytes());
        let (mut output, reusable) = match resume {
            true => Resumable::resume(path, settings, write.rows != Rows::Documents)?,
            false => (Resumable::start(path, settings)?, Reusable::default()),
        };
        let writing = Error::writing(Some(path));
        let mut add = |Done { origin, stored, results, .. }| {
            let results = results
                .into_iter()
                .map(|result| Ok((result.record?, result.failure.map(|failure| failure.kind))));
            match (origin, stored) {
                (Some(origin), Some(stored)) => output.reuse(origin, stored),
                (Some(origin), None) => {
                    output.add(origin, &results.collect::<io::Result<Vec<_>>>()?)
                }
                (None, _) => Ok(()),
            }
        };
        let mut tally = self.stream(Some(reusable), |done| add(done).map_err(&writing))?;
        output.settle(&mut tally).map_err(&writing)?;
        if let Err(refusal) = guard::check_worth_keeping(path, tally) {
            return output.abandon().map_err(writing).and(Err(refusal));
        }
        output.commit().map(|()| tally).map_err(writing)
    }

    /// Hands each input's results to `take`, in order.
    fn stream(
        &mut self,
        reusable: Option<Reusable>,
        mut take: impl FnMut(Done) -> Result<(), Error>,
    ) -> Result<Tally, Error> {
        let Job { write, aliases, threads, .. } = self.job.clone();
        let (pipeline, reusable) = (self.pipeline.clone(), reusable.map(Arc::new));
        let work = Work { pipeline, write, aliases, reusable };
        let (sender, mut results) = ordered::channel(threads, move |item| work.run(item));
        let inputs = self.job.open_inputs();
        let progress = inputs.progress();
        sender.feed(inputs, Item::size);

        let (mut tally, mut position) = (Tally::default(), 0);
        loop {
            let mut news = vec![None];
            match results.receive(TICK) {
                Ok(done) => {
                    let kept = done.stored.as_ref().map_or(0, |stored| u64::from(stored.analysed));
                    news.extend(
                        done.results.iter().filter_map(|own| own.failure.clone()).map(Some),
                    );
                    let failed = news.len() as u64 - 1;
                    tally.analysed += kept + done.results.len() as u64 - failed;
                    tally.failed += failed;
                    tally.resumed += kept;
                    position = done.position.max(position);
                    take(done)?;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(tally),
            }
            for failure in news {
                if (self.observe)(&Status { tally, position, progress: &progress, failure })
                    .is_break()
                {
                    return Err(Error::Stopped);
                }
            }
        }
    }
}

/// Whether an output is named as a folder, with a closing slash.
pub fn is_folder(path: &Path) -> bool {
    let last = path.as_os_str().as_encoded_bytes().last();
    last.is_some_and(|&last| std::path::is_separator(last.into()))
}
