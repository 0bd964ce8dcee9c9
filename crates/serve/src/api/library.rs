//! The library: what it holds, and adding, reading and erasing judgments.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use peshkar_document::{Document, Failure};
use peshkar_library::{Added, Key, finished, record};
use peshkar_read::Item;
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

/// A document with the fingerprint of its models, or why an input gave none.
type Outcome<'a> = std::result::Result<(Document, &'a str), Failure>;

/// Analyses each judgment of an item.
pub(super) fn analysed(app: &App, item: Item) -> Vec<Outcome<'_>> {
    let analyzer = &app.store.analyzer;
    let analyse = |judgment| (analyzer.analyze(judgment), analyzer.fingerprint());
    item.read_all().into_iter().map(|judgment| judgment.map(analyse)).collect()
}

/// The same, but a finished result, or the record of a case without its text, is taken as it is.
fn as_given(app: &App, item: Item) -> Vec<Outcome<'_>> {
    let Some(row) = item.json() else { return analysed(app, item) };
    if let Some(result) = finished(&row, || item.id()) {
        return vec![result.map(|document| (document, ""))];
    }
    let or_record = |failure: Failure| {
        let lacks_text = matches!(failure.kind, "no_text_column" | "empty" | "bad_row");
        Ok((record(&failure.id, &row).filter(|_| lacks_text).ok_or(failure)?, ""))
    };
    analysed(app, item).into_iter().map(|outcome| outcome.or_else(or_record)).collect()
}

/// Keeps the documents that `read` makes of a file. The answers are in the file's order.
pub(super) fn take_in(
    app: &App,
    name: Named,
    upload: Upload,
    read: fn(&App, Item) -> Vec<Outcome<'_>>,
) -> Result<Vec<Arrival>> {
    upload.read(|bytes| {
        let name = name.or_default();
        let reading = peshkar_read::Options { whole_rows: true, ..app.reading.clone() };
        let items = peshkar_read::inputs_in(name.clone(), bytes, &reading);
        let mut judgments = items.flat_map(|item| read(app, item)).peekable();
        let mut arrivals = Vec::new();
        while arrivals.len() < MOST_JUDGMENTS && judgments.peek().is_some() {
            let (mut documents, mut failures) = (Vec::new(), Vec::new());
            for (place, judgment) in judgments.by_ref().take(BATCH).enumerate() {
                match judgment {
                    Ok(document) => documents.push(document),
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
///
/// Finished results, and records of cases without their text, are kept as they are.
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
    app.by_analyst(move |app: &App| Ok(json(&take_in(app, name, upload, as_given)?))).await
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
