//! The properties of paragraphs and runs, and the styles from which they inherit.

use rustc_hash::FxHashMap;

use super::xml::{Attributes, Node, Package};
use crate::problem::Result;
use crate::prose::paragraphs::Face;

/// A loop of styles ends here.
const LONGEST_CHAIN: usize = 20;

const TWIPS_TO_A_POINT: f32 = 20.0;

/// What a paragraph, a run or a style says for itself. Lengths are in points.
#[derive(Clone, Default)]
pub(super) struct Properties {
    /// Its style, or the style on which a style is based.
    pub style: Option<String>,
    pub list: Option<usize>,
    pub level: Option<usize>,
    pub left: Option<f32>,
    pub right: Option<f32>,
    /// As a multiple of the type size.
    pub leading: Option<f32>,
    pub centred: Option<bool>,
    pub block_quote: Option<bool>,
    pub hidden: Option<bool>,
    pub struck: Option<bool>,
    font: Option<String>,
    size: Option<f32>,
    italic: Option<bool>,
    bold: Option<bool>,
    black_highlight: Option<bool>,
    black_shading: Option<bool>,
    /// Unset, it is black, or white on dark shading.
    black_ink: Option<bool>,
}

#[derive(Default)]
pub(super) struct Styles {
    by_id: FxHashMap<String, Properties>,
    /// The style of a paragraph that names none.
    usual: Option<String>,
    defaults: Properties,
}

/// Properties, and those behind them, nearest first.
pub(super) struct Chain<'a>(Vec<&'a Properties>);

impl Properties {
    pub fn note(&mut self, name: &str, attributes: Attributes) {
        let value = || attributes.get("val").unwrap_or_default();
        let is_on = || Some(!matches!(value().as_str(), "0" | "false" | "off"));
        let measure = |names: &[&str]| {
            names
                .iter()
                .find_map(|name| attributes.get(name)?.parse::<f32>().ok())
                .filter(|own| own.is_finite())
        };
        let points = |names: &[&str]| measure(names).map(|twips| twips / TWIPS_TO_A_POINT);
        match name {
            "pStyle" | "rStyle" | "basedOn" => self.style = attributes.get("val"),
            "numId" => self.list = attributes.number("val"),
            "ilvl" => self.level = attributes.number("val"),
            "ind" => {
                (self.left, self.right) = (points(&["left", "start"]), points(&["right", "end"]))
            }
            // Single spacing is 240, whether in 240ths of a line or in twips of a usual size.
            "spacing" => {
                self.leading = measure(&["line"]).map(|line| line / 200.0).or(self.leading)
            }
            "jc" => self.centred = Some(value() == "center"),
            "name" if value().contains("Quot") || value() == "Block Text" => {
                self.block_quote = Some(true)
            }
            "vanish" => self.hidden = is_on(),
            "strike" | "dstrike" => self.struck = self.struck.max(is_on()),
            "rFonts" => {
                self.font = attributes.get("ascii").or_else(|| attributes.get("asciiTheme"))
            }
            "sz" => self.size = measure(&["val"]).map(|half_points| half_points / 2.0),
            "i" => self.italic = is_on(),
            "b" => self.bold = is_on(),
            "highlight" => self.black_highlight = Some(value() == "black"),
            "shd" => {
                self.black_shading =
                    Some(attributes.get("fill").is_some_and(|fill| fill == "000000"))
            }
            "color" if value() != "auto" => self.black_ink = Some(value() == "000000"),
            _ => {}
        }
    }
}

impl Styles {
    pub fn read(package: &mut Package) -> Result<Self> {
        let (mut styles, mut id) = (Self::default(), None);
        package.walk("word/styles.xml", |node| match node {
            Node::Open("style", attributes) => {
                id = attributes.get("styleId");
                if attributes.get("type").is_some_and(|own| own == "paragraph")
                    && attributes.get("default").is_some_and(|own| own == "1" || own == "true")
                {
                    styles.usual = id.clone();
                }
            }
            Node::Open(name, attributes) => match &id {
                Some(id) => styles.by_id.entry(id.clone()).or_default().note(name, attributes),
                None => styles.defaults.note(name, attributes),
            },
            _ => {}
        })?;
        Ok(styles)
    }

    /// The styles' ids from `id` down.
    pub fn lineage<'a>(&'a self, id: Option<&'a str>) -> impl Iterator<Item = &'a str> {
        std::iter::successors(id, |id| self.by_id.get(*id)?.style.as_deref()).take(LONGEST_CHAIN)
    }

    pub fn list_of(&self, id: &str) -> Option<usize> {
        self.by_id.get(id)?.list
    }

    pub fn chain<'a>(
        &'a self,
        run: Option<&'a Properties>,
        paragraph: &'a Properties,
    ) -> Chain<'a> {
        let styles = |id: Option<&'a String>| {
            self.lineage(id.map(String::as_str)).filter_map(|id| self.by_id.get(id))
        };
        let of_run =
            run.into_iter().flat_map(|run| std::iter::once(run).chain(styles(run.style.as_ref())));
        let of_paragraph = styles(paragraph.style.as_ref().or(self.usual.as_ref()));
        Chain(of_run.chain([paragraph]).chain(of_paragraph).chain([&self.defaults]).collect())
    }
}

impl<'a> Chain<'a> {
    pub fn get<T>(&self, property: impl Fn(&'a Properties) -> Option<T>) -> Option<T> {
        self.0.iter().find_map(|properties| property(properties))
    }

    pub fn is(&self, property: impl Fn(&'a Properties) -> Option<bool>) -> bool {
        self.get(property).unwrap_or(false)
    }

    pub fn face(&self) -> Face<'a> {
        let ink = self.get(|own| own.black_ink);
        Face {
            font: self.get(|own| own.font.as_deref()).unwrap_or_default(),
            size: self.get(|own| own.size).unwrap_or(10.0),
            italic: self.is(|own| own.italic),
            bold: self.is(|own| own.bold),
            redacted: self.is(|own| own.black_highlight) && ink != Some(false)
                || self.is(|own| own.black_shading) && ink == Some(true),
        }
    }
}
