//! `peshkar mcp`.

use std::path::PathBuf;

use peshkar_mcp::Desk;

use super::option::LibraryOption;
use crate::options::{ModelOptions, ReadOptions};
use crate::usage;

#[derive(clap::Args)]
pub struct Args {
    /// A folder whose drafts and judgments the assistant may read too; may be repeated
    #[arg(long, value_name = "DIR")]
    folder: Vec<PathBuf>,
    #[command(flatten)]
    library: LibraryOption,
    #[command(flatten)]
    models: ModelOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (library, analyzer) = (args.library.open()?, args.models.analyzer()?);
    let desk = Desk::new(library, analyzer, args.reading.to_options(), &args.folder);
    Ok(peshkar_mcp::serve(desk.map_err(usage)?)?)
}
