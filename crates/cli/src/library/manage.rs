//! `peshkar library`.

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use indicatif::{HumanBytes, HumanCount, ProgressBar};
use peshkar_batch::Pipeline;
use peshkar_library::{Info, Library};
use peshkar_write::printable;

use super::job::{Job, Totals};
use super::option::LibraryOption;
use super::print::{Format, Out, counted};
use crate::exit::{InputsFailed, say};
use crate::options::{ModelOptions, ReadOptions};
use crate::progress::Reporter;

const EXAMPLES: &str = "\
Examples:
  peshkar library add judgments/           a folder; run it again to add what is new
  peshkar library add all.parquet          results of `analyze`, kept as they are
  peshkar library remove judgments/rao.pdf";

/// How many courts `info` lists as text.
const MOST_COURTS: usize = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    library: LibraryOption,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Analyse judgments and keep them
    Add(Box<AddArgs>),
    /// Erase judgments, with their corrections
    Remove {
        /// Ids or keys, as `search` gives them, or their own citations
        #[arg(required = true, value_name = "CASE")]
        cases: Vec<String>,
    },
    /// Say what the library holds
    Info {
        /// The shape of the output
        #[arg(short, long, value_enum, default_value = "text")]
        format: Format,
    },
    /// Write judgments as they are kept, with their corrections, as JSON Lines
    Get {
        /// Ids or keys, citations or names
        #[arg(required = true, value_name = "CASE")]
        cases: Vec<String>,
    },
    /// Make the index anew from the judgments that are kept
    Rebuild,
}

#[derive(clap::Args)]
struct AddArgs {
    /// Whatever `analyze` reads or writes, or rows with a case's name, date and citations
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Analyse anew those that other models analysed, unless they have been corrected
    #[arg(long)]
    renew: bool,
    /// How many judgments to analyse at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Show no progress bar or closing count
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    models: ModelOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let library = args.library.open()?;
    match args.command {
        Command::Add(args) => add(&library, *args),
        Command::Remove { cases } => remove(&library, &cases),
        Command::Info { format } => {
            let info = library.info()?;
            Ok(format.write(&info, [&info], |out| describe(out, &info))?)
        }
        Command::Get { cases } => cases.iter().try_for_each(|case| {
            let document = library.document(library.find(case)?.key)?;
            Ok(Format::Json.write(&document, [(); 0], |_| Ok(()))?)
        }),
        Command::Rebuild => rebuild(&library),
    }
}

fn add(library: &Library, args: AddArgs) -> anyhow::Result<()> {
    let start = Instant::now();
    let pipeline = Pipeline::new(args.models.analyzer()?, &[], &[])?;
    let job = Job {
        inputs: args.inputs,
        read: args.reading.to_options(),
        threads: args.jobs,
        renew: args.renew,
    };
    let mut reporter = Reporter::new(!args.quiet);
    let Totals { added, already_there, failed } = job.run(library, &pipeline, |status| {
        reporter.update(status);
        ControlFlow::Continue(())
    })?;
    drop(reporter);
    if !args.quiet {
        let [added, there, failed] = [added, already_there, failed].map(HumanCount);
        let seconds = start.elapsed().as_secs_f64();
        say(format_args!(
            "{added} added, {there} already there, {failed} failed, in {seconds:.1} s"
        ));
    }
    if failed > 0 { Err(InputsFailed.into()) } else { Ok(()) }
}

fn remove(library: &Library, cases: &[String]) -> anyhow::Result<()> {
    let found = cases.iter().map(|case| library.find_exactly(case).map_err(say));
    let cards: Vec<_> = found.flatten().collect();
    library.remove(&cards.iter().map(|card| card.key).collect::<Vec<_>>())?;
    cards.iter().for_each(|card| say(format_args!("removed {}", card.id)));
    if cards.len() < cases.len() { Err(InputsFailed.into()) } else { Ok(()) }
}

fn rebuild(library: &Library) -> anyhow::Result<()> {
    let bar = ProgressBar::new(100);
    let damage = library.rebuild(|share| bar.set_position((share * 100.0) as u64))?;
    bar.finish_and_clear();
    damage.iter().for_each(|error| say(format_args!("a judgment is left out: {error}")));
    say(format_args!("indexed {}", counted(library.info()?.judgments, "judgment")));
    if damage.is_empty() { Ok(()) } else { Err(InputsFailed.into()) }
}

fn describe(out: &mut Out, info: &Info) -> io::Result<()> {
    let years =
        info.first_year.zip(info.last_year).map(|(first, last)| format!(", {first} to {last}"));
    writeln!(out, "{}", printable(&info.folder))?;
    writeln!(out, "{}{}", counted(info.judgments, "judgment"), years.unwrap_or_default())?;
    for court in info.courts.iter().take(MOST_COURTS) {
        writeln!(
            out,
            "{:>8}  {}",
            HumanCount(court.count as u64).to_string(),
            printable(&court.value)
        )?;
    }
    writeln!(
        out,
        "{} without text, {} reviewed",
        counted(info.records, "record"),
        HumanCount(info.reviewed as u64)
    )?;
    writeln!(
        out,
        "{} on disk, for {} of text",
        HumanBytes(info.disk_bytes),
        HumanBytes(info.text_bytes)
    )
}
