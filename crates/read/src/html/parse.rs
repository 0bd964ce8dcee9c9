//! HTML into passages of text, each with the element that holds it.

use std::rc::Rc;

use html5gum::{StartTag, Token};
use peshkar_document::REDACTED;
use rustc_hash::{FxHashMap, FxHashSet};

use super::look::{Look, Sheets, Tag};
use super::page::{Element, Page, Passage};
use super::survey::{Survey, is_hidden, survey};
use super::tags::{self, UNSEEN, VOID, attribute, is_inline};
use crate::layout;
use crate::prose::marks::anchor_mark;
use crate::prose::paragraphs::Cell;
use crate::prose::setting::Setting;

/// Browsers stop nesting at about this depth too.
const DEEPEST: usize = 400;

/// An open element, with what it inherits.
#[derive(Clone, Default)]
struct Open {
    tag: Rc<Tag>,
    look: Look,
    was_folded: bool,
    element: usize,
    unseen: bool,
    in_link: bool,
    in_pre: bool,
    in_article: bool,
    cell: Option<Cell>,
    /// For an ordered list: its next number. For a row: the cells so far.
    count: usize,
}

#[derive(Default)]
struct Parser {
    page: Page,
    stack: Vec<Open>,
    current: Passage,
    typescript: String,
    item_number: String,
    /// Those of the open passage, which they follow.
    pictures: Vec<Passage>,
    rows: usize,
    start_tags: usize,
    folded: FxHashSet<usize>,
    /// An open link within the page: its target, and where its text starts.
    jump: Option<(String, usize)>,
    notes_by_target: FxHashMap<String, usize>,
    current_note: Option<usize>,
}

pub(super) fn page(html: &str) -> Page {
    let Survey { style_sheets, folded } = survey(html);
    let sheets = Sheets::parse(&style_sheets);
    let mut parser = Parser { stack: vec![Open::default()], folded, ..Parser::default() };
    parser.page.elements.push(Element::default());
    for token in tags::tokens(html) {
        match token {
            Token::StartTag(tag) => parser.open(&tag, &sheets),
            Token::EndTag(tag) => parser.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => parser.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    parser.end_passage();
    parser.page
}

impl Parser {
    fn top(&mut self) -> &mut Open {
        let last = self.stack.len() - 1;
        &mut self.stack[last]
    }

    fn open(&mut self, tag: &StartTag<()>, sheets: &Sheets) {
        self.start_tags += 1;
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if name == "br" {
            return if self.top().in_pre {
                self.typescript.push('\n')
            } else {
                self.current.paragraph.break_line()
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
        let source = attribute(tag, "src")
            .or_else(|| attribute(tag, "data"))
            .unwrap_or_default()
            .to_lowercase();
        self.page.frames_document |= name == "frame"
            || matches!(&*name, "iframe" | "embed" | "object") && source.contains("pdf");
        if name == "img"
            && !self.top().unseen
            && !is_hidden(tag)
            && let Some(address) = attribute(tag, "src")
        {
            let mut passage = Passage { element: self.top().element, ..Passage::default() };
            passage.paragraph.picture = Some(address);
            self.pictures.push(passage);
        }
        if VOID.contains(&name.as_str()) || tag.self_closing || self.stack.len() > DEEPEST {
            return;
        }
        let label = |name| attribute(tag, name).unwrap_or_default();
        let (is_folded, parent) = (self.folded.contains(&self.start_tags), self.top());
        let own = Tag {
            name: name.clone(),
            class: label("class"),
            id: label("id"),
            parent: Some(parent.tag.clone()),
        };
        let look = parent.look.of_child(tag, &own, is_inline(&name), sheets);
        let mut open = Open { tag: own.into(), look, count: 0, ..parent.clone() };
        open.was_folded |= is_folded;
        open.unseen |= UNSEEN.contains(&name.as_str()) || is_hidden(tag) && !open.was_folded;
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
                self.jump = target.map(|target| (target, self.current.paragraph.text.len()));
                open.in_link = href.is_some();
            }
            "pre" => open.in_pre = true,
            "article" | "main" => open.in_article = true,
            "ol" => open.count = number("start").unwrap_or(1),
            "li" => {
                let list = self.top();
                let count = number("value").unwrap_or(list.count);
                list.count = count + 1;
                self.item_number = list
                    .look
                    .numerals
                    .map_or_else(String::new, |numerals| numerals.write(count) + ". ");
            }
            "tr" => self.rows += 1,
            "td" | "th" => {
                self.top().count += 1;
                open.cell = Some(Cell { row: self.rows, column: self.top().count });
            }
            _ => {}
        }
        if !is_inline(&name) {
            let purpose = tags::purpose(&name, tag, open.in_article);
            self.page.elements.push(Element { parent: open.element, purpose });
            open.element = self.page.elements.len() - 1;
        }
        self.stack.push(open);
    }

    /// HTML lets a paragraph, item, cell or row be ended by the start of the next.
    fn close_implied(&mut self, name: &str) {
        let (ended, bounds): (&[&str], &[&str]) = match name {
            "li" => (&["li"], &["ol", "ul"]),
            "td" | "th" => (&["td", "th"], &["tr", "table"]),
            "tr" => (&["tr"], &["table"]),
            "dd" | "dt" => (&["dd", "dt"], &["dl"]),
            _ => (&["p"], &["div", "td", "li", "blockquote"]),
        };
        let nearest = self.stack.iter().rposition(|open| {
            ended.contains(&&*open.tag.name) || bounds.contains(&&*open.tag.name)
        });
        if let Some(at) = nearest.filter(|&at| ended.contains(&&*self.stack[at].tag.name)) {
            self.stack.truncate(at);
        }
    }

    fn close(&mut self, name: &str) {
        if !is_inline(name) {
            self.end_passage();
        } else if name == "a" {
            self.take_footnote_marker();
        }
        if let Some(at) =
            self.stack.iter().rposition(|open| open.tag.name == name).filter(|&at| at > 0)
        {
            self.stack.truncate(at);
        }
    }

    /// A number that links to a place further down the page is a footnote's marker.
    fn take_footnote_marker(&mut self) {
        let Some((target, start)) = self.jump.take().filter(|_| self.current_note.is_none()) else {
            return;
        };
        let text = &mut self.current.paragraph.text;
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
        let Some(open) = self.stack.last().filter(|open| !open.unseen) else { return };
        if open.tag.name == "title" {
            return self.page.title.push_str(text);
        } else if open.look.struck {
            return self.current.paragraph.push(if text.contains(' ') { " " } else { "" });
        }
        let Passage { paragraph, element, link_bytes, was_folded } = &mut self.current;
        (*element, paragraph.cell) = (open.element, open.cell);
        *link_bytes += if open.in_link { text.trim().len() } else { 0 };
        if !text.trim().is_empty() {
            let Setting { left, right, centred, block_quote, .. } = open.look.setting;
            paragraph.setting = Setting { left, right, centred, block_quote, ..paragraph.setting };
            paragraph.push(&std::mem::take(&mut self.item_number));
            *was_folded |= open.was_folded;
        }
        if open.in_pre {
            self.typescript.push_str(if open.look.face().redacted { REDACTED } else { text });
        } else {
            paragraph.push_run(text, open.look.face());
        }
    }

    fn end_passage(&mut self) {
        self.end_text();
        self.page.passages.append(&mut self.pictures);
    }

    fn end_text(&mut self) {
        let mut passage = std::mem::take(&mut self.current);
        if !self.typescript.is_empty() {
            passage.paragraph.text += &layout::typescript(&std::mem::take(&mut self.typescript));
        }
        let text = passage.paragraph.text.trim();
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
