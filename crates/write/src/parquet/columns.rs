//! Splits nested JSON values into Parquet's flat columns.

use serde_json::Value;

use super::schema::{DOCUMENT, Fields, Kind};

/// Some rows, as a buffer for each of the file's columns.
pub(crate) struct Columns(pub(super) Vec<Column>);

/// One column's values, which fill only the buffers of its type.
#[derive(Clone, Default)]
pub(super) struct Column {
    pub definitions: Vec<i16>,
    pub repetitions: Vec<i16>,
    /// Integers and dates, or the length of each text.
    pub integers: Vec<i32>,
    pub reals: Vec<f64>,
    pub texts: Vec<u8>,
}

/// Where a value stands, in the terms of Parquet's record shredding.
#[derive(Clone, Copy, Default)]
struct Levels {
    /// The enclosing fields and lists that are present.
    definition: i16,
    /// The depth of the list that this value continues; 0 starts a row.
    repetition: i16,
    /// The enclosing lists.
    depth: i16,
}

impl Columns {
    pub(super) fn empty() -> Self {
        Self(vec![Column::default(); Kind::Struct(DOCUMENT).width()])
    }

    pub(super) fn of_row(row: &Value) -> Self {
        let mut columns = Self::empty();
        shred_fields(DOCUMENT, row, &mut columns.0, Levels::default());
        columns
    }

    pub(super) fn append(&mut self, other: Self) {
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

fn shred_fields(fields: Fields, object: &Value, mut columns: &mut [Column], levels: Levels) {
    for (name, kind) in fields {
        let (own, rest) = columns.split_at_mut(kind.width());
        shred(kind, &object[name], own, levels);
        columns = rest;
    }
}

fn shred(kind: &Kind, value: &Value, columns: &mut [Column], outer: Levels) {
    let present = Levels { definition: outer.definition + 1, ..outer };
    match (kind, value) {
        (_, Value::Null) => mark(columns, outer),
        (Kind::Struct(fields), _) => shred_fields(fields, value, columns, present),
        (Kind::List(element), Value::Array(items)) if !items.is_empty() => {
            let depth = outer.depth + 1;
            let mut levels = Levels { definition: outer.definition + 2, depth, ..outer };
            for item in items {
                shred(element, item, columns, levels);
                levels.repetition = depth;
            }
        }
        (Kind::List(_), _) => mark(columns, present),
        _ => {
            let pushed = columns[0].push(kind, value);
            mark(columns, pushed.map_or(outer, |()| present));
        }
    }
}

fn mark(columns: &mut [Column], levels: Levels) {
    for column in columns {
        column.definitions.push(levels.definition);
        column.repetitions.push(levels.repetition);
    }
}

impl Column {
    fn push(&mut self, kind: &Kind, value: &Value) -> Option<()> {
        match kind {
            Kind::Real => self.reals.push(value.as_f64()?),
            Kind::Integer => self.integers.push(value.as_i64()?.try_into().ok()?),
            Kind::Date => self.integers.push(days_since_1970(value.as_str()?)?),
            _ => {
                let text = value.as_str()?;
                self.integers.push(text.len().try_into().ok()?);
                self.texts.extend(text.as_bytes());
            }
        }
        Some(())
    }
}

fn days_since_1970(date: &str) -> Option<i32> {
    let mut parts = date.split('-').map(|part| part.parse::<i16>().ok().map(i32::from));
    let (year, month, day) = (parts.next()??, parts.next()??, parts.next()??);
    // Counting years from March puts the leap day last.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    Some(days - 719_469)
}
