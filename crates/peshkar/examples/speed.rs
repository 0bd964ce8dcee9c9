//! Times one job through the library, for `bench/speed`.
//!
//! Usage: `speed analyze|explain|train|evaluate|stages PATH [--fast]`. It prints the seconds of
//! one pass, or for `stages` those of each stage.

use std::error::Error;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::ops::ControlFlow::Continue;
use std::time::Instant;

use peshkar::{Analyzer, Dataset, Judgment, Model, Options, Recipe, Scheme, Task, Training, Unit};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Short jobs are repeated for this long, and the best pass counts.
const LEAST_SECONDS: f64 = 0.3;

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(work());
    (began.elapsed().as_secs_f64(), result)
}

fn each_text(path: &str, mut then: impl FnMut(&str)) -> Outcome<()> {
    for line in BufReader::new(std::fs::File::open(path)?).lines() {
        let row: serde_json::Value = serde_json::from_str(&line?)?;
        then(row["text"].as_str().ok_or("a row has no text")?);
    }
    Ok(())
}

fn one_pass(job: &str, path: &str, fast: bool) -> Outcome<f64> {
    let (analyzer, mut total) = (Analyzer::new(Options { fast, ..Options::default() })?, 0.0);
    match job {
        "analyze" => each_text(path, |text| total += timed(|| analyzer.analyze_text(text)).0)?,
        "explain" => each_text(path, |text| {
            total += timed(|| analyzer.explain(&analyzer.analyze_text(text), text.len() / 2)).0
        })?,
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
        _ => return Err(format!("no job is called {job}").into()),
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
    let mut passes = Vec::new();
    while passes.iter().sum::<f64>() < LEAST_SECONDS {
        passes.push(one_pass(job, path, fast)?);
    }
    println!("{}", passes.into_iter().fold(f64::MAX, f64::min));
    Ok(())
}
