//! The judgments of the library that are under review.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use peshkar_document::Failure;
use peshkar_write::{Format, Options};
use serde::Serialize;
use utoipa::ToSchema;

use super::library::{self, Arrival, analysed, take_in};
use super::request::{Kept, Named, Parameters, shaped};
use crate::app::{App, Shared};
use crate::reply::{Result, json};
use crate::schema;
use crate::store::{Summary, line};
use crate::upload::Upload;

/// A review, or why there is none.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Entry {
    Review(Summary),
    #[schema(value_type = schema::Error)]
    Failure(Failure),
}

/// Lists the reviews, the latest first, and then any that cannot be read.
#[utoipa::path(
    get,
    path = "/api/reviews",
    responses((status = OK, description = "The reviews.", body = [Entry]), schema::Refusals)
)]
pub(super) async fn list(State(app): State<Shared>) -> Result {
    let job = |app: &App| {
        let entries = app.store.list()?.into_iter();
        Ok(json(&Vec::from_iter(entries.map(|it| it.map_or_else(Entry::Failure, Entry::Review)))))
    };
    app.by_clerk(job).await
}

/// Adds the judgments in a file to the library, and begins a review of each.
///
/// A judgment whose text already has corrections keeps them.
#[utoipa::path(
    post,
    path = "/api/reviews",
    params(Named),
    request_body(content(
        (schema::File = "application/octet-stream"),
        (schema::Row = "application/json"),
    )),
    responses((status = OK, description = "An entry for each judgment.", body = [Entry]), schema::Refusals)
)]
pub(super) async fn add(
    State(app): State<Shared>,
    Parameters(name): Parameters<Named>,
    upload: Upload,
) -> Result {
    let job = move |app: &App| {
        let entry = |arrival| match arrival {
            Arrival::Added(added) => Ok(Entry::Review(app.store.begin_review(added.key)?)),
            Arrival::Failure(failure) => Ok(Entry::Failure(failure)),
        };
        Ok(json(
            &take_in(app, name, upload, analysed)?
                .into_iter()
                .map(entry)
                .collect::<Result<Vec<_>>>()?,
        ))
    };
    app.by_analyst(job).await
}

/// Gives a judgment with its corrections.
#[utoipa::path(
    get,
    path = "/api/reviews/{id}",
    params(schema::ReviewId),
    responses((status = OK, description = "The document.", body = schema::Document), schema::Refusals)
)]
pub(super) async fn document(State(app): State<Shared>, Kept(key): Kept) -> Result {
    app.by_clerk(move |app: &App| Ok(json(&app.store.opened(key)?.corrected))).await
}

/// Erases a judgment and its corrections.
#[utoipa::path(
    delete,
    path = "/api/reviews/{id}",
    params(schema::ReviewId),
    responses((status = NO_CONTENT, description = "It is gone."), schema::Refusals)
)]
pub(super) async fn remove(app: State<Shared>, kept: Kept) -> Result {
    library::remove(app, kept).await
}

/// Gives a judgment with its corrections as one self-contained page.
#[utoipa::path(
    get,
    path = "/api/reviews/{id}/page",
    params(schema::ReviewId),
    responses(
        (status = OK, description = "The page.", body = String, content_type = "text/html"),
        schema::Refusals
    )
)]
pub(super) async fn page(State(app): State<Shared>, Kept(key): Kept) -> Result {
    let options = Some(Options::new(Format::Html));
    let job = move |app: &App| shaped(options, app.store.opened(key)?.corrected, |it| it.document);
    app.by_clerk(job).await
}

/// Gives every judgment that has a correction, as training data.
#[utoipa::path(
    get,
    path = "/api/export",
    responses(
        (
            status = OK,
            description = "A document a line, then an error object for each unreadable review.",
            body = String,
            content_type = "application/jsonl"
        ),
        schema::Refusals
    )
)]
pub(super) async fn export(State(app): State<Shared>) -> Result {
    let job = |app: &App| {
        let (mut lines, failures) = app.store.export()?;
        lines.extend(failures.iter().flat_map(line));
        Ok(([(header::CONTENT_TYPE, "application/jsonl")], lines).into_response())
    };
    app.by_clerk(job).await
}
