//! One run of adding: inputs, through the pipeline, into a library.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use peshkar_batch::{Pipeline, Status, Tally, ordered};
use peshkar_document::{Document, Failure, Judgment};
use peshkar_library::{Editor, Holdings, Library, Prepared, finished, record};
use peshkar_read::Item;
use serde::Serialize;

/// How often the observer hears from a run in which nothing finishes.
const TICK: Duration = Duration::from_millis(100);

/// What to add to a library.
#[derive(Debug, Clone, Default)]
pub struct Job {
    /// Files, folders and archives; `-` is standard input.
    pub inputs: Vec<PathBuf>,
    /// How to read them.
    pub read: peshkar_read::Options,
    /// How many judgments to analyse at once; `None` is one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Whether a judgment that other models analysed is analysed anew.
    pub renew: bool,
}

/// What became of a run's inputs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// Judgments and records that the library gained.
    pub added: u64,
    /// Those that it had already.
    pub already_there: u64,
    /// Inputs that failed.
    pub failed: u64,
}

impl Job {
    /// Runs to the end, or until `observe` breaks. What was added until then is kept.
    pub fn run(
        &self,
        library: &Library,
        pipeline: &Pipeline,
        mut observe: impl FnMut(&Status) -> ControlFlow<()>,
    ) -> peshkar_library::Result<Totals> {
        let mut options = peshkar_read::Options { whole_rows: true, ..self.read.clone() };
        options.exclude.extend(library.own_paths());
        let inputs = peshkar_read::inputs(self.inputs.clone(), &options);
        let progress = inputs.progress();
        let (pipeline, holdings, renew) = (pipeline.clone(), library.holdings(), self.renew);
        let (sender, mut receiver) = ordered::channel(self.threads, move |item: Item| {
            (item.position(), prepare(item, &pipeline, &holdings, renew))
        });
        sender.feed(inputs, Item::size);

        let jobs = self.threads.or_else(|| std::thread::available_parallelism().ok());
        let (mut totals, mut editor, mut position) = (Totals::default(), None::<Editor>, 0);
        let mut results = Vec::new().into_iter();
        loop {
            if results.len() == 0 {
                match receiver.receive(TICK) {
                    Ok((at, more)) => (position, results) = (at, more.into_iter()),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            let mut failure = None;
            match results.next() {
                Some(Ok(Some(prepared))) => {
                    let editor = match &mut editor {
                        Some(editor) => editor,
                        none => none.insert(library.edit()?.fed_by(jobs.map_or(1, NonZero::get))),
                    };
                    let add = if renew { Editor::add_or_renew } else { Editor::add };
                    let is_new = add(editor, prepared)?.new;
                    *if is_new { &mut totals.added } else { &mut totals.already_there } += 1;
                }
                Some(Ok(None)) => totals.already_there += 1,
                Some(Err(failed)) => (totals.failed, failure) = (totals.failed + 1, Some(failed)),
                None => {}
            }
            if let Some(mut editor) = editor.take_if(|editor| editor.is_due()) {
                editor.commit()?;
            }
            let analysed = totals.added + totals.already_there;
            let tally = Tally { analysed, failed: totals.failed, ..Tally::default() };
            if observe(&Status { tally, position, progress: &progress, failure }).is_break() {
                break;
            }
        }
        editor.map_or(Ok(()), |mut editor| editor.commit()).map(|()| totals)
    }
}

/// A judgment that is ready to be added; `None` if the library has it already.
type Ready = Result<Option<Prepared>, Failure>;

fn prepare(item: Item, pipeline: &Pipeline, holdings: &Holdings, renew: bool) -> Vec<Ready> {
    let (row, analyzer) = (item.json(), pipeline.analyzer().fingerprint());
    let row = row.as_deref();
    if let Some(result) = row.and_then(|row| finished(row, || item.id())) {
        return vec![result.and_then(|document| {
            match !renew && holdings.has(&document.text, None) {
                true => Ok(None),
                false => prepared(&document, ""),
            }
        })];
    }
    let ready = |judgment: Result<Judgment, Failure>| match judgment {
        Ok(judgment) if holdings.has(&judgment.text, renew.then_some(analyzer)) => Ok(None),
        Ok(judgment) => prepared(&pipeline.process(judgment)?, analyzer),
        Err(failure) => {
            let row =
                row.filter(|_| matches!(failure.kind, "no_text_column" | "empty" | "bad_row"));
            let record = row.and_then(|row| record(&failure.id, row));
            prepared(
                &record
                    .ok_or_else(|| if row.is_some() { nor_a_record(failure) } else { failure })?,
                "",
            )
        }
    };
    item.read_all().into_iter().map(ready).collect()
}

fn nor_a_record(mut failure: Failure) -> Failure {
    if failure.kind == "no_text_column" {
        failure.message += ". A record without text needs a `name`, and a `date` or a citation";
    }
    failure
}

fn prepared(document: &Document, analyzer: &str) -> Ready {
    Prepared::new(document, analyzer).map(Some).map_err(|error| Failure {
        id: document.id.clone(),
        kind: error.kind(),
        message: error.to_string(),
    })
}
