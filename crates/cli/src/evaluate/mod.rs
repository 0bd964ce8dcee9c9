//! `peshkar evaluate`.

mod page;
mod table;

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use peshkar::{Dataset, Evaluation, Task, Unit};

use crate::exit::say;
use crate::learning::{Meter, check_output};
use crate::train::{TrainingOptions, find_model};
use crate::usage;

#[derive(clap::Args)]
pub struct Args {
    /// What is scored: entities or roles
    task: Task,
    /// Labelled files or folders, as for `train`
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The model to score [default: the embedded one for the data's labels]
    #[arg(long, conflicts_with_all = ["fast", "recipe", "folds", "from", "silver"])]
    model: Option<PathBuf>,
    /// Score the embedded linear model
    #[arg(long, conflicts_with_all = ["recipe", "folds", "from", "silver"])]
    fast: bool,
    /// The embedded roles to score [default: those that the data uses]
    #[arg(long, value_parser = crate::options::scheme(), ignore_case = true, conflicts_with = "model")]
    scheme: Option<peshkar::Scheme>,
    /// Cross-validate a recipe in this many folds, by judgment [default: 5, with --recipe]
    #[arg(long, value_name = "K")]
    folds: Option<usize>,
    /// What counts as one item of roles
    #[arg(long, value_enum, default_value_t = By::Sentence)]
    by: By,
    /// [default: from the extension of -o, else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write here, not to standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    training: TrainingOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    /// Each given sentence
    Sentence,
    /// Each character of the given sentences
    Character,
    /// Each character, labelled from the raw text by peshkar's own splitter
    RawCharacter,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Some(output) = &args.output {
        check_output(output, &[&args.data[..], args.model.as_slice()].concat())?;
    }
    let data = Dataset::read(args.task, &args.data)?;
    let (evaluation, subject) =
        score(&args, &data).map_err(|error| match error.downcast_ref() {
            Some(peshkar::Error::Setting(_)) => usage(error),
            _ => error,
        })?;
    let method = format!("{subject}, on {} documents.", data.documents.len());
    let by_extension = || Format::from_str(args.output.as_ref()?.extension()?.to_str()?, true).ok();
    let report = match args.format.or_else(by_extension).unwrap_or(Format::Text) {
        Format::Text => table::render(&evaluation.scores, &method),
        Format::Json => serde_json::to_string_pretty(&evaluation.scores)? + "\n",
        Format::Html => page::render(&evaluation, &data, method),
    };
    match &args.output {
        Some(path) => peshkar_batch::write_atomically(path, report.as_bytes())?,
        None => std::io::stdout().write_all(report.as_bytes())?,
    }
    Ok(())
}

/// The scores, and what was scored.
fn score(args: &Args, data: &Dataset) -> anyhow::Result<(Evaluation, String)> {
    let unit = match args.by {
        By::Sentence => Unit::Span,
        By::Character => Unit::Character,
        By::RawCharacter => Unit::RawCharacter,
    };
    let TrainingOptions { recipe, from, silver, .. } = &args.training;
    if args.folds.is_some() || recipe.is_some() || from.is_some() || !silver.is_empty() {
        let (training, folds, meter) =
            (args.training.prepare(data)?, args.folds.unwrap_or(5), Meter::new());
        let evaluation = peshkar::cross_validate(data, &training, (folds, unit), |fold, event| {
            meter.show(&format!("fold {}: ", fold + 1), &event)
        })?;
        let name = recipe.as_deref().unwrap_or("default");
        return Ok((evaluation, format!("The recipe {name}, in {folds} folds")));
    }
    let name = args.model.clone().unwrap_or(if args.fast { "fast" } else { "default" }.into());
    let model = match args.scheme {
        Some(scheme) => peshkar::Model::embedded(data.task, scheme, args.fast)?,
        None => find_model(&name, data)?,
    };
    let evaluation = peshkar::evaluate(data, &model, unit)?;
    if let seen @ 1.. = model.count_seen(data) {
        say(format_args!(
            "{seen} of these documents were in the model's training data, which flatters it"
        ));
    }
    if !data.labels().iter().any(|label| model.info().labels.contains(label)) {
        say("the model gives none of the data's labels; is it the right model and task?");
    }
    Ok((evaluation, format!("The model {}", name.display())))
}
