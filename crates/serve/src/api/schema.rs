//! The shapes that `peshkar_document` writes, for `/openapi.json`. A test holds replies to them.
#![expect(dead_code, reason = "only the derived schemas are used")]

use utoipa::{IntoParams, IntoResponses, ToSchema};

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

#[derive(ToSchema)]
pub struct Error {
    id: String,
    error: Cause,
}

#[derive(ToSchema)]
struct Cause {
    /// A short, stable name, such as `encrypted`.
    kind: String,
    message: String,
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

/// An analysed judgment. What is unknown is null or empty.
#[derive(ToSchema)]
pub struct Document {
    version: u32,
    id: String,
    /// The text that every offset indexes.
    text: String,
    /// Where the cause title ends.
    title_end: usize,
    footnotes: Vec<Footnote>,
    sentences: Vec<Sentence>,
    entities: Vec<Entity>,
    case: Case,
    statutes: Vec<Statute>,
    provisions: Vec<Provision>,
    precedents: Vec<Precedent>,
    /// The brief, as indices of `sentences`.
    summary: Vec<usize>,
    /// Present in a document under review.
    checked: Option<Checked>,
}

#[derive(ToSchema)]
struct Footnote {
    start: usize,
    end: usize,
    /// Where its marker stood.
    anchor: Option<usize>,
}

#[derive(ToSchema)]
struct Sentence {
    start: usize,
    end: usize,
    role: String,
    confidence: f64,
    /// The judgment's own number for the paragraph.
    paragraph: Option<String>,
    page: Option<u32>,
    /// Higher is more important to a summary.
    salience: Option<f64>,
}

#[derive(ToSchema)]
struct Entity {
    start: usize,
    end: usize,
    label: String,
    text: String,
    confidence: f64,
}

#[derive(ToSchema)]
struct Case {
    court: Option<String>,
    #[schema(format = Date)]
    date: Option<String>,
    case_numbers: Vec<String>,
    neutral_citation: Option<String>,
    citations: Vec<String>,
    petitioners: Vec<String>,
    respondents: Vec<String>,
    judges: Vec<String>,
    lawyers: Vec<String>,
    counsel: Vec<Counsel>,
    /// `allowed`, `partly_allowed`, `dismissed`, `remanded`, `withdrawn` or `disposed`.
    outcome: Option<String>,
    evidence: Vec<Evidence>,
}

#[derive(ToSchema)]
struct Counsel {
    name: String,
    /// `petitioner` or `respondent`.
    side: Option<String>,
}

/// The words behind one answer of the case card.
#[derive(ToSchema)]
struct Evidence {
    field: String,
    index: usize,
    start: usize,
    end: usize,
}

#[derive(ToSchema)]
struct Statute {
    name: String,
    /// Indices of `entities`.
    mentions: Vec<usize>,
}

#[derive(ToSchema)]
struct Provision {
    kind: String,
    number: String,
    rule: Option<String>,
    statute: Option<String>,
    /// Indices of `entities`.
    mentions: Vec<usize>,
}

#[derive(ToSchema)]
struct Precedent {
    name: Option<String>,
    citations: Vec<String>,
    /// Indices of `entities`.
    mentions: Vec<usize>,
    paragraphs: Vec<String>,
    roles: Vec<String>,
    /// Indices of `sentences`.
    sentences: Vec<usize>,
}

#[derive(ToSchema)]
pub struct Explanations {
    role: Option<Explanation>,
    entity: Option<Explanation>,
}

#[derive(ToSchema)]
struct Explanation {
    start: usize,
    end: usize,
    text: String,
    label: String,
    runner_up: String,
    /// The score of `label` less that of `runner_up`. The weights sum to it.
    margin: f64,
    contributions: Vec<Contribution>,
}

#[derive(ToSchema)]
struct Contribution {
    feature: String,
    weight: f64,
    /// The words behind the feature.
    spans: Vec<Range>,
}
