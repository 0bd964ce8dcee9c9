//! A Parquet schema, from the JSON Schema of a row, with an `error` column beside it.

use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::schema::types::{Type, TypePtr};
use peshkar_document::{Failure, json};
use schemars::JsonSchema;
use serde_json::Value;

/// The columns of a file whose rows are of one type, or failures.
pub(crate) struct Schema {
    pub(super) row: DataType,
}

/// The type of a field. Every field may be null.
pub(super) enum DataType {
    Text,
    Integer,
    Real,
    Flag,
    Date,
    List(Box<DataType>),
    Struct(Vec<Field>),
}

pub(super) struct Field {
    pub name: String,
    pub data_type: DataType,
    /// Which of its struct's columns it takes.
    pub columns: Range<usize>,
}

impl Schema {
    /// `T` is a struct with an `id`. A string with the format `date` becomes a date.
    pub fn of<T: JsonSchema>() -> Self {
        let (mut row, mut failure) = (json::inline_schema::<T>(), json::inline_schema::<Failure>());
        row["properties"]["error"] = failure["properties"]["error"].take();
        Self { row: DataType::of(&row) }
    }

    pub(super) fn message(&self) -> Result<TypePtr> {
        let row = parquet_type("document", &self.row)?;
        let message = Type::group_type_builder(row.name()).with_fields(row.get_fields().to_vec());
        message.build().map(Arc::new)
    }
}

impl DataType {
    fn of(schema: &Value) -> Self {
        // The first choice is the value, and the second is null.
        let schema = schema["oneOf"].get(0).unwrap_or(schema);
        match schema["type"].get(0).unwrap_or(&schema["type"]).as_str() {
            Some("integer") => Self::Integer,
            Some("number") => Self::Real,
            Some("boolean") => Self::Flag,
            Some("array") => Self::List(Box::new(Self::of(&schema["items"]))),
            Some("object") => Self::Struct(fields(schema)),
            _ if schema["format"] == "date" => Self::Date,
            _ => Self::Text,
        }
    }

    /// How many of the file's columns it takes.
    pub fn width(&self) -> usize {
        match self {
            Self::List(element) => element.width(),
            Self::Struct(fields) => fields.last().map_or(0, |field| field.columns.end),
            _ => 1,
        }
    }
}

/// `properties` is sorted by name, but `required` keeps the struct's own order. A field that is
/// not always written stands after the one that its `x-after` names, or else last.
fn fields(object: &Value) -> Vec<Field> {
    let required = object["required"].as_array().into_iter().flatten();
    let mut names: Vec<_> = required.filter_map(Value::as_str).collect();
    for (name, field) in object["properties"].as_object().into_iter().flatten() {
        if !names.contains(&name.as_str()) {
            let before = names.iter().position(|&other| field["x-after"] == other);
            names.insert(before.map_or(names.len(), |before| before + 1), name);
        }
    }
    let mut end = 0;
    let field = |name: &str| {
        let (data_type, start) = (DataType::of(&object["properties"][name]), end);
        end += data_type.width();
        Field { name: name.to_owned(), data_type, columns: start..end }
    };
    names.into_iter().map(field).collect()
}

fn parquet_type(name: &str, data_type: &DataType) -> Result<TypePtr> {
    let group = Type::group_type_builder(name).with_repetition(Repetition::OPTIONAL);
    let leaf = |physical, logical| {
        let builder = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        builder.with_repetition(Repetition::OPTIONAL).build()
    };
    let built = match data_type {
        DataType::Text => leaf(Physical::BYTE_ARRAY, Some(LogicalType::String)),
        DataType::Integer => leaf(Physical::INT32, None),
        DataType::Real => leaf(Physical::DOUBLE, None),
        DataType::Flag => leaf(Physical::BOOLEAN, None),
        DataType::Date => leaf(Physical::INT32, Some(LogicalType::Date)),
        DataType::Struct(fields) => {
            let members = fields.iter().map(|field| parquet_type(&field.name, &field.data_type));
            group.with_fields(members.collect::<Result<_>>()?).build()
        }
        DataType::List(element) => {
            let list = Type::group_type_builder("list").with_repetition(Repetition::REPEATED);
            let list = list.with_fields(vec![parquet_type("element", element)?]).build()?;
            let group = group.with_converted_type(ConvertedType::LIST);
            group.with_logical_type(Some(LogicalType::List)).with_fields(vec![list.into()]).build()
        }
    };
    built.map(Arc::new)
}
