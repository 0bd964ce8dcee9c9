//! `--library`.

use std::path::PathBuf;

use anyhow::Context;
use peshkar_library::{Error, Library};

use crate::usage;

/// The option that names a library.
#[derive(Debug, Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub struct LibraryOption {
    /// The library's folder [default: peshkar/library in your data folder]
    #[arg(long, alias = "store", value_name = "DIR", env = "PESHKAR_LIBRARY", global = true)]
    pub library: Option<PathBuf>,
}

impl LibraryOption {
    /// The library that was named, or else the user's own, with any reviews of peshkar 0.1.
    pub fn open(&self) -> anyhow::Result<Library> {
        let stored = || std::env::var_os("PESHKAR_STORE").filter(|path| !path.is_empty());
        let named = self.library.clone().or_else(|| stored().map(PathBuf::from));
        let folder = named.or_else(Library::default_folder);
        let folder = folder.context("this user has no data folder; name one with --library")?;
        if folder.is_file() {
            return Err(usage(format_args!(
                "{} is a file: a library is a folder",
                folder.display()
            )));
        }
        let library = Library::open(folder);
        peshkar_serve::Store::migrate(&library)?;
        Ok(library)
    }
}

/// A request that is wrong in itself makes the call a wrong one.
pub(crate) fn failed(error: Error) -> anyhow::Error {
    match error {
        Error::Usage(message) => usage(message),
        error => error.into(),
    }
}
