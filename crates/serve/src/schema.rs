//! The shapes of requests and replies, for `/openapi.json`. A test holds replies to them.
#![expect(dead_code, reason = "only the derived schemas are used")]

use peshkar_document::json::schema;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{Object, Schema, SchemaType};
use utoipa::{IntoParams, IntoResponses, PartialSchema, ToSchema};

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ReviewId {
    /// The judgment's key in the library.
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

/// The bytes of a file.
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

/// Declares a type that stands in the description for one of another crate.
macro_rules! derived {
    ($name:ident, $source:ty) => {
        derived!($name, $source, |_| ());
    };
    ($name:ident, $source:ty, $extend:expr) => {
        pub struct $name;

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                let mut schema = among_components(&schema::<$source>());
                $extend(&mut schema);
                verbatim(&schema)
            }
        }

        impl ToSchema for $name {
            fn schemas(parts: &mut Vec<(String, RefOr<Schema>)>) {
                let schema = among_components(&schema::<$source>());
                let named = schema["$defs"].as_object().into_iter().flatten();
                parts.extend(named.map(|(name, part)| (name.clone(), verbatim(part))));
            }
        }
    };
}

derived!(Error, peshkar_document::Failure, |schema: &mut Value| {
    let candidate = json!({"$ref": "#/components/schemas/Cited"});
    let about = "The cases that an ambiguous name fits.";
    schema["properties"]["candidates"] =
        json!({"type": "array", "items": candidate, "description": about});
});
derived!(Explanations, peshkar_document::Explanations);
derived!(LibraryInfo, peshkar_library::Info);
derived!(Added, peshkar_library::Added);
derived!(Results, peshkar_library::Results);
derived!(CitedBy, peshkar_library::CitedBy);
derived!(CheckReport, peshkar_check::Report);
derived!(Masked, peshkar_mask::Masked);
derived!(Search, peshkar_library::Search, all_optional);
derived!(MaskOptions, peshkar_mask::Options, all_optional);
derived!(Treatment, peshkar_document::Treatment);
derived!(Source, peshkar_document::Source);
derived!(OpinionKind, peshkar_document::OpinionKind);
derived!(Document, peshkar_document::Document, |schema: &mut Value| {
    schema["properties"]["checked"] = json!(Checked::schema());
});

/// In a judgment of the library: the ranges, as `[start, end]`, whose labels a person has checked.
#[derive(Serialize, ToSchema)]
pub struct Checked {
    pub roles: Vec<[usize; 2]>,
    pub entities: Vec<[usize; 2]>,
}

/// A request may leave out any key.
fn all_optional(schema: &mut Value) {
    schema["required"] = json!([]);
}

/// The same schema, referring to its named parts where OpenAPI keeps them.
fn among_components(schema: &Value) -> Value {
    let text = schema.to_string().replace("#/$defs/", "#/components/schemas/");
    text.parse().expect("only strings were changed")
}

/// utoipa writes an object's extensions as they are, so none of the schema is lost on the way.
fn verbatim(schema: &Value) -> RefOr<Schema> {
    let keys = schema
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| *key != "$defs" && *key != "$schema");
    let mut object = Object::with_type(SchemaType::AnyValue);
    object.extensions = Some(keys.map(|(key, value)| (key, value.clone())).collect());
    object.into()
}
