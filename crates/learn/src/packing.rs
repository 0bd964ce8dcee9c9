//! Orders positions by time step, so that many sequences step through the encoder together.

use std::ops::Range;

/// The rows of step `t` hold position `t` of each sequence that long, longest sequence first.
pub(crate) struct Packing {
    /// The rows of each step.
    pub(crate) steps: Vec<Range<usize>>,
    /// The input position of each row.
    pub(crate) positions: Vec<usize>,
    /// For each row, the rows of the position before it, itself and the position after it.
    pub(crate) windows: Vec<[Option<u32>; 3]>,
}

pub(crate) fn longest_first(sequences: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut sorted = sequences.to_vec();
    sorted.sort_by_key(|sequence| std::cmp::Reverse(sequence.len()));
    sorted
}

impl Packing {
    /// `sequences` come longest first.
    pub(crate) fn new(sequences: &[Range<usize>]) -> Self {
        let mut packing = Self { steps: Vec::new(), positions: Vec::new(), windows: Vec::new() };
        for step in 0..sequences.first().map_or(0, Range::len) {
            let start = packing.positions.len();
            let count = sequences.partition_point(|sequence| sequence.len() > step);
            for (rank, sequence) in sequences[..count].iter().enumerate() {
                let before = packing.steps.last().map(|rows| rows.start + rank);
                let after = (sequence.len() > step + 1).then_some(start + count + rank);
                packing.positions.push(sequence.start + step);
                packing.windows.push([before, Some(start + rank), after].map(|r| Some(r? as u32)));
            }
            packing.steps.push(start..start + count);
        }
        packing
    }

    /// The steps with their rows, in the order that one direction of an LSTM takes them.
    pub(crate) fn walk(
        &self,
        backwards: bool,
    ) -> impl DoubleEndedIterator<Item = (usize, Range<usize>)> {
        let last = self.steps.len().saturating_sub(1);
        let steps = (0..self.steps.len()).map(move |at| if backwards { last - at } else { at });
        steps.map(|step| (step, self.steps[step].clone()))
    }

    /// The rows of a step, and of as many of those after it in a walk as fit in `most` rows.
    pub(crate) fn rows_ahead(&self, step: usize, backwards: bool, most: usize) -> Range<usize> {
        let own = &self.steps[step];
        if backwards {
            let first = self.steps[..step].partition_point(|rows| rows.start + most < own.end);
            self.steps[first].start..own.end
        } else {
            let more = self.steps[step + 1..].partition_point(|rows| rows.end <= own.start + most);
            own.start..self.steps[step + more].end
        }
    }

    /// The most rows in any step.
    pub(crate) fn breadth(&self) -> usize {
        self.steps.first().map_or(0, Range::len)
    }
}
