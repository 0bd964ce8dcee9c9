//! The files of a folder that a person put there.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Every file under a folder, in order of name, but for the `excluded` canonical paths.
pub(super) fn files(
    folder: &Path,
    excluded: &[PathBuf],
) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| {
            let is_passed_over = is_litter(&entry.file_name().to_string_lossy())
                || is_page_assets(entry)
                || is_excluded(entry.path(), excluded);
            entry.depth() == 0 || !is_passed_over
        })
        .filter(|entry| match entry {
            Ok(entry) => entry.file_type().is_file(),
            Err(error) => error.loop_ancestor().is_none(),
        })
}

fn is_excluded(path: &Path, excluded: &[PathBuf]) -> bool {
    let mut namesakes = excluded.iter().filter(|excluded| excluded.file_name() == path.file_name());
    namesakes.any(|excluded| path.canonicalize().is_ok_and(|path| path == *excluded))
}

/// What operating systems, Word, Spark and the Ray job leave beside the user's files.
pub(super) fn is_litter(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, "." | "..")
        || name.starts_with("~$")
        || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini" | "_SUCCESS" | "_shards")
}

/// A browser saves the scripts and pictures of `x.html` in `x_files`.
fn is_page_assets(entry: &DirEntry) -> bool {
    let stem = entry.file_name().to_str().and_then(|name| name.strip_suffix("_files"));
    stem.is_some_and(|stem| {
        ["html", "htm"]
            .iter()
            .any(|extension| entry.path().with_file_name(format!("{stem}.{extension}")).is_file())
    })
}
