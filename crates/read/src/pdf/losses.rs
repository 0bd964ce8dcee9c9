//! Parts of a PDF that are named but cannot be found. The parser passes over them in silence.

use hayro_font::hayro_syntax::object::{Dict, Object, Stream};

use super::streams::{Checksum, inflate, unreadable};
use crate::problem::Result;

/// The keys that PDF defines for a page.
const PAGE_KEYS: &str = "Type Parent LastModified Resources MediaBox CropBox BleedBox TrimBox ArtBox \
    BoxColorInfo Contents Rotate Group Thumb B Dur Trans Annots AA Metadata PieceInfo StructParents \
    ID PZ SeparationInfo Tabs TemplateInstantiated PresSteps UserUnit VP AF OutputIntents DPart";

/// Whether a key refers to an object that is not in the file.
pub(super) fn is_lost(dict: &Dict, key: &[u8]) -> bool {
    dict.get_ref(key).is_some() && dict.get::<Object>(key).is_none()
}

/// The streams that draw a page.
pub(super) fn contents<'a>(page: &Dict<'a>) -> Result<Vec<Stream<'a>>> {
    match page.get::<Object>(b"Contents") {
        Some(Object::Stream(stream)) => Ok(vec![stream]),
        Some(Object::Array(array))
            if array.iter::<Stream>().count() == array.raw_iter().count() =>
        {
            Ok(array.iter().collect())
        }
        Some(Object::Null(_)) if page.get_ref(b"Contents").is_none() => Ok(Vec::new()),
        None if is_blank(page) => Ok(Vec::new()),
        _ => Err(unreadable()),
    }
}

/// A blank page needs no `Contents`, but then it has no trace of that key either.
fn is_blank(page: &Dict) -> bool {
    let could_be_contents = |key: &[u8]| {
        !PAGE_KEYS.split(' ').any(|own| own.as_bytes() == key)
            && matches!(page.get::<Object>(key), Some(Object::Stream(_) | Object::Array(_)))
    };
    page.contains_key(b"Parent")
        && memchr::memmem::find(page.data(), b"Contents").is_none()
        && !page.keys().any(|key| could_be_contents(&key))
}

/// Whether something that could name a font's characters is lost or spoilt.
pub(super) fn is_font_damaged(font: &Dict) -> bool {
    let descriptor = font.get::<Dict>(b"FontDescriptor").unwrap_or_default();
    let is_spoilt = |key: &[u8]| {
        let program = descriptor.get::<Stream>(key);
        is_lost(&descriptor, key)
            || program.is_some_and(|program| inflate(&program, &mut Vec::new()) == Checksum::Wrong)
    };
    ["ToUnicode", "Encoding", "DescendantFonts"].iter().any(|key| is_lost(font, key.as_bytes()))
        || !font.contains_key(b"ToUnicode")
            && (is_lost(font, b"FontDescriptor")
                || ["FontFile", "FontFile2", "FontFile3"]
                    .iter()
                    .any(|key| is_spoilt(key.as_bytes())))
}
