//! JSON Schemas of what peshkar writes.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use super::explanation::ExplanationsRow;
use super::shape::{DocumentRow, FailureRow};
use crate::{Document, Explanations, Failure};

/// The JSON Schema of a type as it is written. Named parts stand under `$defs`.
pub fn schema<T: JsonSchema>() -> Value {
    generate::<T>(false)
}

/// The same with each part written out where it is used.
pub fn inline_schema<T: JsonSchema>() -> Value {
    generate::<T>(true)
}

fn generate<T: JsonSchema>(inline: bool) -> Value {
    let mut settings = SchemaSettings::draft2020_12().for_serialize();
    settings.inline_subschemas = inline;
    let generator = settings.with_transform(RecursiveTransform(tidy)).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

/// Drops what only Rust needs, and lists an enum's values as code generators expect them.
fn tidy(schema: &mut Schema) {
    let Some(keys) = schema.as_object_mut() else { return };
    keys.retain(|key, value| match key.as_str() {
        "default" | "readOnly" | "minimum" => false,
        "format" => value == "date",
        _ => true,
    });
    let mut about = keys.get("description").and_then(Value::as_str).unwrap_or_default().to_owned();
    if let Some(Value::Array(variants)) = keys.get("oneOf")
        && variants.iter().all(|variant| variant["const"].is_string())
    {
        for variant in variants {
            let part = |key| variant[key].as_str().unwrap_or_default();
            about += &format!(" `{}`: {}", part("const"), part("description"));
        }
        let values = variants.iter().map(|variant| variant["const"].clone()).collect();
        keys.extend([("type".into(), "string".into()), ("enum".into(), values)]);
        keys.remove("oneOf");
    }
    if !about.is_empty() {
        keys.insert(
            "description".into(),
            about.replace('\n', " ").replace("`None`", "null").into(),
        );
    }
    // Only an `Option` gives these, so the choices exclude each other.
    if let Some(choices) = keys.remove("anyOf") {
        keys.insert("oneOf".into(), choices);
    }
}

macro_rules! described_by {
    ($($value:ty => $row:ty),*) => {$(
        impl JsonSchema for $value {
            fn schema_name() -> Cow<'static, str> {
                <$row>::schema_name()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                <$row>::json_schema(generator)
            }
        }
    )*};
}

described_by!(Document => DocumentRow, Failure => FailureRow, Explanations => ExplanationsRow);
