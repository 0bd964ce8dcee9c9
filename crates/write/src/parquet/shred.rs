//! Splits whatever serialises in a schema's shape into Parquet's flat columns.

use serde::ser::{self, Error as _, Impossible, Serialize};
use serde_json::{Error, Result};

use super::columns::{Column, Columns};
use super::schema::{DataType, Field, Schema};

impl Schema {
    /// One row, or one failure.
    pub fn columns(&self, row: &impl Serialize) -> std::io::Result<Columns> {
        let mut columns = Columns(vec![Column::default(); self.row.width()]);
        // The row itself is always there, and so adds no level.
        let outer = Levels { definition: -1, repetition: 0, depth: 0 };
        row.serialize(Slot { data_type: &self.row, columns: &mut columns.0, outer })?;
        Ok(columns)
    }
}

/// Where a value stands, in the terms of Parquet's record shredding.
#[derive(Clone, Copy)]
struct Levels {
    /// The enclosing fields and lists that are present.
    definition: i16,
    /// The depth of the list that this value continues; 0 starts a row.
    repetition: i16,
    /// The enclosing lists.
    depth: i16,
}

impl Levels {
    fn deeper(self) -> Self {
        Self { definition: self.definition + 1, ..self }
    }

    fn mark(self, columns: &mut [Column]) {
        for column in columns {
            column.definitions.push(self.definition);
            column.repetitions.push(self.repetition);
        }
    }
}

/// The place for one value, with the columns that it takes.
struct Slot<'a> {
    data_type: &'a DataType,
    columns: &'a mut [Column],
    outer: Levels,
}

impl Slot<'_> {
    fn put(self, push: impl FnOnce(&mut Column)) -> Result<()> {
        push(&mut self.columns[0]);
        self.outer.deeper().mark(self.columns);
        Ok(())
    }
}

fn not_in_schema() -> Error {
    Error::custom("a value is not in the Parquet schema")
}

macro_rules! refuse {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self, $(_: $argument),*) -> Result<$output> {
            Err(not_in_schema())
        }
    )*};
}

impl<'a> ser::Serializer for Slot<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = List<'a>;
    type SerializeStruct = Object<'a>;
    type SerializeMap = Object<'a>;
    type SerializeTuple = Impossible<(), Error>;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    fn serialize_none(self) -> Result<()> {
        self.outer.mark(self.columns);
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_bool(self, flag: bool) -> Result<()> {
        self.put(|column| column.integers.push(flag.into()))
    }

    fn serialize_i32(self, number: i32) -> Result<()> {
        self.put(|column| column.integers.push(number))
    }

    fn serialize_u32(self, number: u32) -> Result<()> {
        self.serialize_u64(number.into())
    }

    fn serialize_u64(self, number: u64) -> Result<()> {
        let number = number.try_into().map_err(Error::custom)?;
        self.put(|column| column.integers.push(number))
    }

    fn serialize_f64(self, number: f64) -> Result<()> {
        self.put(|column| column.reals.push(number))
    }

    fn serialize_str(self, text: &str) -> Result<()> {
        if matches!(self.data_type, DataType::Date) {
            let Some(days) = days_since_1970(text) else { return self.serialize_none() };
            return self.put(|column| column.integers.push(days));
        }
        let length = text.len().try_into().map_err(Error::custom)?;
        self.put(|column| {
            column.integers.push(length);
            column.texts.extend_from_slice(text.as_bytes());
        })
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &'static str) -> Result<()> {
        self.serialize_str(name)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<List<'a>> {
        let DataType::List(element) = self.data_type else { return Err(not_in_schema()) };
        Ok(List { element, columns: self.columns, levels: self.outer.deeper(), is_empty: true })
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Object<'a>> {
        self.serialize_map(None)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Object<'a>> {
        let DataType::Struct(fields) = self.data_type else { return Err(not_in_schema()) };
        Ok(Object { fields, columns: self.columns, levels: self.outer.deeper(), next: 0, seen: 0 })
    }

    refuse! {
        serialize_i8(i8) -> ();
        serialize_i16(i16) -> ();
        serialize_i64(i64) -> ();
        serialize_u8(u8) -> ();
        serialize_u16(u16) -> ();
        serialize_f32(f32) -> ();
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(&str) -> ();
        serialize_newtype_struct<T>(&str, &T) -> ();
        serialize_newtype_variant<T>(&str, u32, &str, &T) -> ();
        serialize_tuple(usize) -> Impossible<(), Error>;
        serialize_tuple_struct(&str, usize) -> Impossible<(), Error>;
        serialize_tuple_variant(&str, u32, &str, usize) -> Impossible<(), Error>;
        serialize_struct_variant(&str, u32, &str, usize) -> Impossible<(), Error>;
    }
}

struct List<'a> {
    element: &'a DataType,
    columns: &'a mut [Column],
    levels: Levels,
    is_empty: bool,
}

impl ser::SerializeSeq for List<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let depth = self.levels.depth + 1;
        let repetition = if self.is_empty { self.levels.repetition } else { depth };
        self.is_empty = false;
        let outer = Levels { depth, repetition, ..self.levels.deeper() };
        value.serialize(Slot { data_type: self.element, columns: self.columns, outer })
    }

    fn end(self) -> Result<()> {
        if self.is_empty {
            self.levels.mark(self.columns);
        }
        Ok(())
    }
}

/// A struct's fields, which may come in any order. One that never comes is null.
struct Object<'a> {
    fields: &'a [Field],
    columns: &'a mut [Column],
    levels: Levels,
    /// The field expected next.
    next: usize,
    /// A bit for each field that has come.
    seen: u128,
}

impl Object<'_> {
    fn go_to(&mut self, key: &str) -> Result<()> {
        let mut places = (self.next..self.fields.len()).chain(0..self.next);
        self.next = places.find(|&at| self.fields[at].name == key).ok_or_else(not_in_schema)?;
        Ok(())
    }

    fn put<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let Field { data_type, columns, .. } = &self.fields[self.next];
        (self.seen, self.next) = (self.seen | 1 << self.next, self.next + 1);
        let columns = &mut self.columns[columns.clone()];
        value.serialize(Slot { data_type, columns, outer: self.levels })
    }
}

impl ser::SerializeStruct for Object<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Result<()> {
        self.go_to(key)?;
        self.put(value)
    }

    fn end(self) -> Result<()> {
        for (_, field) in self.fields.iter().enumerate().filter(|f| self.seen & 1 << f.0 == 0) {
            self.levels.mark(&mut self.columns[field.columns.clone()]);
        }
        Ok(())
    }
}

impl ser::SerializeMap for Object<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.go_to(serde_json::to_value(key)?.as_str().unwrap_or_default())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.put(value)
    }

    fn end(self) -> Result<()> {
        ser::SerializeStruct::end(self)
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
