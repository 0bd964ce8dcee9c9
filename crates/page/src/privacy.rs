//! A page is often mailed to others, so it names no folder of the sender's.

use std::ffi::OsStr;
use std::path::{Component, MAIN_SEPARATOR, Path};

use peshkar_document::Failure;

/// Whether an id is a path that starts outside the working folder.
fn leads_outside(path: &Path) -> bool {
    path.has_root() || path.components().next() == Some(Component::ParentDir)
}

/// A document's id, less such folders.
pub(crate) fn source(id: &str) -> &str {
    let path = Path::new(id);
    path.file_name().and_then(OsStr::to_str).filter(|_| leads_outside(path)).unwrap_or(id)
}

/// A failure's message, less the folders of its input and of any other file that it names.
pub(crate) fn message(failure: &Failure) -> String {
    let path = Path::new(&failure.id);
    // Known folders go first, since their names may hold spaces.
    let folders = path.ancestors().skip(1).filter(|folder| folder.file_name().is_some());
    let mut message = failure.message.clone();
    for folder in folders.filter(|_| leads_outside(path)) {
        message = message.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
    }
    message.split_inclusive([' ', '\'', '"', '`', '(', '\n']).map(source).collect()
}
