//! One run: inputs, through the pipeline, into one output.

use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use peshkar_atomic::Draft;
use peshkar_document::{Document, Failure};
use peshkar_read::{Inputs, Item, Progress};
use peshkar_write::{Format, Record, Writer};

use crate::resume::Finished;
use crate::sameness::Note;
use crate::{Error, Pipeline, ordered, output};

/// How often the observer hears from a run in which nothing finishes.
const TICK: Duration = Duration::from_millis(100);

/// What to analyse, and where to put it.
#[derive(Debug, Clone, Default)]
pub struct Job {
    /// Files, folders and archives; `-` is standard input.
    pub inputs: Vec<PathBuf>,
    /// How to read them.
    pub read: peshkar_read::Options,
    /// How to write the results.
    pub write: peshkar_write::Options,
    /// The output file, or `None` for standard output.
    pub output: Option<PathBuf>,
    /// Whether to keep what an earlier run wrote there as JSON Lines.
    pub resume: bool,
    /// The analyser's options, in any words. A stopped run is resumed only with the same.
    pub settings: String,
    /// How many judgments to analyse at once; `None` is one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Inputs that are downloaded copies, each with its original's name, which ids then carry.
    pub aliases: Vec<(String, String)>,
}

/// The results in the output, by kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// Judgments analysed.
    pub analysed: u64,
    /// Inputs that failed.
    pub failed: u64,
    /// How many of both kinds an earlier run wrote.
    pub resumed: u64,
}

/// How a run stands.
#[derive(Debug)]
pub struct Status<'a> {
    /// The results so far.
    pub tally: Tally,
    /// The bytes of input behind them.
    pub position: u64,
    /// The size of the whole input.
    pub progress: &'a Progress,
    /// The failure just written, if that is the news.
    pub failure: Option<Failure>,
}

struct Done {
    record: io::Result<Record>,
    failure: Option<Failure>,
    position: u64,
}

impl Job {
    /// Runs to the end. `observe` hears of each result, and at least ten times a second.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        observe: impl FnMut(&Status) -> ControlFlow<()>,
    ) -> Result<Tally, Error> {
        self.check()?;
        let Some(path) = self.output.as_deref() else {
            return self.stream(pipeline, io::stdout(), Finished::default(), observe);
        };
        let is_resumable = self.write.format == Format::Jsonl && (path.is_file() || !path.exists());
        let note = is_resumable.then(|| Note::new(path, self, pipeline));
        let finished = match note.as_ref().filter(|_| self.resume) {
            Some(note) => Finished::recover(path, note, pipeline)?,
            None => Finished::default(),
        };
        let writing = Error::writing(Some(path));
        let draft = open_draft(path, finished.length, note.as_ref()).map_err(&writing)?;
        let tally = self.stream(pipeline, draft.file(), finished, observe)?;
        draft.commit().map_err(writing)?;
        if let Some(note) = note {
            std::fs::remove_file(note.path).ok();
        }
        Ok(tally)
    }

    fn check(&self) -> Result<(), Error> {
        if self.resume && (self.write.format != Format::Jsonl || self.output.is_none()) {
            return Err(Error::Usage("only a run into a JSON Lines file can be resumed".into()));
        }
        let Some(output) = &self.output else { return Ok(()) };
        if output.is_dir() {
            return Err(Error::Usage(format!("{} is a folder: name a file", output.display())));
        }
        match self.resume {
            // Resuming checks that the file is a run's own, and loses nothing of it.
            true => output::check_not_named(output, &self.inputs),
            false => output::check_not_an_input(output, &self.inputs),
        }
    }

    fn stream(
        &self,
        pipeline: &Pipeline,
        out: impl Write,
        finished: Finished,
        mut observe: impl FnMut(&Status) -> ControlFlow<()>,
    ) -> Result<Tally, Error> {
        let writing = Error::writing(self.output.as_deref());
        let mut writer = Writer::new(BufWriter::new(out), &self.write).map_err(&writing)?;
        let Finished { analysed, failed, .. } = finished;
        let tally = Tally { analysed, failed, resumed: analysed + failed };
        let inputs = self.open_inputs();
        let progress = inputs.progress();
        let mut status = Status { tally, position: 0, progress: &progress, failure: None };
        let mut results = self.start(pipeline.clone(), inputs, finished);
        loop {
            status.failure = match results.receive(TICK) {
                Ok(Done { record, failure, position }) => {
                    record.and_then(|record| writer.write(record)).map_err(&writing)?;
                    status.position = position;
                    status.tally.analysed += u64::from(failure.is_none());
                    status.tally.failed += u64::from(failure.is_some());
                    failure
                }
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            if observe(&status).is_break() {
                return Err(Error::Stopped);
            }
        }
        writer.finish().map_err(writing)?;
        Ok(status.tally)
    }

    /// A run whose output lies in an input folder must not read what it writes.
    fn open_inputs(&self) -> Inputs {
        let output =
            peshkar_atomic::resolved(self.output.as_deref().unwrap_or(Path::new("/dev/stdout")));
        let mut options = self.read.clone();
        options.exclude.extend([
            peshkar_atomic::partial_of(&output),
            Note::path_of(&output),
            output,
        ]);
        peshkar_read::inputs(self.inputs.clone(), &options)
    }

    fn start(
        &self,
        pipeline: Pipeline,
        inputs: Inputs,
        mut finished: Finished,
    ) -> ordered::Receiver<Item, Done> {
        let (write, aliases) = (self.write, self.aliases.clone());
        let (sender, receiver) = ordered::channel(self.threads, move |item: Item| {
            let position = item.position();
            let mut result = item.read().and_then(|judgment| pipeline.process(judgment));
            let (Ok(Document { id, .. }) | Err(Failure { id, .. })) = &mut result;
            rename(id, &aliases);
            let failure = result.as_ref().err().cloned();
            Done { record: write.encode(result), failure, position }
        });
        let aliases = self.aliases.clone();
        let mut is_finished = move |item: &Item| {
            !finished.is_empty() && finished.claim(rename(&mut item.id(), &aliases))
        };
        sender.feed(inputs.filter(move |item| !is_finished(item)), Item::size);
        receiver
    }
}

/// The unfinished file, cut to its first `length` bytes. One with a note outlasts a stopped run.
fn open_draft(path: &Path, length: u64, note: Option<&Note>) -> io::Result<Draft> {
    let mut draft = Draft::partial(path)?;
    if note.is_some() {
        draft.keep_unfinished();
    }
    let mut file = draft.file();
    if file.metadata()?.is_file() {
        file.set_len(length)?;
        file.seek(SeekFrom::End(0))?;
    }
    note.map_or(Ok(()), Note::write).map(|()| draft)
}

fn rename<'a>(id: &'a mut String, aliases: &[(String, String)]) -> &'a str {
    if let Some((old, new)) = aliases.iter().find(|(old, _)| id.starts_with(old)) {
        id.replace_range(..old.len(), new);
    }
    id
}
