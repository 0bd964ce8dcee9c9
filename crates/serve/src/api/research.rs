//! Questions to the library.

use axum::extract::State;
use peshkar_library::{Key, Search};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::request::{Named, Parameters};
use crate::app::{App, Shared};
use crate::reply::{Refusal, Result, json};
use crate::schema;
use crate::upload::Upload;

/// Finds the judgments that have some words and pass some filters.
#[utoipa::path(
    post,
    path = "/api/search",
    request_body = schema::Search,
    responses((status = OK, description = "The best first.", body = schema::Results), schema::Refusals)
)]
pub(super) async fn search(State(app): State<Shared>, upload: Upload) -> Result {
    app.by_clerk(move |app: &App| Ok(json(&app.store.library.search(&upload.parse()?)?))).await
}

/// What to find cases like. Give either `key` or `text`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Like {
    /// A judgment of the library.
    #[schema(value_type = Option<String>)]
    key: Option<Key>,
    /// A description of facts, or the text of a judgment.
    text: Option<String>,
    /// Filters, and the page of results.
    #[serde(default)]
    #[schema(value_type = schema::Search)]
    search: Search,
}

/// Finds prior cases for a judgment, or for a description of facts.
#[utoipa::path(
    post,
    path = "/api/like",
    request_body = Like,
    responses((status = OK, description = "The most alike first.", body = schema::Results), schema::Refusals)
)]
pub(super) async fn like(State(app): State<Shared>, upload: Upload) -> Result {
    let job = move |app: &App| {
        let (asked, store) = (upload.parse::<Like>()?, &app.store);
        let document = match (asked.key, asked.text) {
            (Some(key), None) => store.library.document(key)?,
            (None, Some(text)) => store.analyzer.analyze(peshkar_read::read_text("text", text)?),
            _ => return Err(Refusal::bad_request("give either `key` or `text`")),
        };
        Ok(json(&store.library.like(&document, &asked.search)?))
    };
    app.by_clerk(job).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Case {
    /// A key, an id, a citation or a name.
    case: String,
}

/// Lists the judgments that cite a case, and how.
///
/// A name that fits several cases gets 409, and the error's `candidates` lists them.
#[utoipa::path(
    get,
    path = "/api/cites",
    params(Case),
    responses((status = OK, description = "What this library holds on it.", body = schema::CitedBy), schema::Refusals)
)]
pub(super) async fn cites(
    State(app): State<Shared>,
    Parameters(Case { case }): Parameters<Case>,
) -> Result {
    app.by_clerk(move |app: &App| Ok(json(&app.store.library.cites(&case)?))).await
}

/// Checks the authorities of a draft against the library, and stores nothing.
#[utoipa::path(
    post,
    path = "/api/check",
    params(Named),
    request_body(content(
        (schema::File = "application/octet-stream"),
        (schema::Row = "application/json"),
    )),
    responses((status = OK, description = "The findings.", body = schema::CheckReport), schema::Refusals)
)]
pub(super) async fn check(
    State(app): State<Shared>,
    Parameters(name): Parameters<Named>,
    upload: Upload,
) -> Result {
    let job = move |app: &App| {
        Ok(json(&peshkar_check::check(&name.analyse(app, upload)?, &app.store.library)?))
    };
    app.by_analyst(job).await
}
