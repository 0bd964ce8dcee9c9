//! The files of a folder that a person put there.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// Every file under a folder, in order of name.
pub(super) fn files(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| {
            entry.depth() == 0
                || !is_litter(&entry.file_name().to_string_lossy()) && !is_page_assets(entry)
        })
        .filter(|entry| match entry {
            Ok(entry) => entry.file_type().is_file(),
            Err(error) => error.loop_ancestor().is_none(),
        })
}

/// What operating systems and Word leave beside the user's files.
pub(super) fn is_litter(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, "." | "..")
        || name.starts_with("~$")
        || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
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
