//! The parts of a Word file, as streams of tags and text.

use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use crate::problem::{Problem, Result};
use crate::{decode, limits};

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get(self, name: &str) -> Option<String> {
        let attribute = self
            .0
            .attributes()
            .with_checks(false)
            .flatten()
            .find(|attribute| local(attribute.key.0) == name)?;
        Some(attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn number(self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

pub(super) struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        Ok(Self(ZipArchive::new(Cursor::new(bytes))?))
    }

    /// Word on the web calls it `document2`.
    pub fn main_part(&self) -> String {
        let is_second = self.0.index_for_name("word/document.xml").is_none();
        format!("word/document{}.xml", if is_second { "2" } else { "" })
    }

    /// The headers and footers.
    pub fn margin_parts(&self) -> Vec<String> {
        let is_margin =
            |name: &String| name.starts_with("word/header") || name.starts_with("word/footer");
        let mut names: Vec<String> =
            self.0.file_names().flatten().map(String::from).filter(is_margin).collect();
        names.sort();
        names
    }

    /// The name of each part that one refers to, by the id of the relationship.
    pub fn parts_of(&mut self, part: &str) -> Result<FxHashMap<String, String>> {
        let mut parts = FxHashMap::default();
        self.walk(&(part.replace("word/", "word/_rels/") + ".rels"), |node| {
            let Node::Open("Relationship", attributes) = node else { return };
            let name =
                |target: String| match target.strip_prefix('/').or(target.strip_prefix("../")) {
                    Some(from_root) => from_root.to_owned(),
                    None => format!("word/{target}"),
                };
            parts.extend(attributes.get("Id").zip(attributes.get("Target").map(name)));
        })?;
        Ok(parts)
    }

    pub fn bytes(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(index) = self.0.index_for_name(name) else { return Ok(None) };
        let part = self.0.by_index(index)?;
        if part.size() > limits::FILE_BYTES {
            return Err(Problem::too_large("unpacked Word file", limits::FILE_BYTES));
        }
        let mut bytes = Vec::new();
        part.take(limits::FILE_BYTES)
            .read_to_end(&mut bytes)
            .map_err(|error| Problem::damaged("Word file", error))?;
        Ok(Some(bytes))
    }

    /// Visits the nodes of a part, if there is one. Names lose their prefixes.
    pub fn walk(&mut self, name: &str, mut visit: impl FnMut(Node)) -> Result<()> {
        let Some(bytes) = self.bytes(name)? else { return Ok(()) };
        let xml = decode::text(&bytes);
        let mut reader = quick_xml::Reader::from_str(&xml);
        loop {
            match reader.read_event().map_err(|error| Problem::damaged("Word file", error))? {
                Event::Start(tag) => visit(Node::Open(local(tag.name().0), Attributes(&tag))),
                Event::End(tag) => visit(Node::Close(local(tag.name().0))),
                Event::Empty(tag) => {
                    visit(Node::Open(local(tag.name().0), Attributes(&tag)));
                    visit(Node::Close(local(tag.name().0)));
                }
                Event::Text(text) => visit(Node::Text(&text)),
                Event::CData(text) => visit(Node::Text(&text)),
                Event::GeneralRef(name) => {
                    visit(Node::Text(
                        &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default(),
                    ));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}
