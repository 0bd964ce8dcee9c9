//! An output never takes the place of an input, and a mistake never that of finished work.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use peshkar_atomic::{partial_of, resolved};
use same_file::Handle;

use crate::{Error, Tally};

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

fn check_not_in_folder(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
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

/// A mistyped input must not cost an earlier run's work, finished or not.
pub(crate) fn check_inputs_exist(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let Some(earlier) =
        [output.into(), partial_of(output)].into_iter().find(|path| has_content(path))
    else {
        return Ok(());
    };
    match inputs.iter().find(|input| input.as_os_str() != "-" && !input.exists()) {
        Some(missing) => Err(Error::Usage(format!(
            "{}: no such file or folder; {} is left as it was",
            missing.display(),
            earlier.display()
        ))),
        None => Ok(()),
    }
}

/// Nor must a run in which every input failed.
pub(crate) fn check_worth_keeping(output: &Path, tally: Tally) -> Result<(), Error> {
    match tally.analysed == 0 && has_content(output) {
        true => Err(Error::NothingAnalysed(output.into())),
        false => Ok(()),
    }
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Within an input folder, an output folder's files could not be told from judgments.
pub(crate) fn check_folder(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let (own, has_files) =
        (resolved(output), output.read_dir().is_ok_and(|mut all| all.next().is_some()));
    let holds_it = |input: &&PathBuf| input.is_dir() && own.starts_with(resolved(input));
    match inputs.iter().find(holds_it).filter(|_| has_files) {
        Some(folder) => Err(Error::Usage(format!(
            "{} is in the input folder {}, and already holds files: choose a new folder, or one \
             outside it",
            output.display(),
            folder.display()
        ))),
        None => Ok(()),
    }
}

/// The files and folders that nothing in an output folder may replace.
pub(crate) struct Protected(HashSet<PathBuf>);

impl Protected {
    /// A folder round the output is left out: the output was empty, and is not read.
    pub fn new<'a>(output: &Path, inputs: impl Iterator<Item = &'a PathBuf>) -> Self {
        let output = resolved(output);
        Self(
            inputs
                .map(|input| resolved(input))
                .filter(|input| !output.starts_with(input))
                .collect(),
        )
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| path.ancestors().any(|own| self.0.contains(own)))
    }
}
