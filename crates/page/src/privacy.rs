//! A page is often mailed to others, so it names no folder of the sender's.

use std::ffi::OsStr;
use std::path::{Component, Path};

use peshkar_document::Failure;

/// What may stand before a path in a message.
const BOUNDS: [char; 6] = [' ', '\'', '"', '`', '(', '\n'];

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
    let folders = Path::new(&failure.id).ancestors().skip(1).filter(|it| leads_outside(it));
    let mut message = failure.message.clone();
    // A name with a space would not be taken for one path.
    for folder in folders.map(Path::to_string_lossy).filter(|folder| folder.contains(BOUNDS)) {
        message = message.replace(&*folder, "");
    }
    message.split_inclusive(BOUNDS).map(source).collect()
}
