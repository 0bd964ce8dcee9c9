//! Rows as Parquet keeps them: a flat buffer for each column.

/// Some rows, as a buffer for each of the file's columns.
#[derive(Default)]
pub(crate) struct Columns(pub(super) Vec<Column>);

/// One column's values, which fill only the buffers of its type.
#[derive(Clone, Default)]
pub(super) struct Column {
    pub definitions: Vec<i16>,
    pub repetitions: Vec<i16>,
    /// Integers, dates and flags, or the length of each text.
    pub integers: Vec<i32>,
    pub reals: Vec<f64>,
    pub texts: Vec<u8>,
}

impl Columns {
    pub(crate) fn append(&mut self, other: Self) {
        self.0.resize_with(self.0.len().max(other.0.len()), Column::default);
        for (column, more) in self.0.iter_mut().zip(other.0) {
            column.definitions.extend(more.definitions);
            column.repetitions.extend(more.repetitions);
            column.integers.extend(more.integers);
            column.reals.extend(more.reals);
            column.texts.extend(more.texts);
        }
    }

    /// Roughly the memory held.
    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|column| column.definitions.len() * 8 + column.texts.len()).sum()
    }
}
