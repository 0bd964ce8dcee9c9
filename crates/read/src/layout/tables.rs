//! Text that stands in cells: parties set side by side, and tables whose cells wrap.

use super::Fragment;
use super::lines::{Row, rows};
use crate::prose::{Joint, is_role, is_versus, push_line, starts_lower_case};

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
        let is_close =
            |upper: usize| page[upper + 1].baseline - page[upper].baseline < 3.2 * page[upper].size;
        let has_both_sides = |row: &Row| {
            row.left() < middle - 3.0 * row.size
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
        let is_side_by_side = is_roles(&page[end - 1])
            || has_both_sides(&page[at])
                && end - start > 1
                && !page[start..end].iter().any(|row| {
                    row.fragments.iter().any(|part| part.left > middle && is_role(&part.text))
                });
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
        if next.baseline > last.baseline - 0.8 * last.size || next.left < last.right {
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
                && drawn[*index].baseline > next.baseline - 0.5 * next.size
        };
        let mut start = at - 1;
        // Back to the top of the cell, but not into the cell on its left.
        while start > floor
            && is_inside(&(start - 1))
            && is_before_in_cell(drawn[start - 1], drawn[start])
        {
            start -= 1;
        }
        if drawn[start].baseline > next.baseline + 1.5 * next.size {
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

/// Whether `next` goes on along the line, or starts the line under it.
fn is_before_in_cell(own: &Fragment, next: &Fragment) -> bool {
    let drop = (next.baseline - own.baseline) / own.size.max(next.size);
    if drop.abs() < 0.6 {
        next.left - own.right < 4.0 * own.size
            && (next.left - own.right < 0.5 * own.size || !own.text.ends_with('.'))
    } else {
        (0.0..3.5).contains(&drop) && next.left < own.right
    }
}

fn as_one(cell: &[&Fragment]) -> Option<Fragment> {
    let mut whole = (*cell.first()?).clone();
    let right = cell.iter().map(|part| part.right).fold(whole.right, f32::max);
    for pair in cell.windows(2) {
        let (above, below) = (pair[0], pair[1]);
        let word = below.text.find(' ').unwrap_or(below.text.len()) as f32 * 0.6 * below.size;
        if (below.baseline - above.baseline).abs() < 0.6 * whole.size {
            whole.text.push_str(if below.left - above.right > 0.13 * whole.size {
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
