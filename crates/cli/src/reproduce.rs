//! `peshkar reproduce` and `peshkar compare`: experiments made of many trainings.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish};
use peshkar::compare::{Contender, Protocol};
use peshkar::{Dataset, Task};
use peshkar_papers::{Paper, confusion_picture, find_recipe};

use crate::exit::{InputsFailed, say};
use crate::usage;

#[derive(clap::Args)]
pub struct Args {
    /// The paper: Bosch and others (2023), or de Lima and others (2022)
    #[arg(value_parser = ["loutal", "mixup"])]
    paper: String,
    /// The folder that holds entities/, roles/build/ and roles/aila/
    #[arg(long, value_name = "DIR", required_unless_present = "list")]
    data: Option<PathBuf>,
    /// Run only these rows; * stands for anything, as in 'tfidf-*'
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    rows: Vec<String>,
    /// List the rows' names, and run nothing
    #[arg(long)]
    list: bool,
    /// spaCy's attributes and lemmas for the texts, from scripts/conllu.py
    #[arg(long, value_name = "FILE")]
    conllu: Option<PathBuf>,
    /// Save each row's confusion matrix in this folder, as SVG
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
pub struct CompareArgs {
    /// What is labelled: entities or roles
    task: Task,
    /// A built-in recipe, a .toml recipe, a model file, `embedded` or `embedded-fast`
    first: String,
    /// The system to test against the first
    second: String,
    /// The labelled files or folders to score
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Train recipes on this, in place of cross-validating them (repeat for more files)
    #[arg(long, value_name = "DATA")]
    train: Vec<PathBuf>,
    /// The folds of cross-validation, by judgment
    #[arg(long, value_name = "K", default_value_t = 5, conflicts_with = "train")]
    folds: usize,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
struct Shared {
    /// How often to run a recipe that draws on chance
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    seeds: u16,
    /// Tables for people, or JSON
    #[arg(long, default_value = "text", value_parser = ["text", "json"])]
    format: String,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let paper = if args.paper == "loutal" { Paper::Loutal } else { Paper::Mixup };
    let Some(data) = args.data.filter(|_| !args.list) else {
        return Ok(writeln!(io::stdout(), "{}", paper.rows().join("\n"))?);
    };
    if let Some(folder) = &args.pictures {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    let seeds = args.shared.seeds.into();
    let options = peshkar_papers::Options { data, rows: args.rows, seeds, conllu: args.conllu };
    let report = peshkar_papers::reproduce(paper, &options, &spinner()).map_err(blame)?;
    args.shared.print(&report)?;
    for row in report.rows() {
        if let Some((folder, measured)) = args.pictures.as_ref().zip(row.measured.as_ref()) {
            let picture = confusion_picture(&row.name, &measured.confusion);
            peshkar_batch::write_atomically(
                &folder.join(format!("{}.svg", row.name)),
                picture.as_bytes(),
            )?;
        }
        row.error.iter().for_each(|error| say(format_args!("{}: {error}", row.name)));
    }
    if report.rows().any(|row| row.error.is_some()) { Err(InputsFailed.into()) } else { Ok(()) }
}

pub fn compare(args: CompareArgs) -> anyhow::Result<()> {
    let data = Dataset::read(args.task, &args.data)?;
    let training =
        (!args.train.is_empty()).then(|| Dataset::read(args.task, &args.train)).transpose()?;
    let find = |name: &String| {
        let contender = contender(name, &data)?;
        contender.notice(&data).iter().for_each(|notice| say(format_args!("{name}: {notice}")));
        anyhow::Ok(contender)
    };
    let (first, second) = (find(&args.first)?, find(&args.second)?);
    let protocol = Protocol { data, training, folds: args.folds, seeds: args.shared.seeds.into() };
    let systems = [(args.first.as_str(), &first), (args.second.as_str(), &second)];
    let verdict = peshkar::compare::compare(systems, &protocol, &spinner()).map_err(blame)?;
    args.shared.print(&verdict)
}

/// Here `default` and `fast` are recipes.
fn contender(name: &str, data: &Dataset) -> anyhow::Result<Contender> {
    let path = Path::new(name);
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    if matches!(name, "embedded" | "embedded-fast") || path.is_file() && !is_toml {
        return crate::train::find_model(path, data).map(Contender::Model);
    }
    find_recipe(data.task, name).map(Contender::Recipe).map_err(blame)
}

impl Shared {
    fn print(&self, result: &(impl Display + serde::Serialize)) -> anyhow::Result<()> {
        let text = if self.format == "json" {
            serde_json::to_string_pretty(result)? + "\n"
        } else {
            result.to_string()
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

/// Shows what is running, if standard error is a terminal.
fn spinner() -> impl Fn(&str) + Sync {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    move |stage| spinner.set_message(stage.to_owned())
}

fn blame(error: peshkar::Error) -> anyhow::Error {
    if matches!(error, peshkar::Error::Setting(_)) { usage(error) } else { error.into() }
}
