//! `peshkar cites`.

use std::io::{self, Write};

use anyhow::bail;
use peshkar_document::Citer;
use peshkar_library::{CitedBy, Citing, Error, Library};
use peshkar_write::wrapped;

use super::option::{LibraryOption, failed};
use super::print::{self, Format, Out, counted};

const EXAMPLES: &str = "\
Examples:
  peshkar cites '(2004) 3 SCC 101'
  peshkar cites 'Nair v. Union of India, 2004'
  peshkar cites judgments/nair.pdf --format jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An id in the library, any of the case's citations, or its name, with its year if need be
    #[arg(required = true)]
    case: Vec<String>,
    /// How many judgments to list [default: all]
    #[arg(short = 'n', long, value_name = "N")]
    top: Option<usize>,
    /// The shape of the output
    #[arg(short, long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    library: LibraryOption,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let library = args.library.open()?;
    let ask =
        if args.format == Format::Jsonl { Library::cites_without_quoted } else { Library::cites };
    let mut cited = match ask(&library, &args.case.join(" ")) {
        Err(Error::NotFound(case)) => {
            let size = counted(library.info()?.judgments, "judgment");
            bail!("{case} is neither in this library of {size}, nor cited there; it may well exist")
        }
        cited => cited.map_err(failed)?,
    };
    let total = cited.citing.len();
    cited.citing.truncate(args.top.unwrap_or(total));
    Ok(args.format.write(&cited, &cited.citing, |out| report(out, &cited, total))?)
}

fn report(out: &mut Out, cited: &CitedBy, total: usize) -> io::Result<()> {
    wrapped(out, "", "  ", &cited.case.to_string())?;
    let size = counted(cited.library_size, "judgment");
    writeln!(out, "Cited by {total} of the {size} in this library.")?;
    for citing in &cited.citing {
        writeln!(out)?;
        print::card(out, &format!("{} ", how(citing)), &citing.card)?;
        citing.passage.iter().try_for_each(|passage| print::passage(out, passage))?;
    }
    for quoted in &cited.quoted {
        writeln!(out, "\nQuoted by {}:", counted(quoted.count, "judgment"))?;
        print::passage(out, &quoted.passage)?;
    }
    writeln!(out, "\nJudgments outside this library may treat it otherwise.")
}

fn how(citing: &Citing) -> String {
    match citing.cited_by.as_slice() {
        [Citer::Counsel] | [Citer::Counsel, Citer::Quotation] => "Cited by counsel in".into(),
        [Citer::Quotation] => "Cited within a quotation in".into(),
        _ => format!("{} in", citing.treatment.plain_name()),
    }
}
