//! The library: what it holds, and adding, reading and erasing judgments.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use peshkar_document::{Document, Failure};
use peshkar_library::{Added, Key};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::request::{Kept, Named, Parameters, Shape, shaped};
use crate::app::{App, Shared};
use crate::reply::{Refusal, Result, json};
use crate::schema;
use crate::store::Review;
use crate::upload::Upload;

/// A larger archive is for `peshkar library add`, which shows its progress.
const MOST_JUDGMENTS: usize = 1000;
/// How many judgments are held in memory, and then added in one commit.
const BATCH: usize = 50;

/// What became of a judgment, or why it could not be read.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum Arrival {
    #[schema(value_type = schema::Added)]
    Added(Added),
    #[schema(value_type = schema::Error)]
    Failure(Failure),
}

/// Analyses and keeps the judgments in a file. The answers are in the file's order.
pub(super) fn take_in(app: &App, name: Named, upload: Upload) -> Result<Vec<Arrival>> {
    upload.read(|bytes| {
        let name = name.or_default();
        let items = peshkar_read::inputs_in(name.clone(), bytes, &app.reading);
        let mut judgments = items.flat_map(|item| item.read_all()).peekable();
        let mut arrivals = Vec::new();
        while arrivals.len() < MOST_JUDGMENTS && judgments.peek().is_some() {
            let (mut documents, mut failures) = (Vec::new(), Vec::new());
            for (place, judgment) in judgments.by_ref().take(BATCH).enumerate() {
                match judgment {
                    Ok(judgment) => documents.push(app.store.analyzer.analyze(judgment)),
                    Err(failure) => failures.push((arrivals.len() + place, failure)),
                }
            }
            if !documents.is_empty() {
                arrivals.extend(app.store.add(&documents)?.into_iter().map(Arrival::Added));
            }
            failures.into_iter().for_each(|(at, it)| arrivals.insert(at, Arrival::Failure(it)));
        }
        if judgments.peek().is_some() {
            let message = format!(
                "only its first {MOST_JUDGMENTS} judgments were taken; `peshkar library add` takes them all"
            );
            arrivals.push(Arrival::Failure(Failure { id: name, kind: "too_large", message }));
        }
        Ok(arrivals)
    })
}

/// Says what the library holds.
#[utoipa::path(
    get,
    path = "/api/library",
    responses((status = OK, description = "The counts.", body = schema::LibraryInfo), schema::Refusals)
)]
pub(super) async fn info(State(app): State<Shared>) -> Result {
    app.by_clerk(|app: &App| Ok(json(&app.store.library.info()?))).await
}

/// Analyses the judgments in a file, and keeps each once.
#[utoipa::path(
    post,
    path = "/api/library",
    operation_id = "add_to_library",
    params(Named),
    request_body(content(
        (schema::File = "application/octet-stream"),
        (schema::Row = "application/json"),
    )),
    responses((status = OK, description = "An entry for each judgment.", body = [Arrival]), schema::Refusals)
)]
pub(super) async fn add(
    State(app): State<Shared>,
    Parameters(name): Parameters<Named>,
    upload: Upload,
) -> Result {
    app.by_analyst(move |app: &App| Ok(json(&take_in(app, name, upload)?))).await
}

/// Gives a judgment with its corrections: as a document, as rows, or as a file such as the note.
#[utoipa::path(
    get,
    path = "/api/library/{id}",
    operation_id = "read_from_library",
    params(schema::ReviewId, Shape),
    responses((status = OK, description = "The document, or the rows or file asked for.", body = schema::Document), schema::Refusals)
)]
pub(super) async fn document(
    State(app): State<Shared>,
    Kept(key): Kept,
    Parameters(shape): Parameters<Shape>,
) -> Result {
    let options = shape.options()?;
    let job = move |app: &App| shaped(options, app.store.opened(key)?.corrected, |it| it.document);
    app.by_clerk(job).await
}

/// Erases a judgment and its corrections.
#[utoipa::path(
    delete,
    path = "/api/library/{id}",
    operation_id = "remove_from_library",
    params(schema::ReviewId),
    responses((status = NO_CONTENT, description = "It is gone."), schema::Refusals)
)]
pub(super) async fn remove(State(app): State<Shared>, Kept(key): Kept) -> Result {
    let job = move |app: &App| {
        app.store.remove(key)?;
        Ok(StatusCode::NO_CONTENT.into_response())
    };
    app.by_clerk(job).await
}

/// All that the library keeps of a judgment.
#[derive(Serialize, Deserialize, ToSchema)]
struct Backup {
    /// The models' own analysis.
    #[schema(value_type = schema::Document)]
    document: Document,
    review: Review,
}

/// Gives a judgment's analysis and its corrections, so that they can be put back.
#[utoipa::path(
    get,
    path = "/api/library/{id}/backup",
    params(schema::ReviewId),
    responses((status = OK, description = "The backup.", body = Backup), schema::Refusals)
)]
pub(super) async fn backup(State(app): State<Shared>, Kept(key): Kept) -> Result {
    let job = move |app: &App| {
        let opened = app.store.opened(key)?;
        Ok(json(&Backup { document: opened.original, review: opened.review }))
    };
    app.by_clerk(job).await
}

/// Puts a backup into the library, unless the judgment has other corrections there (409).
#[utoipa::path(
    put,
    path = "/api/library/{id}/backup",
    params(schema::ReviewId),
    request_body = Backup,
    responses((status = NO_CONTENT, description = "It is back."), schema::Refusals)
)]
pub(super) async fn restore(State(app): State<Shared>, Kept(key): Kept, upload: Upload) -> Result {
    let job = move |app: &App| {
        let Backup { document, review } = upload.parse()?;
        if Key::of(&document) != key {
            return Err(Refusal::bad_request("the backup is of another judgment"));
        }
        if !app.store.adopt(&mut app.store.library.edit()?, &document, review)? {
            let message = "the library has other corrections to this judgment";
            return Err(Refusal::new(StatusCode::CONFLICT, "stale", message));
        }
        Ok(StatusCode::NO_CONTENT.into_response())
    };
    app.by_clerk(job).await
}
