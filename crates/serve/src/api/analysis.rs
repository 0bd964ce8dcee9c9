//! What the models say, and why.

use axum::extract::State;
use axum::response::Response;
use peshkar_document::json::{Offsets, explanations};
use peshkar_page::{Swatch, role_swatches, type_swatches};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::request::{Kept, Named, Parameters, Shape, shaped};
use crate::app::{App, Shared};
use crate::reply::{Refusal, Result, json};
use crate::schema;
use crate::upload::Upload;

/// Analyses one judgment, and stores nothing.
#[utoipa::path(
    post,
    path = "/api/analyze",
    params(Named, Shape),
    request_body(content(
        (schema::File = "application/octet-stream"),
        (schema::Row = "application/json"),
    )),
    responses((status = OK, description = "The analysis, or the rows or file asked for.", body = schema::Document), schema::Refusals)
)]
pub(super) async fn analyze(
    State(app): State<Shared>,
    Parameters(name): Parameters<Named>,
    Parameters(shape): Parameters<Shape>,
    upload: Upload,
) -> Result {
    let options = shape.options()?;
    app.by_analyst(move |app: &App| shaped(options, name.analyse(app, upload)?, |it| it)).await
}

#[derive(Serialize, ToSchema)]
struct Labels {
    roles: Vec<Label>,
    entities: Vec<Label>,
}

#[derive(Serialize, ToSchema)]
struct Label {
    /// The label as the model gives it.
    label: String,
    /// Its name for a lawyer.
    name: String,
    /// Its class in the page's style sheet.
    class: &'static str,
}

/// Lists the labels that the server's models give.
#[utoipa::path(
    get,
    path = "/api/labels",
    responses((status = OK, description = "The labels.", body = Labels), schema::Refusals)
)]
pub(super) async fn labels(State(app): State<Shared>) -> Response {
    let label = |Swatch { label, name, class }| Label { label: label.into(), name, class };
    json(&Labels {
        roles: role_swatches(app.store.analyzer.role_labels()).into_iter().map(label).collect(),
        entities: type_swatches(app.store.analyzer.entity_labels())
            .into_iter()
            .map(label)
            .collect(),
    })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Place {
    /// An offset of the text.
    at: usize,
}

/// Says why the models gave their labels to the sentence and the entity at an offset.
#[utoipa::path(
    get,
    path = "/api/reviews/{id}/explanation",
    params(schema::ReviewId, Place),
    responses((status = OK, description = "The reasons.", body = schema::Explanations), schema::Refusals)
)]
pub(super) async fn explain(
    State(app): State<Shared>,
    Kept(key): Kept,
    Parameters(Place { at }): Parameters<Place>,
) -> Result {
    let job = move |app: &App| {
        let document = app.store.library.original(key)?;
        let offset = Offsets::new(&document.text).to_byte(at);
        let offset =
            offset.ok_or_else(|| Refusal::bad_request(format!("{at} is past the text's end")))?;
        Ok(json(&explanations(&app.store.analyzer.explain(&document, offset), &document.text)))
    };
    app.by_clerk(job).await
}
