//! Measures each printed line against the body text of the pages near it.

use peshkar_document::{Block, Span};

use super::lines::Line;
use crate::prose::setting::Setting;

/// How many pages before and after show what the body is. Opinions bound in one file differ.
const NEAR_PAGES: usize = 8;

/// Fewer wrapped lines than this do not show where a margin is.
const FEWEST_LINES: usize = 12;

/// A line is centred if its two insets differ by less than this many ems, and each is larger.
const CENTRING_EMS: f32 = 1.5;

/// Where a line went in the text.
pub(super) struct Printed<'a> {
    pub line: &'a Line,
    pub column: usize,
    pub span: Span,
    /// Whether it wraps on from the line before.
    pub wraps: bool,
}

/// `stands_alone` tells the columns that have margins of their own: a scan's, or one of two.
pub(super) fn blocks(lines: &[Printed], stands_alone: &[bool]) -> Vec<Block> {
    let settings: Vec<Setting> = (0..lines.len()).map(|at| setting(lines, at)).collect();
    let mut wrapped = vec![Vec::new(); stands_alone.len()];
    for (printed, setting) in lines.iter().zip(&settings).filter(|(printed, _)| printed.wraps) {
        wrapped[printed.column].push((*setting, printed.span.len()));
    }
    let mut blocks = Vec::with_capacity(lines.len());
    for column in lines.chunk_by(|a, b| a.column == b.column) {
        let (own, settings) = (column[0].column, &settings[blocks.len()..]);
        let samples = |reach: usize, step: usize| -> Vec<_> {
            let near = own.saturating_sub(reach)..wrapped.len().min(own + reach + 1);
            let alike = near.filter(|&other| {
                other.abs_diff(own) % step == 0 && stands_alone[other] == stands_alone[own]
            });
            alike.flat_map(|other| wrapped[other].iter().copied()).collect()
        };
        // A book's left and right pages have different margins.
        let mut pool = samples(if stands_alone[own] { 0 } else { NEAR_PAGES }, 2);
        if pool.len() < FEWEST_LINES * 4 && !stands_alone[own] {
            pool = samples(NEAR_PAGES, 1);
        }
        if pool.len() < FEWEST_LINES {
            let lengths = column.iter().map(|printed| printed.span.len());
            pool.extend(settings.iter().copied().zip(lengths));
        }
        let body = Setting::of_body(&pool);
        blocks.extend(column.iter().zip(settings).map(|(printed, setting)| {
            let block = setting.against(&body, printed.span.clone());
            let is_between_margins = (block.left - block.right).abs() < CENTRING_EMS;
            let is_amid_page = (setting.left - setting.right).abs() < CENTRING_EMS * body.size;
            let is_inset = block.left.min(block.right) > CENTRING_EMS;
            Block { centred: is_inset && (is_between_margins || is_amid_page), ..block }
        }));
    }
    blocks
}

fn setting(lines: &[Printed], at: usize) -> Setting {
    let Printed { line, column, wraps, .. } = lines[at];
    let above = lines[..at].last().filter(|above| wraps && above.column == column);
    Setting {
        left: line.left,
        right: line.page_width - line.right,
        size: line.size,
        leading: above.map_or(0.0, |above| (line.baseline - above.line.baseline) / line.size),
        family: line.family,
        italic: line.italic,
        bold: line.bold,
        centred: false,
        table_row: line.has_cells && (line.in_table || !wraps),
        block_quote: false,
    }
}
