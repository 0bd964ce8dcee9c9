//! What the models say, and why.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use peshkar_document::json::{Offsets, explanations};
use peshkar_page::{Swatch, role_swatches, type_swatches};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Parameters, json, schema};
use crate::Shared;
use crate::error::{Refusal, Result};
use crate::upload::Upload;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Named {
    /// The file's name, which becomes the document's `id`.
    name: Option<String>,
}

impl Named {
    pub fn or_default(self) -> String {
        self.name.unwrap_or_else(|| "upload".to_owned())
    }
}

/// Analyses one judgment, and stores nothing.
#[utoipa::path(
    post,
    path = "/api/analyze",
    params(Named),
    request_body(content(
        (schema::File = "application/octet-stream"),
        (schema::Row = "application/json"),
    )),
    responses((status = OK, description = "The analysis.", body = schema::Document), schema::Refusals)
)]
pub(super) async fn analyze(
    State(app): State<Shared>,
    Parameters(name): Parameters<Named>,
    upload: Upload,
) -> Result {
    let shared = Arc::clone(&app);
    let job = move |bytes| {
        let judgment = peshkar_read::read_bytes(name.or_default(), bytes, &app.reading)?;
        Ok(json(&app.analyzer.analyze(judgment)))
    };
    shared.analysts.run(move || upload.read(job)).await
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
        roles: role_swatches(app.analyzer.role_labels()).into_iter().map(label).collect(),
        entities: type_swatches(app.analyzer.entity_labels()).into_iter().map(label).collect(),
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
    Path(id): Path<String>,
    Parameters(Place { at }): Parameters<Place>,
) -> Result {
    let shared = Arc::clone(&app);
    let job = move || {
        let document = app.store.original(&id)?;
        let offset = Offsets::new(&document.text).to_byte(at);
        let offset =
            offset.ok_or_else(|| Refusal::bad_request(format!("{at} is past the text's end")))?;
        Ok(json(&explanations(&app.analyzer.explain(&document, offset), &document.text)))
    };
    shared.analysts.run(job).await
}
