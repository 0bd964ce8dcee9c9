//! Judgments under review, and the corrections to them.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse};
use peshkar_document::Failure;
use peshkar_page::{Page, View};
use serde::Serialize;
use utoipa::ToSchema;

use super::analysis::Named;
use super::{Parameters, json, schema};
use crate::corrections::{Corrected, Correction};
use crate::error::{Refusal, Result};
use crate::store::{Review, Summary};
use crate::upload::Upload;
use crate::{App, Shared};

/// More than anyone reviews in one go: a larger archive was meant for `analyze`.
const MOST_JUDGMENTS: usize = 1000;

/// A review, or why there is none.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Entry {
    Review(Summary),
    #[schema(value_type = schema::Error)]
    Failure(Failure),
}

/// A review with HTML for the review page.
#[derive(Serialize, ToSchema)]
struct Shown {
    review: Summary,
    /// Elements, each to replace the one that has its `id`.
    html: Vec<String>,
}

async fn by_clerk(app: Shared, job: impl FnOnce(&App) -> Result + Send + 'static) -> Result {
    Arc::clone(&app).clerks.run(move || job(&app)).await
}

fn view_of(corrected: &Corrected) -> View<'_> {
    View::new(&corrected.document).with_checked(&corrected.roles, &corrected.entities)
}

/// Lists the reviews, the latest first.
#[utoipa::path(
    get,
    path = "/api/reviews",
    responses((status = OK, description = "The reviews.", body = [Entry]), schema::Refusals)
)]
pub(super) async fn list(State(app): State<Shared>) -> Result {
    let entry =
        |summary: std::result::Result<_, _>| summary.map_or_else(Entry::Failure, Entry::Review);
    by_clerk(app, move |app| Ok(json(&Vec::from_iter(app.store.list()?.into_iter().map(entry)))))
        .await
}

/// Analyses the judgments in a file, and keeps them for review.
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
    let shared = Arc::clone(&app);
    let job = move |bytes| {
        let mut entries = Vec::new();
        let name = name.or_default();
        let mut items = peshkar_read::inputs_in(name.clone(), bytes, &app.reading);
        for item in items.by_ref().take(MOST_JUDGMENTS) {
            entries.push(match item.read() {
                Ok(judgment) => Entry::Review(app.store.add(&app.analyzer.analyze(judgment))?),
                Err(failure) => Entry::Failure(failure),
            });
        }
        if items.next().is_some() {
            let message = format!("only its first {MOST_JUDGMENTS} judgments were taken");
            entries.push(Entry::Failure(Failure { id: name, kind: "too_large", message }));
        }
        Ok(json(&entries))
    };
    shared.analysts.run(move || upload.read(job)).await
}

/// Gives a judgment with its corrections.
#[utoipa::path(
    get,
    path = "/api/reviews/{id}",
    params(schema::ReviewId),
    responses((status = OK, description = "The document.", body = schema::Document), schema::Refusals)
)]
pub(super) async fn document(State(app): State<Shared>, Path(id): Path<String>) -> Result {
    by_clerk(app, move |app| Ok(json(&app.store.corrected(&id)?.1.restated(&app.analyzer)))).await
}

/// Deletes a judgment and its corrections.
#[utoipa::path(
    delete,
    path = "/api/reviews/{id}",
    params(schema::ReviewId),
    responses((status = NO_CONTENT, description = "It is gone."), schema::Refusals)
)]
pub(super) async fn remove(State(app): State<Shared>, Path(id): Path<String>) -> Result {
    by_clerk(app, move |app| {
        app.store.remove(&id)?;
        Ok(StatusCode::NO_CONTENT.into_response())
    })
    .await
}

/// Gives the whole judgment as the review page shows it.
#[utoipa::path(
    get,
    path = "/api/reviews/{id}/view",
    params(schema::ReviewId),
    responses((status = OK, description = "One `<article>`.", body = Shown), schema::Refusals)
)]
pub(super) async fn view(State(app): State<Shared>, Path(id): Path<String>) -> Result {
    by_clerk(app, move |app| {
        let (review, corrected) = app.store.corrected(&id)?;
        Ok(json(&Shown { review, html: vec![view_of(&corrected.restated(&app.analyzer)).html()] }))
    })
    .await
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
pub(super) async fn page(State(app): State<Shared>, Path(id): Path<String>) -> Result {
    by_clerk(app, move |app| {
        let corrected = app.store.corrected(&id)?.1.restated(&app.analyzer);
        let mut page = Page::new(Vec::new());
        let html = page.document(&corrected.document).and_then(|()| page.finish());
        let html =
            html.map_err(|e| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", e))?;
        Ok(([(header::CONTENT_DISPOSITION, "attachment")], Html(html)).into_response())
    })
    .await
}

/// Makes a correction. It is on disk before the reply is sent.
#[utoipa::path(
    post,
    path = "/api/reviews/{id}/corrections",
    params(schema::ReviewId),
    request_body = Correction,
    responses((status = OK, description = "What changed.", body = Shown), schema::Refusals)
)]
pub(super) async fn correct(
    State(app): State<Shared>,
    Path(id): Path<String>,
    upload: Upload,
) -> Result {
    let correction = upload.parse()?;
    let change = |review: &mut Review| {
        review.corrections.push(correction);
        review.undone.clear();
    };
    by_clerk(app, move |app| revise(app, &id, change)).await
}

/// Takes back the last correction, if there is one.
#[utoipa::path(
    post,
    path = "/api/reviews/{id}/undo",
    params(schema::ReviewId),
    responses((status = OK, description = "What changed.", body = Shown), schema::Refusals)
)]
pub(super) async fn undo(State(app): State<Shared>, Path(id): Path<String>) -> Result {
    by_clerk(app, move |app| revise(app, &id, |r| r.undone.extend(r.corrections.pop()))).await
}

/// Restores the correction last undone, if there is one.
#[utoipa::path(
    post,
    path = "/api/reviews/{id}/redo",
    params(schema::ReviewId),
    responses((status = OK, description = "What changed.", body = Shown), schema::Refusals)
)]
pub(super) async fn redo(State(app): State<Shared>, Path(id): Path<String>) -> Result {
    by_clerk(app, move |app| revise(app, &id, |r| r.corrections.extend(r.undone.pop()))).await
}

fn revise(app: &App, id: &str, change: impl FnOnce(&mut Review)) -> Result {
    let lock = app.store.lock()?;
    let mut review = app.store.review(id)?;
    let original = app.store.original(id)?;
    let before = app.store.replay(&review, &original)?.restated(&app.analyzer);
    change(&mut review);
    let after = Corrected::new(&original, &review.corrections).map_err(Refusal::bad_request)?;
    let after = after.restated(&app.analyzer);
    let review = app.store.save(&lock, review, &after.document, after.checked_sentences())?;
    drop(lock);
    Ok(json(&Shown { review, html: view_of(&after).changes_since(&view_of(&before)) }))
}

/// Gives every judgment that has a checked label, as training data.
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
    by_clerk(app, |app| {
        let (mut lines, failures) = app.store.export(&app.analyzer)?;
        for failure in failures {
            lines.extend(format!("{}\n", serde_json::json!(failure)).bytes());
        }
        Ok(([(header::CONTENT_TYPE, "application/jsonl")], lines).into_response())
    })
    .await
}
