//! The document's shape outside Rust. JSON, its schema, Parquet and Python all follow from it.
//!
//! Reading is lenient: only `text` is required, and a null is as good as a missing key.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::{Case, Label, Opinion, Person, Precedent, Provision, Quotation, Span, Statute};

/// An analysed judgment. What is unknown is null or empty. Offsets count Unicode code points of
/// `text`, end exclusive.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Document")]
pub(super) struct DocumentRow<'a> {
    /// The version of this shape.
    #[serde(default, deserialize_with = "or_default")]
    pub version: u32,
    /// The file's path, or the row's own id.
    #[serde(default, deserialize_with = "any_id")]
    pub id: Cow<'a, str>,
    /// The text that every offset indexes.
    pub text: Cow<'a, str>,
    /// The offset at which the cause title ends; 0 when there is none.
    #[serde(default, deserialize_with = "or_default")]
    pub title_end: usize,
    /// The footnotes, whose text follows the body.
    #[serde(default, deserialize_with = "or_default")]
    pub footnotes: Vec<FootnoteRow>,
    /// The sentences with their roles, in order and apart.
    #[serde(default, deserialize_with = "or_default")]
    pub sentences: Vec<SentenceRow>,
    /// The entities, in order and apart.
    #[serde(default, deserialize_with = "or_default")]
    pub entities: Vec<EntityRow<'a>>,
    /// The case card.
    #[serde(default, deserialize_with = "or_default")]
    pub case: Case,
    /// The Acts cited.
    #[serde(default, deserialize_with = "or_default")]
    pub statutes: Cow<'a, [Statute]>,
    /// The provisions cited, each with its Act.
    #[serde(default, deserialize_with = "or_default")]
    pub provisions: Cow<'a, [Provision]>,
    /// The cases cited.
    #[serde(default, deserialize_with = "or_default")]
    pub precedents: Cow<'a, [Precedent]>,
    /// The court's brief, as indices of `sentences`.
    #[serde(default, deserialize_with = "or_default")]
    pub summary: Cow<'a, [usize]>,
    /// The passages taken from elsewhere, in order and apart.
    #[serde(default, deserialize_with = "or_default")]
    pub quotations: Vec<Quotation>,
    /// The opinions of the bench, in order and apart.
    #[serde(default, deserialize_with = "or_default")]
    pub opinions: Vec<Opinion>,
    /// The people named, each once.
    #[serde(default, deserialize_with = "or_default")]
    pub people: Cow<'a, [Person]>,
}

impl DocumentRow<'_> {
    /// The spans within parts that Rust and JSON share, each with its name for a message.
    pub fn spans_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut Span)> {
        let evidence = self.case.evidence.iter_mut().map(|item| ("evidence", &mut item.span));
        let quotations = self.quotations.iter_mut().map(|item| ("quotation", &mut item.span));
        let opinions = self.opinions.iter_mut().map(|item| ("opinion", &mut item.span));
        evidence.chain(quotations).chain(opinions)
    }
}

/// A footnote, moved out of the sentence that it interrupted.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Footnote")]
pub(super) struct FootnoteRow {
    pub start: usize,
    pub end: usize,
    /// The offset in the body at which its marker stood.
    pub anchor: Option<usize>,
}

/// A sentence and its rhetorical role.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Sentence")]
pub(super) struct SentenceRow {
    pub start: usize,
    pub end: usize,
    /// Its role, such as `FAC`.
    #[serde(default, deserialize_with = "or_default")]
    pub role: Label,
    /// The probability that the role is right.
    #[schemars(with = "f64")]
    #[serde(default)]
    pub confidence: Option<f64>,
    /// The judgment's own number for the paragraph.
    pub paragraph: Option<Label>,
    /// The page on which it starts, counted from 1.
    pub page: Option<u32>,
    /// Its rank for a summary: higher is more important.
    pub salience: Option<f64>,
    /// Whether most of its words lie in a quotation.
    #[serde(default, deserialize_with = "or_default")]
    pub quoted: bool,
}

/// A name, date, provision or other legal entity.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Entity")]
pub(super) struct EntityRow<'a> {
    pub start: usize,
    pub end: usize,
    /// Its type, such as `STATUTE`.
    pub label: Label,
    /// Its words.
    #[serde(skip_deserializing)]
    pub text: Cow<'a, str>,
    /// The probability that both its extent and its type are right.
    #[schemars(with = "f64")]
    #[serde(default)]
    pub confidence: Option<f64>,
}

/// An input that could not be analysed. It takes that input's place in the output.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Error")]
pub(super) struct FailureRow<'a> {
    /// The file's path, or the row's own id.
    pub id: &'a str,
    pub error: Cause<'a>,
}

/// Why an input failed.
#[derive(Serialize, JsonSchema)]
pub(super) struct Cause<'a> {
    /// A short, stable name, such as `encrypted`.
    pub kind: &'a str,
    /// The cause and its remedy, for people.
    pub message: &'a str,
}

fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

fn any_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Cow<'static, str>, D::Error> {
    Ok(match Value::deserialize(deserializer)? {
        Value::String(id) => id.into(),
        Value::Null => "".into(),
        other => other.to_string().into(),
    })
}
