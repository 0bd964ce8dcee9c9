//! The card and brief.

use std::io;

use peshkar_document::Document;

pub(crate) fn write(_out: &mut impl io::Write, _document: &Document) -> io::Result<()> {
    Ok(())
}
