//! Files that take their names only once they are whole.
//!
//! A reader sees the old file or the new one, never a part. The new file keeps the old one's
//! permissions, and a link to the old one leads to it. A device or pipe is written directly.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("order.txt");
//! peshkar_atomic::write(&path, "Allowed.".as_bytes())?;
//! assert_eq!(std::fs::read_to_string(path)?, "Allowed.");
//! # Ok::<(), std::io::Error>(())
//! ```

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

/// A file that is being written has a name of this prefix and so many random letters.
const STAGED_PREFIX: &str = ".tmp";
const STAGED_LETTERS: usize = 6;

/// Writes a whole file, or leaves the old one as it was.
pub fn write(path: &Path, content: impl Read) -> io::Result<()> {
    Draft::new(path)?.fill(content)
}

/// The same, but the file can be read by its owner alone, and a failure leaves no copy.
pub fn write_private(path: &Path, content: impl Read) -> io::Result<()> {
    let create = |folder: &Path| staging().tempfile_in(folder);
    Draft::open(path, Access::Private, |target| stage(target, create))?.fill(content)
}

/// Makes a folder, and any above it, that only their owner can enter. One that exists is left alone.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Deletes the half-written files that killed programs left in a folder of peshkar's own. Files
/// that are still being written stay.
pub fn remove_abandoned(folder: &Path) -> io::Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries?,
    };
    for entry in entries {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        let letters = name.to_str().and_then(|name| name.strip_prefix(STAGED_PREFIX));
        if letters.is_some_and(|letters| letters.len() == STAGED_LETTERS)
            && path.is_file()
            && let Ok(file) = File::open(&path)
            && !is_locked(&file)
        {
            fs::remove_file(&path)
                .or_else(|error| if path.exists() { Err(error) } else { Ok(()) })?;
        }
    }
    Ok(())
}

fn staging() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(STAGED_PREFIX).rand_bytes(STAGED_LETTERS);
    builder
}

/// A new file beside `target`, locked to show that it is not abandoned.
fn stage(
    target: &Path,
    create: impl Fn(&Path) -> io::Result<NamedTempFile>,
) -> io::Result<NamedTempFile> {
    loop {
        let staged = create(folder_of(target))?;
        // It may have been taken for abandoned in the instant before the lock.
        if !is_locked(staged.as_file()) && staged.path().exists() {
            return Ok(staged);
        }
    }
}

/// Takes the file's lock unless another has it. Some network file systems have no locks, which is
/// no reason to refuse them.
fn is_locked(file: &File) -> bool {
    matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// The path without links, whether or not its file exists yet.
pub fn resolved(path: &Path) -> PathBuf {
    let through_folder = || {
        let absolute = std::path::absolute(path).ok()?;
        Some(absolute.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(through_folder).unwrap_or_else(|| path.into())
}

/// Where [`Draft::partial`] keeps the unfinished file of `path`.
pub fn partial_of(path: &Path) -> PathBuf {
    resolved(path).with_added_extension("partial")
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// A file that is being written. Dropping it deletes it.
#[derive(Debug)]
pub struct Draft {
    file: File,
    /// The file's present and final paths; `None` for a device or pipe.
    rename: Option<(TempPath, PathBuf)>,
    access: Access,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Access {
    AsBefore,
    Private,
}

impl Draft {
    /// Starts an empty file that will take the place of `path`.
    pub fn new(path: &Path) -> io::Result<Self> {
        let create = |folder: &Path| staging().make_in(folder, |path| File::create_new(path));
        Self::open(path, Access::AsBefore, |target| stage(target, create))
    }

    /// Opens `NAME.partial` with whatever an earlier run left in it, and locks it against others.
    pub fn partial(path: &Path) -> io::Result<Self> {
        Self::open(path, Access::AsBefore, |target| {
            let partial = partial_of(target);
            let mut options = File::options();
            let file =
                options.read(true).write(true).create(true).truncate(false).open(&partial)?;
            if is_locked(&file) {
                return Err(io::Error::other("another run of peshkar is writing it"));
            }
            Ok(NamedTempFile::from_parts(file, TempPath::try_from_path(partial)?))
        })
    }

    fn open(
        path: &Path,
        access: Access,
        stage: impl FnOnce(&Path) -> io::Result<NamedTempFile>,
    ) -> io::Result<Self> {
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self {
                file: File::options().write(true).open(path)?,
                rename: None,
                access,
            });
        }
        let target = resolved(path);
        let (file, staged) = stage(&target)?.into_parts();
        if let Some(old) = old.filter(|_| access == Access::AsBefore) {
            file.set_permissions(old.permissions()).ok();
        }
        Ok(Self { file, rename: Some((staged, target)), access })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Leaves the unfinished file in place if the draft is dropped.
    pub fn keep_unfinished(&mut self) {
        if let Some((staged, _)) = &mut self.rename {
            staged.disable_cleanup(true);
        }
    }

    /// Deletes the file, even if it was to be kept unfinished.
    pub fn discard(self) {
        if let Some((mut staged, _)) = self.rename {
            staged.disable_cleanup(false);
        }
    }

    /// Puts the file on disk, and gives it its name. If the name cannot be had, as when Excel holds
    /// the old file open, the work is kept under another, which the error gives.
    pub fn commit(self) -> io::Result<()> {
        let Some((staged, target)) = self.rename else { return Ok(()) };
        self.file.sync_all()?;
        match staged.persist(&target) {
            Ok(()) => {}
            Err(refusal) if self.access == Access::Private => return Err(refusal.error),
            Err(refusal) => {
                let kept = keep_beside(refusal.path, &target);
                let message =
                    format!("{}; the finished work is in {}", refusal.error, kept.display());
                return Err(io::Error::new(refusal.error.kind(), message));
            }
        }
        // The name is on disk only once its folder is. Windows cannot open a folder.
        File::open(folder_of(&target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn fill(mut self, mut content: impl Read) -> io::Result<()> {
        io::copy(&mut content, &mut self.file)?;
        self.commit()
    }
}

/// Keeps a whole file as `NAME.new.EXTENSION` or the like, or else where it is.
fn keep_beside(mut staged: TempPath, target: &Path) -> PathBuf {
    staged.disable_cleanup(true);
    for mark in ["new".to_owned()].into_iter().chain((2..100).map(|count| format!("new{count}"))) {
        let mut other = target.with_extension(mark);
        other.add_extension(target.extension().unwrap_or_default());
        match staged.persist_noclobber(&other) {
            Ok(()) => return other,
            Err(refusal) => staged = refusal.path,
        }
    }
    staged.to_path_buf()
}
