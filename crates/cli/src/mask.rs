//! `peshkar mask`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use peshkar_mask::{Doubt, Format, Item, Masked, Options};
use peshkar_write::printable;

use crate::options::{ModelOptions, ReadOptions};
use crate::usage;

const EXAMPLES: &str = "\
Examples:
  peshkar mask rao.pdf -o copy.docx --list private.txt
  peshkar mask rao.pdf --mask 'Green Valley School' --keep 'Anil Menon'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The judgment, or - for standard input
    input: PathBuf,
    /// The copy to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// text, html or docx [default: by the extension of -o, else text]
    #[arg(short, long)]
    format: Option<Format>,
    /// A name or other words to mask as well; may be repeated
    #[arg(long, value_name = "WORDS")]
    mask: Vec<String>,
    /// A name or other words to leave as they are; may be repeated
    #[arg(long, value_name = "WORDS")]
    keep: Vec<String>,
    /// Write what was masked and the doubtful words here, as text or .json [default: standard error]
    #[arg(long, value_name = "PATH")]
    list: Option<PathBuf>,
    /// Do not show the list
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    models: ModelOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    args.output.take_if(|output| output.as_os_str() == "-");
    let implied =
        || args.output.as_deref().and_then(extension).map(|name| name.parse()).transpose();
    let format = args.format.map_or_else(implied, |format| Ok(Some(format))).map_err(usage)?;
    if format == Some(Format::Docx) && args.output.is_none() && io::stdout().is_terminal() {
        return Err(usage("a Word file is not for a terminal: add -o FILE.docx"));
    }
    let inputs = [args.models.files(), vec![args.input.clone()]].concat();
    for path in args.output.iter().chain(&args.list) {
        peshkar_batch::check_not_an_input(path, &inputs)?;
    }
    let [copy, list] =
        [&args.output, &args.list].map(|it| it.as_deref().map(peshkar_atomic::resolved));
    if copy.is_some() && copy == list {
        return Err(usage("the list holds the real names: give it a file apart from the copy"));
    }

    let analyzer = args.models.analyzer()?;
    let document =
        analyzer.analyze(peshkar_read::read_file(&args.input, &args.reading.to_options())?);
    let masked = peshkar_mask::mask(&document, &Options { mask: args.mask, keep: args.keep });
    let copy = masked.write(format.unwrap_or_default())?;
    match &args.output {
        Some(path) => peshkar_batch::write_atomically(path, &copy)?,
        None => io::stdout().write_all(&copy).and_then(|()| io::stdout().flush())?,
    }
    match &args.list {
        Some(path) => save_list(path, &masked).with_context(|| path.display().to_string()),
        None if args.quiet => Ok(()),
        None => Ok(io::stderr().write_all(list_for_people(&masked).as_bytes())?),
    }
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

fn save_list(path: &Path, masked: &Masked) -> anyhow::Result<()> {
    let list = match extension(path).as_deref() {
        Some("json") => {
            format!(
                "{:#}\n",
                serde_json::json!({"masked": masked.masked, "doubtful": masked.doubtful})
            )
        }
        _ => list_for_people(masked),
    };
    Ok(peshkar_atomic::write_private(path, list.as_bytes())?)
}

fn list_for_people(masked: &Masked) -> String {
    let item = |Item { label, forms, count, .. }: &Item| {
        format!("  {label} ({count}×): {}", forms.join("; "))
    };
    let doubt =
        |Doubt { word, count, context }: &Doubt| format!("  {word} ({count}×): …{context}…");
    let mut lines = vec![String::new(), "Masked. Keep this list private.".into()];
    lines.extend(masked.masked.iter().map(item));
    if !masked.doubtful.is_empty() {
        lines.push("Doubtful words that remain. To mask one, add --mask WORD.".into());
        lines.extend(masked.doubtful.iter().map(doubt));
    }
    lines.iter().map(|line| printable(line).to_string() + "\n").collect()
}
