//! `peshkar serve`: the research page and the HTTP API.

use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use peshkar_library::Library;
use peshkar_serve::{Server, Settings, StartError, Store};

use crate::exit::say;
use crate::library::LibraryOption;
use crate::options::{ModelOptions, ReadOptions};
use crate::usage;

#[derive(clap::Args)]
pub struct Args {
    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = Settings::default().address.port())]
    port: u16,
    /// The address to listen on. Any but loopback needs a token
    #[arg(long, value_name = "ADDRESS", default_value_t = Settings::default().address.ip())]
    host: IpAddr,
    /// A secret that API calls must send as `Authorization: Bearer TOKEN`
    #[arg(long, env = "PESHKAR_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// A name by which clients may call this server, besides localhost and its address
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    #[command(flatten)]
    library: LibraryOption,
    /// Write the library's corrections to a file as training data, and do not serve
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Threads that analyse [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The most analyses running or waiting; further requests get 503
    #[arg(long, value_name = "N", default_value_t = Settings::default().queue)]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    queue: usize,
    /// The largest request, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Settings::default().max_body >> 20)]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=2048))]
    max_body: usize,
    #[command(flatten)]
    models: ModelOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let library = args.library.open()?;
    let store = Store::new(library.clone(), args.models.analyzer()?);
    if let Some(path) = args.export {
        return export(&store, &library, &path);
    }

    let settings = Settings {
        address: (args.host, args.port).into(),
        token: args.token,
        allowed_hosts: args.allow_host,
        jobs: args.jobs.map_or(0, NonZeroUsize::get),
        queue: args.queue,
        max_body: args.max_body << 20,
        reading: args.reading.to_options(),
        ..Settings::default()
    };
    let server = Server::bind(store, settings).map_err(|error| match error {
        StartError::NeedsToken(_) => usage(error),
        _ => error.into(),
    })?;
    eprintln!("Open http://{}/ in your browser. Ctrl-C stops the server.", server.address()?);
    eprintln!("Your library is kept in {}", library.folder().display());
    Ok(server.run()?)
}

fn export(store: &Store, library: &Library, path: &Path) -> anyhow::Result<()> {
    peshkar_batch::check_not_an_input(path, &[library.folder().to_owned()])?;
    let (lines, failures) = store.export()?;
    failures.iter().for_each(|failure| say(&failure.message));
    ensure!(!lines.is_empty(), "nothing in {} has been checked yet", library.folder().display());
    // It holds whole judgments, so it is as private as the library.
    let written = peshkar_atomic::write_private(path, lines.as_slice());
    written.with_context(|| format!("cannot write {}", path.display()))?;
    ensure!(failures.is_empty(), "some reviews could not be read; the others were exported");
    Ok(())
}
