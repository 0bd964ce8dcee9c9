//! An output file never takes an input's place.

use std::path::{Path, PathBuf};

use peshkar_atomic::{partial_of, resolved};
use same_file::Handle;

use crate::Error;

/// Writes a whole file or leaves the old one as it was. The error names the file.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    peshkar_atomic::write(path, bytes).map_err(Error::writing(Some(path)))
}

/// Refuses an output that is one of `inputs`, lies in one that is a folder, or is standard input.
pub fn check_not_an_input(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    check_not_named(output, inputs)?;
    check_not_in_folder(output, inputs)
}

pub(crate) fn check_not_named(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    // Opening anything but a regular file, such as a named pipe, could block.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let taken = [handle(output), handle(&partial_of(output))];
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
