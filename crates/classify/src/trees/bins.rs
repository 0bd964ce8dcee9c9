//! Features cut into at most 256 ranges, stored by column, for a quick search of splits.

use crate::Rows;

/// One fewer than a byte can count, to leave room for the cuts around zero.
const MOST_BINS: usize = 254;

pub(super) struct Column {
    /// A value's bin is the number of cuts below it.
    pub cuts: Vec<f32>,
    pub bins: Bins,
}

pub(super) enum Bins {
    /// Every row's bin.
    Dense(Vec<u8>),
    /// The rows whose value is stored, with their bins, and the bin of the other rows.
    Sparse { entries: Vec<(u32, u8)>, zero: u8 },
}

/// Bins every feature. A feature with few values keeps them all apart, if `least_rows` is 1.
pub(super) fn columns(rows: &Rows, least_rows: usize) -> Vec<Column> {
    match rows {
        Rows::Dense(rows) => {
            let column = |feature: usize| {
                let values: Vec<f32> = rows.rows().map(|row| row[feature]).collect();
                let cuts = cuts(values.clone(), least_rows, false);
                Column {
                    bins: Bins::Dense(values.iter().map(|&value| bin(&cuts, value)).collect()),
                    cuts,
                }
            };
            (0..rows.width()).map(column).collect()
        }
        Rows::Sparse(rows) => {
            let by_column = rows.transposed();
            let column = |feature: usize| {
                let stored = by_column.row(feature);
                let cuts = cuts(
                    stored.iter().map(|entry| entry.1).chain([0.0]).collect(),
                    least_rows,
                    true,
                );
                let entries = stored.iter().map(|&(row, value)| (row, bin(&cuts, value))).collect();
                Column { bins: Bins::Sparse { entries, zero: bin(&cuts, 0.0) }, cuts }
            };
            (0..by_column.height()).map(column).collect()
        }
    }
}

fn bin(cuts: &[f32], value: f32) -> u8 {
    cuts.partition_point(|&cut| cut < value) as u8
}

fn cuts(mut values: Vec<f32>, least_rows: usize, zero_apart: bool) -> Vec<f32> {
    values.sort_unstable_by(f32::total_cmp);
    let size = values.len().div_ceil(MOST_BINS).max(least_rows);
    let (mut cuts, mut held) = (Vec::new(), 0);
    for pair in values.windows(2) {
        held += 1;
        if pair[0] < pair[1] && (held >= size || zero_apart && pair.contains(&0.0)) {
            cuts.push(pair[0].midpoint(pair[1]));
            held = 0;
        }
    }
    cuts
}
