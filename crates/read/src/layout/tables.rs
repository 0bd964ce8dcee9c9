//! Text that stands in cells: parties set side by side, and tables whose cells wrap.

use super::lines::{Row, rows};
use super::page::{ASCENT, FLUSH, Fragment, LETTER_WIDTH, WORD_GAP};
use crate::prose::cues::{is_role, is_versus, starts_lower_case};
use crate::prose::typing::{Joint, push_line};

/// All in ems. The lines of one party, and of one cell, are no further apart than these.
const PARTY_SPACING: f32 = 3.2;
const CELL_SPACING: f32 = 3.5;

/// A party starts this far left of "Vs.".
const BESIDE_VERSUS: f32 = 3.0;

/// Baselines closer than the first are one line's. The tops of neighbouring cells are within the second.
const SAME_LINE: f32 = 0.6;
const SAME_TOP: f32 = 1.5;

/// The narrowest gap between cells, and the widest inside one.
const GUTTER: f32 = 0.5;
const WIDEST_GAP: f32 = 4.0;

const HALF_LINE: f32 = 0.5;

/// More lines than this are a column of the page, not a cell.
const TALLEST_CELL: usize = 60;

/// Tribunals put "Vs." between two parties' addresses, with their roles underneath. This stacks
/// them as courts do: one party with its role, "Vs.", then the other.
pub(super) fn stack_parties(page: &mut Vec<Row>) {
    let mut at = 0;
    while at < page.len() {
        let versus = page[at].fragments.iter().find(|fragment| is_versus(&fragment.text));
        let Some(middle) = versus.map(|versus| (versus.left + versus.right) / 2.0) else {
            at += 1;
            continue;
        };
        let is_clear =
            |row: &Row| row.fragments.iter().all(|part| part.right < middle || part.left > middle);
        let is_close = |upper: usize| {
            page[upper + 1].baseline - page[upper].baseline < PARTY_SPACING * page[upper].size
        };
        let has_both_sides = |row: &Row| {
            row.left() < middle - BESIDE_VERSUS * row.size
                && row.fragments.iter().any(|part| part.left > middle)
        };
        let is_roles =
            |row: &Row| has_both_sides(row) && row.fragments.iter().all(|part| is_role(&part.text));
        let (mut start, mut end) = (at, at + 1);
        while start > 0
            && is_clear(&page[start - 1])
            && is_close(start - 1)
            && !is_roles(&page[start - 1])
        {
            start -= 1;
        }
        while end < page.len()
            && is_clear(&page[end])
            && is_close(end - 1)
            && !is_roles(&page[end - 1])
        {
            end += 1;
        }
        let has_role_on_right =
            |row: &Row| row.fragments.iter().any(|part| part.left > middle && is_role(&part.text));
        // Justification can also leave a "v." standing alone, in a precedent's name.
        let mut near = page[at.saturating_sub(2)..page.len().min(at + 3)]
            .iter()
            .filter(|row| row.baseline != page[at].baseline);
        let is_justified =
            near.any(|row| (row.right() - page[at].right()).abs() < FLUSH * row.size);
        let is_side_by_side = is_roles(&page[end - 1])
            || has_both_sides(&page[at])
                && end - start > 1
                && !is_justified
                && !page[start..end].iter().any(has_role_on_right);
        if !is_side_by_side {
            at += 1;
            continue;
        }
        let mut sides: [Vec<Fragment>; 3] = Default::default();
        for part in page.drain(start..end).flat_map(|row| row.fragments) {
            sides[usize::from(part.right >= middle) + usize::from(part.left > middle)].push(part);
        }
        let stacked: Vec<Row> = sides.into_iter().flat_map(party).collect();
        at = start + stacked.len();
        page.splice(start..start, stacked);
    }
}

fn party(fragments: Vec<Fragment>) -> Vec<Row> {
    let mut lines = rows(fragments);
    if lines.len() > 1
        && let Some(role) = lines.pop_if(|row| is_role(&row.text()))
    {
        let last = lines.len() - 1;
        let address = &mut lines[last].fragments;
        let end = address.len() - 1;
        address[end].text += &format!(" {}", role.text());
    }
    lines.iter_mut().for_each(|row| row.in_table = true);
    lines
}

/// Makes each wrapped cell one fragment, so that a table's row reads across cell by cell.
///
/// A word processor draws a cell's lines from the top down, then goes back up for the next cell.
pub(super) fn join_cells(page: Vec<Row>) -> Vec<Row> {
    let mut drawn: Vec<&Fragment> = page.iter().flat_map(|row| &row.fragments).collect();
    drawn.sort_by_key(|fragment| fragment.order);
    let mut cells: Vec<std::ops::Range<usize>> = Vec::new();
    for at in 1..drawn.len() {
        let (last, next) = (drawn[at - 1], drawn[at]);
        if next.baseline > last.baseline - ASCENT * last.size || next.left < last.right {
            continue;
        }
        let floor = cells
            .iter()
            .rev()
            .nth(1)
            .map_or(0, |cell| cell.end)
            .max(at.saturating_sub(TALLEST_CELL * 3));
        let is_inside = |index: &usize| {
            drawn[*index].right <= next.left
                && drawn[*index].baseline > next.baseline - HALF_LINE * next.size
        };
        let mut start = at - 1;
        // Back to the top of the cell, but not into the cell on its left.
        while start > floor
            && is_inside(&(start - 1))
            && is_before_in_cell(drawn[start - 1], drawn[start])
        {
            start -= 1;
        }
        if drawn[start].baseline > next.baseline + SAME_TOP * next.size
            || !has_gutter(&page, &drawn[start..at], next)
        {
            continue;
        }
        cells.pop_if(|cell| cell.end > start);
        let mut end = at + 1;
        while end < drawn.len()
            && end - at < TALLEST_CELL * 3
            && drawn[end].left > last.right
            && is_before_in_cell(drawn[end - 1], drawn[end])
        {
            end += 1;
        }
        cells.extend([start..at, at..end]);
    }
    if cells.is_empty() || page.iter().any(|row| row.in_table) {
        return page;
    }
    let (mut fragments, mut done) = (Vec::with_capacity(drawn.len()), 0);
    for cell in cells.into_iter().filter(|cell| !cell.is_empty()) {
        fragments
            .extend(drawn[done..cell.start.max(done)].iter().map(|&fragment| fragment.clone()));
        fragments.extend(as_one(&drawn[cell.start.max(done)..cell.end.max(done)]));
        done = done.max(cell.end);
    }
    fragments.extend(drawn[done..].iter().map(|&fragment| fragment.clone()));
    rows(fragments)
}

/// Some writers draw a paragraph's italics after the rest of it, which also goes back up and to the right.
fn has_gutter(page: &[Row], cell: &[&Fragment], next: &Fragment) -> bool {
    let right = cell.iter().map(|part| part.right).fold(f32::MIN, f32::max);
    let middle = (right + next.left) / 2.0;
    let crosses =
        |row: &Row| row.fragments.iter().any(|part| part.left < middle && middle < part.right);
    let row_at = |baseline: f32| page.partition_point(|row| row.baseline < baseline);
    let (top, bottom) = (
        row_at(next.baseline - HALF_LINE * next.size),
        row_at(cell[cell.len() - 1].baseline + HALF_LINE * next.size),
    );
    let Some(band) = page.get(top..bottom).filter(|band| !band.is_empty()) else { return false };
    let is_justified_with_band =
        |row: &Row| crosses(row) && (row.right() - band[0].right()).abs() < FLUSH * row.size;
    let mut around = page[top.saturating_sub(2)..top].iter().chain(page[bottom..].iter().take(2));
    next.left - right > GUTTER * next.size
        && !band.iter().any(crosses)
        && !around.any(is_justified_with_band)
}

/// Whether `next` goes on along the line, or starts the line under it.
fn is_before_in_cell(own: &Fragment, next: &Fragment) -> bool {
    let drop = (next.baseline - own.baseline) / own.size.max(next.size);
    if drop.abs() < SAME_LINE {
        next.left - own.right < WIDEST_GAP * own.size
            && (next.left - own.right < GUTTER * own.size || !own.text.ends_with('.'))
    } else {
        (0.0..CELL_SPACING).contains(&drop) && next.left < own.right
    }
}

fn as_one(cell: &[&Fragment]) -> Option<Fragment> {
    let mut whole = (*cell.first()?).clone();
    let right = cell.iter().map(|part| part.right).fold(whole.right, f32::max);
    for pair in cell.windows(2) {
        let (above, below) = (pair[0], pair[1]);
        let word =
            below.text.find(' ').unwrap_or(below.text.len()) as f32 * LETTER_WIDTH * below.size;
        if (below.baseline - above.baseline).abs() < SAME_LINE * whole.size {
            whole.text.push_str(if below.left - above.right > WORD_GAP * whole.size {
                " "
            } else {
                ""
            });
            whole.text.push_str(&below.text);
        } else {
            let wraps = above.right + word + below.size > right || starts_lower_case(&below.text);
            push_line(
                &mut whole.text,
                if wraps { Joint::Wrap } else { Joint::Line },
                None,
                &below.text,
            );
        }
    }
    whole.style.in_cell = true;
    Some(Fragment { right, ..whole })
}
