//! Names of files and members, as ids, and patterns that stand for names.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::folder::is_litter;

pub(crate) fn id_of(path: &Path) -> String {
    readable(path.as_os_str().as_encoded_bytes())
}

/// A byte that is not UTF-8 is written as `%E9`, so that two such names never share an id.
pub(super) fn readable(name: &[u8]) -> String {
    let mut id = String::with_capacity(name.len());
    for chunk in name.utf8_chunks() {
        id.push_str(chunk.valid());
        chunk.invalid().iter().try_for_each(|byte| write!(id, "%{byte:02X}")).ok();
    }
    id
}

/// A member's name without `.`, `..` or doubled slashes, as links are compared by.
pub(super) fn plain(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The paths, with `*.pdf` and the like expanded, which Windows leaves to each program. A pattern
/// that is a file's own name, or that matches nothing, stays as it is.
pub fn expand_wildcards(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let expand = |path: PathBuf| {
        let matches = matches_of(&path).filter(|matches| !matches.is_empty());
        matches.unwrap_or_else(|| vec![path])
    };
    paths.into_iter().flat_map(expand).collect()
}

fn matches_of(path: &Path) -> Option<Vec<PathBuf>> {
    let pattern = path.to_str().filter(|name| name.contains(['*', '?']) && !path.exists())?;
    // Brackets are common in the names of law reports, and Windows gives them no meaning.
    let pattern = pattern.replace('[', "[[]");
    let options = glob::MatchOptions { case_sensitive: cfg!(not(windows)), ..Default::default() };
    let found = glob::glob_with(&pattern, options).ok()?;
    // A folder that cannot be listed becomes an input, so that its failure is told.
    let found = found.map(|found| found.unwrap_or_else(|error| error.path().to_owned()));
    let is_wanted =
        |path: &PathBuf| !is_litter(&path.file_name().unwrap_or_default().to_string_lossy());
    Some(found.filter(is_wanted).collect())
}
