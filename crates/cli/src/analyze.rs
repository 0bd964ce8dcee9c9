//! `peshkar analyze`.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::ColorChoice;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use peshkar_batch::{Job, Pipeline};
use peshkar_write::{Format, Rows};

use crate::exit::{InputsFailed, say};
use crate::options::{ModelOptions, ReadOptions};
use crate::progress::Reporter;
use crate::usage;

const EXAMPLES: &str = "\
Examples:
  peshkar analyze rao.pdf                          a report to read
  peshkar analyze rao.pdf -o rao.html              the judgment in colour, for a browser
  peshkar analyze rao.pdf -o note.docx             a case note, for Word
  peshkar analyze rao.pdf --rows dates             the list of dates
  peshkar analyze judgments/ --rows judgments -o cases.csv
  peshkar analyze judgments/ --format md -o notes/ a note for each judgment
  peshkar analyze judgments/ -o all.jsonl          a folder; --resume finishes a stopped run
  peshkar analyze 2024.tar -o cited.csv --entities STATUTE,PROVISION,PRECEDENT";

/// Extensions that promise what no format gives.
const UNWRITABLE: [&str; 10] =
    ["doc", "odt", "rtf", "gz", "pdf", "tar", "xls", "xlsx", "zip", "zst"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PDF, Word, HTML or text files, tables, folders or archives; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The file to write, or a folder such as notes/ for a file for each input [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The shape of the output [default: by the extension of -o, else text]
    #[arg(short, long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Format::names().map(with_aliases)).try_map(|name| name.parse::<Format>()))]
    format: Option<Format>,
    /// Write a table with a row for each of these, rather than whole documents
    #[arg(long, ignore_case = true, value_parser = Rows::names())]
    rows: Option<String>,
    /// The most characters in a row of --rows chunks [default: 1500]
    #[arg(long, value_name = "N", requires = "rows")]
    chunk_size: Option<usize>,
    /// Keep only the sentences with these roles, and the entities in them, as in FAC,RPC
    #[arg(long, value_name = "ROLES", value_delimiter = ',')]
    roles: Vec<String>,
    /// Keep only the entities of these types, as in STATUTE,PROVISION
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    entities: Vec<String>,
    /// Finish or update a JSON Lines run: analyse only what is new or has changed
    #[arg(long, requires = "output")]
    resume: bool,
    /// How many judgments to analyse at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// When to colour the text report
    #[arg(long, alias = "colour", value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Show no progress bar or closing count
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    models: ModelOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

fn with_aliases(format: &'static str) -> PossibleValue {
    PossibleValue::new(format).aliases(Format::aliases(format))
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    args.output.take_if(|output| output.as_os_str() == "-");
    let to_terminal = args.output.is_none() && io::stdout().is_terminal();
    let write = args.write_options()?;
    if to_terminal && write.format.is_binary() {
        let extension = write.format.extension();
        return Err(usage(format_args!("this is not for a terminal: add -o FILE.{extension}")));
    }
    if let Some(output) = &args.output {
        peshkar_batch::check_not_an_input(output, &args.models.files())?;
    }
    let pipeline = Pipeline::new(args.models.analyzer()?, &args.roles, &args.entities)?;
    let mut read = args.reading.to_options();
    read.exclude.extend(args.models.files().iter().flat_map(|file| file.canonicalize()));
    let job = Job {
        inputs: args.inputs,
        read,
        write,
        output: args.output,
        resume: args.resume,
        threads: args.jobs,
        aliases: Vec::new(),
    };

    let mut reporter = Reporter::new(!args.quiet && !to_terminal);
    let tally = job.run(&pipeline, |status| {
        reporter.update(status);
        ControlFlow::Continue(())
    })?;
    if !args.quiet && (tally.analysed + tally.failed != 1 || job.output.is_some()) {
        reporter.close(tally);
    }
    if tally.unchecked > 0 {
        say(format_args!(
            "{} earlier results are kept as they were: their inputs were not named, and nothing \
             records the options that made them",
            tally.unchecked
        ));
    }
    if tally.failed > 0 { Err(InputsFailed.into()) } else { Ok(()) }
}

impl Args {
    fn write_options(&self) -> anyhow::Result<peshkar_write::Options> {
        let output = self.output.as_deref();
        let extension = output.and_then(|path| path.extension()?.to_str()).unwrap_or_default();
        let is_folder = output.is_some_and(peshkar_batch::is_folder);
        if !is_folder && UNWRITABLE.contains(&&*extension.to_lowercase()) {
            return Err(usage(format_args!(
                "peshkar does not write .{extension} files, and never overwrites an input: end the \
                 output's name in .txt, .html, .docx, .md, .csv, .json, .jsonl or .parquet"
            )));
        }
        let is_table = self.rows.as_ref().is_some_and(|rows| rows.parse() != Ok(Rows::Dates));
        let usual = if is_table { Format::Csv } else { Format::Text };
        let format = self
            .format
            .or_else(|| Format::of_path(output.filter(|_| !is_folder)?))
            .unwrap_or(usual);
        let implied = (format == Format::Csv && !self.entities.is_empty()).then_some("entities");
        let rows = self.rows.as_deref().or(implied);
        let options = peshkar_write::Options::named(format.name(), rows, self.chunk_size);
        let colour = match self.color {
            ColorChoice::Auto => output.is_none() && console::colors_enabled(),
            choice => choice == ColorChoice::Always,
        };
        Ok(peshkar_write::Options { colour, ..options.map_err(usage)? })
    }
}
