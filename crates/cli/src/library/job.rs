//! One run of adding: inputs, through the pipeline, into a library.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use peshkar_batch::{Pipeline, Status, Tally, ordered};
use peshkar_document::Failure;
use peshkar_library::{Editor, Holdings, Library, Prepared};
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
        let mut options = self.read.clone();
        options.exclude.extend(library.own_paths());
        let inputs = peshkar_read::inputs(self.inputs.clone(), &options);
        let progress = inputs.progress();
        let (pipeline, holdings, renew) = (pipeline.clone(), library.holdings(), self.renew);
        let (sender, mut results) = ordered::channel(self.threads, move |item: Item| {
            (item.position(), prepare(item, &pipeline, &holdings, renew))
        });
        sender.feed(inputs, Item::size);

        let jobs = self.threads.or_else(|| std::thread::available_parallelism().ok());
        let (mut totals, mut editor, mut position) = (Totals::default(), None::<Editor>, 0);
        loop {
            let mut failure = None;
            match results.receive(TICK).map(|(at, result)| (position = at, result).1) {
                Ok(Ok(Some(prepared))) => {
                    let editor = match &mut editor {
                        Some(editor) => editor,
                        none => none.insert(library.edit()?.fed_by(jobs.map_or(1, NonZero::get))),
                    };
                    let add = if renew { Editor::add_or_renew } else { Editor::add };
                    let is_new = add(editor, prepared)?.new;
                    *if is_new { &mut totals.added } else { &mut totals.already_there } += 1;
                }
                Ok(Ok(None)) => totals.already_there += 1,
                Ok(Err(failed)) => (totals.failed, failure) = (totals.failed + 1, Some(failed)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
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

/// `None` if the library has it already.
fn prepare(
    item: Item,
    pipeline: &Pipeline,
    holdings: &Holdings,
    renew: bool,
) -> Result<Option<Prepared>, Failure> {
    let analyzer = pipeline.analyzer().fingerprint();
    let judgment = item.read()?;
    if holdings.has(&judgment.text, renew.then_some(analyzer)) {
        return Ok(None);
    }
    let document = pipeline.process(judgment)?;
    let failure = |error: peshkar_library::Error| Failure {
        id: document.id.clone(),
        kind: error.kind(),
        message: error.to_string(),
    };
    Prepared::new(&document, analyzer).map(Some).map_err(failure)
}
