//! Times one job through the library, for `bench/speed`.
//!
//! Usage: `speed JOB INPUT [--fast]`. It prints the seconds of one pass, or for `stages` those of
//! each stage. `PESHKAR_LIBRARY` names the library.

use std::error::Error;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::ops::ControlFlow::Continue;
use std::time::Instant;

use peshkar::{Analyzer, Dataset, Judgment, Model, Options, Recipe, Scheme, Task, Training, Unit};
use peshkar_library::{Library, Search};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Short jobs are repeated for this long, and the best pass counts.
const LEAST_SECONDS: f64 = 0.3;

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(work());
    (began.elapsed().as_secs_f64(), result)
}

fn each_text(path: &str, mut then: impl FnMut(&str) -> Outcome<()>) -> Outcome<()> {
    for line in BufReader::new(std::fs::File::open(path)?).lines() {
        let row: serde_json::Value = serde_json::from_str(&line?)?;
        then(row["text"].as_str().ok_or("a row has no text")?)?;
    }
    Ok(())
}

/// Does a job that starts from one judgment's text.
fn on_text(job: &str, text: &str, analyzer: &Analyzer, library: &Library) -> Outcome<()> {
    let document = analyzer.analyze_text(text);
    let write = |format, rows, document| -> Outcome<()> {
        let options = peshkar_write::Options::named(format, rows, None)?;
        let mut writer = peshkar_write::Writer::new(Vec::new(), &options)?;
        writer.write(options.encode(Ok(document))?)?;
        black_box(writer.finish()?);
        Ok(())
    };
    match job {
        "analyze" => drop(black_box(document)),
        "explain" => drop(black_box(analyzer.explain(&document, text.len() / 2))),
        "chunks" | "dates" => write("jsonl", Some(job), document)?,
        "docx" => write(job, None, document)?,
        "mask" => drop(black_box(peshkar_mask::mask(&document, &Default::default()))),
        "like" => drop(black_box(library.like(&document, &Search::default())?)),
        "check" => drop(black_box(peshkar_check::check(&document, library)?)),
        _ => return Err(format!("no job is called {job}").into()),
    }
    Ok(())
}

fn one_pass(
    job: &str,
    path: &str,
    analyzer: &Analyzer,
    library: &Library,
    fast: bool,
) -> Outcome<f64> {
    let mut total = 0.0;
    let mut count = |(seconds, outcome): (f64, Outcome<()>)| outcome.map(|()| total += seconds);
    match job {
        "search" => count(timed(|| Ok(library.search(&Search::of(path)).map(drop)?)))?,
        "cites" => count(timed(|| Ok(library.cites(path).map(drop)?)))?,
        "add" => count(timed(|| {
            let (folder, mut documents) = (tempfile::tempdir()?, Vec::new());
            each_text(path, |text| {
                documents.push(analyzer.analyze_text(text));
                Ok(())
            })?;
            Ok(Library::open(folder.path()).add_all(&documents).map(drop)?)
        }))?,
        "train" => {
            let recipe = Recipe::find(Task::Roles, if fast { "fast" } else { "default" })?;
            let (seconds, model) = timed(|| {
                let data = Dataset::read(Task::Roles, &[path])?;
                peshkar::train(&data, &Training::new(recipe), |_| Continue(()))
            });
            total = model.map(|_| seconds)?;
        }
        "evaluate" => {
            let model = Model::embedded(Task::Entities, Scheme::Build, fast)?;
            let (seconds, scores) = timed(|| {
                peshkar::evaluate(&Dataset::read(Task::Entities, &[path])?, &model, Unit::Span)
            });
            total = scores.map(|_| seconds)?;
        }
        _ => each_text(path, |text| count(timed(|| on_text(job, text, analyzer, library))))?,
    }
    Ok(total)
}

/// The library offers no stage alone, so each is the difference between two calls.
fn stages(path: &str, fast: bool) -> Outcome<[(&'static str, f64); 4]> {
    let analyzer = Analyzer::new(Options { fast, ..Options::default() })?;
    let mut totals = ["segmenting", "entities", "roles", "card, links and brief"].map(|s| (s, 0.0));
    each_text(path, |text| {
        let (all, mut document) = timed(|| analyzer.analyze_text(text));
        let segmenting = timed(|| peshkar_text::Segments::new(text)).0;
        let answers = timed(|| analyzer.annotate(&mut document)).0 - segmenting;
        let no_sentences =
            Judgment { sentences: Some(Vec::new()), ..Judgment::from_text("", text) };
        let (without_roles, mut bare) = timed(|| analyzer.analyze(no_sentences));
        let entities = without_roles - timed(|| analyzer.annotate(&mut bare)).0;
        let spent = [segmenting, entities, all - segmenting - entities - answers, answers];
        totals.iter_mut().zip(spent).for_each(|(total, seconds)| total.1 += seconds);
        Ok(())
    })?;
    Ok(totals)
}

fn main() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [job, path, options @ ..] = &arguments[..] else {
        return Err("give a job and a path".into());
    };
    let fast = options == ["--fast"];
    if job == "stages" {
        println!("{}", serde_json::to_string(&stages(path, fast)?)?);
        return Ok(());
    }
    let analyzer = Analyzer::new(Options { fast, ..Options::default() })?;
    let library = Library::open(std::env::var_os("PESHKAR_LIBRARY").unwrap_or_default());
    let mut passes = Vec::new();
    while passes.iter().sum::<f64>() < LEAST_SECONDS {
        passes.push(one_pass(job, path, &analyzer, &library, fast)?);
    }
    println!("{}", passes.into_iter().fold(f64::MAX, f64::min));
    Ok(())
}
