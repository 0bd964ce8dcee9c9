//! What HTML's tags, and the labels that sites give them, mean for the text.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::page::Purpose;

pub(super) const VOID: &[&str] = &[
    "br", "hr", "img", "input", "meta", "link", "base", "col", "area", "embed", "source", "track",
    "wbr", "param",
];
pub(super) const UNSEEN: &[&str] = &[
    "script", "style", "noscript", "template", "svg", "select", "button", "textarea", "iframe",
    "object", "dialog", "xml",
];
const INLINE: &[&str] = &[
    "a", "span", "b", "i", "u", "em", "strong", "font", "sup", "sub", "small", "big", "abbr",
    "cite", "q", "mark", "code", "tt", "s", "strike", "time", "label", "nobr", "ins", "del", "img",
    "wbr", "input", "bdi", "var", "dfn", "sdfield",
];

/// Words in a class, id or role that mark a part of the site.
const SITE_WORDS: &[&str] = &[
    "nav",
    "navbar",
    "navigation",
    "menu",
    "sidebar",
    "breadcrumb",
    "breadcrumbs",
    "cookie",
    "cookies",
    "ad",
    "ads",
    "advert",
    "advertisement",
    "promo",
    "share",
    "social",
    "comments",
    "related",
    "toolbar",
    "popup",
    "modal",
    "search",
    "login",
    "subscribe",
    "newsletter",
    "complementary",
    "topbar",
    "covers",
];

/// Those that mark a part that is the site's unless it holds the judgment's title or order.
const MARGIN_WORDS: &[&str] = &["footer", "banner", "masthead", "contentinfo", "premium"];

pub(super) fn tokens(html: &str) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

pub(super) fn attribute(tag: &StartTag<()>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned())
}

/// Word writes tags of its own, such as `o:p`, inside paragraphs.
pub(super) fn is_inline(name: &str) -> bool {
    INLINE.contains(&name) || UNSEEN.contains(&name) || name.contains(':')
}

pub(super) fn purpose(name: &str, tag: &StartTag<()>, in_article: bool) -> Purpose {
    let labels = ["class", "id", "role", "title"]
        .map(|name| attribute(tag, name).unwrap_or_default().to_lowercase());
    let has = |words: &[&str]| {
        labels
            .iter()
            .flat_map(|label| label.split([' ', '-', '_']))
            .any(|word| words.contains(&word))
    };
    let is_header = name == "header" || labels.iter().any(|label| label == "header");
    if matches!(name, "nav" | "aside") || has(SITE_WORDS) {
        Purpose::Site
    } else if name == "footer" || has(MARGIN_WORDS) || is_header && !in_article {
        Purpose::Margin
    } else {
        Purpose::Content
    }
}
