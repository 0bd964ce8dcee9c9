//! How each piece was set on the page: from a file's layout, or from the spaces of plain text.

use peshkar_document::Block;
use peshkar_text::{Gap, Segments};

use crate::Run;
use crate::pieces::Piece;

/// A character of plain text is about half an em wide.
const CHARACTERS_IN_EM: f32 = 2.0;
const DEEPEST_INDENT: usize = 40;

/// A piece's setting against that of the body text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Setting {
    /// How many characters further in its lines start.
    pub indent: i16,
    /// Its other differences, as bits.
    pub(crate) traits: u8,
}

impl Setting {
    const TIGHT: u8 = 1;
    const NARROW: u8 = 1 << 1;
    const ITALIC: u8 = 1 << 2;
    const OTHER_TYPE: u8 = 1 << 3;
    const HEADING: u8 = 1 << 4;
    /// It has one line, whose indent may be only that of a paragraph's first.
    const ONE_LINE: u8 = 1 << 5;
    pub(crate) const TAGGED: u8 = 1 << 6;

    fn new(indent: i16, traits: &[(bool, u8)]) -> Self {
        Self { indent, traits: traits.iter().map(|&(holds, bit)| bit * u8::from(holds)).sum() }
    }

    fn of_block(block: &Block) -> Self {
        Self::new(
            (block.left * CHARACTERS_IN_EM) as i16,
            &[
                (block.tight, Self::TIGHT),
                (block.right >= 1.5 && block.span.len() > 150, Self::NARROW),
                (block.italic, Self::ITALIC),
                (block.other_font || block.larger < -0.04, Self::OTHER_TYPE),
                (
                    block.centred || block.table_row || block.bold && block.span.len() < 100,
                    Self::HEADING,
                ),
                (block.span.len() < 70, Self::ONE_LINE),
                (block.block_quote, Self::TAGGED),
            ],
        )
    }
}

/// The setting of each piece; none if the text shows nothing of it.
pub(crate) fn of_pieces(
    text: &str,
    segments: &Segments,
    pieces: &[Piece],
    layout: &[Block],
) -> Vec<Setting> {
    if layout.is_empty() {
        return of_plain_text(text, segments, pieces);
    }
    let setting = |piece: &Piece| {
        let start = segments.tokens[piece.tokens.start].start();
        let block = layout.get(layout.partition_point(|block| block.span.end <= start));
        block.filter(|block| block.span.start <= start).map(Setting::of_block).unwrap_or_default()
    };
    pieces.iter().map(setting).collect()
}

struct Line {
    tokens: Run,
    indent: usize,
}

fn of_plain_text(text: &str, segments: &Segments, pieces: &[Piece]) -> Vec<Setting> {
    let ends =
        segments.lines.iter().skip(1).copied().chain(pieces.last().map(|last| last.tokens.end));
    let line = |(&start, end): (&usize, usize)| {
        let before = text.as_bytes()[..segments.tokens[start].start()].iter().rev();
        let spaces = before.take(DEEPEST_INDENT).take_while(|byte| matches!(byte, b' ' | b'\t'));
        let indent: usize = spaces.map(|&byte| if byte == b'\t' { 4 } else { 1 }).sum();
        Line { tokens: start..end, indent: indent.min(DEEPEST_INDENT) }
    };
    let lines = segments.lines.iter().zip(ends).map(line);
    let lines: Vec<_> =
        lines.filter(|line| !crate::holds(&segments.furniture, line.tokens.start)).collect();
    let margin = margin(&lines);
    let is_spaced = |line: &Line| segments.gap(line.tokens.start) == Gap::Blank;
    let is_double_spaced =
        lines.iter().filter(|line| is_spaced(line)).count() * 5 > lines.len() * 2;
    let shows_indents = lines.iter().any(|line| line.indent >= margin + 3);
    if lines.len() < 3 || !shows_indents && !is_double_spaced {
        return Vec::new();
    }

    let mut first = 0;
    let setting = |piece: &Piece| {
        while first + 1 < lines.len() && lines[first + 1].tokens.start <= piece.tokens.start {
            first += 1;
        }
        let later =
            lines[first + 1..].iter().take_while(|line| line.tokens.start < piece.tokens.end);
        let (count, spaced) =
            (later.clone().count(), later.clone().filter(|line| is_spaced(line)).count());
        let indent = later.map(|line| line.indent).min().unwrap_or(lines[first].indent);
        Setting::new(
            indent as i16 - margin as i16,
            &[
                (is_double_spaced && spaced * 2 < count, Setting::TIGHT),
                (count == 0, Setting::ONE_LINE),
            ],
        )
    };
    pieces.iter().map(setting).collect()
}

/// The body's indent: the least that a fair share of the lines reach.
fn margin(lines: &[Line]) -> usize {
    let mut counts = [0; DEEPEST_INDENT + 1];
    lines.iter().for_each(|line| counts[line.indent] += 1);
    let mut reached = 0;
    let is_margin = |count: &usize| {
        reached += count;
        reached * 4 >= lines.len()
    };
    counts.iter().position(is_margin).unwrap_or(0)
}
