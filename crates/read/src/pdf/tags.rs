//! What a tagged PDF says about a stretch of its content.

use hayro_font::hayro_syntax::object::{self, Name, Object};

use crate::prose::typing::push_plain;

/// Whether it is a running head or foot, or a watermark.
pub(super) fn is_pagination(tag: Option<&Object>, properties: Option<&Object>) -> bool {
    matches!((tag, properties), (Some(Object::Name(tag)), Some(Object::Dict(properties)))
        if &tag[..] == b"Artifact" && properties.get::<Name>(b"Type").is_some_and(|kind| &kind[..] == b"Pagination"))
}

/// The characters of a cluster in an Indian script, whose glyphs are merged and out of order.
pub(super) fn actual_text(properties: Option<&Object>) -> Option<String> {
    let Some(Object::Dict(properties)) = properties else { return None };
    let string = properties.get::<object::String>(b"ActualText")?;
    let decoded = encoding_rs::UTF_16BE
        .decode_without_bom_handling(string.as_bytes().strip_prefix(b"\xfe\xff")?)
        .0;
    let mut text = String::new();
    push_plain(&mut text, &decoded);
    (!text.is_ascii()).then_some(text)
}
