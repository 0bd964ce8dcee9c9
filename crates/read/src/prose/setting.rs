//! How text was set (its margins and type), and how that differs from the judgment's body.

use std::hash::BuildHasher;

use peshkar_document::{Block, Span};
use rustc_hash::FxBuildHasher;

/// Quotations may fill most of a judgment, so a margin is the body's if this share of the text reaches it.
const SHARE_AT_MARGIN: f32 = 0.15;

/// Lines stand clearly closer together below this share of the body's line spacing.
const TIGHT: f32 = 0.85;

/// A line or paragraph as its file gives it. Lengths are in points.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Setting {
    /// From the left edge, and from the right.
    pub left: f32,
    pub right: f32,
    pub size: f32,
    /// From one baseline to the next, as a multiple of the size; 0 if unknown.
    pub leading: f32,
    pub family: Family,
    pub italic: bool,
    pub bold: bool,
    pub centred: bool,
    pub table_row: bool,
    pub block_quote: bool,
}

/// A family of type, such as Times. The default is an unknown one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Family(u16);

impl Family {
    /// From a font's name, such as `ABCDEF+TimesNewRomanPS-BoldMT` or `Times New Roman`.
    pub fn named(font: &str) -> Self {
        /// Enough to tell families apart, and too few to reach "Bold" or "MT".
        const LETTERS: usize = 5;
        let name = font.rsplit('+').next().unwrap_or_default();
        let letters = name.bytes().filter(u8::is_ascii_alphabetic).take(LETTERS);
        let letters: Vec<u8> = letters.map(|letter| letter.to_ascii_lowercase()).collect();
        // Some writers only number their fonts: "F1", "TT2".
        Self(if letters.len() < LETTERS { 0 } else { FxBuildHasher.hash_one(letters) as u16 | 1 })
    }
}

impl Setting {
    /// The setting of the body, from samples of running text, each with its length.
    pub fn of_body(samples: &[(Self, usize)]) -> Self {
        let left = quantile(samples.iter(), |setting| setting.left, SHARE_AT_MARGIN);
        let right = quantile(samples.iter(), |setting| setting.right, SHARE_AT_MARGIN);
        let at_margin = samples.iter().filter(|(own, _)| own.left < left + 0.5 * own.size);
        let spaced = at_margin.clone().filter(|(own, _)| own.leading > 0.0);
        let family = quantile(at_margin.clone(), |setting| setting.family.0.into(), 0.5);
        Self {
            left,
            right,
            size: quantile(at_margin, |setting| setting.size, 0.5).max(1.0),
            leading: quantile(spaced, |setting| setting.leading, 0.5),
            family: Family(family as u16),
            ..Self::default()
        }
    }

    pub fn against(&self, body: &Self, span: Span) -> Block {
        let ems = |points: f32| (points / body.size).max(0.0);
        let is_known = |family: Family| family != Family::default();
        Block {
            span,
            left: ems(self.left - body.left),
            right: ems(self.right - body.right),
            larger: self.size / body.size - 1.0,
            tight: self.leading > 0.0 && self.leading < TIGHT * body.leading,
            italic: self.italic,
            bold: self.bold,
            centred: self.centred,
            other_font: self.family != body.family
                && is_known(self.family)
                && is_known(body.family),
            table_row: self.table_row,
            block_quote: self.block_quote,
        }
    }
}

/// The least value that `share` of the samples' text does not exceed.
fn quantile<'a>(
    samples: impl Iterator<Item = &'a (Setting, usize)>,
    value: impl Fn(&Setting) -> f32,
    share: f32,
) -> f32 {
    let mut values: Vec<_> = samples.map(|(setting, bytes)| (value(setting), *bytes)).collect();
    values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut wanted = share * values.iter().map(|(_, bytes)| bytes).sum::<usize>() as f32;
    let reached = values.iter().find(|(_, bytes)| {
        wanted -= *bytes as f32;
        wanted <= 0.0
    });
    reached.map_or(0.0, |(value, _)| *value)
}

/// One block for each line of the finished text, from the printed lines or paragraphs that went into it.
pub(super) fn by_line(text: &str, mut parts: &[Block]) -> Vec<Block> {
    let (mut blocks, mut start) = (Vec::new(), 0);
    for line in text.split('\n') {
        let span = start..start + line.len();
        start = span.end + 1;
        parts = &parts[parts.iter().take_while(|part| part.span.end <= span.start).count()..];
        let own = parts.iter().take_while(|part| part.span.start < span.end);
        // What is left of a line that was cut out is at most the space that took its place.
        let own: Vec<&Block> = own.filter(|part| part.span.len() > 1 || line.len() == 1).collect();
        if !line.is_empty() && !own.is_empty() {
            blocks.push(merged(&own, span));
        }
    }
    blocks
}

fn merged(lines: &[&Block], span: Span) -> Block {
    let later = &lines[usize::from(lines.len() > 1)..];
    let bytes = |line: &Block| line.span.end.min(span.end) - line.span.start.max(span.start);
    let is_mostly = |lines: &[&Block], test: fn(&Block) -> bool| {
        let votes = lines.iter().map(|line| bytes(line) as isize * if test(line) { 1 } else { -1 });
        votes.sum::<isize>() > 0
    };
    let median = |lines: &[&Block], value: fn(&Block) -> f32| {
        let mut values: Vec<f32> = lines.iter().map(|line| value(line)).collect();
        let middle = (values.len() - 1) / 2;
        *values.select_nth_unstable_by(middle, f32::total_cmp).1
    };
    Block {
        left: median(later, |line| line.left),
        right: lines.iter().map(|line| line.right).fold(f32::MAX, f32::min),
        larger: median(lines, |line| line.larger),
        tight: is_mostly(later, |line| line.tight),
        italic: is_mostly(lines, |line| line.italic),
        bold: is_mostly(lines, |line| line.bold),
        // The full lines of a quotation are inset on both sides too, but all alike.
        centred: lines.iter().all(|line| line.centred)
            && (lines.len() == 1
                || lines.iter().any(|line| (line.left - lines[0].left).abs() > 0.1)),
        other_font: is_mostly(lines, |line| line.other_font),
        table_row: is_mostly(lines, |line| line.table_row),
        block_quote: is_mostly(lines, |line| line.block_quote),
        span,
    }
}
