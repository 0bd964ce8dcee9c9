//! Parts prose that is set in two columns. Cause titles and tables are left to read across.

use super::lines::{Row, rows};

/// The gutter is sought between these shares of the page's width, in this many steps.
const GUTTER_FROM: f32 = 0.4;
const GUTTER_TO: f32 = 0.6;
const GUTTER_STEPS: usize = 50;

/// How many points on each side of it must be clear.
const CLEARANCE: f32 = 2.0;

/// The least share of the page that a column takes, and of its column that a full line takes.
const NARROWEST_COLUMN: f32 = 0.25;
const FULL_LINE: f32 = 0.75;

/// The fewest lines of full width that each column must have.
const FEWEST_LINES: usize = 6;

/// The page's columns, in reading order. Rows that span the page make a column of their own.
pub(super) fn split(page: Vec<Row>, width: f32) -> Vec<Vec<Row>> {
    let Some(gutter) = gutter(&page, width) else { return vec![page] };
    let mut columns = vec![Vec::new()];
    let mut page = page.into_iter().peekable();
    while page.peek().is_some() {
        let mut band: Vec<Row> =
            std::iter::from_fn(|| page.next_if(|row| !crosses(row, gutter))).collect();
        if is_two_columns(&band, gutter, width) {
            let (left, right) = band
                .drain(..)
                .flat_map(|row| row.fragments)
                .partition(|fragment| fragment.left < gutter);
            columns.extend([rows(left), rows(right), Vec::new()]);
        }
        let last = columns.len() - 1;
        columns[last].extend(band.into_iter().chain(page.next()));
    }
    columns.retain(|column| !column.is_empty());
    columns
}

fn crosses(row: &Row, x: f32) -> bool {
    row.fragments.iter().any(|fragment| fragment.left < x && x < fragment.right)
}

/// The place near the middle that the fewest rows cross.
fn gutter(page: &[Row], width: f32) -> Option<f32> {
    let stride = (GUTTER_TO - GUTTER_FROM) / GUTTER_STEPS as f32;
    let places = (0..=GUTTER_STEPS).map(|step| width * (GUTTER_FROM + stride * step as f32));
    let clear = |x: f32| {
        page.iter()
            .filter(|row| !crosses(row, x - CLEARANCE) && !crosses(row, x + CLEARANCE))
            .count()
    };
    places
        .map(|x| (clear(x), x))
        .max_by_key(|(count, _)| *count)
        .filter(|(count, _)| *count >= FEWEST_LINES)
        .map(|(_, x)| x)
}

fn is_two_columns(band: &[Row], gutter: f32, width: f32) -> bool {
    [true, false].into_iter().all(|is_left| {
        let side = |row: &Row| {
            let fragments =
                row.fragments.iter().filter(|fragment| (fragment.left < gutter) == is_left);
            fragments.fold((f32::MAX, f32::MIN, 0), |(left, right, words), fragment| {
                let lower_case = fragment
                    .text
                    .split(' ')
                    .filter(|word| word.starts_with(char::is_lowercase))
                    .count();
                (left.min(fragment.left), right.max(fragment.right), words + lower_case)
            })
        };
        let lines: Vec<_> = band.iter().map(side).filter(|(left, right, _)| left < right).collect();
        let widest = lines
            .iter()
            .map(|(left, right, _)| right - left)
            .fold(NARROWEST_COLUMN * width, f32::max);
        let full = lines
            .iter()
            .filter(|(left, right, lower_case)| {
                right - left > FULL_LINE * widest && *lower_case >= 2
            })
            .count();
        full >= FEWEST_LINES && full * 4 >= lines.len()
    })
}
