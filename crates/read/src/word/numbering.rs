//! Automatic paragraph numbers. Word stores the rule, not the number that lawyers cite.

use rustc_hash::FxHashMap;

use super::xml::{Node, Package};
use crate::problem::Result;
use crate::prose::numerals::Numerals;

const LEVELS: usize = 9;

#[derive(Clone, Default)]
struct Level {
    start: usize,
    numerals: Numerals,
    /// Such as `%1.%2`, or a bullet.
    pattern: String,
}

/// What a paragraph or its style says of its number.
#[derive(Clone, Default)]
pub(super) struct Request {
    pub list: Option<usize>,
    pub level: Option<usize>,
    /// A paragraph's style, or the style on which a style is based.
    pub style: Option<String>,
}

#[derive(Default)]
struct List {
    definition: usize,
    /// Applied when the list is first used.
    restarts: Vec<(usize, usize)>,
}

#[derive(Default)]
pub(super) struct Numbering {
    definitions: FxHashMap<usize, [Level; LEVELS]>,
    lists: FxHashMap<usize, List>,
    styles: FxHashMap<String, Request>,
    /// Lists that share a definition share its count.
    counts: FxHashMap<usize, [Option<usize>; LEVELS]>,
}

impl Request {
    pub fn note(&mut self, node: &Node) {
        match node {
            Node::Open("numId", attributes) => self.list = attributes.number("val"),
            Node::Open("ilvl", attributes) => self.level = attributes.number("val"),
            Node::Open("pStyle" | "basedOn", attributes) => self.style = attributes.get("val"),
            _ => {}
        }
    }
}

impl Numbering {
    pub fn read(package: &mut Package) -> Result<Self> {
        let mut numbering = Self::default();
        let (mut definition, mut list, mut level) = (None, 0, 0);
        package.walk("numbering", |node| {
            let Node::Open(name, attributes) = node else { return };
            let value = || attributes.number("val").unwrap_or(0);
            let own = definition.map(|id| &mut numbering.definitions.entry(id).or_default()[level]);
            match (name, own) {
                ("abstractNum", _) => definition = attributes.number("abstractNumId"),
                ("num", _) => (definition, list) = (None, attributes.number("numId").unwrap_or(0)),
                ("lvl" | "lvlOverride", _) => {
                    level = attributes.number("ilvl").unwrap_or(0).min(LEVELS - 1)
                }
                ("abstractNumId", _) => {
                    numbering.lists.entry(list).or_default().definition = value()
                }
                ("startOverride", _) => {
                    numbering.lists.entry(list).or_default().restarts.push((level, value()))
                }
                ("start", Some(own)) => own.start = value(),
                ("lvlText", Some(own)) => {
                    own.pattern =
                        attributes.get("val").unwrap_or_default().chars().take(60).collect()
                }
                ("numFmt", Some(own)) => {
                    own.numerals = numerals(&attributes.get("val").unwrap_or_default())
                }
                _ => {}
            }
        })?;
        let mut style = String::new();
        package.walk("styles", |node| match node {
            Node::Open("style", attributes) => {
                style = attributes.get("styleId").unwrap_or_default()
            }
            Node::Open("numId" | "ilvl" | "basedOn", _) => {
                numbering.styles.entry(style.clone()).or_default().note(&node)
            }
            _ => {}
        })?;
        Ok(numbering)
    }

    /// Counts a paragraph, and gives its number as printed.
    pub fn next(&mut self, request: &Request) -> Option<String> {
        let inherited = || {
            std::iter::successors(Some(request), |request| self.styles.get(request.style.as_ref()?))
                .take(20)
        };
        let level = inherited().find_map(|request| request.level).unwrap_or(0).min(LEVELS - 1);
        let list = inherited().find_map(|request| request.list)?;
        let list = self.lists.get_mut(&list)?;
        let levels = self.definitions.get(&list.definition)?;
        let counts = self.counts.entry(list.definition).or_default();
        let restart =
            list.restarts.extract_if(.., |(own, _)| *own == level).last().map(|(_, start)| start);
        counts[level] = restart
            .or(counts[level].map(|count| count.saturating_add(1)))
            .or(Some(levels[level].start));
        counts[level + 1..].fill(None);
        let mut label = levels[level].pattern.clone();
        for (index, own) in levels.iter().enumerate().take(level + 1) {
            label = label.replace(
                &format!("%{}", index + 1),
                &own.numerals.write(*counts[index].get_or_insert(own.start)),
            );
        }
        Some(label)
    }
}

fn numerals(name: &str) -> Numerals {
    match name {
        "decimalZero" => Numerals::TwoDigits,
        "lowerLetter" => Numerals::LowerLetter,
        "upperLetter" => Numerals::UpperLetter,
        "lowerRoman" => Numerals::LowerRoman,
        "upperRoman" => Numerals::UpperRoman,
        _ => Numerals::Decimal,
    }
}
