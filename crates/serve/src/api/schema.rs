//! The shapes of requests and replies, for `/openapi.json`. A test holds replies to them.
#![expect(dead_code, reason = "only the derived schemas are used")]

use peshkar_document::json::{SchemaSettings, schema_with};
use serde_json::{Value, json};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{Object, Schema, SchemaType};
use utoipa::{IntoParams, IntoResponses, PartialSchema, ToSchema};

use crate::corrections::Checked;

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ReviewId {
    /// The review's id.
    id: String,
}

#[derive(IntoResponses)]
pub enum Refusals {
    /// The request or its input is bad, or the caller is not allowed.
    #[response(status = "4XX")]
    Refused(Error),
    /// The server is full (503, with `Retry-After`), or it failed.
    #[response(status = "5XX")]
    Failed(Error),
}

/// The bytes of a PDF, Word, HTML or text file.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct File(Vec<u8>);

/// A judgment as text.
#[derive(ToSchema)]
pub struct Row {
    text: String,
    id: Option<String>,
    /// If given, only these ranges get roles.
    sentences: Option<Vec<Range>>,
}

#[derive(ToSchema)]
struct Range {
    start: usize,
    end: usize,
}

/// Declares a type that stands in the description for one of `peshkar_document`.
macro_rules! derived {
    ($name:ident, $source:ty, $extend:expr) => {
        pub struct $name;

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                let mut schema = schema_with::<$source>(among_components);
                $extend(&mut schema);
                verbatim(&schema)
            }
        }

        impl ToSchema for $name {
            fn schemas(parts: &mut Vec<(String, RefOr<Schema>)>) {
                let schema = schema_with::<$source>(among_components);
                let named = schema["components"]["schemas"].as_object().into_iter().flatten();
                parts.extend(named.map(|(name, part)| (name.clone(), verbatim(part))));
            }
        }
    };
}

derived!(Error, peshkar_document::Failure, |_| ());
derived!(Explanations, peshkar_document::Explanations, |_| ());
derived!(Document, peshkar_document::Document, |schema: &mut Value| {
    // Present in a document under review.
    schema["properties"]["checked"] = json!(Checked::schema());
});

fn among_components(settings: &mut SchemaSettings) {
    (settings.definitions_path, settings.meta_schema) = ("/components/schemas".into(), None);
}

/// utoipa writes an object's extensions as they are, so none of the schema is lost on the way.
fn verbatim(schema: &Value) -> RefOr<Schema> {
    let keys = schema.as_object().into_iter().flatten().filter(|(key, _)| *key != "components");
    let mut object = Object::with_type(SchemaType::AnyValue);
    object.extensions = Some(keys.map(|(key, value)| (key, value.clone())).collect());
    object.into()
}
