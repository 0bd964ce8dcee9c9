//! Automatic paragraph numbers. Word stores the rule, not the number that lawyers cite.

use rustc_hash::FxHashMap;

use super::styles::{Properties, Styles};
use super::xml::{Attributes, Node, Package};
use crate::problem::Result;
use crate::prose::numerals::Numerals;
use crate::prose::symbols;

const LEVELS: usize = 9;

/// The most characters of a level's pattern that are kept.
const LONGEST_PATTERN: usize = 60;

#[derive(Clone, Default)]
struct Level {
    start: usize,
    numerals: Numerals,
    /// Such as `%1.%2`, or a bullet.
    pattern: String,
    font: String,
    /// Whether it writes the levels above it in figures, whatever their own numerals.
    is_legal: bool,
    /// It starts again only after a paragraph of this level, counted from 1, or a higher one. 0 is never.
    restart_after: Option<usize>,
    /// The paragraph style that stands for it.
    style: Option<String>,
    format: Properties,
}

#[derive(Default)]
struct Definition {
    levels: [Level; LEVELS],
    /// The list style that holds its levels, if it has none of its own.
    borrows: Option<String>,
    /// The list style whose levels it holds.
    lends: Option<String>,
}

#[derive(Default)]
struct List {
    definition: usize,
    overrides: [Option<Level>; LEVELS],
    /// Applied when the level is first used.
    restarts: [Option<usize>; LEVELS],
}

#[derive(Default)]
pub(super) struct Numbering {
    definitions: FxHashMap<usize, Definition>,
    lists: FxHashMap<usize, List>,
    /// Lists that share a definition share its count.
    counts: FxHashMap<usize, [Option<usize>; LEVELS]>,
}

/// A paragraph's number as printed, and the indent that its list gives it.
pub(super) struct Label {
    pub text: String,
    pub left: Option<f32>,
}

impl Level {
    fn note(&mut self, name: &str, attributes: Attributes) {
        let value = || attributes.get("val").unwrap_or_default();
        match name {
            "start" => self.start = attributes.number("val").unwrap_or(0),
            "lvlText" => self.pattern = value().chars().take(LONGEST_PATTERN).collect(),
            "numFmt" => self.numerals = numerals(&value()),
            "isLgl" => self.is_legal = !matches!(value().as_str(), "0" | "false" | "off"),
            "lvlRestart" => self.restart_after = attributes.number("val"),
            "pStyle" => self.style = attributes.get("val"),
            "rFonts" => self.font = attributes.get("ascii").unwrap_or_default(),
            _ => self.format.note(name, attributes),
        }
    }
}

impl Numbering {
    pub fn read(package: &mut Package, styles: &Styles) -> Result<Self> {
        let mut numbering = Self::default();
        let Self { definitions, lists, .. } = &mut numbering;
        let (mut definition, mut list, mut level) = (None, 0, 0);
        package.walk("word/numbering.xml", |node| {
            let Node::Open(name, attributes) = node else { return };
            match name {
                "abstractNum" => definition = attributes.number("abstractNumId"),
                "num" => (definition, list) = (None, attributes.number("numId").unwrap_or(0)),
                "lvl" | "lvlOverride" => {
                    level = attributes.number("ilvl").unwrap_or(level).min(LEVELS - 1)
                }
                _ => {}
            }
            match (name, definition.map(|id| definitions.entry(id).or_default())) {
                ("numStyleLink", Some(own)) => own.borrows = attributes.get("val"),
                ("styleLink", Some(own)) => own.lends = attributes.get("val"),
                (_, Some(own)) => own.levels[level].note(name, attributes),
                (_, None) => {
                    let own = lists.entry(list).or_default();
                    match (name, &mut own.overrides[level]) {
                        ("abstractNumId", _) => {
                            own.definition = attributes.number("val").unwrap_or(0)
                        }
                        ("startOverride", _) => own.restarts[level] = attributes.number("val"),
                        ("lvl", unset) => *unset = Some(Level::default()),
                        (_, Some(own)) => own.note(name, attributes),
                        _ => {}
                    }
                }
            }
        })?;
        let lenders: FxHashMap<_, _> =
            definitions.iter().filter_map(|(id, own)| Some((own.lends.as_ref()?, *id))).collect();
        let lender = |list: &List| {
            let style = definitions.get(&list.definition)?.borrows.as_ref()?;
            lenders
                .get(style)
                .copied()
                .or_else(|| Some(lists.get(&styles.list_of(style)?)?.definition))
        };
        let borrowers: Vec<_> =
            lists.iter().filter_map(|(id, list)| Some((*id, lender(list)?))).collect();
        for (id, definition) in borrowers {
            lists.entry(id).or_default().definition = definition;
        }
        Ok(numbering)
    }

    /// Counts a paragraph, if it is in a list.
    pub fn next(&mut self, paragraph: &Properties, styles: &Styles) -> Option<Label> {
        let chain = styles.chain(None, paragraph);
        let list = self.lists.get_mut(&chain.get(|own| own.list).filter(|&id| id > 0)?)?;
        let defined = &self.definitions.get(&list.definition)?.levels;
        let levels: [&Level; LEVELS] =
            std::array::from_fn(|at| list.overrides[at].as_ref().unwrap_or(&defined[at]));
        let of_style = || {
            let mut lineage = styles.lineage(paragraph.style.as_deref());
            lineage
                .find_map(|id| levels.iter().position(|level| level.style.as_deref() == Some(id)))
        };
        let depth = paragraph
            .level
            .or_else(of_style)
            .or(chain.get(|own| own.level))
            .unwrap_or(0)
            .min(LEVELS - 1);
        let (own, counts) = (levels[depth], self.counts.entry(list.definition).or_default());
        let next = counts[depth].map_or(own.start, |count| count.saturating_add(1));
        counts[depth] = Some(list.restarts[depth].take().unwrap_or(next));
        for (count, level) in counts.iter_mut().zip(levels).skip(depth + 1) {
            count.take_if(|_| level.restart_after.is_none_or(|after| depth < after));
        }
        let mut text: String = own
            .pattern
            .chars()
            .map(|sign| match own.pattern.contains('%') {
                true => sign,
                false => symbols::in_font(&own.font, sign),
            })
            .collect();
        for (at, level) in levels.iter().enumerate().take(depth + 1) {
            let is_figures = own.is_legal && level.numerals != Numerals::TwoDigits;
            let numerals = if is_figures { Numerals::Decimal } else { level.numerals };
            text = text.replace(
                &format!("%{}", at + 1),
                &numerals.write(*counts[at].get_or_insert(level.start)),
            );
        }
        Some(Label { text, left: own.format.left })
    }
}

fn numerals(name: &str) -> Numerals {
    match name {
        "decimalZero" => Numerals::TwoDigits,
        "lowerLetter" => Numerals::LowerLetter,
        "upperLetter" => Numerals::UpperLetter,
        "lowerRoman" => Numerals::LowerRoman,
        "upperRoman" => Numerals::UpperRoman,
        "ordinal" => Numerals::Ordinal,
        "cardinalText" => Numerals::Word,
        "ordinalText" => Numerals::OrdinalWord,
        "none" => Numerals::None,
        _ => Numerals::Decimal,
    }
}
