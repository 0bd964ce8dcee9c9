//! How an element looks, by its tag, the page's style sheets and its own style.

use std::rc::Rc;

use html5gum::StartTag;
use simplecss::{
    AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, Rule, StyleSheet,
};

use super::tags::attribute;
use crate::css::length;
use crate::prose::numerals::Numerals;
use crate::prose::paragraphs::Face;
use crate::prose::setting::Setting;

/// A browser's usual type size, indent and width of text, in points.
const SIZE: f32 = 12.0;
const INDENT: f32 = 30.0;
const WIDTH: f32 = 600.0;

/// The properties that are followed, by how their names start.
const PROPERTIES: [&str; 8] = [
    "margin",
    "padding-left",
    "font-",
    "text-align",
    "text-decoration",
    "color",
    "background",
    "list-style",
];

/// Each rule is tried on each element, so a site's thousands are cut to this many, the most particular kept.
const MOST_RULES: usize = 400;

#[derive(Clone)]
pub(super) struct Look {
    pub setting: Setting,
    pub struck: bool,
    pub numerals: Option<Numerals>,
    font: Rc<str>,
    black_ink: bool,
    black_ground: bool,
}

/// An element as a selector sees it.
#[derive(Default)]
pub(super) struct Tag {
    pub name: String,
    pub class: String,
    pub id: String,
    pub parent: Option<Rc<Self>>,
}

pub(super) struct Sheets<'a>(Vec<Rule<'a>>);

impl<'a> Sheets<'a> {
    pub fn parse(sheets: &'a [String]) -> Self {
        let mut all = StyleSheet::new();
        sheets
            .iter()
            .for_each(|sheet| all.parse_more(sheet.trim_start().trim_start_matches("<!--")));
        let is_followed =
            |own: &Declaration| PROPERTIES.iter().any(|start| own.name.starts_with(start));
        all.rules.retain(|rule| rule.declarations.iter().any(is_followed));
        let mut spare = all.rules.len().saturating_sub(MOST_RULES);
        all.rules.retain(|rule| {
            let is_kept = spare == 0
                || rule.declarations.iter().any(|own| own.value.contains("line-through"));
            spare -= usize::from(!is_kept);
            is_kept
        });
        Self(all.rules.split_off(all.rules.len().saturating_sub(2 * MOST_RULES)))
    }
}

impl Default for Look {
    fn default() -> Self {
        let setting = Setting { size: SIZE, ..Setting::default() };
        Self {
            setting,
            struck: false,
            numerals: None,
            font: "serif".into(),
            black_ink: true,
            black_ground: false,
        }
    }
}

impl Look {
    pub fn face(&self) -> Face<'_> {
        let Setting { size, italic, bold, .. } = self.setting;
        Face { font: &self.font, size, italic, bold, redacted: self.black_ink && self.black_ground }
    }

    /// The look of a child element.
    pub fn of_child(
        &self,
        start: &StartTag<()>,
        tag: &Tag,
        is_inline: bool,
        sheets: &Sheets,
    ) -> Self {
        let mut look = Self { numerals: None, ..self.clone() };
        let setting = &mut look.setting;
        match tag.name.as_str() {
            "i" | "em" | "cite" => setting.italic = true,
            "b" | "strong" | "th" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => setting.bold = true,
            "s" | "strike" | "del" => look.struck = true,
            "small" => setting.size *= 0.85,
            "center" => setting.centred = true,
            "pre" | "tt" | "code" => look.font = "monospace".into(),
            "dd" | "ul" => setting.left += INDENT,
            "ol" => {
                (setting.left, look.numerals) =
                    (setting.left + INDENT, numerals(&attribute(start, "type").unwrap_or_default()))
            }
            "blockquote" => {
                (setting.left, setting.right, setting.block_quote) =
                    (setting.left + INDENT, setting.right + INDENT, true)
            }
            _ => {}
        }
        for (name, property) in
            [("align", "text-align"), ("face", "font-family"), ("color", "color")]
        {
            attribute(start, name).inspect(|value| look.declare(property, value, self, is_inline));
        }
        let style = attribute(start, "style").unwrap_or_default();
        let rules = sheets.0.iter().filter(|rule| rule.selector.matches(&tag));
        for own in rules
            .flat_map(|rule| rule.declarations.iter().copied())
            .chain(DeclarationTokenizer::from(&*style))
        {
            look.declare(own.name, own.value, self, is_inline);
        }
        look
    }

    fn declare(&mut self, name: &str, value: &str, parent: &Self, is_inline: bool) {
        let (value, setting) = (value.to_ascii_lowercase(), &mut self.setting);
        let points = |value: &str| length(value, parent.setting.size, WIDTH).unwrap_or(0.0);
        let is_black =
            ["black", "#000", "#000000", "rgb(0,0,0)"].contains(&value.replace(' ', "").as_str());
        match name {
            "margin" if !is_inline => {
                let sides: Vec<f32> = value.split_whitespace().map(points).collect();
                let right = sides.get(1).or(sides.first()).copied().unwrap_or(0.0);
                setting.left = parent.setting.left + sides.get(3).copied().unwrap_or(right);
                setting.right = parent.setting.right + right;
            }
            "margin-left" if !is_inline => setting.left = parent.setting.left + points(&value),
            "margin-right" if !is_inline => setting.right = parent.setting.right + points(&value),
            "padding-left" if !is_inline => setting.left += points(&value),
            "font-size" => {
                setting.size =
                    length(&value, parent.setting.size, parent.setting.size).unwrap_or(setting.size)
            }
            "font-style" => setting.italic = value != "normal",
            "font-weight" => {
                setting.bold = value.starts_with("bold")
                    || value.parse().is_ok_and(|weight: u32| weight >= 600)
            }
            "font-family" => {
                self.font = value
                    .split(',')
                    .next()
                    .unwrap_or_default()
                    .trim_matches(['"', '\'', ' '])
                    .into()
            }
            "text-align" => setting.centred = value == "center",
            "text-decoration" | "text-decoration-line" => {
                self.struck = parent.struck || value.contains("line-through")
            }
            "color" => self.black_ink = is_black,
            // A dark site sets its ink in a sheet that is not saved with the page, so only a span counts.
            "background" | "background-color" => self.black_ground = is_black && is_inline,
            "list-style" | "list-style-type" if self.numerals.is_some() => {
                self.numerals = numerals(&value)
            }
            _ => {}
        }
    }
}

/// `None` for a list whose items are not numbered.
fn numerals(style: &str) -> Option<Numerals> {
    Some(match style.split(' ').next().unwrap_or_default() {
        "a" | "lower-alpha" | "lower-latin" => Numerals::LowerLetter,
        "A" | "upper-alpha" | "upper-latin" => Numerals::UpperLetter,
        "i" | "lower-roman" => Numerals::LowerRoman,
        "I" | "upper-roman" => Numerals::UpperRoman,
        "decimal-leading-zero" => Numerals::TwoDigits,
        "disc" | "circle" | "square" => return None,
        _ => Numerals::Decimal,
    })
}

impl simplecss::Element for &Tag {
    fn parent_element(&self) -> Option<Self> {
        self.parent.as_deref()
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        None
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        name == "class" && operator.matches(&self.class)
            || name == "id" && operator.matches(&self.id)
    }

    fn pseudo_class_matches(&self, _: PseudoClass<'_>) -> bool {
        false
    }
}
