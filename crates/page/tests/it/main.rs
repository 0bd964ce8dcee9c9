//! The pages, read as a browser would read them.

mod evaluation;
mod judgment;

/// The text of some HTML.
fn text_of(html: &str) -> String {
    let pieces = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let text: String = pieces.collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

/// What follows each `opening`, up to the next `closing`.
fn between<'a>(html: &'a str, opening: &str, closing: &str) -> Vec<&'a str> {
    html.split(opening).skip(1).map(|rest| rest.split_once(closing).unwrap().0).collect()
}
