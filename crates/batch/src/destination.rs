//! An output file that takes its name only once it is whole, and never an input's place.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::Error;

/// Writes a whole file or leaves the old one as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let mut destination = Destination::open(path)?;
        destination.keep(0)?;
        destination.file().write_all(bytes)?;
        destination.commit()
    };
    write().map_err(Error::writing(Some(path)))
}

/// Refuses an output that is one of `inputs`, lies in one that is a folder, or is standard input.
pub fn check_not_an_input(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    check_not_named(output, inputs)?;
    check_not_in_folder(output, inputs)
}

pub(crate) fn check_not_named(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    // Opening anything but a regular file, such as a named pipe, could block.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let taken = [handle(output), handle(&partial_of(&resolved(output)))];
    let is_taken = |input: &&PathBuf| {
        let input = if input.as_os_str() == "-" { Handle::stdin().ok() } else { handle(input) };
        input.is_some() && taken.contains(&input)
    };
    match taken.iter().any(Option::is_some).then(|| inputs.iter().find(is_taken)).flatten() {
        Some(_) => Err(Error::Usage(format!(
            "{} is an input, and would be overwritten: choose another output",
            output.display()
        ))),
        None => Ok(()),
    }
}

pub(crate) fn check_not_in_folder(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let Ok(existing) = output.canonicalize() else { return Ok(()) };
    let holds_it = |input: &&PathBuf| input.is_dir() && existing.starts_with(resolved(input));
    match inputs.iter().find(holds_it).filter(|_| existing.is_file()) {
        Some(folder) => Err(Error::Usage(format!(
            "{} is in the input folder {}, and would be overwritten: delete it first, or choose \
             another output",
            output.display(),
            folder.display()
        ))),
        None => Ok(()),
    }
}

/// The path without links, whether or not its file exists yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let through_folder = || {
        let absolute = std::path::absolute(path).ok()?;
        Some(absolute.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(through_folder).unwrap_or_else(|| path.into())
}

pub(crate) fn partial_of(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// `NAME.partial`, locked against a second run, until [`Destination::commit`] renames it.
pub(crate) struct Destination {
    file: File,
    /// The file's present and final paths; `None` for a device or pipe, which is written directly.
    rename: Option<(PathBuf, PathBuf)>,
    /// Whether an unfinished file is worth keeping.
    pub resumable: bool,
}

impl Destination {
    /// Opens without truncating: [`Destination::keep`] comes next.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            let file = File::options().write(true).open(path)?;
            return Ok(Self { file, rename: None, resumable: false });
        }
        let target = resolved(path);
        let partial = partial_of(&target);
        let file = File::options().write(true).create(true).truncate(false).open(&partial)?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another run of peshkar is writing it"));
        }
        if let Some(old) = target.metadata().ok().map(|old| old.permissions()) {
            // Whoever was kept from the old file is kept from the new one.
            file.set_permissions(old).ok();
        }
        Ok(Self { file, rename: Some((partial, target)), resumable: false })
    }

    /// Keeps the file's first `length` bytes, and goes on from there.
    pub fn keep(&mut self, length: u64) -> io::Result<()> {
        if self.rename.is_some() {
            self.file.set_len(length)?;
            self.file.seek(io::SeekFrom::End(0))?;
        }
        Ok(())
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn commit(mut self) -> io::Result<()> {
        if let Some((partial, target)) = &self.rename {
            self.file.sync_data()?;
            fs::rename(partial, target)?;
        }
        self.rename = None;
        Ok(())
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        if let Some((partial, _)) = self.rename.as_ref().filter(|_| !self.resumable) {
            fs::remove_file(partial).ok();
        }
    }
}
