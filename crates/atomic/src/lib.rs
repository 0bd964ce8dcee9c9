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

use std::fs::{File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

/// Writes a whole file, or leaves the old one as it was.
pub fn write(path: &Path, content: impl Read) -> io::Result<()> {
    let stage = |folder: &Path| Builder::new().make_in(folder, |path| File::create_new(path));
    Draft::open(path, |target| stage(folder_of(target)))?.fill(content)
}

/// The same, but a new file can be read by its owner alone.
pub fn write_private(path: &Path, content: impl Read) -> io::Result<()> {
    Draft::open(path, |target| NamedTempFile::new_in(folder_of(target)))?.fill(content)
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
}

impl Draft {
    /// Opens `NAME.partial` with whatever an earlier run left in it, and locks it against others.
    pub fn partial(path: &Path) -> io::Result<Self> {
        Self::open(path, |target| {
            let partial = partial_of(target);
            let mut options = File::options();
            let file = options.write(true).create(true).truncate(false).open(&partial)?;
            // Some network file systems have no locks, which is no reason to refuse them.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::other("another run of peshkar is writing it"));
            }
            Ok(NamedTempFile::from_parts(file, TempPath::try_from_path(partial)?))
        })
    }

    fn open(
        path: &Path,
        stage: impl FnOnce(&Path) -> io::Result<NamedTempFile>,
    ) -> io::Result<Self> {
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { file: File::options().write(true).open(path)?, rename: None });
        }
        let target = resolved(path);
        let (file, staged) = stage(&target)?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions()).ok();
        }
        Ok(Self { file, rename: Some((staged, target)) })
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

    /// Puts the file on disk, and gives it its name.
    pub fn commit(self) -> io::Result<()> {
        let Some((staged, target)) = self.rename else { return Ok(()) };
        self.file.sync_all()?;
        staged.persist(&target)?;
        // The name is on disk only once its folder is. Windows cannot open a folder.
        File::open(folder_of(&target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn fill(mut self, mut content: impl Read) -> io::Result<()> {
        io::copy(&mut content, &mut self.file)?;
        self.commit()
    }
}
