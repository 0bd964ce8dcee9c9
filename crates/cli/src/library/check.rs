//! `peshkar check`.

use std::io::{self, Write};
use std::path::PathBuf;

use peshkar_check::{Finding, Report};
use peshkar_write::wrapped;

use super::option::LibraryOption;
use super::print::{Format, Out, counted};
use crate::exit::InputsFailed;
use crate::options::{ModelOptions, ReadOptions};
use crate::usage;

const AFTER_HELP: &str = "\
Exit status: 0 no fault was found; 1 a fault was; 2 the draft could not be checked. A case that is
not in your library is no fault.";

/// How much of the draft's words a finding shows.
const MOST_SHOWN: usize = 110;

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A Word, PDF, HTML or text file, or - for standard input
    draft: PathBuf,
    /// The shape of the output
    #[arg(short, long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    library: LibraryOption,
    #[command(flatten)]
    models: ModelOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let library = args.library.open()?;
    let draft = peshkar_read::read_file(&args.draft, &args.reading.to_options()).map_err(usage)?;
    let report =
        peshkar_check::check(&args.models.analyzer()?.analyze(draft), &library).map_err(usage)?;
    let written = args.format.write(&report, &report.findings, |out| describe(out, &report));
    // A reader that closes the pipe early must not turn a faulty draft into a clean one.
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(usage(error)),
        _ if report.is_clean() => Ok(()),
        _ => Err(InputsFailed.into()),
    }
}

fn describe(out: &mut Out, report: &Report) -> io::Result<()> {
    let (faults, notes): (Vec<_>, Vec<_>) =
        report.findings.iter().partition(|finding| finding.fault);
    for finding in faults.iter().chain(&notes) {
        wrapped(out, "", "   ", &heading(finding))?;
        wrapped(out, "   ", "   ", &finding.message)?;
        writeln!(out)?;
    }
    let summary = format!(
        "{} and {}. Your library of {} has {} of the {} cited.",
        counted(faults.len(), "fault"),
        counted(notes.len(), "note"),
        counted(report.library_size, "judgment"),
        report.cases_found,
        counted(report.cases, "case"),
    );
    wrapped(out, "", "", &summary)
}

fn heading(finding: &Finding) -> String {
    let name = finding.kind.plain_name();
    let name = if finding.fault { name.to_uppercase() } else { name.into() };
    let place =
        finding.paragraph.as_ref().map(|number| format!(", para {number}")).unwrap_or_default();
    let words = &finding.text[..finding.text.floor_char_boundary(MOST_SHOWN)];
    format!("{name}{place}: {words}{}", if words.len() < finding.text.len() { "…" } else { "" })
}
