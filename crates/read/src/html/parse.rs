//! HTML into passages of text, each with the element that holds it.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use rustc_hash::FxHashMap;

use crate::layout;
use crate::prose::marks::anchor_mark;
use crate::prose::numerals::Numerals;
use crate::prose::paragraphs::{Block, Cell};

/// Browsers stop nesting at about this depth too.
const DEEPEST: usize = 400;

const VOID: &[&str] = &[
    "br", "hr", "img", "input", "meta", "link", "base", "col", "area", "embed", "source", "track",
    "wbr", "param",
];
const UNSEEN: &[&str] = &[
    "script", "style", "noscript", "template", "svg", "select", "button", "textarea", "iframe",
    "object", "dialog", "xml",
];
const INLINE: &[&str] = &[
    "a", "span", "b", "i", "u", "em", "strong", "font", "sup", "sub", "small", "big", "abbr",
    "cite", "q", "mark", "code", "tt", "s", "strike", "time", "label", "nobr", "ins", "img", "wbr",
    "input", "bdi", "var", "dfn", "sdfield",
];

/// Words in a class, id or role that mark a part of the site.
const SITE_WORDS: &[&str] = &[
    "nav",
    "navbar",
    "navigation",
    "menu",
    "sidebar",
    "footer",
    "breadcrumb",
    "breadcrumbs",
    "cookie",
    "cookies",
    "banner",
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
    "masthead",
    "contentinfo",
    "complementary",
    "topbar",
    "covers",
    "premium",
];

#[derive(Default)]
pub(super) struct Page {
    pub title: String,
    pub elements: Vec<Element>,
    pub passages: Vec<Passage>,
    pub notes: Vec<String>,
}

/// Elements are stored in document order, so a parent comes before its children. The first is the root.
#[derive(Default)]
pub(super) struct Element {
    pub parent: usize,
    pub looks_like_site: bool,
}

#[derive(Default)]
pub(super) struct Passage {
    pub block: Block,
    pub element: usize,
    pub link_bytes: usize,
}

/// An open element, with what it inherits.
#[derive(Clone, Default)]
struct Open {
    name: String,
    element: usize,
    unseen: bool,
    in_link: bool,
    in_pre: bool,
    in_article: bool,
    cell: Option<Cell>,
    /// For an ordered list: its style and next number. For a row: the cells so far.
    numerals: Option<Numerals>,
    count: usize,
}

#[derive(Default)]
struct Parser {
    page: Page,
    stack: Vec<Open>,
    current: Passage,
    typescript: String,
    item_number: String,
    rows: usize,
    /// An open link within the page: its target, and where its text starts.
    jump: Option<(String, usize)>,
    notes_by_target: FxHashMap<String, usize>,
    current_note: Option<usize>,
}

pub(super) fn page(html: &str) -> Page {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut parser = Parser { stack: vec![Open::default()], ..Parser::default() };
    parser.page.elements.push(Element::default());
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => parser.open(&tag),
            Token::EndTag(tag) => parser.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => parser.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    parser.end_passage();
    parser.page
}

fn attribute(tag: &StartTag<()>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned())
}

/// Word writes tags of its own, such as `o:p`, inside paragraphs.
fn is_inline(name: &str) -> bool {
    INLINE.contains(&name) || UNSEEN.contains(&name) || name.contains(':')
}

impl Parser {
    fn top(&mut self) -> &mut Open {
        let last = self.stack.len() - 1;
        &mut self.stack[last]
    }

    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if name == "br" {
            return if self.top().in_pre {
                self.typescript.push('\n')
            } else {
                self.current.block.break_line()
            };
        }
        if !is_inline(&name) {
            self.end_passage();
            self.close_implied(&name);
        }
        let target = attribute(tag, "id").or_else(|| attribute(tag, "name"));
        if let Some(note) = target.and_then(|target| self.notes_by_target.remove(&target)) {
            self.current_note = Some(note);
        }
        if VOID.contains(&name.as_str()) || tag.self_closing || self.stack.len() > DEEPEST {
            return;
        }
        let mut open = Open { numerals: None, count: 0, ..self.top().clone() };
        let style = attribute(tag, "style").unwrap_or_default().replace(' ', "");
        let is_hidden = attribute(tag, "hidden").is_some() || style.contains("display:none");
        open.unseen |= UNSEEN.contains(&name.as_str())
            || is_hidden && !matches!(name.as_str(), "html" | "body");
        let number = |name| {
            attribute(tag, name)
                .and_then(|value| value.parse::<u32>().ok())
                .map(|value| value as usize)
        };
        match name.as_str() {
            "a" => {
                let href = attribute(tag, "href");
                let target = href
                    .as_ref()
                    .and_then(|href| href.split_once('#'))
                    .map(|(_, target)| target.to_owned());
                self.jump = target.map(|target| (target, self.current.block.text.len()));
                open.in_link = href.is_some();
            }
            "pre" => open.in_pre = true,
            "article" | "main" => open.in_article = true,
            "ol" => {
                (open.numerals, open.count) =
                    (Some(numerals(attribute(tag, "type"))), number("start").unwrap_or(1))
            }
            "li" => {
                let list = self.top();
                let count = number("value").unwrap_or(list.count);
                list.count = count + 1;
                self.item_number =
                    list.numerals.map_or_else(String::new, |numerals| numerals.write(count) + ". ");
            }
            "tr" => self.rows += 1,
            "td" | "th" => {
                self.top().count += 1;
                open.cell = Some(Cell { row: self.rows, column: self.top().count });
            }
            _ => {}
        }
        if !is_inline(&name) {
            let labels = ["class", "id", "role", "title"]
                .map(|name| attribute(tag, name).unwrap_or_default().to_lowercase());
            let looks_like_site = matches!(name.as_str(), "nav" | "aside" | "footer")
                || !open.in_article
                    && (name == "header" || labels.iter().any(|label| label == "header"))
                || labels
                    .iter()
                    .flat_map(|label| label.split([' ', '-', '_']))
                    .any(|word| SITE_WORDS.contains(&word));
            self.page.elements.push(Element { parent: open.element, looks_like_site });
            open.element = self.page.elements.len() - 1;
        }
        self.stack.push(Open { name, ..open });
    }

    /// HTML lets a paragraph, item, cell or row be ended by the start of the next.
    fn close_implied(&mut self, name: &str) {
        let (ended, bounds): (&[&str], &[&str]) = match name {
            "li" => (&["li"], &["ol", "ul"]),
            "td" | "th" => (&["td", "th"], &["tr", "table"]),
            "tr" => (&["tr"], &["table"]),
            _ => (&["p"], &["div", "td", "li", "blockquote"]),
        };
        let nearest = self
            .stack
            .iter()
            .rposition(|open| ended.contains(&&*open.name) || bounds.contains(&&*open.name));
        if let Some(at) = nearest.filter(|&at| ended.contains(&&*self.stack[at].name)) {
            self.stack.truncate(at);
        }
    }

    fn close(&mut self, name: &str) {
        if !is_inline(name) {
            self.end_passage();
        } else if name == "a" {
            self.take_footnote_marker();
        }
        if let Some(at) = self.stack.iter().rposition(|open| open.name == name).filter(|&at| at > 0)
        {
            self.stack.truncate(at);
        }
    }

    /// A number that links to a place further down the page is a footnote's marker.
    fn take_footnote_marker(&mut self) {
        let Some((target, start)) = self.jump.take().filter(|_| self.current_note.is_none()) else {
            return;
        };
        let text = &mut self.current.block.text;
        let marker = text.get(start..).unwrap_or_default().trim_matches(['[', ']', ' ']).to_owned();
        if start > 0
            && marker.parse::<u16>().is_ok()
            && (target.contains("fn") || target.contains("ftn") || target.contains("note"))
        {
            text.truncate(start);
            text.push(anchor_mark(self.page.notes.len()));
            self.notes_by_target.insert(target, self.page.notes.len());
            self.page.notes.push(marker);
        }
    }

    fn text(&mut self, text: &str) {
        let Open { unseen, in_link, in_pre, element, cell, .. } = *self.top();
        if unseen {
            return;
        } else if self.top().name == "title" {
            return self.page.title.push_str(text);
        }
        (self.current.element, self.current.block.cell) = (element, cell);
        self.current.link_bytes += if in_link { text.trim().len() } else { 0 };
        if in_pre {
            self.typescript.push_str(text);
        } else {
            if !text.trim().is_empty() {
                self.current.block.push(&std::mem::take(&mut self.item_number));
            }
            self.current.block.push(text);
        }
    }

    fn end_passage(&mut self) {
        let mut passage = std::mem::take(&mut self.current);
        if !self.typescript.is_empty() {
            passage.block.text += &layout::typescript(&std::mem::take(&mut self.typescript));
        }
        let text = passage.block.text.trim();
        if text.is_empty() {
            return;
        }
        match self.current_note.take().map(|note| &mut self.page.notes[note]) {
            Some(note) => {
                let rest = text.trim_start_matches('[').strip_prefix(note.as_str()).unwrap_or(text);
                *note = format!(
                    "{note} {}",
                    rest.trim_start_matches([']', '.', ' '])
                        .trim_end_matches(['↩', '\u{fe0e}', ' '])
                );
            }
            None => self.page.passages.push(passage),
        }
    }
}

fn numerals(kind: Option<String>) -> Numerals {
    match kind.as_deref() {
        Some("a") => Numerals::LowerLetter,
        Some("A") => Numerals::UpperLetter,
        Some("i") => Numerals::LowerRoman,
        Some("I") => Numerals::UpperRoman,
        _ => Numerals::Decimal,
    }
}
