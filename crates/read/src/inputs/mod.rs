//! Many inputs as one ordered stream of items.

mod archive;
mod folder;
mod links;
mod meter;
mod names;
mod walk;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use crate::{Item, Options};
pub use names::expand_wildcards;
pub(crate) use names::id_of;
pub(crate) use walk::Walker;

/// How many items the walk may run ahead of its consumer. This is what bounds memory.
const READ_AHEAD: usize = 4;

/// The judgments in some inputs, in order. Dropping it ends the walk.
#[derive(Debug)]
pub struct Inputs {
    items: Receiver<Item>,
    progress: Progress,
}

/// The size of the inputs, for a progress bar.
#[derive(Debug, Clone)]
pub struct Progress {
    paths: Arc<[PathBuf]>,
}

/// Finds the judgments in files, folders, archives and tables. The path `-` is standard input.
pub fn inputs(paths: Vec<PathBuf>, options: &Options) -> Inputs {
    let progress = Progress { paths: expand_wildcards(paths).into() };
    let paths = progress.paths.clone();
    start(progress, options, move |walker| paths.iter().for_each(|path| walker.path(path)))
}

/// Finds the judgments in a file that is already in memory.
pub fn inputs_in(id: impl Into<String>, bytes: Vec<u8>, options: &Options) -> Inputs {
    let id = id.into();
    start(Progress { paths: Arc::new([]) }, options, move |walker| walker.bytes(&id, &bytes))
}

/// Archive readers borrow from the readers round them, so the walk is a recursion on its own thread.
fn start(
    progress: Progress,
    options: &Options,
    walk: impl FnOnce(&Walker) + Send + 'static,
) -> Inputs {
    let (sender, items) = sync_channel(READ_AHEAD);
    let options = options.clone();
    std::thread::spawn(move || walk(&Walker::new(&options, &|item| sender.send(item).is_ok())));
    Inputs { items, progress }
}

impl Inputs {
    /// A handle that can tell the inputs' size while it is being read.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }
}

impl Iterator for Inputs {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.items.recv().ok()
    }
}

impl Progress {
    /// The inputs' size on disk; `None` if one is a pipe. Each call lists the folders again.
    pub fn total_bytes(&self) -> Option<u64> {
        let size = |path: &PathBuf| match path.metadata() {
            _ if path.as_os_str() == "-" => None,
            Ok(metadata) if metadata.is_dir() => Some(
                folder::files(path, &[])
                    .flatten()
                    .flat_map(|file| file.metadata())
                    .map(|file| file.len())
                    .sum(),
            ),
            Ok(metadata) => metadata.is_file().then_some(metadata.len()),
            Err(_) => Some(0),
        };
        self.paths.iter().map(size).sum::<Option<u64>>().filter(|_| !self.paths.is_empty())
    }
}
